"""The GM's own dice, and dice sealed for a character."""

import pytest

from sheets.dice.queries import panel
from sheets.log.lines import line_of
from sheets.models import GameSession, Seal
from tests.table import fresh, text

SECRET = {"dice": "d997 ambush", "real": "on", "faces": "773", "note": "behind the door"}
WORDS = ("d997", "ambush", "behind the door")


def seen_by(table, seat, entry):
    pages = [
        table.get(seat, "party"),
        table.get(seat, "sheet", table.wren),
        table.get(seat, "entry", entry),
        table.get(seat, "add-note", entry),
        table.get(seat, "history"),
        table.get(seat, "download-log"),
        table.get(seat, "recap", GameSession.objects.get()),
    ]
    assert {page.status_code for page in pages} == {200}
    said = b"".join(page.getvalue() for page in pages).decode()
    return {word for word in WORDS if word in said}


@pytest.mark.parametrize("how", ["", "sealed", "practice"])
def test_the_gms_roll_is_hidden_unless_rolled_openly(table, how):
    table.post(table.gm, "gm-dice", how=how, **SECRET)
    line = line_of(fresh(table.owner), table.entries()[-1])
    assert (line.text, line.notes) == ("The GM: dice rolled in secret", [])
    assert panel(table.gm, None)["gm_result"].text == "The GM: ambush d997 [773]"
    assert "d997" not in table.get(table.owner, "party").text


def test_an_open_roll_of_the_gms_is_for_everyone(table):
    table.post(table.gm, "gm-dice", how="open", throw="Reaction: 2d6", real="on", faces="3 4")
    assert "Reaction 2d6 3 4 = 7" in text(table.get(table.owner, "party"))


@pytest.mark.parametrize("own", [True, False])
def test_nothing_reaches_a_player_until_it_is_shown_once(table, own):
    route = ["gm-dice"] if own else ["roll", table.wren]
    table.post(table.gm, *route, how="sealed", **SECRET)
    [entry] = table.entries("dice-sealed")
    assert seen_by(table, table.owner, entry) == set()
    assert "ambush d997 773" in text(table.get(table.gm, "reveal", entry))
    assert table.post(table.owner, "reveal", entry).status_code == 403
    table.post(table.gm, "reveal", entry)
    assert "not sealed" in text(table.post(table.gm, "reveal", entry))
    [shown] = table.entries("dice-reveal")
    assert seen_by(table, table.owner, shown) == set(WORDS)
    table.undo(entry)
    assert line_of(fresh(table.owner), shown).undone


def test_reveal_all_leaves_the_gms_own_hidden(table):
    table.roll("Climb", 1, sealed=True)
    table.post(table.gm, "gm-dice", **SECRET)
    table.post(table.gm, "roll", table.wren, how="sealed", dice="d20 >= 13")
    table.post(table.gm, "reveal", table.entries()[-1], **{"and-earlier": "yes"})
    assert [entry.kind for entry in table.entries()[-2:]] == ["reveal", "dice-reveal"]
    assert Seal.objects.get().entry.character is None


def test_an_undone_hidden_roll_stays_hidden(table):
    table.roll("Climb", 1)
    table.post(table.gm, "gm-dice", **SECRET)
    entry = table.entries()[-1]
    assert "Show the players" in table.get(table.gm, "history").text
    assert line_of(fresh(table.owner), table.undo(entry)).text == "The GM: Sealed dice undone"
    assert "Show the players" not in table.get(table.gm, "history").text
    assert "was undone" in text(table.post(table.gm, "reveal", entry))
    assert seen_by(table, table.owner, entry) == set()
