"""With `announce_sealed` off: what the GM sees, and what a reveal shows. See also test_secrets."""

import pytest

from rules import notation
from sheets.dice.actions import roll_dice
from sheets.house_rules import actions as house_rules
from sheets.log import lines
from sheets.models import Entry
from sheets.rolling.actions import calls, rolls
from tests.replaying import replayed
from tests.table import Table, fresh, text


@pytest.fixture
def table(db):
    return replayed(Table, announce_sealed=False)


def seen(table, seat, since):
    entries = Entry.with_secrets.filter(number__gte=since.number).order_by("number")
    return [line.kind for line in lines.read(seat, entries)]


def test_a_reveal_shows_the_roll_its_note_and_its_new_skill(table):
    entry = table.roll("Lurk", 6, 6, sealed=True, note="a trap")
    assert (seen(table, table.gm, entry), seen(table, table.owner, entry)) == (["sealed"], [])
    assert table.post(table.owner, "add-note", entry, text="What is this?").status_code == 404
    assert "Lurk" not in table.sheet()
    table.act(rolls.reveal, entry)
    assert "a trap" in text(table.get(table.owner, "entry", entry))
    assert "Lurk" in table.sheet()
    table.undo(entry)
    assert seen(table, table.owner, entry) == ["sealed", "reveal", "undo"]
    assert "Lurk" not in table.sheet()


def test_a_call_is_secret_until_its_last_roll_is_revealed(table):
    party = [fresh(table.wren), fresh(table.character("Bo"))]
    call = table.act(calls.call, party, "Search", ask=False, sealed=True, dice=[2, 2])
    first, second = table.entries("sealed")
    table.act(rolls.reveal, first)
    assert seen(table, table.owner, call) == ["sealed", "reveal"]
    assert "Everyone rolls" not in text(table.get(table.owner, "party"))
    table.act(rolls.reveal, second)
    assert "Everyone rolls Search" in text(table.get(table.owner, "party"))


def test_changing_the_rule_hides_no_old_roll(db):
    table = Table()
    entry = table.roll("Climb", 2, sealed=True)
    table.act(house_rules.set_rules, announce_sealed=False)
    table.undo(entry)
    assert seen(table, table.owner, entry) == ["sealed", "rules", "undo"]


@pytest.mark.parametrize("announced", [True, False])
def test_no_recap_quotes_a_note_on_a_hidden_roll(db, announced):
    table = Table(announce_sealed=announced)
    table.roll("Climb", 2, note="a wet wall")
    table.act(roll_dice, None, notation.read("d6"), sealed=True, note="an ambush")
    for seat in table.owner, table.gm:
        recap = text(table.get(seat, "recap", table.campaign.game_sessions.get()))
        assert "a wet wall" in recap
        assert "ambush" not in recap
