"""The rules of Ticks that need no database: reading lists, and the odds against a simulation."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from rules.dice import RandomDice, TypedDice
from rules.names import fold
from rules.refusal import Refusal
from rules.skill_lines import Line, read_lines
from rules.terms import Degree, Terms
from rules.ticks import Ticks, attempt
from rules.ticks.house import ON_A_D20
from rules.training import Teacher

D100, D20 = Ticks(), Ticks(ON_A_D20)


def read(text, known=()):
    return [line for _written, line in read_lines(text, known, 100)]


@pytest.mark.parametrize(
    "text",
    [
        *("Climb 20", "Climb (20%)", "Climb(20)", "Climb 20%", "Climb 20 %", "Climb: 20"),
        *("Climb\t20", "Climb\t20%\t", "20\tClimb", "Climb,20", "Climb;20", '"Climb",20'),
        *("Climb = 20", "Climb - 20", "Climb ..... 20", "Climb [20]", "- Climb 020", "Climb 20."),
        *("Climb 20% (10/4)", "Climb\u00a0\uff12\uff10", "\n  Climb 20\r\n\n", "Climb\t20.0"),
    ],
)
def test_a_line_is_read_however_it_is_written(text):
    assert read(text) == [Line("Climb", 20)]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Climb 45*", [Line("Climb", 45, ticked=True)]),
        ("Climb (45%)*", [Line("Climb", 45, ticked=True)]),
        ("Lore (Arcane) (05%)", [Line("Lore (Arcane)", 5)]),
        ("Lore (Old, Odd) 5", [Line("Lore (Old, Odd)", 5)]),
        ("Elec. Rep. 10", [Line("Elec. Rep.", 10)]),
        ("Lore 2 (30)", [Line("Lore 2", 30)]),
        ("Climb 20, Swim 30%; Ride (5)", [Line("Climb", 20), Line("Swim", 30), Line("Ride", 5)]),
        ("Climb, Swim 30", [Line("Climb"), Line("Swim", 30)]),
        ("Climb, Swim", [Line("Climb"), Line("Swim")]),
        ("Standing 10 (never ticks)", [Line("Standing", 10, never_ticks=True)]),
        ("Skills: Climb 40%, Dodge 35%.", [Line("Climb", 40), Line("Dodge", 35)]),
        ("Compétences :\nLore: Demons 20", [Line("Lore: Demons", 20)]),
        ("Standing\t10\tno tick", [Line("Standing", 10, never_ticks=True)]),
    ],
)
def test_names_ticks_and_several_to_a_line(text, lines):
    assert read(text) == lines
    assert read("\n".join(map(str, lines))) == lines


@pytest.mark.parametrize(
    "text",
    [
        *("Dodge DEX/2", "Dodge (DEX×2)", "Climb 2O", "Climb 20 30", "Climb -5", "Climb +10"),
        *("Climb 0.45", "Climb 20,5", "Climb 2000", "45", "Skill\tBase", "Climb\t20\t45"),
        *(
            "Climb 20-30",
            "Climb 20 Search 25",
            "Climb (20%) Swim (30%)",
            "Dodge DEX x 2",
            "Climb: -20",
            "Climb 1,000",
            "Climb 1d6",
            "x" * 200 + " 5",
        ),
    ],
)
def test_a_doubtful_line_is_not_guessed_at(text):
    assert read(text) == [None]


@pytest.mark.parametrize(
    "name", ["Lore…", "C++", "Lore -", "Top 10 Lists", "100% Proof", "A, b; c"]
)
def test_any_known_name_reads_back(name):
    for line in Line(name, 20), Line(name, 5, never_ticks=True):
        assert read(str(line), {fold(name)}) == [line]


def test_a_known_name_may_hold_numbers_and_commas():
    known = {"lore 2", "ropes, knots"}
    assert read("Lore 2\nLore 2 30\nRopes, Knots 5", known) == [
        Line("Lore 2"),
        Line("Lore 2", 30),
        Line("Ropes, Knots", 5),
    ]


@pytest.mark.parametrize("text", ["45", " 45% ", "45*", "45%*", "45 %", "045", "45.0"])
def test_a_number_is_read(text):
    assert D100.parse(text) == 45


@pytest.mark.parametrize("text", ["", "0.45", "45/22", "-5", "201", "4 5", "forty"])
def test_any_other_is_refused(text):
    with pytest.raises(Refusal):
        D100.parse(text)


def test_percentile_dice_show_a_hundred_as_zeros():
    assert D100.attempt(45, TypedDice(["00"]), skill="").degree == Degree.FUMBLE
    for zero in "0", "00", "10":
        assert attempt.results(100, 1, TypedDice(["57", zero]), "") == [57, 7]
    assert D100.attempt(45, TypedDice(["07"]), skill="").degree == Degree.EXTREME


@pytest.mark.parametrize("rules", [D100, D20, D100.with_house(tick_on="extremes")])
@pytest.mark.parametrize("terms", [Terms(), Terms(1), Terms(-2), Terms(-1, Degree.HARD)])
def test_the_odds_are_those_of_every_way_that_the_dice_can_fall(rules, terms):
    rules, sides = rules.on(terms), rules.die.sides
    extra = [range(1, 11 if sides == 100 else 21)] * abs(terms.edge)
    falls = list(product(range(1, sides + 1), *extra))
    for value, modifier in (rules.sample, 0), (3, -10), (sides - 3, 10):
        made = [
            rules.attempt(value, TypedDice(map(str, fall)), skill="", modifier=modifier)
            for fall in falls
        ]
        assert rules.chance(value, modifier) == Fraction(sum(a.success for a in made), len(falls))
        assert rules.expected(value, modifier) == Fraction(sum(a.earned for a in made), len(falls))


@pytest.mark.parametrize(
    ("rules", "start", "end", "rolls"), [(D100, 45, 70, 3), (D100, 90, 105, 1.5), (D20, 9, 12, 4)]
)
def test_the_pace_agrees_with_a_simulation(rules, start, end, rolls):
    random = Random(1)
    dice = RandomDice(random)

    def sessions():
        value, count = start, 0
        while value < end:
            made = int(rolls) + (random.random() < rolls % 1)
            if any(rules.attempt(value, dice, skill="").earned for _ in range(made)):
                value = rules.growth.attempt(value, dice, "").value
            count += 1
        return count

    found = sorted(sessions() for _ in range(1000))
    pace = rules.forecast.pace(rules.forecast.goal(start, end), rolls)
    assert pace == pytest.approx((found[100], found[500], found[900]), rel=0.08, abs=1)


@pytest.mark.parametrize(("rules", "student"), [(D100, 45), (D100, 120), (D20, 16)])
def test_the_wager_agrees_with_a_simulation(rules, student):
    dice, teacher = RandomDice(Random(2)), Teacher(rules.top)

    def course():
        weeks = (rules.training.week(student, teacher, n, dice, ("", "")) for n in (3, 2, 1))
        return next(week.value for week in weeks if week.ending)

    ends, wager = [course() for _ in range(5000)], rules.training.wager(student, teacher, 3)
    assert float(wager.better) == pytest.approx(sum(e > student for e in ends) / 5000, abs=0.02)
    assert (wager.lowest, wager.highest, wager.worse) == (min(ends), max(ends), 0)


def test_a_known_name_that_wraps_is_one_name():
    known = {"climb", "spot hidden", "library use", "swim", "fly swim"}
    text = "Skills: Climb 40%, Spot\nHidden 45%, Library\nUse 60%.\nFly\nSwim 5"
    assert [line[:2] for _, line in read_lines(text, known, 100)] == [
        *(("Climb", 40), ("Spot Hidden", 45), ("Library Use", 60)),
        *(("Fly", None), ("Swim", 5)),
    ]
