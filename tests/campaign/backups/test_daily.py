"""The daily backup and the host's download, on whichever database the suite runs on."""

import io
import json
import sqlite3
import zipfile
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from campaign import errors
from campaign.backups import copies, rotation, upgrading
from campaign.backups.daily import Daily
from campaign.models import Account, Campaign
from rules.refusal import Refusal
from sheets.backups import campaign_files
from sheets.files import checking, importing
from sheets.models import Character
from tests.campaign.backups.folders import names, released, sql, zero_a_page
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
    return sorted(path.stem for path in folder.rglob("*.*"))


def test_one_backup_on_each_day_of_use(table, tmp_path):
    daily = Daily()
    for day in range(2):
        with time_machine.travel(NEW_YEAR + timedelta(day)):
            daily.notice_use().join()
            assert daily.notice_use() is None
    expected = ["daily-2030-01-01", "daily-2030-01-02", "monthly-2030-01", "weekly-2030-W01"]
    assert stems(tmp_path / "backups") == expected


def test_a_campaign_deleted_long_ago_goes_even_if_the_backup_fails(table, tmp_path):
    (tmp_path / "backups").touch()
    Campaign.objects.update(deleted_at=timezone.now() - timedelta(365))
    Daily().notice_use().join()
    assert not Campaign.with_deleted.exists()


def test_ten_days_five_weeks_and_twelve_months_are_kept(settings, tmp_path):
    settings.DATA, folder = tmp_path, tmp_path / "backups"
    folder.mkdir()

    def play_on(day):
        rotation.keep_daily(folder, ".json", day, lambda path: path.write_text(str(day)))

    for week in range(60):
        for day in (0, 1):
            play_on(NEW_YEAR.date() + timedelta(day, weeks=week))
    kinds = [stem.split("-")[0] for stem in stems(folder)]
    assert [kinds.count(kind) for kind in ("daily", "weekly", "monthly")] == [10, 5, 12]
    assert stems(folder)[0] == "daily-2031-01-21"
    assert (folder / "weekly-2031-W04.json").read_text() == "2031-01-21"
    assert (folder / "monthly-2030-03.json").read_text() == "2030-03-05"

    play_on(NEW_YEAR.date())  # the clock is wrong
    assert (folder / "daily-2030-01-01.json").exists()


def test_a_failed_backup_is_on_the_hosts_home_page_until_one_works(table, tmp_path, caplog):
    (tmp_path / "backups").touch()
    Daily().notice_use().join()
    assert "daily backup failed" in caplog.text
    assert "daily backup failed" in table.client(table.gm).get("/").text
    assert "backup" not in table.client(table.owner).get("/").text

    (tmp_path / "backups").unlink()
    Daily().notice_use().join()
    assert "daily backup failed" not in table.client(table.gm).get("/").text


def test_a_campaign_file_that_would_not_import_replaces_nothing(table, tmp_path):
    other = Table()
    table.roll("Climb")
    for day in range(10):
        campaign_files.daily(NEW_YEAR.date() + timedelta(day))
    ours, theirs = (tmp_path / f"backups/campaign-{each.campaign.pk}" for each in (table, other))
    before = stems(ours)
    Character.objects.filter(pk=table.wren.pk).update(coin=77)
    with pytest.raises(Refusal, match="Coin: the sheet says 77"):
        campaign_files.daily(NEW_YEAR.date() + timedelta(10))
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


@on_sqlite
def test_sqlite_is_told_to_reach_the_disk_on_a_mac_too(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_page_that_runs_into_damage_raises_the_alarm(settings, tmp_path, client, rf):
    settings.DATA = released(tmp_path / "data")
    zero_a_page(damaged := settings.DATA / "skillbook.sqlite3", "campaign_campaign")
    try:
        names(damaged)
    except sqlite3.DatabaseError:
        page = errors.server_error(rf.get("/"))
    assert "database is damaged. Tell the host" in page.text
    assert client.get("/health/").status_code == 503
