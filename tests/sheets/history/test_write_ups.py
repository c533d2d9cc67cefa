"""The group's own account of a game session."""

import pytest

from campaign import limits
from rules.refusal import Refusal
from sheets.history import actions as history
from sheets.history.write_ups import as_html, opening
from tests.sheets.files.test_round_trip import exported, imported
from tests.sheets.history.logs import EVENING, FAILURE, as_text, game_sessions, later
from tests.table import fresh, text


@pytest.fixture
def session(table):
    table.roll("Climb", *FAILURE, now=EVENING)
    return game_sessions(table)[0]


def opened(table, session):
    return table.get(table.owner, "write-up", session).context["form"]["seen"].value()


def save(table, seat, session, typed, seen):
    return table.post(seat, "write-up", session, write_up=typed, seen=seen)


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("**Dob**\nfell", "<p><strong>Dob</strong><br />\nfell</p>"),
        ("# The well", "<h3>The well</h3>"),
        ("<b onclick=x>", "<p>&lt;b onclick=x&gt;</p>"),
        ("[map](https://example.com/)", '<p><a href="https://example.com/">map</a></p>'),
        ("![map](https://example.com/)", '<p>!<a href="https://example.com/">map</a></p>'),
        ("[a](JavaScript:b)", "<p>[a](JavaScript:b)</p>"),
        ("[a](data:image/png;b)", "<p>[a](data:image/png;b)</p>"),
        ("[a]\n\n[a]: http://b/", "<p>[a]</p>\n<p>[a]: http://b/</p>"),
        ("<steam://run>", "<p>&lt;steam://run&gt;</p>"),
    ],
)
def test_markdown_has_no_html_pictures_or_odd_links(typed, html):
    assert as_html(typed).strip() == html


def test_an_opening_is_plain_text():
    assert opening("# Low tide\n\nSalt *&* <silver>\n" + "a" * 500).startswith(
        "Low tide Salt & <silver> aaa"
    )


def test_of_two_writers_the_second_sees_both_texts_before_anything_is_replaced(table, session):
    seen = opened(table, session)
    save(table, table.other, session, "We *ran*.", seen)
    refused = save(table, table.owner, session, "We hid.", seen)
    assert "We hid.</textarea>" in refused.text
    assert "Their write-up We *ran*." in text(refused)
    assert fresh(session).write_up == "We *ran*."
    save(table, table.owner, session, "We ran, then hid.", refused.context["form"]["seen"].value())
    save(table, table.gm, session, "", seen)  # an old page, saved untouched
    assert fresh(session).write_up == "We ran, then hid."


def test_one_that_is_too_long_comes_back_whole(table, session):
    longest = "é\r\n" * (limits.WRITE_UP // 2 - 1) + "éé"
    refused = save(table, table.owner, session, longest + "!", "")
    assert "at most 20000 characters" in text(refused)
    assert "éé!</textarea>" in refused.text
    save(table, table.owner, session, longest, "")
    assert len(fresh(session).write_up) == limits.WRITE_UP


def test_it_survives_a_merge_and_a_split(table, session):
    second_evening = table.roll("Climb", *FAILURE, now=later(days=7))
    second = game_sessions(table)[1]
    table.act(history.set_write_up, session, "Down.")
    table.act(history.set_write_up, second, "u" * (limits.WRITE_UP - 6))
    with pytest.raises(Refusal, match="Shorten one first"):
        table.act(history.merge, fresh(second))
    table.act(history.set_write_up, second, "Up.")
    seen = opened(table, second)
    table.act(history.merge, fresh(second))
    assert "Their write-up Down. Up." in text(save(table, table.owner, second, "Up!", seen))
    table.act(history.split, second_evening)
    assert [each.write_up for each in game_sessions(table)] == ["Down.\n\nUp.", ""]


def test_it_is_in_the_text_the_search_and_the_campaign_file(table, session):
    table.act(history.set_write_up, session, "**Zoë** told @everyone.")
    assert "\n\n**Zoë** told @\N{WORD JOINER}everyone.\n\n" in as_text(table)
    assert "Found in its write-up" in text(table.get(table.other, "history", q="ZOË"))
    assert "Found in its write-up" not in text(table.get(table.other, "history", q="Dob"))
    copy = imported(exported(table.campaign)).campaign
    assert copy.game_sessions.get().write_up == "**Zoë** told @everyone."


def test_it_keeps_a_game_session_whose_only_roll_is_undone(table):
    tap = table.roll("Climb", *FAILURE)
    table.act(history.set_write_up, game_sessions(table)[0], "All talk.")
    table.undo(tap)
    assert "All talk." in text(table.get(table.owner, "game-sessions"))
