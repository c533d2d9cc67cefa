"""Recaps of small logs, whose right answers are worked out here."""

import pytest

from sheets.campaigns.skill_list import actions as skill_list
from sheets.characters.actions import editing
from sheets.history import actions as history
from sheets.history.recap import Recap
from sheets.levels import actions as levels
from sheets.log.actions import notes
from tests.sheets.history.logs import (
    EVENING,
    FAILURE,
    LETTER,
    SUCCESS,
    as_text,
    correct,
    game_sessions,
    later,
    reveal,
    skill,
    study,
)
from tests.table import Table, fresh, text


def texts(sections):
    return {each.heading: [item.text + item.odds for item in each.items] for each in sections}


def recap(table, index=0):
    return Recap(fresh(table.owner), game_sessions(table)[index])


def told(table, index=0):
    written = recap(table, index)
    return texts(written.news + written.colour)


def test_a_whole_evening(table):
    bram = table.character("Bram", {"Search": "ROOKIE+NOVIC", "Climb": "NOVICE+VERSE"})
    own, brams = {"by": table.owner, "now": EVENING}, {"character": bram, "now": EVENING}
    table.roll("Climb", *LETTER, note="up the *mill*\nwheel", **own)  # 2 in 6
    table.roll("Climb", *FAILURE, **own)
    table.undo(table.roll("Climb", *LETTER, note="wrong skill", **own), now=EVENING)
    table.roll("Climb", *FAILURE, **own)
    table.roll("Climb", 6, practice=True, **own | {"by": table.gm})
    table.roll("Search", *LETTER, sealed=True, note="a trap", now=EVENING)
    table.roll("Climb", *FAILURE, **own)
    table.roll("Search", *LETTER, modifier=-1, **brams)  # 1 in 6
    table.roll("Climb", *FAILURE, **brams)  # 4 in 8
    table.act(levels.set_level, bram, 2, now=EVENING)
    table.act(editing.set_status, table.wren, "dead", now=EVENING)
    table.act(notes.add_note, game_sessions(table)[0], "Poor Wren", by=table.other)
    assert as_text(table).splitlines() == [
        "**The Test Road, Session 1**",
        "Friday 7 March 2031, with Olive and Gail",
        *("", "**New ratings**", "- Bram is now NOVICE at Search"),
        *("", "**Letters**", "- Wren wrote N in Climb: ROOKIE+N"),
        *("", "**Levels**", "- Bram reached level 2"),
        *("", "**Deaths and farewells**", "- Wren died"),
        *("", "**Moments**", "- The least likely success: Bram at Search (17% chance)"),
        "- The worst run: Wren failed 3 times in a row",
        "- Bram is one letter short of VERSED at Climb",
        *("", "**Notes on the rolls**", r"- “up the \*mill\* wheel” (Wren, Climb, success)"),
        *("", "**Notes**", "- Poor Wren (Otto)"),
        *("", "**The dice**", "- Wren: 1 success in 4 rolls (1.3 expected)"),
        "- Bram: 1 success in 2 rolls (0.7 expected)",
    ]
    assert as_text(table, table.gm) == as_text(table)
    page = text(table.get(table.owner, "recap", *game_sessions(table)))
    assert "Wren 4 1 1.3 Bram 2 1 0.7 Undone rolls and practice count in none" in page


def test_a_quiet_evening_has_no_filler(table):
    table.roll("Climb", *FAILURE, now=EVENING)
    assert as_text(table).split("\n\n")[1:] == [
        "**The dice**\n- Wren: 0 successes in 1 roll (0.3 expected)\n"
    ]


def test_an_evening_without_a_roll_says_so(table):
    table.act(history.start)
    assert "No skill roll counted" in text(table.get(table.owner, "recap", *game_sessions(table)))


