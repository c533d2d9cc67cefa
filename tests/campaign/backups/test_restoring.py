"""Backing up and restoring as a host does it, with devices that know only what they are sent."""

import re
import shutil
import signal
import stat
from contextlib import ExitStack
from uuid import uuid4

import httpx
import pytest

from tests.campaign.backups.folders import names, released, sql
from tests.campaign.visitors import browser, link_on, press_continue
from tests.server import LOOPBACK, Server, eventually, skillbook
from tests.table import missing_guards
from tests.upgrade.release import SECOND

pytestmark = pytest.mark.slow

LIVE = "skillbook.sqlite3"


def post(device, path, **data):
    device.headers["X-CSRFToken"] = device.cookies["skillbook_csrf"]
    answer = device.post(path, data={"key": uuid4().hex, **data}, follow_redirects=True)
    guards = missing_guards(answer, data)
    return post(device, path, **guards, **data) if guards else answer.raise_for_status()


class Evening:
    """The sample campaigns, with the host as their GM, and a player."""

    def __init__(self, data, printed, stack):
        self.printed = printed
        self.data, self.server = data, stack.enter_context(Server(data))
        self.host, self.player = (stack.enter_context(browser(self.server)) for _ in range(2))
        press_continue(self.host, re.search(r"\S+/link/\S+", self.server.output())[0], name="Hana")
        press_continue(self.host, self.printed["GM"])
        press_continue(self.player, self.printed["Player"])
        self.invitation = httpx.URL(link_on(self.host.get("/campaigns/1/people/"))).path

    def ways_in(self, server):
        token = {"Authorization": f"Bearer {self.printed['Token']}"}
        paths = [self.invitation, httpx.URL(self.printed["Display"]).path, "/api/v1/campaigns/1"]
        return [httpx.get(server.url + p, headers=token, **LOOPBACK).status_code for p in paths]


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    data = tmp_path_factory.mktemp("demo") / "data"
    printed = skillbook(data, "demo", "--entries", 0).stdout
    return data, dict(line.split(": ") for line in printed.splitlines())


@pytest.fixture
def evening(demo, tmp_path):
    data, printed = demo
    with ExitStack() as stack:
        yield Evening(shutil.copytree(data, tmp_path / "data"), printed, stack)


def test_a_restore_lets_nobody_back_and_signs_nobody_out(evening, tmp_path):
    server, host, copy = evening.server, evening.host, tmp_path / "copy"
    assert skillbook(evening.data, "backup", copy).returncode == 0
    for cookie in (*host.cookies.values(), *evening.player.cookies.values()):
        assert cookie.encode() not in copy.read_bytes()
    [(seat,)] = sql(copy, "SELECT id FROM campaign_seat WHERE account_id = 2")
    post(host, f"/campaigns/1/people/{seat}/remove/", replace="on")
    post(host, "/campaigns/1/tv/replace/")
    server.kill()

    restored = skillbook(evening.data, "restore", copy)
    assert "Player One’s seat in The Salt Road" in restored.stderr
    server.start()
    assert evening.ways_in(server) == [404, 404, 401]
    assert evening.player.get("/campaigns/1/").status_code == 404
    assert "Look over People" not in host.get("/campaigns/1/").raise_for_status().text


def test_a_download_restored_into_a_new_folder(evening, tmp_path):
    (copy := tmp_path / "download").write_bytes(evening.host.get("/backup/").content)
    restored = skillbook(new := tmp_path / "new", "restore", copy)
    assert "each GM is asked to look over People" in restored.stderr
    with Server(new) as server, browser(server) as host:
        assert "sign in as the host, Hana" in server.output()
        assert evening.ways_in(server) == [404, 404, 401]
        press_continue(host, re.search(r"\S+/link/\S+", restored.stdout)[0])
        assert "Look over People" in host.get("/campaigns/1/").text
        assert "Everyone here belongs" in host.get("/campaigns/1/people/").text
        post(host, "/campaigns/1/people/checked/")
        invitation = link_on(host.get("/campaigns/1/people/"))
        server.kill()
        server.start()
        assert server.output().count("/link/") == 1
        assert "Look over People" not in host.get("/campaigns/1/").text
        assert link_on(host.get("/campaigns/1/people/")) == invitation

        # Cookies ignore the port, so each of these browsers is seen by both servers.
        assert evening.player.get(f"{server.url}/campaigns/1/").status_code == 404
        assert evening.player.get("/campaigns/1/").status_code == 200
        host.cookies.update(evening.host.cookies)
        for url in (server.url, evening.server.url):
            assert host.get(f"{url}/campaigns/1/settings/").status_code == 200


