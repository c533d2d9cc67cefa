"""The real server, and stand-ins for browsers that cost as little as possible themselves."""

import gzip
import os
import re
import secrets
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlencode

import psutil
from django.conf import settings

HOST = "127.0.0.1"
CSRF = "b" * 32

Form = dict[str, str | list[str]]


@dataclass
class Server:
    port: int
    process: psutil.Process

    def megabytes(self) -> float:
        return float(self.process.memory_info().rss) / 1e6


@contextmanager
def serving(workers: int = 1, **variables: str) -> Iterator[Server]:
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "manage.py", "serve", f"--port={port}", f"--workers={workers}"]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, env=os.environ | variables
    ) as process:
        try:
            for _ in range(300):
                with suppress(OSError):
                    Browser(port, "").send("/health/")
                    break
                time.sleep(0.1)
            yield Server(port, psutil.Process(process.pid))
        finally:
            process.terminate()


@dataclass(frozen=True)
class Request:
    path: str
    form: Form | None = None
    after: "tuple[str, Request] | None" = None  # a write to make first, untimed, and its cookie
    reset: Callable[[], None] | None = None  # makes it possible again, untimed
    is_cold: bool = False  # the server's cache is emptied first
    headers: Callable[[], dict[str, str]] = dict

    def body(self) -> Form | None:
        return None if self.form is None else self.form | {"key": secrets.token_hex(8)}


def signed_in(cookie: str) -> dict[str, str]:
    """A token may stand in for a session's cookie."""
    if cookie.startswith("Bearer "):
        return {"Authorization": cookie}
    return {"Cookie": f"{settings.SESSION_COOKIE_NAME}={cookie}; skillbook_csrf={CSRF}"}


class Browser:
    def __init__(self, port: int, cookie: str) -> None:
        self.port, self.cookie = port, cookie
        self.connection = HTTPConnection(HOST, port, timeout=30)
        self.brought_to = -1  # the revision that the last answer named, if it was no whole page

    def send(self, path: str, form: Form | None = None, **headers: str) -> bytes:
        """The body as it was sent, compressed. Anything but success is an error."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers |= signed_in(self.cookie)
        headers["Accept-Encoding"] = "gzip"
        if form is not None:
            headers |= {"X-CSRFToken": CSRF, "HX-Request": "true"}
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        body = None if form is None else urlencode(form, doseq=True).encode()
        self.connection.request("GET" if form is None else "POST", path, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        self.brought_to = int(response.headers.get("Skillbook-Revision", -1))
        if response.status not in (200, 204):
            raise HTTPException(f"{path} answered {response.status}")
        return content

    def timed(self, request: Request) -> tuple[float, int]:
        """Milliseconds and bytes."""
        headers, began = request.headers(), time.perf_counter()
        size = len(self.send(request.path, request.body(), **headers))
        return 1000 * (time.perf_counter() - began), size


class OpenPage(threading.Thread):
    """Does what a live page does: follows the stream, and fetches itself when it is behind."""

    def __init__(self, port: int, cookie: str, path: str) -> None:
        super().__init__(daemon=True)
        self.browser, self.path = Browser(port, cookie), path
        self.changed = threading.Condition()
        self.revision = -1
        self.drawn_at = 0.0
        self.error: Exception | None = None
        html = self.draw(self.browser.send(path))
        self.stream = HTTPConnection(HOST, port, timeout=60)
        self.stream.request("GET", re.findall(r'data-stream="([^"]+)"', html)[0])
        self.events = self.stream.getresponse()
        self.start()

    def draw(self, content: bytes) -> str:
        html = gzip.decompress(content).decode()
        self.drawn = re.findall(r'data-drawn="([^"]+)"', html)[0]
        self.catch_up(int(re.findall(r'data-revision="(\d+)"', html)[0]))
        return html

    def catch_up(self, revision: int) -> None:
        with self.changed:
            self.revision, self.drawn_at = revision, time.perf_counter()
            self.changed.notify_all()

    def run(self) -> None:
        try:
            for line in self.events:
                if line.startswith(b"data:") and int(line[5:]) != self.revision:
                    headers = {"HX_Request": "true", "Skillbook_Revision": str(self.revision)}
                    headers |= {"HX_Target": "page", "Skillbook_Drawn": self.drawn}
                    self.reconnect_if_idle()
                    content = self.browser.send(self.path, None, **headers)
                    if self.browser.brought_to < 0:
                        self.draw(content)
                    else:
                        self.catch_up(self.browser.brought_to)
        except (OSError, HTTPException) as error:
            self.error = error

    def reconnect_if_idle(self) -> None:
        if time.perf_counter() - self.drawn_at > 60:  # the server drops it soon after
            self.browser.connection.close()

    def reaches(self, revision: int) -> bool:
        with self.changed:
            return self.changed.wait_for(lambda: self.revision >= revision, timeout=10)
