"""The server is killed, replaced, or comes back a week later."""

import shutil
import sys
from contextlib import contextmanager

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.browser.pages import die, field, result, waiting
from tests.faults.game import Game, describe, notice, set_next_roll
from tests.server import Server, url_of_test_database

WEEK = 7 * 24 * 3600


@pytest.fixture
def game(transactional_db, table):
    """With a server of its own, which a test may start in another way."""
    with Server(settings.DATA, url_of_test_database()) as server:
        yield Game(server, **describe(table))


@contextmanager
def listening_again(page):
    def is_stream(response):
        return "/live/" in response.url and response.ok

    with page.expect_response(is_stream, timeout=120_000):
        yield


def start_after(server, code):
    """Start the server in a Python that has run `code`."""
    main = "from campaign.server.cli import main; main()"
    server.command[:1] = [sys.executable, "-c", f"{code}\n{main}"]
    server.start()


@pytest.mark.on_postgresql
def test_killed_again_and_again_during_play(game, devices):
    page = game.open(devices)
    with game.in_full_swing():
        for _ in range(4):
            game.await_rolls()
            game.server.kill()
            game.server.start()
    game.roll("Swim")
    expect(die(page, "Swim")).to_be_visible()
    expect(notice(page, "Out of touch")).to_be_hidden()
    game.assert_whole()


def test_killed_between_the_commit_and_the_answer(game, table, devices):
    def die_unheard(route):
        route.fetch()
        game.server.kill()
        route.abort()

    page = game.open(devices)
    page.route("**/roll/", die_unheard, times=1)
    game.tap(page, "Search")
    expect(waiting(page, ", waiting")).to_be_visible()
    assert len(table.entries("roll")) == 1
    game.server.start()
    expect(waiting(page, ", waiting")).to_have_count(0)
    expect(result(page)).to_contain_text("Search")
    game.assert_whole()


def test_a_page_left_open_for_a_week(game, devices):
    game.roll()
    page = game.open(devices)
    page.clock.install()
    page.reload()
    stream = page.locator("#page").get_attribute("data-stream")
    set_next_roll(page, "Modifier", "2")
    game.server.kill()
    page.clock.fast_forward(WEEK * 1000)
    with listening_again(page):
        travel = f"time_machine.travel(time.time() + {WEEK}).start()"
        start_after(game.server, f"import time, time_machine; {travel}")
    assert game.request("GET", stream).status_code == 404
    game.tap(page, "Search")
    expect(result(page)).to_contain_text("+2")
    game.roll("Swim")
    expect(die(page, "Swim")).to_be_visible()
    game.assert_whole()


def test_a_page_left_open_across_an_upgrade(game, devices, tmp_path):
    for folder in ("campaign", "static", "templates"):
        shutil.copytree(settings.ASSETS / folder, tmp_path / folder)
    with (tmp_path / "static/skillbook.js").open("a") as script:
        script.write("document.body.dataset.upgraded = 'yes';")
    idle, rolling, typing = (game.open(devices) for _ in range(3))
    set_next_roll(typing, "Modifier", "2")
    game.server.kill()
    game.tap(rolling, "Search")
    start_after(game.server, f"import sys; sys.path.insert(0, {str(tmp_path)!r})")

    for page in (idle, rolling, typing):
        expect(result(page)).to_contain_text("Search")
    expect(field(typing, "Modifier")).to_have_value("2")
    game.tap(typing, "Climb")
    for page in (idle, rolling, typing):
        expect(page.locator("body")).to_have_attribute("data-upgraded", "yes")
        expect(result(page)).to_contain_text("+2")
    game.assert_whole()
