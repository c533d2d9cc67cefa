"""A restore, a backup or a migration is killed. What is left is the old state or the new."""

import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.browser.pages import die, result
from tests.campaign.backups.folders import RELEASED, names, released, sql
from tests.faults.game import Game, seed
from tests.server import Server, environment, skillbook

LIVE = "skillbook.sqlite3"


def killed_at_each_step(data, *arguments):
    """The folders that the kills left, and last the one that an unharmed run left."""
    out = data.with_name("out")
    env = environment(data, DJANGO_SETTINGS_MODULE="campaign.config.settings")
    command = [sys.executable, "-m", "tests.faults.killing", out, *arguments]
    subprocess.run(command, env=env, cwd=settings.ASSETS, check=True, timeout=300)
    assert not list(out.glob("*-next/**/.draft*"))
    return sorted(out.glob("*-killed"))


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    data = released(tmp_path_factory.mktemp("upgraded") / "data")
    assert skillbook(data, "audit").returncode == 0
    shutil.rmtree(data / "backups")
    return data


@pytest.fixture
def data(upgraded, tmp_path):
    """As a killed server leaves it, with its last change in the journal alone."""
    shutil.copytree(upgraded, tmp_path / "running")
    with closing(sqlite3.connect(tmp_path / "running" / LIVE, isolation_level=None)) as server:
        server.execute("UPDATE campaign_campaign SET name = 'Later'")
        return shutil.copytree(tmp_path / "running", tmp_path / "data")


def test_a_restore(data, upgraded):
    folders = killed_at_each_step(data, "restore", upgraded / LIVE)
    assert {tuple(names(each / LIVE)) for each in folders} == {("Later", "Later"), tuple(RELEASED)}
    for folder in folders:
        if names(folder / LIVE) == RELEASED:
            [kept] = folder.glob("backups/replaced-*.sqlite3")
            assert names(kept) == ["Later", "Later"]
            assert (folder / "epoch").exists()


def test_a_backup(data, upgraded):
    assert skillbook(upgraded, "backup", data / "copy").returncode == 0
    folders = killed_at_each_step(data, "backup", data / "copy")
    found = {tuple(names(each / "copy")) for each in folders}
    assert found == {("Later", "Later"), tuple(RELEASED)}
    assert any(list(each.glob(".draft*")) for each in folders)


def test_an_upgrade(tmp_path, upgraded):
    def schema(folder):
        rows = "SELECT sql FROM sqlite_master UNION SELECT app || name FROM django_migrations"
        return frozenset(sql(folder / LIVE, rows))

    old = schema(data := released(tmp_path / "data"))
    folders = killed_at_each_step(data, "audit")
    assert {schema(each) for each in folders} == {old, schema(upgraded)}


def test_a_start_carries_on_where_the_first_release_was_killed_before_a_record(data):
    sql(data / LIVE, "DELETE FROM django_migrations WHERE app = 'sessions'")
    assert skillbook(data, "audit").returncode == 0


def test_first_starts_at_once(tmp_path):
    with ThreadPoolExecutor() as pool:
        starts = list(pool.map(lambda _: skillbook(tmp_path / "new", "audit"), range(2)))
    assert [(start.returncode, start.stderr) for start in starts] == [(0, "")] * 2


def test_after_a_restore_pages_reload_and_a_waiting_roll_is_refused(tmp_path, devices):
    table = seed(tmp_path)
    assert skillbook(tmp_path, "backup", tmp_path / "copy").returncode == 0
    with Server(tmp_path) as server:
        game = Game(server, **table)
        game.roll("Swim")
        sleeping, rolling = game.open(devices), game.open(devices)
        expect(die(sleeping, "Swim")).to_be_visible()
        sleeping.context.set_offline(True)
        server.kill()
        game.tap(rolling, "Search")

        assert skillbook(tmp_path, "restore", tmp_path / "copy").returncode == 0
        server.start()
        game.acknowledged.clear()
        game.roll("Ride")  # which brings the revision back to the one that the pages have
        sleeping.context.set_offline(False)

        refusal = rolling.get_by_text("the host has restored a backup")
        expect(refusal).to_be_visible(timeout=30_000)
        expect(result(sleeping)).to_contain_text("Ride", timeout=60_000)
        expect(die(sleeping, "Swim")).to_have_count(0)
        game.tap(sleeping, "Climb")
        expect(result(sleeping)).to_contain_text("Climb")
        game.assert_whole()
