"""Each process has one poster. Its calls to Discord are tasks, and its queries share one thread."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

from django.db import Error, close_old_connections, connection
from django.utils import timezone

from campaign.config.logs import OUTAGES
from sheets.discord import client, deliveries, queries

LOOK_SECONDS = 1
IDLE_SECONDS = 3600  # with no webhook anywhere, unless a form is sent to this process
FAULT_SECONDS = 60
LAST_POSTS_SECONDS = 3  # that a server waits for when it is stopped

Result = TypeVar("Result")

logger = logging.getLogger(__name__)


class Poster:
    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1, "poster")
        self.posting: dict[int, asyncio.Task[None]] = {}
        self.woken = asyncio.Event()

    def wake(self) -> None:
        """There may be a webhook now."""
        self.woken.set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        watching = asyncio.create_task(self.watch())
        yield
        watching.cancel()
        if self.posting:
            await asyncio.wait(self.posting.values(), timeout=LAST_POSTS_SECONDS)

    async def watch(self) -> None:
        while True:
            self.woken.clear()
            try:
                due = await self.query(_due)
            except Exception:
                logger.exception("Nothing can be posted to Discord")
                await asyncio.sleep(FAULT_SECONDS)
                continue
            self.posting = {pk: task for pk, task in self.posting.items() if not task.done()}
            for pk in set(due or ()) - set(self.posting):
                self.posting[pk] = asyncio.create_task(self.post(pk))
            await asyncio.sleep(LOOK_SECONDS)
            if due is None:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.woken.wait(), IDLE_SECONDS)

    async def post(self, pk: int) -> None:
        try:
            if delivery := await self.query(deliveries.claim, pk):
                answer = await client.send(delivery.webhook, delivery.content)
                await self.query(deliveries.settle, delivery, answer)
        except Exception:
            logger.exception("A post to Discord failed")
            await asyncio.sleep(FAULT_SECONDS)

    async def query(self, function: Callable[..., Result], *args: Any) -> Result:
        """Waits out a busy or absent database: giving up on an outcome would repeat a post."""
        loop = asyncio.get_running_loop()
        while True:
            try:
                return await loop.run_in_executor(self.thread, function, *args)
            except OUTAGES:
                logger.exception("Posting to Discord is held up")
                await loop.run_in_executor(self.thread, _reconnect)
                await asyncio.sleep(LOOK_SECONDS)


def _due() -> list[int] | None:
    """None if there is no webhook at all."""
    close_old_connections()
    if not queries.working().exists():
        return None
    return list(queries.due(timezone.now()).values_list("pk", flat=True))


def _reconnect() -> None:
    with suppress(Error):
        connection.close()
