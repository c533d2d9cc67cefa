"""Cancel takes a write back, whether or not it has arrived."""

import pytest

from tests.table import everything, fresh, text

KEY = "a-one-time-key"
LETTER = {"skill": "Climb", "real": "on", "faces": "6 6"}


def cancel(table, seat=None):
    return table.post(seat or table.owner, "cancel", write=KEY)


@pytest.mark.parametrize("data", [LETTER, {"skill": "Climb", "real": "on"}])
def test_a_write_that_arrives_after_its_cancel_does_nothing(table, data):
    assert cancel(table).status_code == 302
    before = everything()
    assert "was cancelled" in text(table.post(table.owner, "roll", table.wren, key=KEY, **data))
    assert everything() == before


def test_a_write_that_had_arrived_is_undone_once(table):
    table.post(table.owner, "roll", table.wren, key=KEY, **LETTER)
    assert table.sheet()["Climb"] == "ROOKIE+N"
    assert [cancel(table).status_code for _ in "12"] == [302, 302]
    table.post(table.owner, "roll", table.wren, key=KEY, **LETTER)
    assert table.sheet()["Climb"] == "ROOKIE"
    assert len(table.entries("undo")) == len(table.entries("roll")) == 1


def test_all_that_one_write_logged_is_undone(table):
    moss = table.character("Moss")
    who = [table.wren.pk, moss.pk]
    table.post(table.gm, "everyone-rolls", key=KEY, skill="Climb", how="open", characters=who)
    cancel(table, table.gm)
    assert [hasattr(entry, "undo") for entry in table.entries("roll")] == [True, True]


def test_a_write_with_no_undo_stands_and_says_so(table):
    table.post(table.owner, "set-status", table.wren, key=KEY, status="dead")
    before = everything()
    assert "Too late to cancel It had already arrived, and has no Undo" in text(cancel(table))
    assert everything() == before


def test_a_cancel_may_undo_no_more_than_undo_may(table):
    table.post(table.owner, "roll", table.wren, key=KEY, **LETTER)
    table.roll("Search", 2, by=table.owner)
    assert "It had already arrived, and it stands" in text(cancel(table))
    assert not table.entries("undo")


def test_only_its_own_seat_can_cancel_a_write(table):
    table.post(table.owner, "change-counter", table.wren, "hp", key=KEY, amount="-3")
    cancel(table, table.gm)
    assert fresh(table.wren).hp == 6


@pytest.mark.parametrize("key", ["", "x" * 65, "with a\0null"])
def test_a_cancel_must_name_a_key(table, key):
    assert "incomplete" in text(table.post(table.owner, "cancel", write=key))


def test_a_cancelled_call_asks_nobody(table):
    asking = {"skill": "Climb", "how": "open", "ask": "yes", "characters": [table.wren.pk]}
    table.post(table.gm, "everyone-rolls", key=KEY, **asking)
    assert fresh(table.wren).called
    assert cancel(table, table.gm).status_code == 302
    assert not fresh(table.wren).called


def test_a_cancel_says_what_it_could_not_take_back(table):
    table.post(table.gm, "change-counter", table.wren, "coin", key=KEY, amount="+100")
    table.post(table.owner, "change-counter", table.wren, "coin", amount="-80")
    cancel(table, table.gm)
    assert [*map(str, table.get(table.gm, "history").context["messages"])] == [
        "Wren could not repay 80 coin."
    ]
