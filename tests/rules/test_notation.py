from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import RandomDice, TypedDice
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
    ],
)
def test_a_roll_is_read_with_its_label(typed, roll, label):
    assert (str(read(typed)), read(typed).label) == (roll, label)


@pytest.mark.parametrize(
    ("reason", "typed"),
    [
        ("1 to 40 dice", ["d1", "0d6", "41d6", "20d6+21d4", "d1001"]),
        ("cannot keep", ["2d6kh3", "2d6kl0"]),
        ("more than one roll", ["d20 d6", "d20, d8+1"]),
        ("up to 999,999", ["d6+1000000", "d6x1000000", "d6 >= 1000000"]),
        ("at most 200", ["d6 " + "a" * 198, "d6" + "+1" * 10**6]),
        ("cannot be rolled", ["d20+", "d20 -", "d20+STR", "d20++1", "-d6", "Hit -d6", "d6x"]),
        ("cannot be rolled", ["2 d6", "2 x d6", "d6 2", "4d6 kh3", "4d6k3", "1.5d6", "d6+1.5"]),
        ("cannot be rolled", ["d6/2", "d6!", "d20 > 13", "d20 >=", "d20 >= 13+2", "d6+1,000"]),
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
        ("d6+" + "9" * 9000, []),
    ],
)
def test_rolls_are_found_in_a_line(line, written):
    assert [line[start:end] for start, end, _roll in find(line)] == written


def test_of_equal_faces_only_the_spare_one_is_dropped():
    outcome = read("4d6kh3").throw(TypedDice(["2", "6", "2", "5"]))
    assert [face.kept for face in outcome.faces] == [True, True, False, True]


@st.composite
def terms(draw):
    """A term as it is typed, its dice, and what their faces are worth."""
    count, sides = draw(st.integers(1, 8)), draw(st.integers(2, 1000))
    keep, end = draw(st.integers(1, count)), draw(st.sampled_from(["", "kh", "kl"]))
    sign, times = draw(st.sampled_from([1, -1])), draw(st.integers(0, 100))
    faces = draw(st.lists(st.integers(1, sides), min_size=count, max_size=count))
    kept = {"": faces, "kh": sorted(faces)[-keep:], "kl": sorted(faces)[:keep]}[end]
    typed = f"{'+' if sign > 0 else ' − '}{count}d{sides}{end and f'{end}{keep}'}x{times}"
    return typed, faces, sign * times * sum(kept)


@settings(derandomize=True, max_examples=60)
@given(st.integers(0, 99), st.lists(terms(), min_size=1, max_size=5), st.integers(-20, 20))
def test_a_total_is_the_sum_of_its_terms(number, drawn, modifier):
    typed, faces, worth = zip(*drawn, strict=True)
    source = TypedDice(str(face) for each in faces for face in each)
    outcome = read(f"{number}{''.join(typed)} >= 50").throw(source, modifier=modifier)
    total = number + sum(worth) + modifier
    assert (outcome.total, outcome.success) == (total, total >= 50)


def test_any_text_is_refused_or_read_as_a_roll_that_can_be_written_again():
    random, rolls = Random(1), 0
    parts = ["d6", "2d20", "W%", "kh1", "kl", ">=", "13", "axe", *"x×*+-−≤01():./²٣   "]
    for _ in range(5000):
        text = "".join(random.choices(parts, k=random.randint(1, 6)))
        assert all(read(text[start:end]) == roll for start, end, roll in find(text))
        try:
            roll = read(text)
        except Refusal:
            continue
        rolls += 1
        assert has_dice(text)
        assert read(str(roll)) == replace(roll, label="")
        assert 1 <= len(roll.throw(RandomDice(random)).faces) <= 40
    assert rolls > 100
