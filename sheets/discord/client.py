"""The one call to Discord. Its address holds the token, so no error gets out of here."""

import asyncio
import ssl
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import TYPE_CHECKING, NamedTuple

from django.conf import settings

from sheets.models import Webhook
from sheets.models.discord import Trouble

if TYPE_CHECKING:
    import httpx

TIMEOUT_SECONDS = 15  # for the whole call
SUPPRESS_EMBEDS = 1 << 2
TROUBLES = {400: Trouble.REFUSED, 401: Trouble.GONE, 404: Trouble.GONE, 429: Trouble.LIMITED}
NO_THREAD_CODES = (10003, 220001)  # Discord's own: an unknown thread, and a forum without one


class Answer(NamedTuple):
    trouble: str = ""
    wait: float = 0  # seconds, if Discord asked for a pause


async def send(webhook: Webhook, content: str) -> Answer:
    certificates = await asyncio.to_thread(_load)
    import httpx

    url = f"{settings.DISCORD_API.rstrip('/')}/webhooks/{webhook.discord_id}/{webhook.token}"
    params = {"wait": "true"} | ({"thread_id": webhook.thread_id} if webhook.thread_id else {})
    message = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    agent = f"DiscordBot ({settings.PUBLIC_URL or 'http://localhost'}, {version('skillbook')})"
    try:
        async with (
            asyncio.timeout(TIMEOUT_SECONDS),
            httpx.AsyncClient(verify=certificates, trust_env=False, timeout=None) as client,
        ):
            response = await client.post(
                url, params=params, json=message, headers={"User-Agent": agent}
            )
    except (httpx.HTTPError, httpx.InvalidURL, OSError):
        return Answer(Trouble.UNREACHABLE)
    return Answer(_trouble(response), _pause(response))


@cache
def _load() -> ssl.SSLContext:
    """Load httpx and its certificates. That is slow, so it waits for the first post."""
    import httpx

    return httpx.create_ssl_context()


def _trouble(response: "httpx.Response") -> str:
    if response.is_success:
        return ""
    with suppress(ValueError, LookupError, TypeError):  # not every error is JSON
        if response.json()["code"] in NO_THREAD_CODES:
            return Trouble.NO_THREAD
    return TROUBLES.get(response.status_code, Trouble.FAILING)


def _pause(response: "httpx.Response") -> float:
    asked = [response.headers.get("Retry-After")]
    if response.headers.get("X-RateLimit-Remaining") == "0":
        asked.append(response.headers.get("X-RateLimit-Reset-After"))
    if response.status_code == 429:
        with suppress(ValueError, LookupError, TypeError):  # Cloudflare's own 429 is not JSON
            asked.append(response.json()["retry_after"])
    return max(map(_seconds, asked))


def _seconds(said: str | None) -> float:
    try:
        return max(0, float(said or 0))
    except (TypeError, ValueError):
        return 0
