"""A sheet is let off a redraw only when it would come out the same."""

import pytest

from sheets.characters.actions import editing
from sheets.rolling.actions import calls
from tests.table import Table, fresh, text


@pytest.fixture
def table(transactional_db):
    table = Table()
    table.moss = table.character("Moss", seat=table.other)
    table.dob = table.character("Dob", seat=table.other)
    return table


def refreshed(table, seat, character, meanwhile):
    """The status of a live sheet's refresh, having checked that a 204 hid nothing."""
    revision, before = fresh(table.campaign).revision, text(table.get(seat, "sheet", character))
    meanwhile()
    headers = {"Skillbook-Revision": str(revision), "HX-Request": "true"}
    answer = table.client(seat).get(table.url("sheet", character), headers=headers)
    if answer.status_code == 204:
        assert answer["Skillbook-Revision"] == str(fresh(table.campaign).revision)
        assert text(table.get(seat, "sheet", character)) == before
    return answer.status_code


def test_only_the_sheets_that_a_roll_concerns_are_drawn_again(table):
    def roll(seat, character):
        return lambda: table.post(seat, "roll", character, skill="Climb")

    # The first starts a game session, which changes what may be undone.
    assert refreshed(table, table.other, table.moss, roll(table.owner, table.wren)) == 200
    assert refreshed(table, table.other, table.moss, roll(table.owner, table.wren)) == 204
    assert refreshed(table, table.other, table.wren, roll(table.owner, table.wren)) == 200
    # Their own roll moves their Undo, and the GM's may answer a call that their page shows.
    assert refreshed(table, table.other, table.moss, roll(table.other, table.dob)) == 200
    table.act(calls.call, [table.dob], "Climb", ask=True)
    assert refreshed(table, table.other, table.moss, roll(table.gm, table.dob)) == 200


def test_any_other_write_among_the_rolls_draws_every_sheet(table):
    table.roll("Climb")

    def meanwhile():
        table.post(table.owner, "roll", table.wren, skill="Climb")
        table.act(editing.edit, table.moss, gear="Rope")
        table.post(table.owner, "roll", table.wren, skill="Climb")

    assert refreshed(table, table.other, table.moss, meanwhile) == 200
