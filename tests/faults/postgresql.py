"""A private PostgreSQL, and what may stand in front of it. All of it is on loopback."""

import os
import secrets
import select
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread

import psycopg
import pytest

from tests.server import eventually, free_port

USER = "nobody" if os.geteuid() == 0 else None  # neither server will run as root
POOLER = """
[databases]
* = host=127.0.0.1 port={behind} user=skillbook
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 4
server_round_robin = 1
"""


def require(found, name):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


def url(port, name):
    return f"postgres://skillbook@127.0.0.1:{port}/{name}"


class Cluster:
    def __init__(self):
        initdb = require(sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), "PostgreSQL")[-1]
        self.programs, self.port = initdb.parent, free_port()
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        self.env |= {"PGHOST": "127.0.0.1", "PGPORT": str(self.port), "PGUSER": "skillbook"}

    def __enter__(self):
        # Not in `tmp_path`, which an unprivileged user may not enter.
        self.folder = Path(tempfile.mkdtemp())
        if USER:
            shutil.chown(self.folder, USER)
        self.run("initdb", "--no-sync", "--auth=trust", "-U", "skillbook", "-EUTF8", "--locale=C")
        return self

    def __exit__(self, *exception):
        with suppress(subprocess.CalledProcessError):
            self.crash()
        shutil.rmtree(self.folder)

    def run(self, program, *arguments):
        command = [self.programs / program, "-D", "data", *arguments]
        subprocess.run(command, user=USER, cwd=self.folder, env=self.env, check=True, timeout=120)

    def start(self):
        if not (self.folder / "data/postmaster.pid").exists():
            options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off"
            self.run("pg_ctl", "start", "-l", "log", "-o", options)

    def crash(self):
        self.run("pg_ctl", "stop", "-m", "immediate")

    def new_database(self, encoding="UTF8"):
        name = f"db_{secrets.token_hex(4)}"
        with psycopg.connect(url(self.port, "postgres"), autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING '{encoding}'")
        return url(self.port, name)

    @contextmanager
    def pgbouncer(self):
        """Its port. It lends a different session to each transaction, where it can."""
        program = require(shutil.which("pgbouncer", path=f"{os.defpath}:/usr/sbin"), "PgBouncer")
        port, settings = free_port(), self.folder / "pgbouncer.ini"
        settings.write_text(POOLER.format(behind=self.port, port=port))
        with subprocess.Popen([program, "--quiet", settings], user=USER) as pooler:
            try:
                eventually(lambda: _listens(port))
                yield port
            finally:
                pooler.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Relay:
    """A link that can go silent. What was connected then is never heard again, nor closed."""

    def __init__(self, behind):
        self.behind, self.listener = behind, socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.peers, self.lost = {}, []
        self.silent, self.running = False, True
        self.fatal_bytes = None  # go silent on meeting these
        self.thread = Thread(target=self.relay)

    def __enter__(self):
        self.thread.start()
        return self

    def __exit__(self, *exception):
        self.running = False
        self.thread.join()
        for each in (self.listener, *self.peers, *self.lost):
            each.close()

    def relay(self):
        while self.running:
            for ready in select.select([self.listener, *self.peers], [], [], 0.05)[0]:
                if ready is self.listener:
                    near = ready.accept()[0]
                    far = socket.create_connection(("127.0.0.1", self.behind))
                    self.peers |= {near: far, far: near}
                elif ready in self.peers:
                    self.forward(ready)

    def forward(self, source):
        try:
            data = source.recv(2**16)
            if self.fatal_bytes and self.fatal_bytes in data:
                self.silent, self.fatal_bytes = True, None
            if self.silent:
                self.lost += self.peers
                self.peers = {}
                return
            self.peers[source].sendall(data)
        except OSError:
            data = b""
        if not data:
            for end in (self.peers[source], source):
                del self.peers[end]
                end.close()
