"""The database fails under a running server. Each test has one of its own."""

import os
import resource
import shutil
import sqlite3
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.db import connection
from playwright.sync_api import expect

from tests.browser.pages import die, result
from tests.faults.game import Game, new_key, notice, seed
from tests.server import Server, eventually, free_port

PLAIN = "Its database is busy, out of reach or out of disk space"


@contextmanager
def full_disk(server, data):
    """No file may be written past its first 4 kB: room for the server's log, but not for a page."""
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, before[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def locked_file(server, data):
    with closing(sqlite3.connect(data / "skillbook.sqlite3", timeout=30)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


def assert_recovered(game, page):
    expect(result(page)).to_contain_text("Search", timeout=60_000)
    expect(notice(page, "not confirmed")).to_be_hidden()
    game.roll("Swim")
    expect(die(page, "Swim")).to_be_visible()
    expect(notice(page, "Out of touch")).to_be_hidden()
    eventually(lambda: game.health() == 200)
    game.assert_whole()
    log = game.server.output()
    assert "Traceback" not in log
    assert 1 <= log.count("the database says") == log.count(" ERROR ") <= 3, log


@pytest.mark.parametrize("fault", [full_disk, locked_file])
def test_sqlite_cannot_save_for_a_while(tmp_path, devices, fault):
    table = seed(tmp_path)
    with Server(tmp_path) as server, ThreadPoolExecutor() as pool:
        game = Game(server, **table)
        page = game.open(devices)
        game.roll()
        eventually(lambda: list(tmp_path.glob("backups/daily-*")))
        with fault(server, tmp_path):
            game.tap(page, "Search")
            # The onlooker's sign-in is due for renewal, which cannot be saved either.
            reading = pool.submit(game.request, "GET", game.sheet, game.onlooker)
            rolls = pool.map(game.try_roll, [new_key() for _ in range(4)])
            eventually(lambda: game.health() == 503)
            expect(notice(page, PLAIN)).to_be_visible(timeout=60_000)
            assert list(rolls) == [503] * 4
            assert reading.result().status_code == 200
        assert_recovered(game, page)


def test_health_counts_a_disk_with_no_room_for_a_roll_as_full(client, db, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=4096))
    expected = b"The disk is full.\n" if connection.vendor == "sqlite" else b"ok\n"
    assert client.get("/health/").content == expected


@pytest.fixture
def postgres():
    """A private cluster. Not in `tmp_path`, which an unprivileged user may not enter."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not found:
        pytest.skip("PostgreSQL's initdb is not installed")
    user, port = "nobody" if os.geteuid() == 0 else None, free_port()
    env = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments, check=True):
            command = [found[-1].with_name(program), "-D", "data", *arguments]
            subprocess.run(command, user=user, cwd=folder, env=env, check=check, timeout=120)

        def start():
            options = f"-h 127.0.0.1 -p {port} -k '' -c fsync=off"
            run("pg_ctl", "start", "-l", "log", "-o", options)

        def crash(check=True):
            run("pg_ctl", "stop", "-m", "immediate", check=check)

        run("initdb", "--no-sync", "--auth=trust", "-U", "skillbook", "-E", "UTF8", "--locale=C")
        try:
            start()
            url = f"postgres://skillbook@127.0.0.1:{port}/postgres"
            yield SimpleNamespace(url=url, start=start, crash=crash)
        finally:
            crash(check=False)


def test_postgresql_restarts(tmp_path, devices, postgres):
    table = seed(tmp_path, postgres.url)
    with Server(tmp_path, postgres.url) as server:
        game = Game(server, **table)
        with game.in_full_swing(settings.THREADS):
            game.await_rolls(20)
            postgres.crash()
            postgres.start()
            game.await_rolls(20)

        # Unnoticed, this leaves every connection dead. Not one request may fail for it.
        postgres.crash()
        postgres.start()
        assert {game.try_roll(new_key()) for _ in range(settings.THREADS)} == {302}

        page = game.open(devices)
        postgres.crash()
        game.tap(page, "Search")
        expect(notice(page, PLAIN)).to_be_visible()
        expect(notice(page, "Out of touch")).to_be_visible()
        assert PLAIN in game.request("GET", game.sheet).text
        eventually(lambda: game.health() == 503)
        postgres.start()
        assert_recovered(game, page)
