"""A tap or an undo finds its own line, among like ones and through a retyping."""

import pytest

from campaign.guards import fingerprint
from sheets.gear import actions
from sheets.gear.events import GearChanged
from sheets.gear.packs import GM, PARTY, Pack
from sheets.gear.steps import Step
from sheets.log.record import record
from tests.table import fresh, text


def test_like_monsters_stay_apart_and_each_takes_its_own_damage(table):
    for hp in 5, 5, 7:
        table.act(actions.add, PARTY, f"Goblin {hp} hp")
    second, third = Pack.of_party(table.campaign).rows()[1:]
    first_blow = table.act(actions.count, PARTY, second.name, -1)
    table.post(table.gm, "count-gear", PARTY, less=second.name)
    table.post(table.gm, "type-count", PARTY, line=third.name, amount="-1")
    table.undo(first_blow)
    assert Pack.of_party(table.campaign).text == "Goblin 5 hp\nGoblin 4 hp\nGoblin 6 hp"
    table.act(actions.remove, PARTY, third.name)
    assert "changed or removed" in text(table.post(table.gm, "count-gear", PARTY, less=third.name))


def test_an_entry_is_undone_though_its_line_went_by_another_name_then(table):
    ulla = table.character("Ulla", gear="Rope\nArrows 20")
    added = Step(line="Arrows 20", mark=fingerprint("Arrows 20"), now="Arrows 20")
    with table.write() as write:
        entry = record(write, GearChanged(steps=(added,)), ulla)
    table.undo(entry)
    assert fresh(ulla).gear == "Rope"


def test_a_waiting_tap_finds_its_own_line_among_namesakes_or_none(table):
    ash = table.character("Ash", seat=table.owner, gear="Wand 5/20\nWand 9/20\nWand 15/20")
    first, second, third = Pack(ash).rows()
    table.act(actions.remove, ash, first.name)
    table.act(actions.add, fresh(ash), "Wand 5/20")
    gift = {"to": PARTY, "amount": 2}
    for refused in [
        table.post(table.owner, "count-gear", ash, less=first.handle),
        table.post(table.owner, "remove-gear", ash, line=first.handle, mark=first.mark),
        table.post(table.owner, "give-gear", ash, line=first.handle, mark=first.mark, **gift),
    ]:
        assert "“Wand” has been changed or removed" in text(refused)
    table.post(table.owner, "count-gear", ash, less=second.handle)
    table.post(table.owner, "give-gear", ash, line=third.handle, mark=third.mark, **gift)
    assert fresh(ash).gear == "Wand 8/20\nWand 13/20\nWand 5/20"


def test_a_line_that_was_alone_is_not_taken_for_its_successor(table):
    table.act(actions.add, GM, "Goblin 5 hp")
    (goblin,) = Pack.of(table.campaign, GM).rows()
    table.act(actions.remove, GM, goblin.name)
    table.act(actions.add, GM, "Goblin 5 hp")
    assert table.post(table.gm, "count-gear", GM, less=goblin.handle).status_code == 422


def test_through_a_retyping_only_a_line_without_namesakes_is_known_again(table):
    ash = table.character("Ash", seat=table.owner, gear="Wand 5/20\nWand 9/20")
    table.act(actions.add, ash, "6 torches")
    wand, _other, torches = Pack(fresh(ash)).rows()
    table.act(actions.retype, fresh(ash), "Pack:\n4 Torches\nWand 9/20")
    assert table.post(table.owner, "count-gear", ash, less=wand.handle).status_code == 422
    table.post(table.owner, "count-gear", ash, less=torches.handle)
    assert fresh(ash).gear == "Pack:\n3 Torches\nWand 9/20"


def test_undoing_newest_first_gets_back_past_a_retyping(table):
    ash = table.character("Ash", gear="Rope")
    gift = table.act(actions.give, ash, "Rope", table.wren)
    table.act(actions.retype, fresh(table.wren), "Spear")
    table.act(actions.add, fresh(table.wren), "Hat")
    for entry in [*reversed(table.entries("gear")), gift]:
        table.undo(entry)
    assert (fresh(ash).gear, fresh(table.wren).gear) == ("Rope", "")


@pytest.mark.parametrize("left", ["Mule 12 hp", "Rope\nMule 9 hp"])
def test_a_twin_that_is_left_by_a_retyping_does_not_take_the_others_place(table, left):
    table.act(actions.retype, PARTY, "Mule 9 hp")
    (first,) = Pack.of_party(table.campaign).rows()
    table.act(actions.add, PARTY, "Mule 12 hp")
    table.act(actions.retype, PARTY, left)
    assert table.post(table.gm, "count-gear", PARTY, less=first.handle).status_code == 422
