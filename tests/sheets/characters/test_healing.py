"""Healing stops at full HP, however it is done (B10)."""

from itertools import permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.healing import hp_after
from sheets.characters.actions.editing import set_counters
from sheets.levels.actions import set_level
from sheets.log.lines import line_of
from sheets.models import Character, Counter
from tests.table import fresh, text

WAYS = {
    "button": lambda by: ("change-counter", ["hp"], {"amount": by, "way": "+"}),
    "sign": lambda by: ("change-counter", ["hp"], {"amount": f"+{by}", "way": ""}),
    "taps": lambda by: ("step-hp", [], {"amount": "+1", "times": by}),
}


def start(table, hp, full):
    Character.objects.filter(pk=table.wren.pk).update(hp=hp, hp_max=full)


def heal(table, by, way="button"):
    route, args, said = WAYS[way](by)
    return table.post(table.owner, route, table.wren, *args, **said)


def change(table, amount, way, **said):
    table.post(table.owner, "change-counter", table.wren, "hp", amount=amount, way=way, **said)
    return table.entries()[-1]


@settings(derandomize=True)
@given(st.integers(-9, 20), st.integers(0, 12), st.integers(-20, 20))
def test_a_change_is_that_many_single_points(hp, full, by):
    expected = hp
    for _ in range(abs(by)):
        if by < 0:
            expected -= 1
        elif expected < full or not full:
            expected += 1
    assert hp_after(hp, full, by) == expected


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("hp", "full", "words"), [(5, 7, "gained 2 HP, now 7"), (5, 0, "gained 6 HP, now 11")]
)
def test_the_entry_says_what_was_healed(table, way, hp, full, words):
    start(table, hp, full)
    heal(table, 6, way)
    entry = table.entries()[-1]
    assert line_of(fresh(table.gm), entry).text == f"Wren: {words}"
    table.undo(entry)
    assert fresh(table.wren).hp == hp


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("hp", [7, 11])
def test_somebody_unhurt_stays_as_they_are_and_is_told_why(table, way, hp):
    start(table, hp, 7)
    assert heal(table, 2, way).status_code == 302
    assert (fresh(table.wren).hp, table.entries("counter")) == (hp, [])
    assert "Wren is at full HP" in text(table.get(table.owner, "sheet", table.wren))


def test_a_new_total_goes_higher_even_after_ones_own_healing(table):
    start(table, 5, 7)
    heal(table, 6)
    change(table, "12", "=", seen="5/7", earlier=["amount=6&way=%2B"])
    assert fresh(table.wren).hp == 12


@pytest.mark.parametrize(("hp", "healed", "after"), [(7, 3, 7), (7, 1, 7), (11, 0, 11)])
def test_undoing_a_wound_that_was_healed_since_does_not_pass_full_hp(table, hp, healed, after):
    start(table, hp, 7)
    wound = change(table, "3", "-")
    heal(table, healed)
    table.undo(wound)
    assert fresh(table.wren).hp == after


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_undoing_everything_in_any_order_restores_the_hp(table, order):
    start(table, 7, 7)
    entries = [change(table, "3", "-"), change(table, "5", "+"), change(table, "2", "-")]
    for at in order:
        table.undo(entries[at])
        assert fresh(table.wren).hp <= 7
    assert fresh(table.wren).hp == 7


def play(table, step):
    """A number is a wound or healing. A level comes with the HP that it brings. Else, totals."""
    if isinstance(step, int):
        return change(table, str(abs(step)), "+" if step > 0 else "-")
    if "level" not in step:
        return table.act(set_counters, table.wren, {Counter(name): n for name, n in step.items()})
    return table.act(set_level, table.wren, fresh(table.wren).level + 1, hp=step["level"])