@pytest.fixture
def hanging_up():
    """Under nohup a server would inherit the order to outlive its window."""
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.mark.usefixtures("hanging_up")
def test_each_clean_stop_backs_up_and_an_older_file_put_back_is_noticed(evening, tmp_path):
    server, live, copy = evening.server, evening.data / LIVE, tmp_path / "copy"
    assert skillbook(evening.data, "backup", copy).returncode == 0
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        server.start()
        page = post(
            evening.player, "/campaigns/1/characters/1/roll/", skill="Climb", note=stop.name
        )
        server.process.send_signal(stop)
        assert server.process.wait(60) == 0
        daily = max(evening.data.glob("backups/daily-*"))
        assert (stop.name,) in sql(daily, "SELECT text FROM sheets_note")

    for part in evening.data.glob(f"{LIVE}-*"):
        part.unlink()
    copy.replace(live)
    server.start()
    again = evening.player.get("/campaigns/1/")
    assert again.headers["Skillbook-Release"] != page.headers["Skillbook-Release"]
    [kept] = eventually(lambda: list(evening.data.glob("backups/superseded-*")))
    assert ("SIGHUP",) in sql(kept, "SELECT text FROM sheets_note")


def test_the_data_is_its_owners_alone_in_a_folder_that_anybody_may_read(tmp_path):
    old, new = released(tmp_path / "old"), tmp_path / "new"
    new.mkdir()
    (old / "backups").mkdir()
    for data in (old, new):
        data.chmod(0o755)
        with Server(data):
            open_to_all = [
                each.name
                for each in data.iterdir()
                if stat.S_IMODE(each.stat().st_mode) & 0o077 and each.stat().st_size
            ]
        assert open_to_all == []


def test_a_command_writes_over_nothing_but_its_own_kind_of_file(tmp_path):
    data, other = released(tmp_path / "data"), released(tmp_path / "other") / LIVE
    sql(other, "PRAGMA journal_mode=WAL")  # as any database that a Skillbook has opened
    backup, file, novel = (tmp_path / name for name in ("good.sqlite3", "barrow.json", "novel"))
    novel.write_text('Chapter 1: "format": "skillbook-campaign"')
    for _ in range(2):
        assert skillbook(data, "export", "Barrow Hill", file).returncode == 0
    assert skillbook(data, "backup", backup).returncode == 0
    assert file.stat().st_mode & 0o077 == backup.stat().st_mode & 0o077 == 0
    for *command, target in [
        ("export", "Barrow Hill", backup),
        ("export", "Barrow Hill", novel),
        ("backup", other),
    ]:
        before = target.read_bytes()
        assert "so it was left alone" in skillbook(data, *command, target).stderr
        assert target.read_bytes() == before
    assert names(backup) == ["The Salt Road", "Barrow Hill"]
    assert "skillbook restore" in skillbook(data, "import", backup).stderr
    assert "skillbook import" in skillbook(data, "restore", file).stderr


def test_another_servers_old_backup_is_not_taken_for_an_old_folders_own(tmp_path):
    (tmp_path / "secret").write_text("as version 2 left it, having been started once")
    (copy := tmp_path / "copy").write_bytes(SECOND.unzipped("backup.db.gz"))
    restored = skillbook(tmp_path, "restore", copy)
    assert "each GM is asked to look over People" in restored.stderr
    assert "sign in as the host" in restored.stdout
