from dataclasses import replace
from operator import ge, gt, le, lt
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import DiceNeeded, RandomDice, TypedDice, as_written
from rules.notation import find, has_dice, read
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "roll", "label"),
    [
        (" 1D8 + 1d4 − 2 ", "d8+d4-2", ""),
        ("2W6", "2d6", ""),
        ("d%", "d100", ""),
        ("4D6KH3", "4d6kh3", ""),
        ("5 + 2d4 x 10 gp", "5+2d4×10", "gp"),
        ("2d6+1 falling", "2d6+1", "falling"),
        ("Room 12 d6", "d6", "Room 12"),
        ("Axe (d8+2)", "d8+2", "Axe"),
        ("Sword +1: d8 - two hands", "d8", "Sword +1 two hands"),
        ("d20 save ≤ 9", "d20 ≤ 9", "save"),
        ("d4-3>=-1 luck", "d4-3 ≥ -1", "luck"),
        ("40d1000", "40d1000", ""),
        ("٢d٦ ذئب", "2d6", "ذئب"),
        ("4d6K3", "4d6kh3", ""),
        ("4W6W1", "4d6dl1", ""),
        ("2d20kl-1 Axe", "2d20kl1-1", "Axe"),
        ("Gold: ( 2d6 + 6 ) x 5", "(2d6+6)×5", "Gold"),
        ("Gold ((2d6+6)x5)", "(2d6+6)×5", "Gold"),
        ("20 - (d4+1)", "20-(d4+1)", ""),
        ("(d20+1) > 13", "d20+1 ≥ 14", ""),
        ("Save (d20 < 9)", "d20 ≤ 8", "Save"),
        ("2d66 omens", "2d66", "omens"),
        ("d20 Goblin #2", "d20", "Goblin #2"),
        ("2d6 Fire!", "2d6", "Fire!"),
        ("d20 disarm", "d20", "disarm"),
        ("d20 adventure", "d20", "adventure"),
        ("d8 Sword +1", "d8", "Sword +1"),
        ("d6, 10x10 room", "d6", "10x10 room"),
        ("d6 🔥", "d6", "🔥"),
    ],
)
def test_a_roll_is_read_with_its_label(typed, roll, label):
    assert (str(read(typed)), read(typed).label) == (roll, label)


@pytest.mark.parametrize(
    ("reason", "typed"),
    [
        ("1 to 40 dice", ["d1", "0d6", "41d6", "20d6+21d4", "d1001", "21d66", "(40d6)x2+d6"]),
        ("cannot keep", ["2d6kh3", "2d6kl0", "2d6k3"]),
        ("cannot drop", ["2d6dl2", "d20dh", "4d6d0", "d6d6"]),
        ("2d20kh", ["d20 adv", "d20+5 DIS", "d20 (adv)", "d20 >= 9 adv", "d20 adv >= 9"]),
        ("2d20kh", ["d20, advantage", "d20 with disadvantage", "4d6 drop lowest", "adv d20"]),
        ("because of “#”", ["3#d20", "Hit #d20"]),
        ("because of “×”", ["2 × (d6+1)"]),
        ("because of “!”", ["2d6!", "2d6! fire", "d20 >= 13!", "(2d6+1)!", "2d6 !"]),
        ("because of", ["3# d20", "d20?", "2d6[fire]", "d6 ÷ 2", "d20 — 2", "4d6 dl", "2d6 r1"]),
        ("because of", ["2(d6+1)", "5x(2d6)", "((d6+1)x2)x3", "(d6+1 fire)x5", "(2d6+6", "x3 d6"]),
        ("because of", ["2d6 fire + 3", "3d6 gp x10", "d20 save >= 13 + 2", "d20 => 13"]),
        ("cannot be rolled", ["2d6r1", "d20adv", "4dF", "2xd6", "d 20", "4d6k", "d6x2x3"]),
        ("more than one roll", ["d20 d6", "d20, d8+1"]),
        ("up to 999,999", ["d6+1000000", "d6x1000000", "d6 >= 1000000", "d6 > 999999"]),
        ("at most 200", ["d6 " + "a" * 198, "d6" + "+1" * 10**6]),
        ("cannot be rolled", ["d20+", "d20 -", "d20+STR", "d20++1", "-d6", "Hit -d6", "d6x"]),
        ("cannot be rolled", ["2 d6", "2 x d6", "d6 2", "4d6 kh3", "1.5d6", "d6+1.5"]),
        ("cannot be rolled", ["d6/2", "d6!", "13 < d20", "d20 >=", "d20 >= 13+2", "d6+1,000"]),
        ("cannot be rolled", ["1,5d6", "Fall 1,5d6", "d8x1,5", "d6+1,5 fire", "3d6x1 000 gold"]),
    ],
)
def test_what_is_nearly_dice_is_refused_with_the_reason(reason, typed):
    for each in typed:
        assert has_dice(each)
        with pytest.raises(Refusal, match=reason):
            read(each)


