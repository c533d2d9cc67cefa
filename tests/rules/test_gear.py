import re
from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.gear import LONGEST, read_line
from rules.gear_words import pattern
from tests.rules.lines import ANY_LINE, SCRAPS, WRITTEN

# Typed: its label, dice, count and ceiling, and the line with one more.
LINES = {
    "Short sword d20+1 d6": ("Short sword", "d20+1 d6"),
    "Sling d20+2 d4": ("Sling", "d20+2 d4"),
    "Mace d20 d6": ("Mace", "d20 d6"),
    "Axe (d20+2, d8+2)": ("Axe", "d20+2 d8+2"),
    "Bow (d20, d6, long)": ("Bow", "d20 d6"),
    "Sword +1: d20+1 / d8+1": ("Sword +1", "d20+1 d8+1"),
    "Reaction 2d6": ("Reaction", "2d6"),
    "Hoard 3d6x10": ("Hoard", "3d6×10"),
    "6 torches": ("Torches", "", 6, None, "7 torches"),
    "1 torch": ("Torch", "", 1, None, "2 torch"),
    "0 torches": ("Torches", "", 0, None, "1 torches"),
    "- 6 torches": ("Torches", "", 6, None, "- 7 torches"),
    " •6  Torches ": ("Torches", "", 6, None, " •7  Torches "),
    "6x torches": ("Torches", "", 6, None, "7x torches"),
    "6 x torches": ("Torches", "", 6, None, "7 x torches"),
    "Torches 6x": ("Torches", "", 6, None, "Torches 7x"),
    "Torches x 6": ("Torches", "", 6, None, "Torches x 7"),
    "1,200 arrows": ("Arrows", "", 1200, None, "1,201 arrows"),
    "1.200 Pfeile": ("Pfeile", "", 1200, None, "1.201 Pfeile"),
    "1200 arrows": ("Arrows", "", 1200, None, "1201 arrows"),
    "30 sp": ("sp", "", 30, None, "31 sp"),
    "2 10’ poles": ("10’ poles", "", 2, None, "3 10’ poles"),
    "2 +1 arrows": ("+1 arrows", "", 2, None, "3 +1 arrows"),
    "3 maps": ("Maps", "", 3, None, "4 maps"),
    "Sling stones x18": ("Sling stones", "", 18, None, "Sling stones x19"),
    "Iron spikes ×12": ("Iron spikes", "", 12, None, "Iron spikes ×13"),
    "Rations (7)": ("Rations", "", 7, None, "Rations (8)"),
    "Rations (x7)": ("Rations", "", 7, None, "Rations (x8)"),
    "Oil flasks: 3": ("Oil flasks", "", 3, None, "Oil flasks: 4"),
    "50 ft rope x2": ("50 ft rope", "", 2, None, "50 ft rope x3"),
    "Thieves’ tools (2)": ("Thieves’ tools", "", 2, None, "Thieves’ tools (3)"),
    "Darts d4 x6": ("Darts", "d4", 6, None, "Darts d4 x7"),
    "Cure light wounds d6+1 1/1": ("Cure light wounds", "d6+1", 1, 1, "Cure light wounds d6+1 2/1"),
    "Wand (3 / 10)": ("Wand", "", 3, 10, "Wand (4 / 10)"),
}
PLAIN = [
    *("10 foot pole", "Rope, 50 feet", "Sword +1", "10' pole", "10’ pole", "10-foot pole"),
    *("50 ft rope", "50ft rope", "Rope (50 ft)", "Rope: 50’", "1.5 litres", "1/2 lb salt"),
    *("500 gp gem", "2 handed sword", "Tarp 10 x 10", "Tarp 10x10", "Box 3", "12", "1. Sword"),
    *(
        "Range 10/20/30",
        "Arrows 30/20",
        "2 /1",
        "1 200 arrows",
        "007 pen",
        "41d6",
        "9999999999 ants",
    ),
    "6 torches " + "o" * LONGEST,
]


@pytest.mark.parametrize("typed", LINES)
def test_what_a_line_becomes(typed):
    label, dice, count, ceiling, one_more = (*LINES[typed], None, None, None)[:5]
    line = read_line(typed)
    assert (line.label, " ".join(line.dice)) == (label, dice)
    assert (line.count, line.ceiling, line.is_heading) == (count, ceiling, False)
    if one_more:
        assert line.with_count(count + 1) == one_more


@pytest.mark.parametrize("typed", PLAIN, ids=lambda typed: typed[:20])
def test_plain_text_stays_as_it_is(typed):
    line = read_line(typed)
    assert (line.label, line.dice, line.count, line.is_heading) == (typed, (), None, False)


