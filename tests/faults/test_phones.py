"""Phones that drop off the network, lose their seat, or all act at once."""

import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from playwright.sync_api import expect

from campaign.guards import fingerprint
from campaign.models import Receipt
from campaign.seats import actions as seats
from campaign.web import rates
from sheets.campaigns.skill_list import actions as skill_list
from sheets.models import Course, Entry
from sheets.training.actions import mentors
from tests.browser.pages import die, result, waiting
from tests.campaign.visitors import browser
from tests.faults.game import assert_audit_is_clean, notice
from tests.table import fresh, missing_guards


def test_offline_for_ten_rolls_of_its_own_and_ten_of_others(game, table, devices):
    own, others = [f"Own {n}" for n in range(10)], [f"Other {n}" for n in range(10)]
    table.act(skill_list.set_list, own)
    page = game.open(devices)
    page.context.set_offline(True)
    for mine, theirs in zip(own, others, strict=True):
        game.tap(page, mine)
        game.roll(theirs)
    expect(notice(page, "Out of touch")).to_have_js_property("hidden", False)  # under what waits
    expect(waiting(page, ", waiting")).to_have_count(10)
    expect(waiting(page, ", waiting").first).to_be_visible()
    page.context.set_offline(False)
    expect(result(page)).to_contain_text("Own 9")
    for skill in others:
        expect(die(page, skill)).to_be_visible()
    expect(waiting(page, ", waiting")).to_have_count(0)
    expect(notice(page, "Out of touch")).to_be_hidden()
    assert [entry.facts["skill"] for entry in table.entries("roll")] == others + own
    game.assert_whole()


def test_a_page_outlasts_a_network_that_answers_in_skillbooks_place(game, devices):
    page = game.open(devices)
    page.route(f"**{game.sheet}", lambda route: route.fulfill(status=403, body="Accept our terms"))
    game.roll("Swim")
    expect(notice(page, "Out of touch")).to_be_visible()
    page.unroute(f"**{game.sheet}")
    expect(die(page, "Swim")).to_be_visible()


def test_a_roll_over_the_rate_limit_waits_on_the_phone(game, table, devices, monkeypatch):
    monkeypatch.setattr(rates, "over", lambda *what: True)  # here, not in the server
    limited = table.post(table.owner, "roll", table.wren, headers={"HX-Request": "true"})
    answer = {"status": limited.status_code, "headers": dict(limited.headers), "body": limited.text}
    page = game.open(devices)
    page.route("**/roll/", lambda route: route.fulfill(**answer))
    game.tap(page, "Search")
    expect(waiting(page, "too many changes at once. Give it a minute")).to_be_visible()
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.unroute("**/roll/")
    expect(result(page)).to_contain_text("Search")
    game.assert_whole()


@pytest.mark.on_postgresql
def test_a_removed_member_loses_their_open_pages_and_unsent_rolls(game, table, devices):
    watching, away = game.open(devices), game.open(devices)
    away.context.set_offline(True)
    game.tap(away, "Climb")
    table.act(seats.retire, table.owner)
    expect(watching.get_by_role("heading", name="no seat at that table")).to_be_visible()
    away.context.set_offline(False)
    expect(away.get_by_role("heading", name="no seat at that table").first).to_be_visible()
    away.wait_for_function("() => queue.writes.length === 0")
    assert game.request("GET", game.log).status_code == 404
    assert not table.entries("roll")


@pytest.mark.on_postgresql
def test_twenty_clients_roll_undo_train_and_level_one_character(server, table):
    wren, gm = table.wren, table.client(table.gm)
    mentor = table.act(mentors.write_down, None, {"Swim": table.campaign.rules.top}, name="Heron")
    study = table.url("ask-mentor", wren, mentor, mentor.skills.get().skill)
    ready = Barrier(20)

    def moves(n):
        """Each looks at the table just before it is sent, so others get in between."""
        yield "roll", table.url("roll", wren), {"skill": "Swim" if n % 2 else "Climb"}
        yield "level", table.url("set-level", wren), {"level": fresh(wren).level + 1}
        yield "spend", table.url("roll-all", wren), {"shown": fingerprint(fresh(wren).waiting)}
        yield "study", study, {"weeks": 4}
        if course := Course.objects.order_by("pk").last():
            yield "week", table.url("roll-week", course), {"shown": fingerprint(course.version)}
        undoable = Entry.objects.filter(kind__in=["roll", "level", "spend", "week"], undo=None)
        yield "undo", table.url("undo", undoable.latest("number")), {}
        yield "roll", table.url("roll", wren), {"skill": "Swim"}

    def play(n):
        saved = {}
        with browser(server, gm) as client:
            ready.wait(60)
            for move, url, data in moves(n):
                key = secrets.token_hex(8)
                for _ in range(20):  # on a slow machine the wait for the lock can run out
                    answer = client.post(url, data=data | {"key": key})
                    if guards := missing_guards(answer, data):
                        data |= guards
                    elif (status := answer.status_code) != 503:
                        break
                assert status in (302, 422)
                saved |= {key: move} if status == 302 else {}
        connection.close()
        return saved

    table.roll("Search")
    with ThreadPoolExecutor(20) as pool:
        saved = {key: move for each in pool.map(play, range(20)) for key, move in each.items()}
    assert sorted(Receipt.objects.values_list("key", flat=True)) == sorted(saved)
    done, logged = Counter(saved.values()), Counter(entry.kind for entry in table.entries())
    assert done["roll"] == logged["roll"] - 1 == 40
    for move in ("undo", "week", "spend"):
        assert done[move] == logged[move]
    assert all(logged[kind] for kind in ("undo", "level"))
    assert done["study"]
    assert Course.objects.filter(stage="open").count() <= 1
    for course in Course.objects.all():
        assert course.weeks_done == course.entries.filter(kind="week", undo=None).count()
    assert "deadlock" not in server.output()
    assert_audit_is_clean(server)
