"""What was under way in the first release goes on. No two tests change the same thing."""

import pytest

from tests.upgrade.clients import serving
from tests.upgrade.release import ENGINES, FIRST
from tests.upgrade.tables import EXPERT, ROOKIE, Table


@pytest.fixture(scope="module", params=ENGINES)
def played(request, tmp_path_factory):
    with serving(FIRST, request.param, tmp_path_factory.mktemp("data")) as site:
        yield site
        site.command("audit")


@pytest.fixture
def fen(played):
    return Table(played, FIRST.campaigns["letters"])


@pytest.fixture
def otto(played):
    device = played.device()
    device.submit("/sign-in/", FIRST.access["sign_in"])
    return device


@pytest.mark.parametrize(
    ("campaign", "number", "name", "skill", "note"),
    [
        ("letters", 169, "Wren", "Forgery", "The seal passes"),
        ("pips", 93, "Juno", "Climb", "The rope holds"),
    ],
)
def test_a_sealed_roll_is_revealed(played, campaign, number, name, skill, note):
    table = Table(played, FIRST.campaigns[campaign])
    before, log = table.value(name, skill), f"{table.url}/history/log.csv"
    assert note not in table.player.read(log).text
    table.gm.submit(f"{table.url}/entries/{number}/reveal/")
    assert table.value(name, skill) == before + 1
    assert table.last_entry()["reveals_id"] == table.one("sheets_entry", number=number)["id"]
    assert note in table.player.read(log).text


@pytest.mark.parametrize(
    ("campaign", "number", "name", "changes"),
    [
        pytest.param("letters", 160, "Moss", {"Search": -1}, id="roll"),
        pytest.param("letters", 161, "Moss", {"hp": 2}, id="counter"),
        pytest.param("letters", 162, "Ilse", {"xp": -30}, id="gift"),
        pytest.param("letters", 163, "Ilse", {"Tinker": ROOKIE - EXPERT}, id="correction"),
        pytest.param("letters", 164, "Ilse", {"level": -1}, id="level"),
        pytest.param("letters", 166, "Ilse", {"Lore": -1, "coin": 2}, id="week"),
        pytest.param("letters", 168, "Wren", {"Climb": -1, "xp": 100}, id="bought roll"),
        pytest.param("pips", 90, "Kestrel", {"Tinker": -1}, id="tally"),
        pytest.param("pips", 91, "Juno", {"Sail": -5, "waiting": 1}, id="placed pip"),
        pytest.param("pips", 92, "Mule", {"level": -1, "waiting": -2}, id="level with pips"),
    ],
)
def test_an_old_entry_is_undone(played, campaign, number, name, changes):
    table = Table(played, FIRST.campaigns[campaign])
    listed = [skill["name"] for skill in table.rows("sheets_skill", listed=True)]
    untrained = dict.fromkeys(listed, ROOKIE if campaign == "letters" else 0)

    def values():
        sheet = table.sheets()[name]
        return untrained | sheet.pop("skills") | sheet

    before = values()
    table.gm.submit(f"{table.url}/entries/{number}/undo/", why="A slip")
    assert values() == before | {key: before[key] + by for key, by in changes.items()}
    assert table.last_entry()["undoes_id"] == table.one("sheets_entry", number=number)["id"]


def test_the_course_under_way_has_all_its_weeks_due_and_goes_on(fen, otto):
    coin = fen.character("Brann")["coin"]
    assert fen.row()["day"] == 1
    assert "Roll 2 weeks at once" in otto.read(f"{fen.url}/training/").text
    course = fen.press(otto, 11, "week", real="on", faces="8 5")
    assert (course["stage"], course["weeks_done"]) == ("open", 2)
    assert fen.value("Brann", "Stealth") == ROOKIE + 2
    assert fen.character("Brann")["coin"] == coin - 10


def test_the_waiting_request_is_approved(fen):
    course = fen.press(fen.gm, 12, "approve")
    assert (course["stage"], course["weeks"], course["fee"]) == ("open", 2, 5)


def test_the_waiting_offer_is_accepted(fen, otto):
    course = fen.press(otto, 14, "accept")
    assert (course["stage"], course["weeks"], course["fee"]) == ("open", 2, 6)


def test_a_roll_sent_again_after_the_upgrade_counts_once(fen, otto):
    last = fen.last_entry()
    otto.submit(f"{fen.sheet_url('Brann')}/roll/", key="sent-before-the-upgrade", skill="Listen")
    assert fen.last_entry() == last


def test_a_roll_starts_the_next_game_session(fen):
    entry = fen.roll("Wren", "Stealth", "2", by=fen.player)
    *_, lapsed, newest = fen.rows("sheets_gamesession")
    assert (lapsed["number"], lapsed["last_entry"]) == (4, 171)
    assert (newest["number"], newest["first_entry"]) == (5, entry["number"])


@pytest.mark.parametrize("name", ["D'Arcy", "D’Arcy"])
@pytest.mark.parametrize("skill", ["Thieves' Cant", "Thieves’ Cant"])
def test_each_twin_rolls_each_twin_skill(played, name, skill):
    table = Table(played, FIRST.campaigns["twins"])
    entry = table.roll(name, skill, "1")
    assert entry["character_id"] == table.character(name)["id"]
    assert entry["skill_id"] == table.skill(skill)


def test_the_unused_link_gives_its_seat(played, fen):
    device = played.device()
    device.submit(FIRST.access["seat_link"])
    assert fen.seat("Quin")["account_id"]
    device.read("/campaigns/1/")


def test_the_invitation_still_invites(played, fen):
    device = played.device()
    device.submit(FIRST.access["invitation"], name="Rue")
    assert fen.seat("Rue")["account_id"]
    device.read("/campaigns/1/")


def test_the_waiting_knock_is_answered(played, fen):
    played.stored_device("knocker").read("/account/")
    knock, seat = played.db.one("campaign_knock"), fen.seat("Otto")
    fen.gm.submit(f"/campaigns/1/knocks/{knock['id']}/")
    assert not played.db.rows("campaign_knock")
    assert fen.seat("Otto") == seat
