"""Waits for slow phones on the event loop, so that they never hold one of Django's threads."""

import asyncio
from contextlib import AsyncExitStack, suppress
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, TYPE_CHECKING

from django.core.handlers.asgi import ASGIRequest
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_lazy
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from campaign import limits
from campaign.web.errors import API_PATH, FOR_ANY_PAGE

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

SILENCE_SECONDS = 20
LINE_SECONDS = 0.5
CHUNK = 2**16
NOT_SAVED = gettext_lazy("Nothing was saved. Try again.")


def shielded(app: ASGIApp) -> ASGIApp:
    async def shield(scope: Scope, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(limits.FORM_BYTES) as body:
            try:
                length = await take_body(scope, receive, body)
            except ClientDisconnect:
                return
            except TimeoutError:
                answer: ASGIApp = unsaved(scope, 408, gettext_lazy("That never arrived"))
            except asyncio.CancelledError:
                answer = unsaved(scope, 503, gettext_lazy("Skillbook is stopping"))
            else:
                answer = app
                if limits.is_too_large(scope["path"], length):  # which Django will say
                    MutableHeaders(scope=scope)["Content-Length"] = str(length)
                    send = hanging_up(send)
            body.seek(0)
            await answer(scope, replay(body), impatient(send))

    return shield


async def take_body(scope: Scope, receive: Receive, body: IO[bytes]) -> int:
    """Reads the request into `body`, unless or until it is too large. Returns its length."""
    length, more = int(Headers(scope=scope).get("content-length", 0)), True
    while more and not limits.is_too_large(scope["path"], length):
        async with asyncio.timeout(SILENCE_SECONDS):
            message = await receive()
        if message["type"] != "http.request":
            raise ClientDisconnect
        body.write(message.get("body", b""))
        length, more = max(length, body.tell()), message.get("more_body", False)
    return length


def unsaved(scope: Scope, status: int, title: "StrOrPromise") -> Response:
    """Not one of Django's answers, so the outbox sends its write again."""
    headers = {"Connection": "close"}
    if scope["path"].startswith(API_PATH):
        return JSONResponse({"detail": str(NOT_SAVED)}, status, headers | FOR_ANY_PAGE)
    with translation.override(translation.get_language_from_request(ASGIRequest(scope, BytesIO()))):
        page = render_to_string("error.html", {"title": title, "advice": NOT_SAVED})
    return HTMLResponse(page, status, headers)


def hanging_up(send: Send) -> Send:
    """After the answer, so that the rest of the request need not be read."""

    async def send_last(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message)["Connection"] = "close"
        await send(message)

    return send_last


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
