"""Django runs as WSGI on a few threads. Only the event stream and the workers are asynchronous."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from starlette.routing import Router
from starlette.types import ASGIApp, Receive, Scope, Send

django = get_wsgi_application()

from campaign import features  # noqa: E402 (it needs Django set up)
from campaign.server.slow_clients import redraws_in_line, shielded  # noqa: E402
from campaign.writing import stream  # noqa: E402


def on_threads(count: int) -> ASGIApp:
    return cast(ASGIApp, WSGIMiddleware(django, workers=count))  # type: ignore[arg-type]


pages = shielded(redraws_in_line(on_threads(settings.THREADS)))
static_files = shielded(on_threads(2))  # apart, so that they never wait for the database
workers = [feature.worker() for feature in features.installed if feature.worker]


@asynccontextmanager
async def working(_app: ASGIApp) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        for worker in workers:
            await stack.enter_async_context(worker.running())
        yield


lifespan = Router(lifespan=working)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await lifespan(scope, receive, send)
    elif scope["path"].startswith(stream.PATH):
        await stream.stream(scope, receive, send)
    elif scope["path"].startswith(settings.STATIC_URL):
        await static_files(scope, receive, send)
    else:
        await pages(scope, receive, send)
        if scope["method"] == "POST":
            for worker in workers:
                worker.wake()
