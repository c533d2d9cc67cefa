"""Each release's campaign files and party spreadsheets come in whole."""

import json

import pytest

from tests.upgrade.clients import link_in
from tests.upgrade.release import FIRST, SECOND, each_campaign, each_release, gist, part
from tests.upgrade.tables import Table


def newest(site):
    return Table(site, site.db.rows("campaign_campaign")[-1]["id"])


def upload(site, content):
    site.gm.submit("/campaigns/import/", files={"file": ("campaign.json", content)})
    return newest(site)


def assert_same_party(table, name):
    said = table.site.release.csv(f"{name}/party.csv")
    party = table.gm.csv(f"{table.url}/characters/party.csv")
    assert [part(row, said[0]) for row in party] == said


def assert_whole(table, name):
    release = table.site.release
    original = Table(table.site, release.campaigns[name])
    assert table.pk != original.pk
    assert table.sheets() == release.json(f"{name}/sheets.json")
    log = table.gm.csv(f"{table.url}/history/log.csv")
    assert gist(log) == gist(release.csv(f"{name}/log-gm.csv"))
    assert_same_party(table, name)

    stored = release.json(f"{name}/campaign.json")
    entries = table.rows("sheets_entry")
    assert [(each["kind"], each["facts"]) for each in entries] == [
        (each["kind"], each["facts"]) for each in stored["entries"]
    ]
    for rows in ("campaign_seat", "sheets_mentor", "sheets_course", "sheets_gamesession"):
        assert without_keys(table.rows(rows)) == without_keys(original.rows(rows))
    assert_holds(table.gm.read(f"{table.url}/export/").json(), stored)


def assert_holds(exported, stored):
    """Every value of every row in the stored file. A later format may add to them."""
    for name in stored.keys() - {"format", "version", "campaign"}:
        rows = zip(exported[name], stored[name], strict=True)
        assert [part(now, then) for now, then in rows] == stored[name], name
    head = exported["campaign"]
    head["house_rules"] = part(head["house_rules"], stored["campaign"]["house_rules"])
    assert part(head, stored["campaign"]) == stored["campaign"]


def without_keys(rows):
    """An import gives rows new keys and marks, and counts a course's versions afresh."""
    own = ("id", "mark", "version")
    kept = [key for row in rows[:1] for key in row if key.split("_")[-1] not in own]
    return [part(row, kept) for row in rows]


@each_campaign
def test_a_campaign_file_is_imported(site, release, name):
    table = upload(site, release.read(f"{name}/campaign.json"))
    assert_whole(table, name)
    seat = table.rows("campaign_seat")[1]
    site.player.submit(f"{table.invitation()}again/", seat=seat["id"])
    log = site.player.csv(f"{table.url}/history/log.csv")
    assert gist(log) == gist(release.csv(f"{name}/log-player.csv"))


@each_campaign
def test_an_upgraded_campaign_is_exported_and_comes_back(site, release, name):
    exported = site.gm.read(f"/campaigns/{release.campaigns[name]}/export/")
    assert_whole(upload(site, exported.content), name)


@pytest.mark.parametrize(("release", "number"), [(FIRST, 93), (SECOND, 106)], ids=str)
def test_an_imported_sealed_roll_is_revealed(site, release, number):
    table = upload(site, release.read("pips/campaign.json"))
    before = table.value("Juno", "Climb")
    table.gm.submit(f"{table.url}/entries/{number}/reveal/")
    assert table.value("Juno", "Climb") == before + 1


@each_release
def test_the_commands_import_export_and_audit(site, release, tmp_path):
    site.gm.submit(link_in(site.command("import", release.files / "letters/campaign.json")))
    table = newest(site)
    assert_whole(table, "letters")
    site.command("export", table.pk, tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == site.gm.read(f"{table.url}/export/").content
    site.command("audit")


@each_campaign
def test_a_party_comes_into_a_new_campaign_with_the_same_rules_and_fields(site, release, name):
    file = release.json(f"{name}/campaign.json")
    kept = {"format", "version", "campaign", "sheet_fields"}
    unplayed = {key: file[key] if key in kept else [] for key in file}
    unplayed["campaign"].pop("playing_until", None)
    unplayed["seats"] = file["seats"][:1]
    table = upload(site, json.dumps(unplayed).encode())
    table.bring_in(files={"file": ("party.csv", release.read(f"{name}/party.csv"))})
    assert_same_party(table, name)


def test_the_command_reads_a_party(site):
    said = site.command("read-party", FIRST.files / "pips/party.csv", "--system", "pips")
    assert "Kestrel: Climb = 6+1" in said.splitlines()
