"""What the tray offers beside a result: a roll to buy, and Undo."""

import re

import pytest

from sheets.rolling.actions import rolls
from tests.open_pages import element
from tests.table import Table, fresh, text


def test_a_roll_to_buy_names_its_skill_and_stays_by_its_own_result(db):
    table = Table(buy_rolls=True, wren=False)
    table.wren = table.character("Wren", seat=table.owner, thief=True, xp=100)
    sealed = table.roll("Search", 2, sealed=True)
    table.roll("Climb", 5, 1)
    success, offer = "Wren Climb 5 Success rolled again 1", "Buy a roll in Climb for 100 XP"

    def tray():
        return text(element(table.get(table.owner, "sheet", table.wren).text, "outcome"))

    assert tray().startswith(success)
    assert tray().endswith(offer)
    table.act(rolls.reveal, sealed)
    assert tray().startswith("Wren Search 2 Failure")
    assert tray().endswith(f"{success} {offer}")


@pytest.mark.parametrize("counter", ["hp", "xp", "coin"])
def test_a_change_can_be_undone_and_so_can_the_roll_before_it(table, counter):
    def offered(seat):
        page = table.get(seat, "sheet", table.wren).text
        return [entry.kind for entry in table.entries() if table.url("undo", entry) in page]

    table.roll("Climb", 2, by=table.owner)
    table.post(table.owner, "change-counter", table.wren, counter, amount="+1")
    assert offered(table.owner) == offered(table.gm) == ["roll", "counter"]
    assert offered(table.other) == []
    table.post(table.owner, "undo", table.entries("counter")[0])
    assert getattr(fresh(table.wren), counter) == getattr(table.wren, counter)
    assert offered(table.owner) == ["roll"]


def test_an_attack_stays_in_view_beside_its_damage(table):
    def roll(dice, face):
        sheet = table.url("sheet", table.wren)
        said = {"throw": dice, "real": "on", "faces": face, "next": sheet}
        answer = table.post(table.owner, "roll", table.wren, headers={"HX-Request": "true"}, **said)
        pages = answer.text, table.get(table.owner, "sheet", table.wren).text
        [shown] = set(map(faces, pages))
        return shown

    def faces(page):
        beats = element(page, re.search(r'id="(beats-\d+)"', page)[1])
        return tuple(re.findall(r'class="shape d\d+">(\d+)', beats))

    assert roll("Axe: d20", "17") == ("17",)
    assert roll("Axe: d8", "5") == ("17", "5")
    assert roll("Axe: d20", "3") == ("3",)
    assert roll("Bow: d6", "2") == ("2",)
