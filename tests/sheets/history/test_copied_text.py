"""A recap as text for a chat app."""

import pytest

from sheets.history import actions as history
from sheets.log.actions import notes
from tests.sheets.history.logs import as_text, game_sessions


def as_item(table, words):
    table.act(history.start)
    table.act(notes.add_note, game_sessions(table)[0], words)
    return as_text(table).splitlines()[-1].removeprefix("- ").removesuffix(" (Gail)")


def test_copied_text_has_no_needless_backslash(table):
    words = r"Room #3 [locked], snake_case, 2 * 3 > 5 <3, ~20 gp, a|b, R&D, C:\maps, a _ b"
    assert as_item(table, words) == words


@pytest.mark.parametrize(
    "escaped",
    [
        r"\*a\* \*\*b\*\* \_c\_ d\_\_e\_\_f \`g\` \~h~ \||i\||",
        r"\[a](b) \<b> \<@1> \&amp;",
        *(r"\# a", r"\> a", r"\- a", r"\-# a", r"1\. a"),
    ],
)
def test_in_copied_text_peoples_words_stay_text(table, escaped):
    assert as_item(table, escaped.replace("\\", "")) == escaped


def test_copied_text_pings_nobody_and_keeps_a_backslash(table):
    assert as_item(table, r"@everyone \*") == "@\N{WORD JOINER}everyone " + r"\\\*"
