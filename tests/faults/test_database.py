"""The database fails under a running server. Each test has one of its own."""

import resource
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.db import connection
from playwright.sync_api import expect

from tests.browser.pages import die, result, waiting
from tests.faults.game import Game, new_key, notice, seed
from tests.server import Server, eventually

PLAIN = "Its database is busy, out of reach or out of disk space"
BUSY = "busy with something long, such as a very large spreadsheet"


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


def await_first_backup(data):
    """A fault that cut it short would rightly be in the log too."""
    eventually((data / "backed-up").exists)


def assert_recovered(game, page):
    expect(result(page)).to_contain_text("Search", timeout=60_000)
    expect(waiting(page, ", waiting")).to_have_count(0)
    game.roll("Swim")
    expect(die(page, "Swim")).to_be_visible()
    expect(notice(page, "Out of touch")).to_be_hidden()
    eventually(lambda: game.health() == 200)
    game.assert_whole()
    log = game.server.output()
    assert "Traceback" not in log
    assert 1 <= log.count("the database says") == log.count(" ERROR ") <= 3, log


@pytest.mark.parametrize(("fault", "why"), [(full_disk, PLAIN), (locked_file, BUSY)])
def test_sqlite_cannot_save_for_a_while(tmp_path, devices, fault, why):
    table = seed(tmp_path)
    with Server(tmp_path) as server, ThreadPoolExecutor() as pool:
        game = Game(server, **table)
        page = game.open(devices)
        game.roll()
        await_first_backup(tmp_path)
        with fault(server, tmp_path):
            game.tap(page, "Search")
            reading = pool.submit(game.request, "GET", game.sheet, game.onlooker)
            rolls = pool.map(game.try_roll, [new_key() for _ in range(4)])
            eventually(lambda: game.health() == 503)
            expect(waiting(page, why)).to_be_visible(timeout=60_000)
            assert list(rolls) == [503] * 4
            assert reading.result().status_code == 200
        assert_recovered(game, page)


@pytest.mark.on_postgresql
def test_health_counts_a_disk_with_no_room_for_a_roll_as_full(client, db, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=4096))
    expected = b"The disk is full.\n" if connection.vendor == "sqlite" else b"ok\n"
    assert client.get("/health/").content == expected


def test_postgresql_restarts(tmp_path, devices, postgres):
    table = seed(tmp_path, url := postgres.new_database())
    with Server(tmp_path, url) as server:
        game = Game(server, **table)
        await_first_backup(tmp_path)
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
        expect(waiting(page, PLAIN)).to_be_visible()
        expect(notice(page, "Out of touch")).to_have_js_property("hidden", False)  # under that
        assert PLAIN in game.request("GET", game.sheet).text
        eventually(lambda: game.health() == 503)
        postgres.start()
        assert_recovered(game, page)
