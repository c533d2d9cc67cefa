"""The daily backup and the host's download, on whichever database the suite runs on."""

import io
import json
import locale
import sqlite3
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path, PureWindowsPath

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from campaign.backups import copies, rotation, upgrading
from campaign.backups.checking import check
from campaign.backups.keeper import Keeper
from campaign.config import epoch
from campaign.models import Account, Campaign
from campaign.seats.founding import found_campaign
from campaign.web import errors
from rules.refusal import Refusal
from sheets.files import checking, importing
from sheets.files.backups import campaign_files
from sheets.models import Character
from tests.campaign.backups.folders import names, released, sql, zero_a_page
from tests.campaign.seats.test_spare_keys import PASSWORD
from tests.table import Table

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="it is about SQLite")
NEW_YEAR = datetime(2030, 1, 1, 20, tzinfo=UTC)


@pytest.fixture
def table(transactional_db, settings, tmp_path):
    settings.DATA = tmp_path
    table = Table()
    Account.objects.filter(seats=table.gm).update(is_host=True)
    return table


def stems(folder):
    return sorted({path.name.split(".")[0] for path in folder.rglob("[!.]*.*")})


def backed_up_rolls(data):
    if connection.vendor == "sqlite":
        newest = max(data.glob("backups/daily-*"))
        return len(sql(newest, "SELECT 1 FROM sheets_entry WHERE kind = 'roll'"))
    entries = json.loads(max(data.glob("backups/*/daily-*")).read_bytes())["entries"]
    return sum(entry["kind"] == "roll" for entry in entries)


def test_an_evening_is_backed_up_during_long_play_and_once_it_goes_quiet(table, tmp_path):
    keeper, found = Keeper(), {}
    for minutes in range(0, 65, 5):
        with time_machine.travel(NEW_YEAR + timedelta(minutes=minutes), tick=False):
            if 0 < minutes <= 50:
                table.roll("Climb")
            keeper.look()
        found.setdefault(backed_up_rolls(tmp_path), minutes)
    assert found == {0: 0, 8: 40, 10: 55}


def test_a_backup_on_each_day_with_a_change(table, tmp_path):
    keeper = Keeper()
    for day in range(3):
        with time_machine.travel(NEW_YEAR + timedelta(day)):
            if day == 1:
                table.client(table.owner).post("/account/", PASSWORD)
            keeper.look()
    expected = ["daily-2030-01-01", "daily-2030-01-02", "monthly-2030-01", "weekly-2030-W01"]
    assert stems(tmp_path / "backups") == expected


def test_a_campaign_that_was_half_made_at_one_backup_is_in_the_next(table, tmp_path):
    Table()
    Campaign.objects.filter(pk=table.campaign.pk).update(deleted_at=timezone.now())
    Keeper().back_up()
    before = {path: path.stat().st_ino for path in tmp_path.glob("backups/daily-*")}
    Campaign.with_deleted.update(deleted_at=None)
    Keeper().back_up()
    [(daily, inode)] = before.items()
    assert daily.stat().st_ino != inode


def test_a_campaign_deleted_long_ago_goes_even_if_the_backup_fails(table, tmp_path):
    (tmp_path / "backups").touch()
    Campaign.objects.update(deleted_at=timezone.now() - timedelta(365))
    Keeper().look()
    assert not Campaign.with_deleted.exists()


def test_ten_days_five_weeks_and_twelve_months_are_kept(settings, tmp_path):
    settings.DATA, folder = tmp_path, tmp_path / "backups"
    folder.mkdir()
    (hosts_own := folder / "daily-1-before-the-heist.json").touch()

    def play_on(day):
        rotation.keep_daily(folder, ".json", day, lambda path: path.write_text(str(day)))

    for week in range(60):
        for day in (0, 1):
            play_on(NEW_YEAR.date() + timedelta(day, weeks=week))
    hosts_own.unlink()
    kinds = [stem.split("-")[0] for stem in stems(folder)]
    assert [kinds.count(kind) for kind in ("daily", "weekly", "monthly")] == [10, 5, 12]
    assert stems(folder)[0] == "daily-2031-01-21"
    assert (folder / "weekly-2031-W04.json").read_text() == "2031-01-21"
    assert (folder / "monthly-2030-03.json").read_text() == "2030-03-05"

    play_on(NEW_YEAR.date())  # the clock is wrong
    assert (folder / "daily-2030-01-01.json").exists()


def test_a_failed_backup_is_on_the_hosts_home_page_until_one_works(table, tmp_path, caplog):
    (tmp_path / "backups").touch()
    Keeper().look()
    assert "last backup failed" in caplog.text
    assert "last backup failed" in table.client(table.gm).get("/").text
    assert "backup" not in table.client(table.owner).get("/").text

    (tmp_path / "backups").unlink()
    Keeper().look()
    assert "last backup failed" not in table.client(table.gm).get("/").text


@pytest.fixture
def back_up_files():
    copies.folder("backups")

    def back_up(days):
        changed = list(Campaign.objects.values_list("pk", flat=True))
        campaign_files.daily(NEW_YEAR.date() + timedelta(days), changed)

    return back_up


