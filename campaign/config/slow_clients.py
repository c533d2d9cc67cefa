"""Waits for slow phones on the event loop, so that they never hold one of Django's threads."""

import asyncio
from contextlib import AsyncExitStack, suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from campaign import limits
from campaign.errors import API_PATH, FOR_ANY_PAGE

SILENCE_SECONDS = 20
LINE_SECONDS = 0.5
CHUNK = 2**16


class Rejected(Exception):
    def __init__(self, status: int, title: str, advice: str) -> None:
        self.status, self.title, self.advice = status, title, advice

    def response(self, path: str) -> Response:
        headers = {"Connection": "close"}
        if path.startswith(API_PATH):
            return JSONResponse({"detail": self.advice}, self.status, headers | FOR_ANY_PAGE)
        page = render_to_string("error.html", {"title": self.title, "advice": self.advice})
        return HTMLResponse(page, self.status, headers)


def shielded(app: ASGIApp) -> ASGIApp:
    async def shield(scope: Scope, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(limits.FORM_BYTES) as body:
            try:
                if await take_body(scope, receive, body):
                    await app(scope, replay(body), impatient(send))
            except Rejected as rejected:
                await rejected.response(scope["path"])(scope, receive, send)

    return shield


async def take_body(scope: Scope, receive: Receive, body: IO[bytes]) -> bool:
    """Read the whole request into `body`. False if the sender went away."""
    most = limits.request_bytes(scope["path"])
    declared = int(Headers(scope=scope).get("content-length", 0))
    while max(declared, body.tell()) <= most + limits.ENVELOPE_BYTES:
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                message = await receive()
        except TimeoutError:
            raise Rejected(
                408,
                _("That never arrived"),
                _("Nothing was saved. Try again."),
            ) from None
        except asyncio.CancelledError:
            raise Rejected(
                503,
                _("Skillbook is stopping"),
                _("Nothing was saved. Try again."),
            ) from None
        body.write(message.get("body", b""))
        if not message.get("more_body"):
            body.seek(0)
            return bool(message["type"] == "http.request")
    raise Rejected(
        413,
        _("That is too large"),
        _("The most is {megabytes} MB. Go back and send less.").format(megabytes=most // limits.MB),
    )


def replay(body: IO[bytes]) -> Receive:
    async def receive() -> Message:
        chunk = body.read(CHUNK)
        return {"type": "http.request", "body": chunk, "more_body": len(chunk) == CHUNK}

    return receive


def impatient(send: Send) -> Send:
    """Drops the rest of a response once its reader has stalled, which frees the thread."""
    stalled = False

    async def send_or_drop(message: Message) -> None:
        nonlocal stalled
        if not stalled:
            try:
                async with asyncio.timeout(SILENCE_SECONDS):
                    await send(message)
            except TimeoutError:
                stalled = True

    return send_or_drop


def redraws_in_line(app: ASGIApp) -> ASGIApp:
    """A roll makes every page at its table redraw at once. Let them do so one at a time.

    Python runs one thread at a time anyway, and so the next roll competes with one, not six.
    """
    line = asyncio.Lock()

    async def in_line(scope: Scope, receive: Receive, send: Send) -> None:
        async with AsyncExitStack() as place:
            if "skillbook-revision" in Headers(scope=scope):
                with suppress(TimeoutError):
                    async with asyncio.timeout(LINE_SECONDS):
                        await place.enter_async_context(line)
            await app(scope, receive, send)

    return in_line
