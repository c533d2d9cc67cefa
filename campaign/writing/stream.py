"""Tells open pages their campaign's revision, and nothing else.

A page that is behind fetches itself through the ordinary views, so no secret passes here.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.core import signing
from django.db import Error, connection
from sse_starlette import EventSourceResponse
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from campaign.models import Campaign

PATH = "/live/"
POLL_SECONDS = 0.1
HEARTBEAT_SECONDS = 10
STREAM_SECONDS = 3600  # after which a page must show that it is still welcome

logger = logging.getLogger(__name__)
signer = signing.TimestampSigner(salt="live")


def stream_path(campaign: Campaign) -> str:
    return PATH + signer.sign(str(campaign.pk))


def read_revisions(ids: list[int]) -> dict[int, int]:
    try:
        return dict(Campaign.objects.filter(pk__in=ids).values_list("pk", "revision"))
    except Error:
        logger.exception("Open pages cannot be kept live")
        connection.close()
        return {}


class Watcher:
    """Reads the revisions of all watched campaigns in one query, for the whole process."""

    def __init__(self) -> None:
        self.listeners: dict[int, set[asyncio.Event]] = defaultdict(set)
        self.revisions: dict[int, int] = {}
        self.reader = ThreadPoolExecutor(1, "watcher")
        self.task: asyncio.Task[None] | None = None
        self.woken = asyncio.Event()

    def wake(self) -> None:
        """Look now, not at the next tick. Safe to call from any thread."""
        if (task := self.task) and not task.done():
            task.get_loop().call_soon_threadsafe(self.woken.set)

    async def watch(self) -> None:
        loop = asyncio.get_running_loop()
        while ids := list(self.listeners):
            self.woken.clear()
            known = self.revisions
            self.revisions = await loop.run_in_executor(self.reader, read_revisions, ids)
            for pk in ids:
                if pk not in self.revisions or self.revisions[pk] != known.get(pk):
                    for changed in self.listeners.get(pk, ()):
                        changed.set()
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self.woken.wait()
        self.revisions = {}

    async def follow(self, pk: int) -> AsyncIterator[str]:
        """The revision, at each change and heartbeat. Ends if it cannot be read."""
        changed = asyncio.Event()
        self.listeners[pk].add(changed)
        if not self.task or self.task.done():
            self.task = asyncio.create_task(self.watch())
        try:
            if pk not in self.revisions:
                await changed.wait()
            ends = time.monotonic() + STREAM_SECONDS
            while pk in self.revisions and time.monotonic() < ends:
                changed.clear()
                yield str(self.revisions[pk])
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await changed.wait()
        finally:
            self.listeners[pk].discard(changed)
            if not self.listeners[pk]:
                del self.listeners[pk]


watcher = Watcher()


async def stream(scope: Scope, receive: Receive, send: Send) -> None:
    response: Response
    try:
        pk = int(signer.unsign(scope["path"].removeprefix(PATH), max_age=STREAM_SECONDS))
    except signing.BadSignature:
        response = Response(status_code=404)
    else:
        response = EventSourceResponse(watcher.follow(pk), send_timeout=30)
    await response(scope, receive, send)
