import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.gear import LONGEST, read_line

# Typed: its label, dice, count and ceiling, and the line with one more.
LINES = {
    "Short sword d20+1 d6": ("Short sword", "d20+1 d6"),
    "Sling d20+2 d4": ("Sling", "d20+2 d4"),
    "Mace d20 d6": ("Mace", "d20 d6"),
    "Axe (d20+2, d8+2)": ("Axe", "d20+2 d8+2"),
    "Bow (d20, d6, long)": ("Bow (long)", "d20 d6"),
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


PIECES = [*" ()[]:,.-+/x×'\0", " ", " ", "torch", "d6", "ft", "0", "1", "2", "10", "99", "1,200"]
TYPED = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
COUNTED = st.sampled_from(["1 ", "10 ", " x1", " x100", "(1)", " 1/2", " 10/10", ": 1"])


@given(TYPED, COUNTED, TYPED)
def test_one_less_and_one_more_give_the_same_text(before, count, after):
    line = read_line(before + count + after)
    if line.count:
        less = read_line(line.with_count(line.count - 1))
        assert (less.count, less.words, less.dice) == (line.count - 1, line.words, line.dice)
        assert less.with_count(line.count) == line.text


@given(st.text() | TYPED)
def test_any_text_can_be_read(text):
    line = read_line(text)
    assert line.count is None or 0 <= line.count <= line.most