@pytest.mark.parametrize("revealed", [later(days=7), later(days=8)], ids=["table", "downtime"])
def test_a_sealed_roll_counts_where_it_fell_and_its_letter_in_the_latest(table, revealed):
    sealed = table.roll("Search", *LETTER, sealed=True, note="a trap", now=EVENING)
    table.roll("Climb", *FAILURE, now=later(days=7))
    assert (recap(table).scores, told(table)) == ([], {})
    reveal(table, sealed, now=revealed)
    table.roll("Climb", *FAILURE, now=later(days=14))
    assert [recap(table, n).scores[0][1:3] for n in range(3)] == [(1, 1), (1, 0), (1, 0)]
    assert told(table)["Notes on the rolls"] == ["“a trap” (Wren, Search, success)"]
    assert "Letters" not in told(table)
    assert told(table, 1) == {"Letters": ["Wren wrote N in Search: ROOKIE+N"]}
    assert told(table, 2) == {}
    table.undo(sealed, now=later(days=15))
    assert (recap(table).scores, told(table), told(table, 1)) == ([], {}, {})


def test_a_revealed_success_breaks_a_bad_run_where_it_fell(table):
    for _ in range(2):
        table.roll("Climb", *FAILURE)
    sealed = table.roll("Climb", *SUCCESS, sealed=True)
    table.roll("Climb", *FAILURE)
    assert "worst run" in as_text(table)
    reveal(table, sealed)
    assert "worst run" not in as_text(table)


def test_a_rename_splits_nothing(table):
    correct(table, "Climb", "NOVICE+VERS")
    table.roll("Climb", 8, 8)
    table.act(skill_list.rename_skill, skill(table, "Climb"), "Scale")
    table.act(editing.edit, table.wren, name="Robin")
    table.roll("Scale", 8, 8)
    assert told(table) == {
        "New ratings": ["Robin is now VERSED at Scale"],
        "Letters": ["Robin wrote E and D in Scale: VERSED"],
    }


@pytest.mark.parametrize(("was", "letters"), [("ROOKIE", "ROOKIE+N"), ("NOVICE", None)])
def test_after_a_merge_it_tells_of_the_spelling_whose_value_stood(table, was, letters):
    correct(table, "Climb", was)
    table.roll("Clmb", *LETTER)
    table.act(skill_list.merge_skills, skill(table, "Clmb"), skill(table, "Climb"))
    assert told(table).get("Letters") == (letters and [f"Wren wrote N in Climb: {letters}"])
    assert "Clmb" not in as_text(table)


@pytest.mark.parametrize("undone", [EVENING, later(days=1)], ids=["at once", "later"])
@pytest.mark.parametrize(
    ("was", "dice", "news"),
    [
        ("ROOKIE+NOVI", LETTER, {"Letters": ["Wren wrote C in Climb: ROOKIE+NOVIC"]}),
        ("ROOKIE+NOVIC", (8, 8), {"New ratings": ["Wren is now NOVICE at Climb"]}),
    ],
)
def test_of_two_letters_the_second_takes_the_undone_ones_place(table, undone, was, dice, news):
    correct(table, "Climb", was)
    first = table.roll("Climb", *LETTER, now=EVENING)
    table.roll("Climb", *dice, now=EVENING)
    table.undo(first, now=undone)
    assert texts(recap(table).news) == news


@pytest.mark.parametrize(
    ("typed", "news"),
    [([5, 4], ["Bram reached level 4"]), ([5, 3], None), ([1, 2], ["Bram dropped to level 2"])],
)
def test_a_level_is_told_from_where_the_evening_began(table, typed, news):
    bram = table.character("Bram", level=3)
    table.act(history.start)
    for level in typed:
        table.act(levels.set_level, bram, level)
    assert told(table).get("Levels") == news


def test_a_printed_recap_names_its_campaign(table):
    table.roll("Climb", *FAILURE)
    assert "The Test Road Session 1" in text(table.get(table.owner, "recap", *game_sessions(table)))


def test_letters_end_where_the_evening_left_the_skill(table):
    correct(table, "Climb", "ROOKIE+NOVI")
    for _ in range(2):
        table.roll("Climb", *LETTER)
    assert told(table)["New ratings"] == ["Wren is now NOVICE at Climb"]
    assert told(table)["Letters"] == ["Wren wrote C and E in Climb: NOVICE"]


