"""The real server: its stream, slow and oversized requests, and stopping it."""

import asyncio
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import pytest
import time_machine
from django.conf import settings

from campaign import limits
from campaign.server import slow_clients
from campaign.writing import stream as live
from tests.campaign.visitors import attribute, browser
from tests.open_pages import OpenPage
from tests.server import Server, url_of_test_database

pytestmark = [pytest.mark.slow, pytest.mark.on_postgresql]


@contextmanager
def half_sent(server, header="Content-Length: 500", body=b"name="):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as phone:
        head = (
            "POST /sign-in/ HTTP/1.1\r\nHost: localhost\r\n"
            f"Cookie: {settings.CSRF_COOKIE_NAME}={'a' * 32}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n{header}\r\n\r\n"
        )
        phone.sendall(head.encode() + body)
        yield phone


@contextmanager
def listening(client, path):
    with client.stream("GET", path) as response:
        assert response.headers["Content-Type"].startswith("text/event-stream")
        yield (int(line[5:]) for line in response.iter_lines() if line.startswith("data:"))


def test_the_stream_tells_the_revision_whichever_process_wrote(server, table):
    with browser(server, table.client(table.owner)) as phone:
        page = phone.get(table.url("party"))
        drawn = int(attribute(page, "data-revision"))
        with listening(phone, attribute(page, "data-stream")) as revisions:
            assert next(revisions) == drawn
            table.roll("Climb")
            assert next(revisions) == drawn + 1
            phone.post(table.url("roll", table.wren), data={"skill": "Climb", "key": "k" * 8})
            assert next(revisions) == drawn + 2


def test_the_stream_needs_a_fresh_token(server, table):
    with time_machine.travel(0):
        old = live.stream_path(table.campaign)
    with browser(server) as stranger:
        for path in (old, f"/live/{table.campaign.pk}", "/live/"):
            assert stranger.get(path).status_code == 404


def test_polling_costs_no_page_until_something_changes(table):
    page = OpenPage(table, table.other, "history")
    assert page.catch_up() == ""
    table.roll("Climb")
    assert page.catch_up() == "page"


def test_stalled_phones_and_open_streams_hold_up_nobody(server, table):
    with ExitStack() as stack, browser(server, table.client(table.owner)) as phone:
        for _ in range(2 * settings.THREADS):
            stack.enter_context(half_sent(server))
            stack.enter_context(listening(phone, live.stream_path(table.campaign)))
        data = {"skill": "Climb", "key": "k" * 8}
        patient = slow_clients.SILENCE_SECONDS / 2  # before the server drops any of them
        answer = phone.post(table.url("roll", table.wren), data=data, timeout=patient)
        assert answer.status_code == 302


def test_an_oversized_request_is_refused_before_it_is_sent(server):
    with half_sent(server, f"Content-Length: {3 * limits.MB}") as phone:
        assert phone.recv(12) == b"HTTP/1.1 413"


def test_a_body_of_no_stated_length_is_refused_once_it_is_too_long(server):
    with half_sent(server, "Transfer-Encoding: chunked", b"") as phone:
        size = limits.FORM_BYTES + limits.ENVELOPE_BYTES + 1
        phone.sendall(b"%x\r\n" % size + bytes(size))
        assert phone.recv(12) == b"HTTP/1.1 413"


def test_too_large_a_form_is_refused_inside_the_campaign_as_an_answer(table, client):
    much = {"skill": "x" * 3 * limits.MB}
    refused = table.post(table.owner, "roll", table.wren, **much)
    assert (refused.status_code, "Skillbook-Release" in refused) == (413, True)
    assert "The Test Road" in refused.text
    assert "The most is 2 MB" in refused.text
    assert "The Test Road" not in client.post(table.url("roll", table.wren), much).text
    for_bot = client.post("/api/v1/campaigns/1/characters/1/rolls", much)
    assert (for_bot.status_code, for_bot["Access-Control-Allow-Origin"]) == (413, "*")
    assert "The most is 2 MB" in for_bot.json()["detail"]


@pytest.mark.parametrize("path", ["/", "/api/v1/campaigns/1/characters/1/rolls"])
def test_a_body_that_stalls_is_refused(monkeypatch, path):
    monkeypatch.setattr(slow_clients, "SILENCE_SECONDS", 0.05)

    async def body():
        yield b"x" * limits.MB
        await asyncio.Event().wait()

    async def post():
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(slow_clients.shielded(None))
        ) as c:
            german = {"Accept-Language": "de"}
            return await c.post(f"http://localhost{path}", content=body(), headers=german)

    with ThreadPoolExecutor(1) as pool:  # Playwright may be running a loop in this thread
        response = pool.submit(asyncio.run, post()).result()
    assert response.status_code == 408
    if path == "/":
        assert "Nichts wurde gespeichert" in response.text
    else:
        assert "Nothing was saved" in response.json()["detail"]
        assert response.headers["Access-Control-Allow-Origin"] == "*"


def test_an_unknown_host_name_is_explained(server):
    with browser(server) as client:
        response = client.get("/", headers={"Host": "dice.example.org"})
    assert response.status_code == 400
    assert "SKILLBOOK_URL" in response.text


def test_ctrl_c_stops_it_quietly_with_streams_and_requests_open(transactional_db, table):
    with (
        Server(settings.DATA, url_of_test_database()) as server,
        browser(server) as phone,
        half_sent(server),
        listening(phone, live.stream_path(table.campaign)) as revisions,
    ):
        next(revisions)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(slow_clients.SILENCE_SECONDS / 2) == 0
        assert "Traceback" not in server.output()
