"""An undo's line says what it really put back."""

from sheets.fields.events import ValueChange, ValuesChanged
from sheets.gear import actions as gear
from sheets.log.lines import line_of
from sheets.log.record import record


def undone(table, entry):
    return line_of(table.gm, table.undo(entry)).text


def test_a_count_is_given_as_it_stands(table):
    table.act(gear.retype, table.wren, "Torches x6")
    table.act(gear.count, table.wren, "Torches", -1)
    first = table.entries("gear")[-1]
    table.act(gear.count, table.wren, "Torches", -2)
    assert "Torches 3 → 4" in undone(table, first)


def test_a_field(table):
    field = table.campaign.sheet_fields.create(name="AC")
    field.field_values.create(character=table.wren, text="5")
    change = ValuesChanged(values=(ValueChange(field="AC", before="7", after="5"),))
    assert "AC 5 → 7" in undone(table, table.act(record, change, table.wren))


def test_a_gift_names_both_packs(table):
    table.act(gear.retype, table.wren, "Rope")
    said = undone(table, table.act(gear.give, table.wren, "Rope", "party"))
    assert "Wren: “Rope” is back; The party: “Rope” is gone" in said


def test_a_payment_names_the_purse(table):
    said = undone(table, table.act(gear.pay, None, "party", 30))
    assert "Coin 30 → 0" in said