@pytest.mark.parametrize("name", ["Gold 20", "Arrow 20", "R2D2", "WW2 lore", "3D printing", "7"])
def test_dice_are_whole_words(name):
    assert not has_dice(name)
    assert find(name) == []


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("Short sword d20+1 d6", ["d20+1", "d6"]),
        ("Axe (d20 + 2,d8+2)", ["d20 + 2", "d8+2"]),
        ("Cure light wounds d6+1 1/1", ["d6+1"]),
        ("Darts d4 x6", ["d4"]),
        ("Hoard 3d6×10 gp", ["3d6×10"]),
        ("Spear 1d6/1d8", ["1d6", "1d8"]),
        ("Morale 2d6 <= 8.", ["2d6 <= 8"]),
        ("Meteor 41d6, d20+STR or d4", ["d4"]),
        ("Purse (2d6+6)x5 gp", ["(2d6+6)x5"]),
        ("Curse 20-(d4+1)", ["20-(d4+1)"]),
        ("Sleep 2d8 <4 HD, save d20 > 13", ["2d8", "d20 > 13"]),
        ("Dagger (d4) x3", ["d4"]),
        ("Sling (d4) - 20 stones", ["d4"]),
        ("Omen d66, stats 4d6dl", ["d66", "4d6dl"]),
        ("Flurry 3#d20, 2d6!, 2*d6, (d6+1)/2 or d20 adv", []),
        ("d6+" + "9" * 9000, []),
    ],
)
def test_rolls_are_found_in_a_line(line, written):
    assert [line[start:end] for start, end, _roll in find(line)] == written


def test_of_equal_faces_only_the_spare_one_is_dropped():
    outcome = read("4d6kh3").throw(TypedDice(["2", "6", "2", "5"]))
    assert [face.kept for face in outcome.faces] == [True, True, False, True]


def test_a_real_d66_is_asked_for_tens_first():
    with pytest.raises(DiceNeeded, match="A d6 has no face “7”") as needed:
        read("d66").throw(TypedDice(["1", "7"]), "Omens")
    assert needed.value.question.purpose == "Omens, tens first"


@st.composite
def dice_terms(draw):
    """As it is typed, its faces, and what they are worth."""
    count, sides = draw(st.integers(2, 3)), draw(st.sampled_from([2, 6, 20, 66, 100, 1000]))
    die = st.integers(1, 6 if sides == 66 else sides)
    thrown = [[draw(die) for _ in range(2 if sides == 66 else 1)] for _ in range(count)]
    rising = sorted(int("".join(map(str, each))) for each in thrown)
    n = draw(st.integers(1, count - 1))
    ways = {"": rising, f"kh{n}": rising[-n:], f"k{n}": rising[-n:], f"KL{n}": rising[:n]}
    ways |= {f"dl{n}": rising[n:], f"d{n}": rising[n:], f"dh{n}": rising[:-n]}
    ways |= {"kh": rising[-1:], "kl": rising[:1], "dl": rising[1:], "dh": rising[:-1]}
    way = draw(st.sampled_from(list(ways)))
    typed = f"{count}{draw(st.sampled_from('dDwW'))}{sides}{way}"
    return typed, [face for each in thrown for face in each], sum(ways[way])


