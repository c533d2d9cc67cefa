"""PostgreSQL as it is rented: behind a pooler, over a network, and restored by hand."""

import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from uuid import uuid4

import psycopg
import pytest
from django.conf import settings

from tests.faults.game import Game, new_key, seed
from tests.faults.postgresql import Relay, url
from tests.server import Server, environment, eventually, skillbook
from tests.upgrade.release import FIRST

PROMISED_SECONDS = 15


def in_python(env, code):
    env = env | {"DJANGO_SETTINGS_MODULE": "campaign.config.settings"}
    code = f"import django; django.setup(); from django.db import connection\n{code}"
    return subprocess.run([sys.executable, "-c", code], env=env, cwd=settings.ASSETS, timeout=120)


def roll(game, **fields):
    return game.request("POST", f"{game.sheet}roll/", data={"skill": "Climb", **fields})


@contextmanager
def campaign_locked(database_url):
    with psycopg.connect(database_url) as other:
        other.execute("SELECT 1 FROM campaign_campaign FOR UPDATE")
        yield


def test_through_pgbouncer_in_transaction_mode(tmp_path, postgres):
    direct = postgres.new_database()
    with postgres.pgbouncer() as port, ThreadPoolExecutor() as pool:
        table = seed(tmp_path, pooled := url(port, direct.rpartition("/")[2]))
        with Server(tmp_path, pooled) as server:
            slow = pool.submit(
                in_python, server.env, "connection.cursor().execute('SELECT pg_sleep(9)')"
            )
            game = Game(server, **table)
            with game.in_full_swing(settings.THREADS):
                game.await_rolls(40)
            assert " ERROR " not in server.output()
            with campaign_locked(direct):
                waited = roll(game, key=new_key())
            assert waited.status_code == 503
            assert "busy with something long" in waited.text
            assert slow.result().returncode == 0, "slow is not silent"
            game.assert_whole()
            eventually(lambda: list(tmp_path.glob("backups/campaign-1/daily-*.json")))


def test_a_connection_goes_silent_while_it_holds_a_campaigns_lock(tmp_path, postgres):
    table = seed(tmp_path, direct := postgres.new_database())
    phones = 3 * settings.THREADS
    with (
        Relay(postgres.port) as relay,
        Server(tmp_path, url(relay.port, direct.rpartition("/")[2])) as server,
        ThreadPoolExecutor(phones) as pool,
    ):
        game = Game(server, **table)
        with game.in_full_swing(settings.THREADS):
            game.await_rolls(20)
        eventually(lambda: list(tmp_path.glob("backups/campaign-1/monthly-*")))

        relay.fatal_bytes = b'INSERT INTO "sheets_entry"'
        rolls = [pool.submit(roll, game, key=new_key())]
        eventually(lambda: relay.silent)
        rolls += [pool.submit(roll, game, key=new_key()) for _ in range(phones - 1)]
        for _ in range(20):
            assert game.request("GET", "/static/look/tokens.css").status_code == 200
        assert not any(each.done() for each in rolls)
        for answer in (each.result() for each in rolls):
            assert answer.status_code == 503
            assert "out of reach" in answer.text
            assert answer.elapsed.total_seconds() < PROMISED_SECONDS

        relay.silent = False
        game.roll()
        eventually(lambda: game.health() == 200)
        game.assert_whole()
        assert "Traceback" not in server.output()


def test_the_manuals_dump_and_restore(tmp_path, postgres):
    manual = (settings.ASSETS / "docs/backups.md").read_text().partition("## On PostgreSQL")[2]
    _, dump, restore = re.findall(r"```sh\n(.*?)```", manual, re.DOTALL)[:3]
    table = seed(tmp_path, first := postgres.new_database())

    def shell(commands):
        env = postgres.env | {"DATABASE_URL": first}
        subprocess.run(["sh", "-ec", commands], env=env, cwd=tmp_path, check=True)

    with Server(tmp_path, first) as server:
        game = Game(server, **table)
        game.roll()
        shell(dump)
        game.roll()
        page = game.request("GET", game.sheet)
    shell(restore)
    game.acknowledged.pop()

    # A URL's own options must not cost it the limit on waiting for a lock.
    restored = url(postgres.port, "skillbook_restored")
    with Server(tmp_path, f"{restored}?options=-c%20search_path%3Dpublic") as game.server:
        waiting = roll(game, key=new_key(), epoch=re.search(r'"epoch" value="(\w+)', page.text)[1])
        assert "the host has restored a backup" in waiting.text
        assert waiting.headers["Skillbook-Release"] != page.headers["Skillbook-Release"]
        game.roll()
        with campaign_locked(restored):
            assert "busy with something long" in roll(game, key=new_key()).text
        game.assert_whole()

    shell("dropdb --force skillbook_restored; createdb skillbook_restored")
    assert "has used it before" in skillbook(tmp_path, "audit", database_url=restored).stderr


