import re
from base64 import b64decode
from datetime import timedelta
from io import BytesIO
from random import Random

import pytest
from django.utils import timezone
from PIL import Image

from campaign import limits
from campaign.accounts.visitors import new_account
from campaign.models import Campaign
from campaign.seats.founding import found_campaign
from campaign.writing.writes import begin_write
from sheets import unfinished
from sheets.book import chapters
from sheets.characters.actions import editing
from sheets.demo import cast, playing
from sheets.gear import actions as gear
from sheets.history import actions as history
from sheets.models import Character, GameSession, Portrait, Status
from sheets.portraits import actions as portraits
from sheets.portraits import pictures
from tests.table import Table, text

MARKUP = '<script src="/x.js">'


def noisy_portrait():
    """The heaviest kind."""
    picture = BytesIO()
    Image.frombytes("RGB", (64, 64), Random(1).randbytes(3 * 64**2)).save(picture, "PNG")
    return pictures.clean(picture.getvalue())


def chapters_of(response):
    return re.findall(r'id="((?:sheet|session)-\d+|rules)"', response.text)


@pytest.mark.parametrize("system", ["letters", "pips", "ticks"])
def test_it_is_one_file_that_opens_on_the_readers_sheets(db, system):
    table = Table(system)
    moss = table.character(MARKUP, seat=table.other, notes=MARKUP)
    table.act(portraits.set_picture, moss, noisy_portrait())
    table.act(gear.retype, "party", f"Mule {MARKUP}")
    table.roll("Climb", 2)
    table.act(history.set_title, table.campaign.game_sessions.get(), MARKUP)

    for seat, first, second in (table.owner, table.wren, moss), (table.other, moss, table.wren):
        book = table.get(seat, "book")
        assert chapters_of(book) == [
            f"sheet-{first.pk}",
            f"sheet-{second.pk}",
            "session-1",
            "rules",
        ]
        assert f"Made for {seat.name} on" in text(book)

    book = table.get(table.gm, "book")
    assert re.fullmatch(
        r'attachment; filename="the-test-road-[\d-]+\.html"', book["Content-Disposition"]
    )
    assert f"Mule {MARKUP}" in text(book)
    assert not re.search(r"<(script|form|link|button)\b|hx-|url\(|@import", book.text)
    ids = re.findall(r' id="([^"]*)"', book.text)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="([^"]*)"', book.text)) <= {f"#{each}" for each in ids}
    [picture] = re.findall(r'src="([^"]*)"', book.text)
    assert Image.open(BytesIO(b64decode(picture.partition(",")[2]))).size == (128, 128)


def test_it_holds_no_secret_but_its_readers_own_private_notes_when_ticked(db):
    table = Table(show_odds=False)
    table.act(editing.edit, table.wren, private_notes="A spy")
    table.character("Moss", seat=table.gm, private_notes="A coward")
    table.character("Yew", private_notes="A traitor")
    table.act(gear.retype, "gm", "Ambush")
    table.roll("Climb", 2)
    table.roll("Search", 6, 6, sealed=True, note="Ambush")
    secrets = {"A spy", "A coward", "A traitor", "Ambush", "Mean attempts", "Expected"}

    for seat, own in (table.gm, {"A coward"}), (table.owner, {"A spy"}), (table.other, set()):
        for query, held in ({}, set()), ({"secrets": "no"}, set()), ({"secrets": "yes"}, own):
            book = text(table.get(seat, "book", **query))
            assert {words for words in secrets if words in book} == held
            assert ("holds your private notes" in book) == bool(held)
        assert ("With my private notes" in text(table.get(seat, "game-sessions"))) == bool(own)