@st.composite
def sums(draw, terms, most):
    typed, faces, worth = "", [], 0
    for text, fell, value in draw(st.lists(terms, min_size=1, max_size=most)):
        sign = draw(st.sampled_from(["+", " + ", "-", " − "])) if typed else ""
        by, times = draw(st.sampled_from([("", 1), ("", 1), ("x10", 10), (" * 3", 3), ("×0", 0)]))
        typed, faces = f"{typed}{sign}{text}{by}", faces + fell
        worth += value * times * (-1 if sign in ("-", " − ") else 1)
    return typed, faces, worth


TERMS = dice_terms() | st.integers(0, 99).map(lambda number: (str(number), [], number))
BRACKETS = sums(TERMS, 2).map(lambda drawn: (f"({drawn[0]})", *drawn[1:]))
ROLLS = sums(TERMS | BRACKETS, 3).filter(lambda drawn: drawn[1])
WAYS = {">=": ge, "≥": ge, ">": gt, "<=": le, "≤": le, "<": lt}
seeded = settings(derandomize=True, max_examples=150, deadline=None)


def thrown(roll, faces, modifier=0):
    source = TypedDice(map(str, faces))
    outcome = roll.throw(source, modifier=modifier)
    source.finish()
    return outcome


@seeded
@given(ROLLS, st.sampled_from(list(WAYS)), st.integers(-2, 2), st.integers(-2, 2))
def test_a_roll_comes_to_what_was_written_and_a_plus_helps(drawn, way, off, modifier):
    typed, faces, worth = drawn
    roll = read(f"Old Axe: {typed} {way} {worth + off} at dusk")
    assert roll.label == "Old Axe at dusk"
    assert read(str(roll)) == replace(roll, label="")
    assert read(as_written(roll)) == replace(roll, label="")
    assert [found.roll for found in find(f"Axe {roll}")] == [replace(roll, label="")]

    outcome, under = thrown(roll, faces, modifier), way in ("<=", "≤", "<")
    total, number = (worth, worth + off + modifier) if under else (worth + modifier, worth + off)
    assert [face.shows for face in outcome.faces] == faces
    assert (outcome.total, outcome.success) == (total, WAYS[way](total, number))
    assert thrown(roll, faces, modifier + 1).success >= outcome.success


@seeded
@given(ROLLS, st.sampled_from([*"!#$%&*+-/<=>?@\\^|~÷±·", "r1", "e", "x", "k"]), st.booleans())
def test_a_sign_that_touches_the_dice_is_refused_and_is_no_skill(drawn, sign, is_first):
    typed = f"Axe {sign}{drawn[0]}" if is_first and not sign.isalnum() else f"{drawn[0]}{sign} axe"
    assert has_dice(typed)
    with pytest.raises(Refusal):
        read(typed)


def test_any_text_is_refused_or_read_whole_as_a_roll_and_its_label():
    random, rolls = Random(1), 0
    parts = ["d6", "2d20", "W%", "d66", "(d4+1)", "kh1", "dl", ">=", "13", "axe", " axe "]
    parts += "x×*+-−≤<01():./²٣#!   "
    for _ in range(10_000):
        text = "".join(random.choices(parts, k=random.randint(1, 6)))
        assert all(read(text[start:end]) == roll for start, end, roll in find(text))
        try:
            roll = read(text)
        except Refusal:
            continue
        rolls += 1
        assert has_dice(text)
        assert not has_dice(roll.label)
        assert roll.label.count("axe") == text.count("axe")
        assert read(str(roll)) == replace(roll, label="")
        assert 1 <= len(roll.throw(RandomDice(random)).faces) <= 40
    assert rolls > 200