def test_a_rating_that_an_undo_took_away_is_not_announced(table):
    correct(table, "Climb", "ROOKIE+NOVI")
    first, _ = (table.roll("Climb", *LETTER) for _ in range(2))
    table.undo(first)
    assert "New ratings" not in told(table)
    assert "Wren is one letter short of NOVICE at Climb" in told(table)["Moments"]


def test_nobody_is_one_short_through_a_roll_that_does_not_count(table):
    correct(table, "Climb", "ROOKIE+NOVI")
    correct(table, "Search", "ROOKIE+NOVIC")
    table.roll("Search", *FAILURE, practice=True, now=EVENING)
    table.roll("Climb", *FAILURE, now=EVENING)
    table.undo(table.roll("Climb", *LETTER, now=EVENING), now=later(days=1))
    assert told(table) == {}


def test_the_dead_are_not_one_letter_short(table):
    correct(table, "Climb", "ROOKIE+NOVIC")
    table.roll("Climb", *FAILURE)
    table.act(editing.set_status, table.wren, "dead")
    assert told(table) == {"Deaths and farewells": ["Wren died"]}


def test_training_at_the_table(table):
    table.act(history.start)
    study(table, 6, 6, 6)
    [line] = told(table)["Training"]
    assert line.startswith("Wren studied Climb with Ash for 1 week, from ROOKIE to ROOKIE+N")


def test_pips_and_tallies(pips):
    correct(pips, "Climb", "2+3")
    correct(pips, "Search", "2+3")
    for name, face in ("Climb", 1), ("Climb", 1), ("Search", 1), ("Climb", 12):
        pips.roll(name, face)
    pips.act(levels.set_level, pips.wren, 2)
    pips.act(levels.place, pips.wren, {"Climb": 1})
    assert told(pips)["New pips"] == ["Wren now has 4 pips at Climb"]
    assert told(pips)["Tallies"] == [
        "Wren earned 2 tallies in Climb: 4",
        "Wren earned 1 tally in Search: 2+4",
    ]
    assert "Wren is one tally short of 3 pips at Search" in told(pips)["Moments"]
    assert "Wren: 3 successes in 4 rolls (0.8 expected)" in as_text(pips)  # (2 + 2 + 2 + 3) / 12


def test_with_the_odds_off_only_the_gm_sees_a_chance(db):
    table = Table(show_odds=False)
    entry = table.roll("Climb", *SUCCESS)
    pages = [("recap", *game_sessions(table)), ("history",), ("entry", entry)]
    for page in *pages, ("charts",), ("download-log",):
        for seat in table.gm, table.owner:
            said = text(table.get(seat, *page, secrets="yes")).lower()
            assert any(word in said for word in ("chance", "expect", "%")) == seat.is_gm, page
    assert "notch" not in table.get(table.owner, "charts").text


def test_with_the_odds_off_the_gms_text_is_fit_for_the_group_chat(db):
    table = Table(show_odds=False, announce_sealed=False)
    table.roll("Climb", *SUCCESS, by=table.owner)
    table.roll("Search", *LETTER, sealed=True, note="a trap")
    assert "Wren at Climb (33% chance)" in text(table.get(table.gm, "recap", *game_sessions(table)))
    assert as_text(table, table.gm) == as_text(table, table.owner)


def test_a_game_session_of_any_length_keeps_its_notes_and_its_secrets(table, monkeypatch):
    table.roll("Climb", *SUCCESS, note="the mill wheel")
    table.roll("Climb", *SUCCESS, sealed=True, note="a trap")
    table.roll("Search", *FAILURE, note="the cellar")
    short = as_text(table), text(table.get(table.owner, "download-log"))
    monkeypatch.setattr("sheets.log.lines.MOST_NAMED", 1)
    assert (as_text(table), text(table.get(table.owner, "download-log"))) == short
    assert "the mill wheel" in short[0]
    assert "a trap" not in short[1]
