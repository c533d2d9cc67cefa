"""The second release stopped in mid-evening, and play goes on. No test spoils another's."""

import pytest

from tests.server import eventually
from tests.sheets.discord.standin import StandIn
from tests.upgrade.clients import serving
from tests.upgrade.release import SECOND, SOURCES, gist
from tests.upgrade.tables import Table


@pytest.fixture(scope="module", params=SOURCES)
def played(request, tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    with (
        StandIn() as discord,
        serving(SECOND, request.param, data, SKILLBOOK_DISCORD_API=discord.api) as site,
    ):
        site.discord = discord
        # After a restore the poster skips whatever was logged before its first look.
        epoch = site.bot("letters").get("/api/v1/campaigns/1/entries").json()["epoch"]
        eventually(lambda: site.db.one("sheets_webhook")["epoch"] == epoch)
        yield site
        site.command("audit")


@pytest.fixture
def mill(played):
    return Table(played, SECOND.campaigns["letters"])


def roll(site, campaign, name, **asked):
    """By the stored token: Olive's in Letters, and the GM's in Pips. Returns the entry's row."""
    table = Table(site, SECOND.campaigns[campaign])
    answer = site.bot(campaign).post(f"/api/v1{table.sheet_url(name)}/rolls", json=asked)
    assert answer.status_code == 201, answer.text
    return table.one("sheets_entry", number=answer.json()["number"])


def test_the_webhook_posts_what_is_new_and_nothing_older(played):
    roll(played, "letters", "Wren", dice="d6 Skimming stones")
    eventually(lambda: any("Skimming stones" in post for post in played.discord.posts))
    assert not [post for post in played.discord.posts if "Dob" in post or "Under the" in post]


def test_the_borrower_still_rolls_in_the_same_game_session(played, mill):
    entry = roll(played, "letters", "Brann", skill="Listen")
    assert entry["seat_id"] == mill.seat("Olive")["id"] == mill.character("Brann")["lent_to_id"]
    assert [each["last_entry"] for each in mill.rows("sheets_gamesession")] == [107, None]
    picked = mill.rows("sheets_character", picked=True)
    assert [each["name"] for each in picked] == ["Wren", "Ilse"]


def test_the_open_call_is_answered_on_its_terms(played, mill):
    entry = roll(played, "letters", "Wren", skill="Search")
    assert entry["call_id"] == mill.one("sheets_entry", number=125)["id"]
    assert entry["facts"]["modifier"] == -1


def test_a_lapsed_game_session_takes_its_call_and_loan_with_it(played):
    table = Table(played, SECOND.campaigns["pips"])
    assert roll(played, "pips", "Juno", skill="Search")["call_id"] is None
    assert table.character("Kestrel")["lent_to_id"] is None
    assert [each["number"] for each in table.rows("sheets_gamesession")] == [1, 2, 3]


@pytest.mark.parametrize(
    ("number", "note", "letters"), [(121, "The rope holds", 1), (122, "Wandering eels", 0)]
)
def test_what_was_sealed_is_revealed(mill, number, note, letters):
    before, log = mill.value("Wren", "Climb"), f"{mill.url}/history/log.csv"
    assert note not in mill.player.read(log).text
    mill.gm.submit(f"{mill.url}/entries/{number}/reveal/")
    assert mill.value("Wren", "Climb") == before + letters
    assert note in mill.player.read(log).text


def test_a_gift_of_gear_is_undone(mill):
    mill.gm.submit(f"{mill.url}/entries/71/undo/")
    assert "Rations (7)" in mill.character("Wren")["gear"]
    assert "Rations (7)" in mill.character("Brann")["gear"]


def test_the_course_under_way_has_all_its_weeks_due_and_goes_on(played, mill):
    coin, device = mill.character("Brann")["coin"], played.stored_device("lender")
    assert mill.row()["day"] == 1
    sheet = played.bot("letters").get(f"/api/v1{mill.sheet_url('Brann')}").json()
    assert [sheet["course"][key] for key in ("weeks", "weeks_done", "weeks_due")] == [4, 1, 3]
    assert mill.press(device, 3, "week")["weeks_done"] == 2
    assert mill.character("Brann")["coin"] == coin - 10


def test_the_waiting_request_is_approved(mill):
    course = mill.press(mill.gm, 4, "approve")
    assert (course["stage"], course["weeks"], course["fee"]) == ("open", 2, 10)


def test_the_spare_key_leads_to_the_seat_and_its_waiting_offer(played, mill):
    device = played.device()
    device.submit("/sign-in/", SECOND.access["spare_key"])
    course = mill.press(device, 5, "accept")
    assert (course["stage"], course["weeks"], course["fee"]) == ("open", 2, 6)


def test_the_unused_link_gives_its_seat(played, mill):
    device = played.device()
    device.submit(SECOND.access["seat_link"])
    assert mill.seat("Quin")["account_id"]
    device.read("/campaigns/1/")


def test_the_invitation_still_invites(played, mill):
    device = played.device()
    device.submit(SECOND.access["invitation"], name="Rue")
    assert mill.seat("Rue")["account_id"]
    device.read("/campaigns/1/")


def test_the_deleted_campaign_is_brought_back(played):
    log = "/campaigns/3/history/log.csv"
    assert played.player.get(log).status_code == 404
    played.gm.submit("/deleted/3/")
    assert gist(played.player.csv(log)) == gist(SECOND.csv("deleted/log-player.csv"))
    assert Table(played, 3).sheets() == SECOND.json("deleted/sheets.json")
