"""Time in the game (W1 to W4), without a table."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.clock import Span, Time, Unit, paydays, rested, weeks_due

TURNS, DAYS = Unit.TURNS, Unit.DAYS
MOVES = st.lists(st.tuples(st.integers(1, 9), st.sampled_from([TURNS, TURNS, DAYS])), max_size=12)


def test_turns_stay_within_the_day_and_days_begin_at_turn_0():
    assert Time().later(500, TURNS) == (1, 500)
    assert Time(3, 5).later(7, DAYS) == (10, 0)


@pytest.mark.parametrize(
    ("unit", "repeats", "left"),
    [
        (TURNS, False, [3, 1, 0, 0, 0, 0, 0]),
        (TURNS, True, [3, 1, 3, 2, 3, 2, 3]),
        (DAYS, False, [3, 3, 3, 3, 2, 2, 0]),
        (DAYS, True, [3, 3, 3, 3, 2, 2, 3]),
    ],
)
def test_what_a_timer_has_left_is_read_from_the_clock(unit, repeats, left):
    times = (2, 4), (2, 6), (2, 7), (2, 8), (3, 0), (3, 1), (5, 0)
    assert [Span(Time(2, 4), 3, unit, repeats).left(Time(*now)) for now in times] == left


def test_one_that_repeats_rings_for_each_move_that_reaches_an_end():
    check = Span(Time(1, 1), 2, TURNS, repeats=True)
    times = [Time(1, turn) for turn in (0, 1, 2, 3, 4, 11, 12)] + [Time(2)]
    rings = list(map(check.ends_between, times, times[1:]))
    assert rings == [False, False, True, False, True, False, True]


@given(length=st.integers(1, 20), unit=st.sampled_from(Unit), moves=MOVES)
def test_any_other_ends_once_in_the_move_that_leaves_it_nothing(length, unit, moves):
    span = Span(now := Time(3, 2), length, unit)
    for move in moves:
        before, now = now, now.later(*move)
        assert span.left(now) <= span.left(before)
        assert span.ends_between(before, now) == (span.left(before) > 0 == span.left(now))


@pytest.mark.parametrize(
    ("began", "today", "rolled", "due"),
    [(3, 9, 0, 0), (3, 10, 0, 1), (3, 17, 1, 1), (3, 10, 3, 0), (3, 999, 1, 3), (None, 1, 1, 3)],
)
def test_a_week_is_due_for_every_seven_days_less_those_rolled(began, today, rolled, due):
    assert weeks_due(began, today, rolled=rolled, weeks=4) == due


@pytest.mark.parametrize(
    ("before", "after", "paid"), [(1, 7, 0), (7, 8, 1), (8, 14, 0), (8, 15, 1), (1, 29, 4)]
)
def test_living_is_paid_for_on_days_8_15_and_so_on(before, after, paid):
    assert paydays(Time(before, 3), Time(after)) == paid


@pytest.mark.parametrize(
    ("hp", "full", "after"),
    [(1, 11, 6), (9, 11, 11), (14, 11, 14), (9, 0, 14), (0, 11, 0), (-2, 11, -2)],
)
def test_rest_stops_at_full_hp_and_does_nothing_at_0(hp, full, after):
    assert rested(hp, full, 5) == after
