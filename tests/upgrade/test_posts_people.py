"""The released POSTs about accounts, seats and campaigns."""

from contextlib import closing

import pytest

from tests.server import Server
from tests.upgrade.clients import Device, link_in
from tests.upgrade.release import Database, part
from tests.upgrade.tables import Table


@pytest.fixture
def rue(site, letters):
    """A newcomer's device, seated as Rue."""
    device = site.device()
    device.submit(letters.invitation(), name="Rue")
    return device


def is_seated(device, table):
    return device.get(f"{table.url}/").status_code == 200


def test_the_first_host_is_named_and_adds_the_samples(tmp_path):
    db = Database(tmp_path)
    with Server(tmp_path) as server, closing(Device(server)) as host:
        host.submit(link_in(server.output()), name="Hal")
        assert db.one("campaign_account", is_host=True)["name"] == "Hal"
        host.submit("/campaigns/samples/")
        assert {each["system"] for each in db.rows("campaign_campaign")} == {"letters", "pips"}


def test_a_password_is_set_and_signs_out_and_in(letters, rue):
    sign_in = {"username": f"rue-{letters.pk}", "password": "a long way round"}
    rue.submit("/account/", sign_in)
    rue.submit("/sign-out/")
    assert not is_seated(rue, letters)
    rue.submit("/sign-in/", sign_in)
    assert is_seated(rue, letters)


def test_a_second_device_is_linked(site, letters, rue):
    other = site.device()
    other.submit(link_in(rue.submit("/account/device/", expect=200).text))
    assert is_seated(other, letters)


def test_the_command_prints_a_link(site):
    device = site.device()
    device.submit(link_in(site.command("link", "otto")))
    assert is_seated(device, Table(site, 1))


def test_the_host_lets_somebody_make_campaigns(site, letters, rue):
    path = f"/accounts/{letters.seat('Rue')['account_id']}/campaigns/"
    site.gm.submit(path, allow="yes")
    assert rue.get("/campaigns/new/").status_code == 200
    site.gm.submit(path)
    assert rue.get("/campaigns/new/").status_code == 403


def test_a_knock_is_admitted(site, letters, rue):
    other, seat = site.device(), letters.seat("Rue")["id"]
    other.submit(f"{letters.invitation()}again/", seat=seat)
    assert not is_seated(other, letters)
    knock = site.db.one("campaign_knock", seat_id=seat)
    site.gm.submit(f"{letters.url}/knocks/{knock['id']}/", admit="yes")
    assert is_seated(other, letters)
    assert not is_seated(rue, letters)


def test_a_seat_is_removed_and_given_back(site, letters, rue):
    seat = f"{letters.url}/people/{letters.seat('Rue')['id']}"
    site.gm.submit(f"{seat}/remove/")
    assert not is_seated(rue, letters)
    rue.submit(link_in(site.gm.submit(f"{seat}/link/", expect=200).text))
    assert is_seated(rue, letters)


def test_a_role_is_changed(letters):
    path = f"{letters.url}/people/{letters.seat('Olive')['id']}/role/"
    letters.gm.submit(path, gm="yes")
    assert letters.seat("Olive")["is_gm"]
    letters.gm.submit(path)
    assert not letters.seat("Olive")["is_gm"]


def test_the_invitation_is_replaced(site, letters):
    old, device = letters.invitation(), site.device()
    site.gm.submit(f"{letters.url}/people/invitation/")
    assert device.get(old).status_code == 404
    device.read(letters.invitation())


def test_a_campaign_is_made_changed_and_deleted(site):
    table = Table.found(site, "letters", ladder="long", preset="Classic thief skills")
    assert table.row()["house_rules"]["ladder"] == "long"
    assert table.one("sheets_skill", name="Pick Pockets")["listed"]

    settings = {"name": "The Long Road", "time_zone": "Europe/Paris"}
    site.gm.submit(f"{table.url}/settings/", settings, skills="Ride\nSwim")
    assert part(table.row(), settings) == settings
    assert {each["name"] for each in table.rows("sheets_skill", listed=True)} == {"Ride", "Swim"}

    site.gm.submit(f"{table.url}/delete/", name="The Long Road")
    assert "The Long Road" not in site.gm.read("/").text.partition("Deleted campaigns")[0]
    assert table.row()["deleted_at"]


def test_the_house_rules_of_letters_are_changed(letters):
    rules = {
        "max_on_attempt": True,
        "buy_rolls": True,
        "thief_extra_skills": 3,
        "ability_skills": "ratings",
        "training_target": 6,
        "training_can_demote": False,
        "teacher_skill": True,
        "teacher_failure_closes": False,
        "unable_bars_training": False,
        "show_odds": False,
    }
    others = {"word-3": "Adepts", "dice-3": "2d4", f"tie-{letters.skill('Climb')}": "STR"}
    letters.set_rules({name: str(value) for name, value in rules.items()} | others)
    stored = letters.row()["house_rules"]
    assert part(stored, rules) == rules
    assert stored["rungs"][2] == ["ADEPTS", "2d4"]
    assert letters.one("sheets_skill", name="Climb")["ability"] == "STR"


def test_the_house_rules_of_pips_are_changed(pips):
    rules = {"base_pips": 3, "double_twelve": True, "scoundrel": "fixed", "show_odds": False}
    pips.set_rules({name: str(value) for name, value in rules.items()})
    assert part(pips.row()["house_rules"], rules) == rules


def test_a_skill_is_renamed_and_merged(letters):
    climb, search = letters.skill("Climb"), letters.skill("Search")
    letters.roll("Wren", "Climb", "5 6")
    earned = letters.value("Wren", "Climb")
    letters.gm.submit(f"{letters.url}/skills/{climb}/rename/", name="Scale")
    assert letters.skill("Scale") == climb
    letters.gm.submit(f"{letters.url}/skills/{climb}/merge/", into=search)
    assert letters.sheets()["Wren"]["skills"] == {"Search": earned}