@pytest.mark.parametrize("typed", ["On the mule:", "Spells: ", "2 sacks:"])
def test_a_line_that_ends_in_a_colon_is_a_heading(typed):
    line = read_line(typed)
    assert (line.is_heading, line.label, line.count) == (True, typed.strip(": "), None)


@pytest.mark.parametrize("typed", WRITTEN)
def test_lines_as_rulebooks_and_players_write_them(typed):
    line = read_line(typed)
    buttons = " ".join(re.sub(r"\b1d", "d", dice).replace(" ", "") for dice in line.dice)
    expected = WRITTEN[typed]
    assert [buttons, line.count, line.ceiling] == expected + ["", None, None][len(expected) :]


@pytest.mark.parametrize(
    ("typed", "shown", "label"),
    [
        ("Sleep (4d4 turns, 240')", "Sleep (4d4 turns, 240')", "Sleep"),
        ("Sword d8 +1 vs undead", "Sword d8 +1 vs undead", "Sword"),
        ("Sword: hit d20, damage d8", "Sword: hit d20, damage d8", "Sword"),
        ("7 days rations", "7 days rations", "Rations"),
        ("7 jours de vivres", "7 jours de vivres", "Vivres"),
        ("Torch (3 uses)", "Torch (3 uses)", "Torch"),
        ("Ogre hp 19, club d10", "Ogre hp 19, club", "Ogre"),
        ("Potion (healing) 2d4 x3", "Potion (healing)", "Potion (healing)"),
        ("Arrows d8 (crit x3) 12/20", "Arrows d8 (crit x3)", "Arrows"),
        ("2 potions (each d6+1)", "Potions (each d6+1)", "Potions"),
        ("2d6 goblins", "2d6 goblins", "goblins"),
    ],
)
def test_a_row_keeps_its_phrases_whole_and_the_log_has_a_short_name(typed, shown, label):
    assert (read_line(typed).shown, read_line(typed).label) == (shown, label)


@pytest.mark.parametrize(
    ("typed", "spends"),
    [
        *(("Sleep 2d8 0/1", True), ("Wand 6d6 (3/12 charges)", True), ("Arrows d6 3/13", False)),
        *(("Darts d4 x6", False), ("Light 1/1", False), ("War dog d6 5/8 hp", False)),
        ("Cure light wounds (heals d6+1 hp) 1/1", True),
    ],
)
def test_which_rolls_spend(typed, spends):
    assert read_line(typed).spends == spends


def words_in(text):
    """Dice are written one way on a button, and the x of a count is no word."""
    text = re.sub(r"(?<![^\W\d])[wd](?=\d)|(?<![^\W\d])x(?![^\W\d])", " ", text.lower())
    return Counter(re.findall(r"[^\W\d]+", text))


def numbers_in(text):
    return {int(n) for n in re.findall(r"\d+", re.sub(r"(?<=\d)[,.](?=\d{3}(?!\d))", "", text))}


@settings(max_examples=500)
@given(ANY_LINE)
def test_every_word_and_number_of_a_line_is_on_screen(typed):
    line = read_line(typed)
    on_screen = " ".join([line.shown, *line.dice, f"{line.count}/{line.ceiling}"])
    assert words_in(typed) <= words_in(on_screen)
    assert numbers_in(typed) - {1} <= numbers_in(on_screen)  # 1d6 is d6


@settings(max_examples=500)
@given(ANY_LINE, st.sampled_from([0, 1, 2, 10, 20, 999, 1000]))
def test_changing_a_count_changes_only_that_number(typed, count):
    line = read_line(typed)
    if line.count is not None and count <= line.most:
        new = read_line(line.with_count(count))
        assert (new.count, new.ceiling, new.dice) == (count, line.ceiling, line.dice)
        assert (new.words, new.label) == (line.words, line.label)
        assert new.text[: new.digits[0]] == typed[: line.digits[0]]
        assert new.text[new.digits[1] :] == typed[line.digits[1] :]


@settings(max_examples=500)
@given(ANY_LINE, st.integers(1, 12))
@example("Arrows d8 x3 12/20", 1)
@example("Missile d6+1 2/2", 1)
@example("Arrows " + "of great length " * 20 + "12/20", 1)
def test_a_part_reads_as_the_line_that_it_left(typed, count):
    line = read_line(typed)
    if count <= (line.count or 0):
        part = read_line(line.part(count).strip())
        if not line.is_stock and pattern(f"{count} MISSILE").match(part.text):  # without the bow
            assert part.count == count
            assert part.text.removeprefix(f"{count} ") in typed
            return
        assert (part.count, part.dice, part.words) == (count, line.dice, line.words)
        assert part.spends == line.spends
        assert words_in(part.text) == words_in(typed)


@given(st.text() | SCRAPS)
def test_any_text_can_be_read(text):
    line = read_line(text)
    assert line.count is None or 0 <= line.count <= line.most