def dump_of(postgres, database_url):
    dump = subprocess.check_output(["pg_dump", "--no-owner", database_url], env=postgres.env)
    # A sequence says the same in two ways, and newer versions add a line with a random key.
    dump = re.sub(rb"(\d+), true\)", lambda n: b"%d, false)" % (int(n[1]) + 1), dump)
    return sorted(line for line in dump.splitlines() if not line.startswith(b"\\"))


def load_by_the_manual(postgres, copy):
    manual = (settings.ASSETS / "docs/backups.md").read_text().partition("## On PostgreSQL")[2]
    commands = re.findall(r"```sh\n(.*?)```", manual, re.DOTALL)[0]
    commands = commands.replace("FILE.sql.gz", str(copy))
    name = f"restored_{uuid4().hex}"
    subprocess.run(
        ["sh", "-ec", commands.replace("skillbook_restored", name)], env=postgres.env, check=True
    )
    return url(postgres.port, name)


def test_an_upgrade_copies_every_table_first_and_the_manual_goes_back_with_it(tmp_path, postgres):
    with psycopg.connect(first := postgres.new_database(), autocommit=True) as database:
        database.execute(FIRST.unzipped("postgresql.sql.gz"))
        database.execute(
            "UPDATE public.sheets_character SET notes = %s", ['it\'s "a\\b",\n(:x) \\q 🎲']
        )
    shutil.copy(FIRST.files / "secret", tmp_path)
    before = dump_of(postgres, first)
    assert skillbook(tmp_path, "audit", database_url=first).returncode == 0
    [copy] = tmp_path.glob("backups/before-upgrade-*.sql.gz")
    assert (
        dump_of(postgres, load_by_the_manual(postgres, copy)) == before != dump_of(postgres, first)
    )


def test_only_a_restored_copy_loses_its_links_in_another_data_folder(tmp_path, postgres):
    def invitation(database_url, folder):
        assert skillbook(tmp_path / folder, "audit", database_url=database_url).returncode == 0
        with psycopg.connect(database_url) as database:
            return database.execute("SELECT join_code FROM campaign_campaign").fetchone()

    seed(tmp_path / "home", first := postgres.new_database())
    with Server(tmp_path / "home", first):
        [copy] = eventually(lambda: list(tmp_path.glob("home/backups/daily-*.sql.gz")))
    kept = invitation(first, "home")
    assert invitation(first, "wrong") == kept
    assert invitation(restored := load_by_the_manual(postgres, copy), "home") == kept
    assert invitation(restored, "home") != invitation(load_by_the_manual(postgres, copy), "new")


def test_a_first_start_is_killed_and_then_two_servers_start_at_once(tmp_path, postgres):
    database_url = postgres.new_database()
    killed = in_python(
        environment(tmp_path / "a", database_url),
        """
import os
from campaign.backups import upgrading

def kill_before_the_record(execute, sql, values, *rest):
    if sql.startswith('INSERT INTO "django_migrations"') and values[0] == "sheets":
        os.kill(os.getpid(), 9)
    return execute(sql, values, *rest)

with connection.execute_wrapper(kill_before_the_record):
    upgrading.prepare()
""",
    )
    assert killed.returncode == -9
    with psycopg.connect(database_url) as database:
        assert not database.execute("SELECT 1 FROM pg_stat_user_tables").fetchall()
    with ThreadPoolExecutor() as pool:
        starts = pool.map(
            lambda n: skillbook(tmp_path / n, "audit", database_url=database_url), "ab"
        )
    assert [(start.returncode, start.stderr) for start in starts] == [(0, "")] * 2


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_an_encoding_that_cannot_hold_every_name_is_refused(tmp_path, postgres, encoding):
    refused = skillbook(tmp_path, "audit", database_url=postgres.new_database(encoding))
    assert refused.returncode == 1
    assert f"encoding is {encoding}" in refused.stderr
