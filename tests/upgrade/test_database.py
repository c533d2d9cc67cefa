"""The release's database, and its backup, open whole. Nothing here plays."""

import pytest

from tests.server import skillbook
from tests.upgrade.clients import serving
from tests.upgrade.release import (
    ACCESS,
    CAMPAIGNS,
    ENGINES,
    gist,
    part,
    released_database,
    stored_csv,
    stored_json,
    unzipped,
)
from tests.upgrade.tables import Table

TABLES = [
    *("campaign_account", "campaign_campaign", "campaign_seat", "campaign_link"),
    *("campaign_knock", "campaign_receipt", "sheets_skill", "sheets_character"),
    *("sheets_sheetskill", "sheets_mentor", "sheets_mentorskill", "sheets_course"),
    *("sheets_entry", "sheets_effect", "sheets_seal", "sheets_gamesession", "sheets_note"),
]
# A folded name is worked out from the name, so a migration may work it out again.
DERIVED = {"folded"}

each_campaign = pytest.mark.parametrize("name", CAMPAIGNS)


def contents(database):
    return {table: database.rows(table) for table in TABLES}


@pytest.fixture(scope="module", params=[*ENGINES, "backup"])
def upgrade(request, tmp_path_factory):
    """The running site, and its rows from before and just after it started."""
    data, restoring = tmp_path_factory.mktemp("data"), request.param == "backup"
    with released_database("sqlite" if restoring else request.param, data) as database:
        before = contents(database)
        if restoring:
            (data / "skillbook.sqlite3").unlink()
            (data / "backup.db").write_bytes(unzipped("backup.db.gz"))
            done = skillbook(data, "restore", data / "backup.db")
            assert done.returncode == 0, done.stderr
        with serving(database) as site:
            yield site, before, contents(database)


@pytest.fixture
def upgraded(upgrade):
    return upgrade[0]


@pytest.mark.parametrize("table", TABLES)
def test_every_stored_row_is_as_it_was(upgrade, table):
    _, before, after = upgrade
    columns = before[table][0].keys() - DERIVED
    assert [part(row, columns) for row in after[table]] == [
        part(row, columns) for row in before[table]
    ]


@each_campaign
def test_every_sheet_has_its_values(upgraded, name):
    assert Table(upgraded, CAMPAIGNS[name]).sheets() == stored_json(f"{name}/sheets.json")


@each_campaign
def test_the_party_downloads_as_it_did(upgraded, name):
    said = stored_csv(f"{name}/party.csv")
    party = upgraded.gm.csv(f"/campaigns/{CAMPAIGNS[name]}/characters/party.csv")
    assert [part(row, said[0]) for row in party] == said


@each_campaign
@pytest.mark.parametrize("reader", ["gm", "player"])
def test_the_log_tells_a_device_that_was_signed_in_what_it_did(upgraded, name, reader):
    log = getattr(upgraded, reader).csv(f"/campaigns/{CAMPAIGNS[name]}/history/log.csv")
    assert gist(log) == gist(stored_csv(f"{name}/log-{reader}.csv"))


def test_the_audit_passes(upgraded):
    done = skillbook(upgraded.db.data, "audit", database_url=upgraded.db.url)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_password_signs_in(upgraded):
    device = upgraded.device()
    assert device.get("/campaigns/1/").status_code == 404
    device.submit("/sign-in/", ACCESS["sign_in"])
    assert "Brann" in device.read("/campaigns/1/").text


def test_a_hidden_mentor_is_still_hidden(upgraded):
    assert "Grey Widow" in upgraded.gm.read("/campaigns/1/training/").text
    seen = upgraded.player.read("/campaigns/1/training/").text
    assert "Ash" in seen
    assert "Grey Widow" not in seen
