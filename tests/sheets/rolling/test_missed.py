"""A sheet is let off a redraw only when it would come out the same."""

import re

import pytest
from django.http import HttpResponse

from sheets.characters.actions import editing
from sheets.rolling.actions import calls
from tests.table import Table, fresh, text


@pytest.fixture
def table(transactional_db):
    table = Table()
    table.moss = table.character("Moss", seat=table.other)
    table.dob = table.character("Dob", seat=table.other)
    return table


def parts(response):
    """What a sheet says on its line about the others, and everywhere else."""
    html = response.text
    line = re.search(r'<a id="others".*?</a>', html, re.S)[0]
    return text(HttpResponse(line)), text(HttpResponse(html.replace(line, "")))


def refreshed(table, seat, character, meanwhile):
    """How much a live sheet's refresh brings, having checked that a line alone hid nothing."""
    revision, (_, rest) = fresh(table.campaign).revision, parts(table.get(seat, "sheet", character))
    meanwhile()
    headers = {"Skillbook-Revision": str(revision), "HX-Request": "true"}
    answer = table.client(seat).get(table.url("sheet", character), headers=headers)
    if 'id="page"' in answer.text:
        return "sheet"
    assert answer["Skillbook-Revision"] == str(fresh(table.campaign).revision)
    assert parts(table.get(seat, "sheet", character)) == (parts(answer)[0], rest)
    return "line and moment" if "data-says" in answer.text else "line"


def test_only_the_sheets_that_a_roll_concerns_are_drawn_again(table):
    def roll(seat, character):
        return lambda: table.post(seat, "roll", character, skill="Climb")

    # The first starts a game session, which changes what may be undone.
    assert refreshed(table, table.other, table.moss, roll(table.owner, table.wren)) == "sheet"
    assert refreshed(table, table.other, table.moss, roll(table.owner, table.wren)) == "line"
    assert refreshed(table, table.other, table.wren, roll(table.owner, table.wren)) == "sheet"
    # Their own roll moves their Undo, and the GM's may answer a call that their page shows.
    assert refreshed(table, table.other, table.moss, roll(table.other, table.dob)) == "sheet"
    table.act(calls.call, [table.dob], "Climb", ask=True)
    assert refreshed(table, table.other, table.moss, roll(table.gm, table.dob)) == "sheet"


def test_any_other_write_among_the_rolls_draws_every_sheet(table):
    table.roll("Climb")

    def meanwhile():
        table.post(table.owner, "roll", table.wren, skill="Climb")
        table.act(editing.edit, table.moss, gear="Rope")
        table.post(table.owner, "roll", table.wren, skill="Climb")

    assert refreshed(table, table.other, table.moss, meanwhile) == "sheet"


def test_a_new_rating_comes_with_the_line(table):
    sly = table.character("Sly", {"Climb": "NOVICE+VERSE"}, seat=table.owner)
    table.roll("Climb", 1)

    def earn():
        table.post(table.owner, "roll", sly, skill="Climb", real="on", faces="6 8")

    assert refreshed(table, table.other, table.moss, earn) == "line and moment"
