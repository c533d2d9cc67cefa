"""Runs the benchmark once for each database, in a throwaway folder and a throwaway database."""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import psycopg

from bench import MISSED

PARTS = ["pages", "marches", "live", "feel", "crowd", "discord", "workers"]
MOST_SECONDS = 1200


@contextmanager
def scratch_database(url: str) -> Iterator[str]:
    name = f"skillbook_bench_{os.getpid()}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(url)._replace(path=name).geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def run(database_url: str, parts: list[str]) -> int:
    with TemporaryDirectory(prefix="skillbook-bench-") as folder:
        settings = {"SKILLBOOK_DATA": folder, "DATABASE_URL": database_url, "SKILLBOOK_URL": ""}
        settings["SKILLBOOK_DISCORD_API"] = "nowhere:"
        environment = os.environ | settings | {"DJANGO_SETTINGS_MODULE": "bench.settings"}
        start = "import django; django.setup(); from bench.targets import main; main()"
        command = [sys.executable, "-c", start, *parts]
        return subprocess.run(command, env=environment, timeout=MOST_SECONDS).returncode


parser = argparse.ArgumentParser(prog="script/bench", description=__doc__)
parser.add_argument("--check", action="store_true", help="exit with 1 if a target is missed")
parser.add_argument("--only", choices=PARTS, action="append")
options = parser.parse_args()

statuses = [run("", options.only or PARTS)]
if url := os.environ.get("DATABASE_URL"):
    with scratch_database(url) as scratch:
        statuses.append(run(scratch, options.only or PARTS))
sys.exit(any(status and (options.check or status != MISSED) for status in statuses))