def test_the_dead_keep_a_sheet_in_their_players_book_and_a_line_in_the_others(table):
    heir = table.character("Yarrow", seat=table.owner)
    table.act(editing.set_status, table.wren, Status.DEAD, cause="A pit", last_words="Oh")
    own, other = (table.get(seat, "book") for seat in (table.owner, table.other))
    assert chapters_of(own)[:2] == [f"sheet-{heir.pk}", f"sheet-{table.wren.pk}"]
    assert f"sheet-{table.wren.pk}" not in chapters_of(other)
    assert "Wren Dead A pit Oh" in text(other)


@pytest.mark.parametrize("ended", [True, False])
def test_it_is_offered_for_two_days_after_a_game_session(table, ended, monkeypatch):
    began = timezone.now()

    def is_offered(**later):
        monkeypatch.setattr(timezone, "now", lambda: began + timedelta(**later))
        return table.url("book") in table.get(table.owner, "party").text

    assert not is_offered()
    table.roll("Climb", 2, now=began)
    assert not is_offered()
    if ended:
        table.act(history.end, now=began)
    assert [is_offered(hours=hours) for hours in (1, 7, 47, 49)] == [ended, True, True, False]


@pytest.mark.slow
def test_fifty_game_sessions_fit_in_two_megabytes(db, client):
    """Of 80 entries each, with portraits, and each with the longest write-up."""
    story = cast.SALT_ROAD
    campaign = Campaign(name=story.name, system=story.system, house_rules=story.house_rules)
    with unfinished.making(campaign):
        road = playing.Table(story, found_campaign(campaign, "GM", new_account("Gail")))
        road.play(50 * playing.LONGEST_EVENING)
        unfinished.finish(campaign)
    paragraph = "We went down the **old well**, and “Hild” went first. " * 6 + "\n\n"
    GameSession.objects.update(write_up=(paragraph * 100)[: limits.WRITE_UP])
    for character in Character.objects.all():
        with begin_write(road.gm) as write:
            portraits.set_picture(write, character, noisy_portrait())

    client.force_login(road.gm.account)
    book = client.get(f"/campaigns/{road.gm.campaign_id}/book/")
    assert [c for c in chapters_of(book) if "session" in c] == [
        f"session-{n + 1}" for n in range(50)
    ]
    assert len(book.content) < 2_000_000


@pytest.mark.slow
def test_the_largest_campaign_makes_a_small_book_that_says_what_it_lacks(
    table, django_assert_max_num_queries
):
    campaign, picture, now = table.campaign, noisy_portrait(), timezone.now()
    crowd = Character.objects.bulk_create(
        Character(campaign=campaign, name=f"Extra {n}", portrait_mark="mark")
        for n in range(limits.CHARACTERS - 1)
    )
    Portrait.objects.bulk_create(Portrait(character=each, image=picture) for each in crowd)
    GameSession.objects.bulk_create(
        GameSession(
            campaign=campaign, number=n, title="Rain", began=now, first_entry=n, last_entry=n
        )
        for n in range(1, 1001)
    )
    table.client(table.other)
    with django_assert_max_num_queries(300):
        book = table.get(table.other, "book")
    sheets, sessions = chapters_of(book)[:30], chapters_of(book)[30:-1]
    assert sheets[0] == f"sheet-{table.wren.pk}"
    assert sessions == [f"session-{n}" for n in range(901, 1001)]
    assert "it begins at session 901" in text(book)
    assert all(each.name in book.text for each in crowd)
    assert len(book.content) < limits.MB


@pytest.mark.parametrize("limit", ["SESSION_BYTES", "SESSION_ENTRIES"])
def test_long_game_sessions_crowd_out_the_oldest_but_never_the_latest(table, monkeypatch, limit):
    for _ in range(2):
        table.roll("Climb", 2)
        table.act(history.end)
    assert "it begins at" not in text(table.get(table.owner, "book"))
    monkeypatch.setattr(chapters, limit, 1)
    book = table.get(table.owner, "book")
    assert chapters_of(book)[1:] == ["session-2", "rules"]
    assert "it begins at session 2" in text(book)
