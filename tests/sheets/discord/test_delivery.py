"""Discord's limits and failures, and the lease."""

import logging
from datetime import timedelta

import httpx
import pytest
from django.conf import settings
from django.utils import timezone

from campaign.config.logs import RedactingFormatter
from sheets.discord import actions, client, deliveries
from sheets.levels import actions as levels
from sheets.models import Webhook
from tests.sheets.discord.standin import ADDRESS, TOKEN, connect
from tests.table import text

NEWS = "**Wren reached level 2**"


@pytest.fixture
def waiting(table):
    connect(table)
    table.act(levels.set_level, table.wren, 2)
    return Webhook.objects.get()


def page(table):
    return text(table.get(table.gm, "discord"))


def test_without_a_stand_in_the_tests_have_no_address_to_call():
    assert httpx.URL(settings.DISCORD_API).host == ""


@pytest.mark.parametrize(
    "answer",
    [
        (429, {}, '{"retry_after": 90.5, "global": false}'),
        (429, {"Retry-After": "90"}, "<html>"),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "90.5"}, "{}"),
    ],
)
def test_a_pause_that_discord_asks_for_is_kept(table, discord, waiting, answer):
    discord.answers.append(answer)
    discord.hears()
    table.act(actions.ask_for_test)
    discord.hears(80)
    assert len(discord.calls) == 1
    assert discord.hears(11).startswith("This is a test.")
    discord.hears()
    assert discord.posts.count(NEWS) == 1


@pytest.mark.parametrize("status", [401, 404])
def test_a_webhook_that_is_gone_is_not_tried_again(table, discord, waiting, status):
    discord.answers.append((status, {}, "{}"))
    discord.hears()
    table.act(levels.set_level, table.wren, 3)
    assert table.post(table.gm, "test-discord").status_code == 422
    discord.hears(10**6)
    assert len(discord.calls) == 1
    assert "Posting has stopped" in page(table)
    connect(table)
    table.act(levels.set_level, table.wren, 4)
    assert discord.hears() == "**Wren reached level 4**"


@pytest.mark.parametrize("status", [302, 403, 500, 502])
def test_a_failure_is_shown_and_tried_again(table, discord, waiting, status):
    discord.answers.append((status, {"Location": f"{discord.api}/elsewhere"}, ""))
    assert discord.hears() == discord.hears(0) == ""
    assert "Discord answered with an error" in page(table)
    assert discord.hears() == NEWS
    assert len(discord.calls) == 2
    assert "Last delivery" in page(table)
    assert "Last failure" not in page(table)


def test_a_refused_post_does_not_block_the_next(table, discord, waiting):
    discord.answers.append((400, {}, "{}"))
    discord.hears()
    assert "Discord refused a post" in page(table)
    table.act(levels.set_level, table.wren, 3)
    assert discord.hears() == "**Wren reached level 3**"


def test_a_silent_discord_is_given_up_on(table, discord, waiting, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.05)
    discord.stalled.add(waiting.discord_id)
    assert discord.hears() == ""
    assert "Discord could not be reached" in page(table)


def test_the_token_is_in_no_log(discord, waiting, caplog):
    caplog.handler.setFormatter(RedactingFormatter())
    with caplog.at_level(logging.DEBUG):
        discord.hears()
        logging.getLogger().error("It failed", exc_info=ValueError(ADDRESS))
    assert "HTTP Request: POST" in caplog.text
    assert TOKEN not in caplog.text


@pytest.mark.on_postgresql
def test_a_lease_keeps_others_out_until_it_runs_out(discord, waiting):
    now = timezone.now()
    crashed = deliveries.claim(waiting.pk, now)
    assert deliveries.claim(waiting.pk, now + deliveries.LEASE / 2) is None
    discord.now = timezone.now()
    assert discord.hears() == NEWS
    deliveries.settle(crashed, client.Answer("unreachable"))
    assert Webhook.objects.get().trouble == ""


@pytest.mark.on_postgresql
def test_of_two_that_read_at_once_one_gets_the_lease(waiting, monkeypatch):
    news_for, rival = deliveries.news_for, []

    def overtaken(webhook, now):
        monkeypatch.undo()
        rival.append(deliveries.claim(waiting.pk))
        return news_for(webhook, now)

    monkeypatch.setattr(deliveries, "news_for", overtaken)
    assert deliveries.claim(waiting.pk) is None
    assert rival[0].content == NEWS


@pytest.mark.on_postgresql
def test_a_post_under_way_leaves_a_new_webhook_alone(table, discord, waiting):
    delivery = deliveries.claim(waiting.pk)
    connect(table, ADDRESS.replace("123", "321"))
    deliveries.settle(delivery, client.Answer("gone"))
    assert not Webhook.objects.get().has_stopped


def test_a_clock_that_is_put_back_does_not_stop_posting(table, discord, waiting):
    discord.hears(timedelta(days=400).total_seconds())
    table.act(levels.set_level, table.wren, 3)
    discord.now = timezone.now()
    assert discord.hears() == "**Wren reached level 3**"
