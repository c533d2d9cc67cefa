"""The real `skillbook` command, in a process of its own, on loopback."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

import httpx
from django.db import connection

SKILLBOOK = os.environ.get("SKILLBOOK_COMMAND", str(Path(sys.executable).with_name("skillbook")))
# For httpx. There is no TLS here, and `verify` would load every certificate for each client.
LOOPBACK = {"trust_env": False, "verify": False}


def url_of_test_database():
    """The test database as a DATABASE_URL: empty on SQLite, where the data folder is enough."""
    url = os.environ.get("DATABASE_URL", "")
    return url and urlsplit(url)._replace(path=connection.settings_dict["NAME"]).geturl()


def environment(data, database_url="", **more):
    env = os.environ | {"SKILLBOOK_DATA": str(data), "DATABASE_URL": database_url} | more
    assert env["SKILLBOOK_DISCORD_API"].startswith(("nowhere:", "http://127.0.0.1:"))
    return env


def skillbook(data, *arguments, database_url="", **env):
    """Run a command to its end."""
    return subprocess.run(
        [SKILLBOOK, *map(str, arguments)],
        env=environment(data, database_url, **env),
        capture_output=True,
        text=True,
        timeout=300,
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(check, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Server:
    def __init__(self, data, database_url="", *arguments, health=200, **env):
        self.health, self.port = health, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [SKILLBOOK, "--port", str(self.port), *arguments]
        self.env = environment(data, database_url, **env)
        self.log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()
        self.log.close()

    def start(self):
        if not self.process or self.process.poll() is not None:
            self.process = subprocess.Popen(
                self.command, env=self.env, stdout=self.log, stderr=self.log
            )
            eventually(self.answers, 60)

    def answers(self):
        assert self.process.poll() is None, self.output()
        try:
            return httpx.get(f"{self.url}/health/", **LOOPBACK).status_code == self.health
        except httpx.TransportError:
            return False

    def kill(self):
        self.process.kill()
        self.process.wait()

    def output(self):
        self.log.seek(0)
        return self.log.read()
