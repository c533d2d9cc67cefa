"""Backups, through the real commands, on a data folder of their own."""

import gzip
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
import pytest
import time_machine
from django.db import connection

from campaign.backups.daily import Daily
from tests.server import Server, eventually, skillbook

pytestmark = pytest.mark.slow

FIXTURE = Path(__file__).parents[2] / "fixtures" / "format-1.db.gz"


@pytest.fixture
def data(tmp_path):
    """A data folder as the first release left it."""
    (folder := tmp_path / "data").mkdir()
    (folder / "skillbook.sqlite3").write_bytes(gzip.decompress(FIXTURE.read_bytes()))
    return folder


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def names(path):
    return [name for (name,) in sql(path, "SELECT name FROM campaign_campaign ORDER BY id")]


def test_a_database_of_the_first_format_opens_whole(data):
    entries = sql(data / "skillbook.sqlite3", "SELECT count(*) FROM sheets_entry")[0][0]
    assert skillbook(data, "audit").stdout == "Checked 2 campaigns: every sheet adds up.\n"
    with Server(data) as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        link = skillbook(data, "link", "GM").stdout.split(str(server.port))[1].strip()
        client.get(link)
        client.post(link, data={"csrfmiddlewaretoken": client.cookies["skillbook_csrf"]})
        assert "Wren Ashdown" in client.get("/campaigns/1/characters/1/").text
        assert "The toll bridge" in client.get("/campaigns/1/sessions/1/").text
        assert "Mother Ash" in client.get("/campaigns/1/training/").text
        logs = [client.get(f"/campaigns/{pk}/history/log.csv").text for pk in (1, 2)]
    assert sum(len(log.splitlines()) - 1 for log in logs) == entries
    assert "cannot be read" not in "".join(logs)


def test_backup_and_restore_around_a_running_server(data, tmp_path):
    live, copy = data / "skillbook.sqlite3", tmp_path / "copy.sqlite3"
    with Server(data) as server:
        assert not list(data.glob("backups/daily-*")), "a health check is not use"
        httpx.get(server.url, trust_env=False)
        [daily] = eventually(lambda: list(data.glob("backups/daily-*")))
        assert skillbook(data, "backup", copy).returncode == 0
        assert names(copy) == names(daily) == ["The Salt Road", "Barrow Hill"]
        sql(live, "UPDATE campaign_campaign SET name = 'Changed'")
        refused = skillbook(data, "restore", copy)
        assert refused.returncode == 1
        assert f"running on port {server.port}" in refused.stderr
    assert skillbook(data, "restore", copy).returncode == 0  # the server was killed
    [kept] = data.glob("backups/replaced-*.sqlite3")
    assert (names(live), names(kept)) == (names(copy), ["Changed", "Changed"])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "not a whole Skillbook backup"),
        (lambda path: path.write_text("Name,Climb"), "not a whole Skillbook backup"),
        (lambda path: sql(path, "DELETE FROM campaign_seat"), "damaged"),
        (lambda path: sql(path, "UPDATE django_migrations SET name = '9' WHERE id = 1"), "newer"),
        (Path.unlink, "There is no file"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(data, tmp_path, spoil, cause):
    before = (data / "skillbook.sqlite3").read_bytes()
    (copy := tmp_path / "copy").write_bytes(before)
    spoil(copy)
    refused = skillbook(data, "restore", copy)
    assert refused.returncode == 1
    assert cause in refused.stderr
    assert (data / "skillbook.sqlite3").read_bytes() == before
    assert not list(data.glob(".draft*"))


def test_a_ruined_database_can_be_replaced(data, tmp_path):
    live = data / "skillbook.sqlite3"
    copy = live.rename(tmp_path / "copy")
    live.write_text("ruined")
    assert skillbook(data, "restore", copy).returncode == 0
    assert names(live) == ["The Salt Road", "Barrow Hill"]


def test_a_migration_is_preceded_by_a_backup(data):
    live = data / "skillbook.sqlite3"
    sql(live, "DROP TABLE django_session")
    sql(live, "DELETE FROM django_migrations WHERE app = 'sessions'")
    assert skillbook(data, "audit").returncode == 0
    [backup] = data.glob("backups/before-upgrade-*")
    tables = "SELECT count(*) FROM sqlite_master WHERE name = 'django_session'"
    assert (sql(backup, tables), sql(live, tables)) == ([(0,)], [(1,)])


def test_audit_names_each_difference(data):
    live = data / "skillbook.sqlite3"
    sql(live, "UPDATE sheets_character SET coin = coin + 5 WHERE name = 'Hild'")
    sql(live, "DELETE FROM sheets_sheetskill WHERE character_id = 1 AND value = 18")
    audit = skillbook(data, "audit")
    assert audit.returncode == 1
    assert "The Salt Road: Hild, Coin: the sheet says" in audit.stdout
    assert "Wren Ashdown, Sailing: the sheet says ROOKIE and the log says VERSED" in audit.stdout


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL is backed up by pg_dump")
def test_one_backup_a_day_and_the_newest_ten_are_kept(transactional_db, settings, tmp_path):
    settings.DATA, daily = tmp_path, Daily()
    for day in range(12):
        with time_machine.travel(datetime(2030, 1, 1, 20, tzinfo=UTC) + timedelta(day)):
            daily.notice_use().join()
            assert daily.notice_use() is None
    kept = sorted(path.stem for path in (tmp_path / "backups").iterdir())
    assert kept == [f"daily-2030-01-{day:02}" for day in range(3, 13)]
