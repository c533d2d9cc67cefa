"""Backups, through the real commands, on a data folder of their own."""

from pathlib import Path

import httpx
import pytest

from tests.campaign.backups.folders import RELEASED, names, released, sql, zero_a_page
from tests.campaign.visitors import browser, press_continue
from tests.server import Server, eventually, skillbook
from tests.sheets.files.test_campaign_file import FIXTURE

pytestmark = pytest.mark.slow


@pytest.fixture
def data(tmp_path):
    return released(tmp_path / "data")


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


def test_a_damaged_database_replaces_no_backup_and_the_host_is_told(data, tmp_path):
    live, copy = data / "skillbook.sqlite3", tmp_path / "copy.sqlite3"
    link = skillbook(data, "link", "GM").stdout.split("8000")[1].strip()
    assert skillbook(data, "backup", copy).returncode == 0
    good = copy.read_bytes()
    sql(live, "UPDATE campaign_account SET is_host = true")
    zero_a_page(live)

    assert "failed its check" in skillbook(data, "backup", copy).stderr
    assert copy.read_bytes() == good
    (data / "alarm-damaged").unlink()  # each finds it out for itself
    audit = skillbook(data, "audit")
    assert (audit.returncode, audit.stdout) == (1, "")
    assert "The database is damaged" in audit.stderr
    (data / "alarm-damaged").unlink()
    with Server(data, health=503) as server, browser(server) as host:
        assert "damaged" in host.get("/health/").text
        assert "The database is damaged" not in host.get("/").text
        assert "The database is damaged" in press_continue(host, link).text
        assert "The database is damaged" in host.get("/backup/").text
        eventually(lambda: "last backup failed" in server.output())
        assert not list(data.glob("backups/daily-*"))

    assert skillbook(data, "restore", copy).returncode == 0
    assert skillbook(data, "audit").returncode == 0


@pytest.mark.parametrize("loss", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_it_never_starts_empty_where_there_was_data(data, loss):
    live = data / "skillbook.sqlite3"
    assert skillbook(data, "audit").returncode == 0
    [backup] = data.glob("backups/before-upgrade-*")
    loss(live)
    # The first release left backups but no note, and a new folder has a note but no backups.
    for clue in (data / "database", data / "backups"):
        clue.rename(data / "aside")
        refused = skillbook(data, "audit")
        assert refused.returncode == 1
        assert "missing or empty" in refused.stderr
        (data / "aside").rename(clue)
    assert skillbook(data, "restore", backup).returncode == 0
    assert names(live) == RELEASED


def test_each_new_database_has_an_epoch_of_its_own(tmp_path):
    """So what waits in a browser for one is refused by another at the same address."""
    folders = [tmp_path / name for name in ("old", "new")]
    for data in folders:
        assert skillbook(data, "import", FIXTURE).returncode == 0
    assert len({(data / "epoch").read_text() for data in folders}) == 2
