"""Django runs as WSGI on a few threads. Only the event stream is asynchronous."""

from typing import cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from starlette.types import ASGIApp, Receive, Scope, Send

django = WSGIMiddleware(get_wsgi_application(), workers=settings.THREADS)  # type: ignore[arg-type]

from campaign import live  # noqa: E402 (it needs Django set up)
from campaign.backups.daily import Daily  # noqa: E402
from campaign.config.slow_clients import redraws_in_line, shielded  # noqa: E402

pages = shielded(redraws_in_line(cast(ASGIApp, django)))
daily_backup = Daily()


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["path"] != "/health/":
        daily_backup.notice_use()
    if scope["path"].startswith(live.PATH):
        await live.stream(scope, receive, send)
    else:
        await pages(scope, receive, send)