def test_a_campaign_does_not_push_out_the_backups_of_one_that_had_its_id(
    table, tmp_path, back_up_files
):
    back_up_files(0)
    pk = table.campaign.pk
    Campaign.objects.all().delete()
    found_campaign(Campaign(pk=pk, name="Imported", system="pips"), "Gail", None)
    for day in range(11):
        back_up_files(day)
    [old] = tmp_path.glob(f"backups/campaign-{pk}-until-*/daily-*")
    assert "The Test Road" in old.read_text()
    assert len(list(tmp_path.glob(f"backups/campaign-{pk}/daily-*"))) == 10


def test_a_campaign_file_that_would_not_import_replaces_nothing(table, tmp_path, back_up_files):
    other = Table()
    table.roll("Climb")
    for day in range(10):
        back_up_files(day)
    ours, theirs = (tmp_path / f"backups/campaign-{each.campaign.pk}" for each in (table, other))
    before = stems(ours)
    Character.objects.filter(pk=table.wren.pk).update(coin=77)
    with pytest.raises(Refusal, match="Coin: the sheet says 77"):
        back_up_files(10)
    assert stems(ours) == before
    assert "daily-2030-01-11" in stems(theirs)
    gm = importing.create(checking.read((ours / "daily-2030-01-10.json").read_bytes()))
    assert gm.campaign.entries.filter(kind="roll").count() == 1


def test_the_host_downloads_a_backup(table, tmp_path):
    assert table.client(table.owner).get("/backup/").status_code == 403
    host = table.client(table.gm)
    assert 'href="/backup/"' in host.get("/").text
    content = host.get("/backup/").getvalue()
    if connection.vendor == "sqlite":
        (tmp_path / "download").write_bytes(content)
        found = names(tmp_path / "download")
    else:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            found = [json.loads(archive.read(n))["campaign"]["name"] for n in archive.namelist()]
    assert found == [table.campaign.name]
    assert not list(tmp_path.glob(".draft*"))


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite is copied whole, at one moment")
def test_a_download_leaves_out_a_campaign_that_is_deleted_meanwhile(table, monkeypatch):
    other, back_up = Table(), campaign_files.back_up

    def meanwhile(campaign, draft):
        if campaign == table.campaign:
            other.post(other.gm, "delete-campaign", name=other.campaign.name)
        back_up(campaign, draft)

    monkeypatch.setattr(campaign_files, "back_up", meanwhile)
    content = table.client(table.gm).get("/backup/").getvalue()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        assert archive.namelist() == [f"{table.campaign.pk}-the-test-road.json"]


@on_sqlite
@pytest.mark.parametrize(
    "make", [lambda path: path.write_text("My novel"), lambda path: sql(path, "CREATE TABLE t (x)")]
)
def test_a_backup_overwrites_only_a_backup(table, tmp_path, make):
    make(target := tmp_path / "precious")
    before = target.read_bytes()
    with pytest.raises(Refusal, match="not a Skillbook backup"):
        copies.back_up(target)
    assert target.read_bytes() == before

    target.unlink()
    copies.back_up(target)
    newer = Table()
    copies.back_up(target)
    assert names(target) == [table.campaign.name, newer.campaign.name]


@on_sqlite
def test_an_sqlite_that_could_not_import_is_refused_at_the_start(db, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(Refusal, match=r"needs 3\.35"):
        upgrading.prepare()


def test_a_database_with_an_accent_in_its_name_is_known_again_in_any_locale(
    db, settings, tmp_path, monkeypatch
):
    settings.DATA = tmp_path
    (database := tmp_path / "compañía").write_text("not empty")
    monkeypatch.setitem(connection.settings_dict, "NAME", str(database))
    upgrading.prepare()
    before, usual = epoch.current(), locale.setlocale(locale.LC_CTYPE)
    locale.setlocale(locale.LC_CTYPE, "C")  # not UTF-8, as on Windows
    try:
        upgrading.prepare()
    finally:
        locale.setlocale(locale.LC_CTYPE, usual)
    assert epoch.current() == before


@on_sqlite
def test_sqlite_is_told_to_reach_the_disk_on_a_mac_too(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_backup_on_a_windows_share_can_be_read(tmp_path, monkeypatch):
    """Here the whole of that path is one file's name."""

    class Share(PureWindowsPath):
        def absolute(self):
            return self

    share = Share(r"\\nas\share\100% good?.sqlite3")
    (released(tmp_path / "data") / "skillbook.sqlite3").rename(tmp_path / str(share))
    monkeypatch.chdir(tmp_path)
    check(share)
    zero_a_page(Path(str(share)))
    with pytest.raises(sqlite3.DatabaseError, match=r"damaged|malformed"):
        check(share)


def test_a_page_that_runs_into_damage_raises_the_alarm(settings, tmp_path, client, rf):
    settings.DATA = released(tmp_path / "data")
    zero_a_page(damaged := settings.DATA / "skillbook.sqlite3", "campaign_campaign")
    try:
        names(damaged)
    except sqlite3.DatabaseError:
        page = errors.server_error(rf.get("/"))
    assert "database is damaged. Tell the host" in page.text
    assert client.get("/health/").status_code == 503