@pytest.mark.parametrize(
    ("steps", "undone", "left"),
    [
        ([-2, {"level": 5}, -1, -3], [0, 1], (-1, 3)),
        ([-2, {"level": 5}, 2], [0, 1], (3, 3)),
        ([-2, 2, -1, {"level": 5}], [0], (7, 8)),
        ([-2, {"level": 5}, 2], [1], (3, 3)),
        ([{"hp": 5}, -2, {"level": 5}], [1], (10, 8)),
        ([{"hp_max": 7}, 4], [0], (3, 3)),
        ([{"hp_max": 7}, 4], [0, 1], (3, 3)),
        ([-2, {"hp": 5, "hp_max": 7}], [0], (7, 7)),
        ([{"hp_max": 2}, -2, {"level": 5}], [1, 0, 2], (3, 3)),
    ],
)
def test_an_undo_counts_healing_by_the_full_hp_of_its_time(table, steps, undone, left):
    start(table, 3, 3)
    entries = [play(table, step) for step in steps]
    for at in undone:
        table.undo(entries[at])
    assert (fresh(table.wren).hp, fresh(table.wren).hp_max) == left


def undo_as_version_2_did(table, wound, by):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sheets.log.actions.undo.worth_now", lambda *_: by)
        table.undo(wound)


def test_what_version_2_gave_back_does_not_skew_a_later_undo(table):
    start(table, 10, 10)
    old, _healing = play(table, -4), play(table, 4)
    undo_as_version_2_did(table, old, -4)
    _, wound, _ = (play(table, step) for step in (-4, -2, 2))
    table.undo(wound)
    assert fresh(table.wren).hp == 10


def test_what_version_2_gave_back_does_not_take_an_earlier_wounds_undo_past_full_hp(table):
    start(table, 13, 10)
    earlier, old, _healing = (play(table, step) for step in (-5, -2, 4))
    undo_as_version_2_did(table, old, -2)
    for step in -6, 4:
        play(table, step)
    table.undo(earlier)
    assert fresh(table.wren).hp == 10


@pytest.mark.parametrize(("healed", "then", "left"), [(6, [], 8), (3, [-7], 1)])
def test_healing_is_undone_after_version_2_gave_its_wound_back_whole(table, healed, then, left):
    start(table, 8, 8)
    wound, healing = play(table, -6), play(table, healed)
    undo_as_version_2_did(table, wound, -6)
    for step in then:
        play(table, step)
    table.undo(healing)
    assert fresh(table.wren).hp == left


def test_undoing_a_slip_that_was_retyped_does_not_wipe_out_full_hp(table):
    start(table, 10, 10)
    slip, retyped = play(table, {"hp_max": 120}), play(table, {"hp_max": 12})
    assert "this would leave none" in text(table.post(table.gm, "undo", slip))
    assert fresh(table.wren).hp_max == 12
    table.undo(retyped)
    table.undo(slip)
    assert fresh(table.wren).hp_max == 10


@pytest.mark.parametrize("seed", range(6))
def test_after_any_undos_the_hp_is_what_the_rest_come_to(table, seed):
    random, standing = Random(seed), {}
    start(table, 6, 6)
    for _ in range(16):
        was = fresh(table.wren)
        levels = [entry for entry, (_by, more) in standing.items() if more]
        if standing and random.random() < 0.4:
            entry = random.choice([each for each in standing if each not in levels[:-1]])
            table.undo(entry)
            del standing[entry]
        else:
            healing = [2, 5] if was.hp < was.hp_max else []
            entry = play(table, random.choice([-1, -3, {"level": 4}, *healing]))
            standing[entry] = fresh(table.wren).hp - was.hp, fresh(table.wren).hp_max - was.hp_max
        hp = full = 6
        for by, more in standing.values():
            hp, full = min(hp + by, full + more), full + more
        assert (fresh(table.wren).hp, fresh(table.wren).hp_max) == (hp, full)


def test_a_level_leaves_nobody_above_a_full_hp_that_they_did_not_have(table):
    start(table, 5, 0)
    table.act(set_level, table.wren, 2, hp=3)
    assert (fresh(table.wren).hp, fresh(table.wren).hp_max) == (8, 8)
