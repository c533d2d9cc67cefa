"""Never twice, never lost."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier
from unittest.mock import Mock

import pytest
from django.db import OperationalError, connection

from campaign.accounts import links
from campaign.models import Receipt
from campaign.seats import actions as seats
from tests.campaign.visitors import browser
from tests.server import eventually
from tests.table import everything, form_data, fresh, text

KEY = "a-one-time-key"
LETTER = {"skill": "Climb", "real": "on", "faces": "6 6"}


def at_once(server, *posts):
    """Send each (test client or None, address, data) at the same instant. Returns the statuses."""
    ready = Barrier(len(posts))

    def send(client, post):
        ready.wait(30)
        return client.post(post[1], data=post[2]).status_code

    with ExitStack() as stack, ThreadPoolExecutor(len(posts)) as pool:
        clients = [stack.enter_context(browser(server, post[0])) for post in posts]
        return list(pool.map(send, clients, posts))


@pytest.mark.parametrize("data", [{"skill": "Climb"}, LETTER])
def test_a_resent_roll_gets_the_first_answer(table, data):
    first = table.post(table.owner, "roll", table.wren, key=KEY, **data)
    before = everything()
    again = table.post(table.owner, "roll", table.wren, key=KEY, **data)
    assert (again.status_code, again.url) == (302, first.url)
    assert everything() == before
    assert len(table.entries("roll")) == 1


def test_a_resend_by_htmx_is_told_that_it_was_saved(table):
    here = table.wren.get_absolute_url()
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://localhost{here}"}
    sent = {"key": KEY, "skill": "Climb", "next": here, "headers": headers}
    answers = [table.post(table.owner, "roll", table.wren, **sent) for _ in range(2)]
    saved = str(fresh(table.campaign).revision)
    assert [(a.status_code, a["Skillbook-Saved"]) for a in answers] == [(200, saved), (204, saved)]
    assert len(table.entries("roll")) == 1


def test_a_resend_that_would_now_be_refused_gets_the_first_answer(table):
    entry = table.roll("Climb", 6, 6, by=table.owner)
    said = form_data(table.get(table.owner, "undo", entry)) | {"key": KEY}
    assert [table.post(table.owner, "undo", entry, **said).status_code for _ in "12"] == [302] * 2
    assert len(table.entries("undo")) == 1


def test_a_key_with_other_content_is_refused(table):
    table.post(table.owner, "roll", table.wren, key=KEY, skill="Climb")
    before = everything()
    response = table.post(table.owner, "roll", table.wren, key=KEY, skill="Juggle")
    assert "the first one stands" in text(response)
    assert everything() == before


def test_a_key_belongs_to_one_seat(table):
    for seat in (table.owner, table.gm):
        table.post(seat, "roll", table.wren, key=KEY, skill="Climb")
    assert len(table.entries("roll")) == 2


def test_a_refusal_does_not_use_the_key_up(table):
    assert table.post(table.owner, "roll", table.wren, key=KEY, skill="").status_code == 422
    assert table.post(table.owner, "roll", table.wren, key=KEY, skill="Climb").status_code == 302


@pytest.mark.parametrize("key", ["", "short", "x" * 65, "with a\0null"])
def test_nothing_is_saved_without_a_key(table, key):
    before = everything()
    assert "Reload" in text(table.post(table.owner, "roll", table.wren, key=key, skill="Climb"))
    assert everything() == before


def test_a_roll_is_not_kept_without_its_receipt(table, monkeypatch):
    monkeypatch.setattr(Receipt, "save", Mock(side_effect=OperationalError("disk is full")))
    table.client(table.owner).raise_request_exception = False
    before = everything()
    response = table.post(table.owner, "roll", table.wren, **LETTER)
    assert response.status_code == 503
    assert "Try again" in text(response)
    assert everything() == before


def test_resends_at_the_same_instant_make_one_roll(server, table):
    post = (table.client(table.owner), table.url("roll", table.wren), LETTER | {"key": KEY})
    assert at_once(server, *[post] * 6) == [302] * 6
    assert len(table.entries("roll")) == 1
    assert table.sheet()["Climb"] == "ROOKIE+N"


def test_two_people_at_the_same_instant_both_count(server, table):
    actions = [
        (table.url("roll", table.wren), LETTER | {"skill": "Juggle"}),
        (table.url("change-counter", table.wren, "hp"), {"amount": "-1"}),
    ] * 2
    posts = [
        (table.client(seat), url, data | {"key": f"{KEY}-{n}"})
        for n, (url, data) in enumerate(actions)
        for seat in (table.owner, table.gm)
    ]
    assert at_once(server, *posts) == [302] * 8
    wren = fresh(table.wren)
    assert wren.sheet_skills.get().value == table.campaign.rules.untrained + 4
    assert wren.hp == 5
    assert [entry.number for entry in table.entries()] == list(range(1, 11))


def test_a_link_used_at_the_same_instant_lets_one_person_in(server, table):
    link = links.for_seat(table.owner)
    assert at_once(server, *[(None, link, {})] * 4).count(302) == 1


def test_one_name_typed_at_the_same_instant_makes_one_seat(server, table):
    post = (None, f"/join/{table.campaign.join_code}/", {"name": "Nia"})
    assert sorted(at_once(server, *[post] * 4)) == [302, 422, 422, 422]


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite reads only once it may write")
def test_a_player_removed_while_their_roll_waits_does_not_roll(server, table):
    def is_waiting():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            )
            return cursor.fetchone()

    with browser(server, table.client(table.owner)) as phone, ThreadPoolExecutor(1) as pool:
        with table.write() as write:
            url, data = table.url("roll", table.wren), LETTER | {"key": KEY}
            answer = pool.submit(phone.post, url, data=data)
            eventually(is_waiting)
            seats.retire(write, table.owner)
        assert answer.result().status_code == 404
    assert not table.entries("roll")
