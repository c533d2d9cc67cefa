"""Django runs as WSGI on a few threads. Only the event stream is asynchronous."""

from typing import cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from starlette.types import ASGIApp, Receive, Scope, Send

django = WSGIMiddleware(get_wsgi_application(), workers=settings.THREADS)  # type: ignore[arg-type]

from campaign import backups, live  # noqa: E402 (it needs Django set up)
from campaign.config.patience import shielded  # noqa: E402

pages = shielded(cast(ASGIApp, django))
daily_backup = backups.Daily()


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["path"] != "/health/":
        daily_backup.notice_use()
    app = live.stream if scope["path"].startswith(live.PATH) else pages
    await app(scope, receive, send)
