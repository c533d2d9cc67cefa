"""Discord's webhook route, on loopback. It refuses what Discord's documentation says it does."""

import asyncio
import json
import re
import threading
from contextlib import suppress
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from django.utils import timezone

from sheets.discord import actions, client, deliveries
from sheets.models import Webhook

ID, TOKEN = "123456789012345678", "only-the_standin-knows-this-token"
THREAD = "876543210987654321"
ADDRESS = f"https://discord.com/api/webhooks/{ID}/{TOKEN}"
ROUTE = re.compile(r"/api/webhooks/(\d+)/([\w-]+)\?wait=true(?:&thread_id=(\d+))?")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        discord, route = self.server, ROUTE.fullmatch(self.path)
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        discord.calls.append(message)
        if route and route[1] in discord.stalled:
            discord.released.wait(60)
        status, headers, body = self.answer(route, message)
        if status == 200:
            discord.posts.append(message["content"])
            discord.posted_in.append(route[3])
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        with suppress(ConnectionError):  # a stalled caller may have given up
            self.end_headers()
            self.wfile.write(body.encode())

    def answer(self, route, message):
        if not re.fullmatch(r"DiscordBot \(\S+, \S+\)", self.headers["User-Agent"]):
            return 403, {}, '{"code": 40333}'
        if not route:
            return 404, {}, '{"code": 0}'
        if route[2] != TOKEN:
            return 401, {}, '{"code": 50027}'
        if route[3] and route[3] not in self.server.threads:
            return 400, {}, '{"code": 10003}'
        if self.server.is_forum and not route[3]:
            return 400, {}, '{"code": 220001}'
        if not 0 < len(message["content"].encode("utf-16-le")) // 2 <= 2000:
            return 400, {}, '{"code": 50035}'
        return self.server.answers.pop(0) if self.server.answers else (200, {}, '{"id": "1"}')

    def log_message(self, *args):
        pass


class StandIn(ThreadingHTTPServer):
    """`calls` is all that came, and `posts` what reached the channel. `answers` go out first."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.api = f"http://127.0.0.1:{self.server_port}/api"
        self.calls, self.posts, self.answers = [], [], []
        self.is_forum, self.threads = False, {THREAD}
        self.posted_in = []  # for each post, its thread or None
        self.stalled, self.released = set(), threading.Event()
        self.now = timezone.now()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.released.set()
        self.shutdown()
        self.server_close()

    def hears(self, seconds=61):
        """What one look of a poster brings, so much later than its last."""
        self.now += timedelta(seconds=seconds)
        now, before = self.now, len(self.posts)
        for pk in Webhook.objects.values_list("pk", flat=True):
            if delivery := deliveries.claim(pk, now):
                answer = asyncio.run(client.send(delivery.webhook, delivery.content))
                deliveries.settle(delivery, answer, now)
        return "\n".join(self.posts[before:])


def connect(table, url=ADDRESS, **topics):
    assert table.post(table.gm, "discord", url=url).status_code == 302
    if topics:
        table.act(actions.choose, topics)
