"""The release's campaign files and party spreadsheets come in whole."""

import pytest

from tests.upgrade.clients import link_in
from tests.upgrade.release import CAMPAIGNS, FILES, gist, part, stored_csv, stored_json
from tests.upgrade.tables import Table, rung_fields

each_campaign = pytest.mark.parametrize("name", CAMPAIGNS)


def newest(site):
    return Table(site, site.db.rows("campaign_campaign")[-1]["id"])


def upload(site, content):
    site.gm.submit("/campaigns/import/", files={"file": ("campaign.json", content)})
    return newest(site)


def assert_same_party(table, name):
    said = stored_csv(f"{name}/party.csv")
    party = table.gm.csv(f"{table.url}/characters/party.csv")
    assert [part(row, said[0]) for row in party] == said


def assert_whole(table, name):
    assert table.pk != CAMPAIGNS[name]
    assert table.sheets() == stored_json(f"{name}/sheets.json")
    log = table.gm.csv(f"{table.url}/history/log.csv")
    assert gist(log) == gist(stored_csv(f"{name}/log-gm.csv"))
    assert_same_party(table, name)

    stored = stored_json(f"{name}/campaign.json")
    entries = table.rows("sheets_entry")
    assert [(each["kind"], each["facts"]) for each in entries] == [
        (each["kind"], each["facts"]) for each in stored["entries"]
    ]
    original = Table(table.site, CAMPAIGNS[name])
    for rows in ("campaign_seat", "sheets_mentor", "sheets_course", "sheets_gamesession"):
        assert without_keys(table.rows(rows)) == without_keys(original.rows(rows))


def without_keys(rows):
    """An import gives rows new keys, and counts a course's versions afresh."""
    kept = [key for row in rows[:1] for key in row if key.split("_")[-1] not in ("id", "version")]
    return [part(row, kept) for row in rows]


@each_campaign
def test_a_campaign_file_is_imported(site, name):
    table = upload(site, (FILES / name / "campaign.json").read_bytes())
    assert_whole(table, name)
    seat = table.rows("campaign_seat")[1]
    site.player.submit(f"{table.invitation()}again/", seat=seat["id"])
    log = site.player.csv(f"{table.url}/history/log.csv")
    assert gist(log) == gist(stored_csv(f"{name}/log-player.csv"))


@each_campaign
def test_an_upgraded_campaign_is_exported_and_comes_back(site, name):
    exported = site.gm.read(f"/campaigns/{CAMPAIGNS[name]}/export/")
    assert_whole(upload(site, exported.content), name)


def test_an_imported_sealed_roll_is_revealed(site):
    table = upload(site, (FILES / "pips/campaign.json").read_bytes())
    before = table.value("Juno", "Climb")
    table.gm.submit(f"{table.url}/entries/93/reveal/")
    assert table.value("Juno", "Climb") == before + 1


def test_the_commands_import_export_and_audit(site, tmp_path):
    site.gm.submit(link_in(site.command("import", FILES / "letters/campaign.json")))
    table = newest(site)
    assert_whole(table, "letters")
    site.command("export", table.pk, tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == site.gm.read(f"{table.url}/export/").content
    site.command("audit")


@each_campaign
def test_a_party_comes_into_a_new_campaign_with_the_same_rules(site, name):
    campaign = stored_json(f"{name}/campaign.json")["campaign"]
    rules = campaign["house_rules"]
    table = Table.found(site, campaign["system"], ladder=rules["ladder"], preset="None")
    if name != "twins":
        table.set_rules(rung_fields(rules["rungs"]), base_pips=rules["base_pips"])
    table.bring_in(files={"file": ("party.csv", (FILES / name / "party.csv").read_bytes())})
    assert_same_party(table, name)


def test_the_command_reads_a_party(site):
    said = site.command("read-party", FILES / "pips/party.csv", "--system", "pips")
    assert "Kestrel: Climb = 6+1" in said.splitlines()
