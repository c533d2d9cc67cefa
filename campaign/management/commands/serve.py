import errno
import io
import os
import signal
import socket
import sys
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import CommandParser
from django.core.management.color import supports_color
from django.db import connection
from filelock import Timeout

from campaign.accounts import links
from campaign.backups import copies, restoring, upgrading
from campaign.backups.keeper import Keeper
from campaign.config.folder import HOST_LOCKED_OUT
from campaign.management.base import SkillbookCommand
from campaign.models import Account
from campaign.server.cli import COMMANDS
from campaign.web import addresses
from rules.refusal import Refusal

MOST_WORKERS = 16
WHITE_ON_BLACK = "\x1b[38;5;231;48;5;16m{}\x1b[0m"  # of the 256 colours, which no theme changes


class Command(SkillbookCommand):
    help = f"Serve Skillbook. The commands, each with its own --help: {', '.join(COMMANDS)}."
    needs_database = False  # not until the port is known to be free

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=addresses.DEFAULT_PORT)
        parser.add_argument("--lan", action="store_true", help="let phones on this network in")
        parser.add_argument(
            "--workers",
            type=int,
            default=1,
            choices=range(1, MOST_WORKERS + 1),
            metavar="N",
            help="server processes, for many busy tables on PostgreSQL",
        )

    def handle(self, *args: Any, port: int, lan: bool, workers: int, **options: Any) -> None:
        host = "0.0.0.0" if lan else "127.0.0.1"
        check_port(host, port)
        self.running = restoring.running_lock(port)
        try:
            self.running.acquire()
        except Timeout:
            raise Refusal(f"Skillbook is already starting on port {port}.") from None
        upgrading.prepare()
        copies.examine()
        if lan:
            settings.LAN_HOSTS = addresses.lan_hosts()
            settings.ALLOWED_HOSTS += settings.LAN_HOSTS
            os.environ["_SKILLBOOK_LAN_HOSTS"] = ",".join(settings.LAN_HOSTS)
        self.greet(port, lan)
        connection.close()
        _stop_cleanly_when_told()
        with Keeper().running():
            uvicorn.run(
                "campaign.server.asgi:application",
                host=host,
                port=port,
                workers=workers,
                lifespan="on",
                ws="none",
                log_config=None,
                access_log=False,
                server_header=False,
                timeout_keep_alive=75,
                timeout_graceful_shutdown=1,
            )

    def greet(self, port: int, lan: bool) -> None:
        here = settings.PUBLIC_URL or f"http://localhost:{port}"
        shared = here
        say = self.stdout.write
        say(f"Skillbook is at {here} (Ctrl-C stops it). Its data is in {settings.DATA}")
        if addresses.is_local(settings.PUBLIC_URL):
            say("To let phones in, set SKILLBOOK_URL to an address that they can reach.")
        elif settings.LAN_HOSTS:
            shared = settings.PUBLIC_URL or f"http://{settings.LAN_HOSTS[0]}:{port}"
            say(f"Phones on this Wi-Fi: {shared}")
            say(qr_code(shared, coloured=supports_color()))
        elif lan:
            say("This computer is on no network. Join the Wi-Fi and start again to let phones in.")
        addresses.remember(shared)
        if not (host := Account.objects.filter(is_host=True).first()):
            say(f"Open this link to become the host: {here}{links.for_first_host()}")
        elif (settings.DATA / HOST_LOCKED_OUT).exists():
            say(f"Open this link to sign in as the host, {host}: {here}{links.for_host(host)}")
        self.stdout.flush()


def _stop_cleanly_when_told() -> None:
    """Uvicorn raises the signal again once it has stopped, which must not cut the backup off."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        # Its window was closed.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def qr_code(address: str, *, coloured: bool) -> str:
    """Its blocks are the light squares, so on a light theme it needs colours of its own."""
    drawn = io.StringIO()
    segno.make_qr(address).terminal(drawn, compact=True)
    lines = drawn.getvalue().splitlines()
    return "\n".join(map(WHITE_ON_BLACK.format, lines) if coloured else lines)


def check_port(host: str, port: int) -> None:
    if not 0 < port < 2**16:
        raise Refusal(f"There is no port {port}. Choose one from 1 to 65535.")
    try:
        socket.create_server((host, port)).close()
    except OSError as error:
        why = "is taken" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise Refusal(f"Port {port} {why}. Choose another with --port.") from None
