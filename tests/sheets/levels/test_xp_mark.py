"""The XP that the next level takes, and the hit points that it brings."""

import pytest

from sheets.characters.actions import editing
from sheets.fields import actions as field_actions
from sheets.log.events import event_of
from sheets.log.wording import as_text
from sheets.models import Counter
from tests.table import everything, fresh, text


@pytest.fixture
def ready(table):
    table.post(table.owner, "set-mark", table.wren, xp_mark="1,200")
    table.act(editing.set_counters, table.wren, {Counter.XP: 1200})
    return table


def go_up(table, **data):
    return table.post(table.owner, "set-level", table.wren, level=2, **data)


def figures(table):
    wren = fresh(table.wren)
    return wren.level, wren.hp, wren.hp_max, wren.xp_mark


def is_told(table):
    return "Ready for level" in text(table.get(table.owner, "sheet", table.wren))


def test_only_the_living_who_have_reached_their_mark_are_told(ready):
    assert is_told(ready)
    ready.act(field_actions.set_mark, ready.wren, 1201)
    assert not is_told(ready)
    ready.undo(ready.entries()[-1])
    assert is_told(ready)
    ready.act(editing.set_status, ready.wren, "dead")
    assert not is_told(ready)


def test_going_up_is_one_entry_that_undo_takes_back_whole(ready):
    go_up(ready, hp="4", xp_mark="2400")
    entry = ready.entries()[-1]
    assert figures(ready) == (2, 13, 15, 2400)
    assert as_text(event_of(entry).words()) == (
        "Wren: reached level 2 (Full HP +4, now 15; next level at 1,200 → 2,400 XP)"
    )
    ready.undo(entry, by=ready.owner)
    assert figures(ready) == (1, 9, 11, 1200)


@pytest.mark.parametrize(("mark", "left"), [(1200, None), (5000, 5000)])
def test_going_up_uses_up_a_mark_that_was_reached(ready, mark, left):
    ready.act(field_actions.set_mark, ready.wren, mark)
    go_up(ready)
    assert figures(ready) == (2, 9, 11, left)
    assert not is_told(ready)


def test_two_people_going_up_at_once_add_the_hit_points_once(ready):
    go_up(ready, hp="4")
    before = everything()
    assert "is level 2 already" in text(go_up(ready, hp="4"))
    assert everything() == before


def test_a_later_mark_outlives_the_undo_of_a_level(ready):
    go_up(ready, xp_mark="2400")
    ready.act(field_actions.set_mark, ready.wren, 3000)
    ready.undo(ready.entries("level")[0])
    assert figures(ready) == (1, 9, 11, 3000)
    refused = ready.post(ready.owner, "undo", ready.entries("xp_mark")[0])
    assert "has been changed since" in text(refused)
