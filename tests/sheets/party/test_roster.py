"""Tonight's cards and grid."""

import pytest

from sheets.characters.actions import editing
from sheets.models import FieldValue, SheetField
from tests.sheets.party.test_large_party import grid_of
from tests.sheets.training.school import queries
from tests.table import Table, text


@pytest.mark.parametrize(
    ("system", "values", "best"),
    [
        ("letters", ["NOVICE+VERS", "EXPERT", "UNABLE"], [False, True, False]),
        ("letters", ["NOVICE", "NOVICE+V", "ROOKIE"], [True, True, False]),
        ("letters", ["ROOKIE+NOV", "ROOKIE", "UNABLE"], [False, False, False]),
        ("letters", ["EXPERT", "EXPERT", "EXPERT"], [False, False, False]),
        ("pips", ["2+3", "3", "1"], [False, True, False]),
    ],
)
def test_the_best_are_those_with_the_best_chance(db, system, values, best):
    table = Table(system, wren=False)
    for name, value in zip("ABC", values, strict=True):
        table.character(name, {"Climb": value})
    for seat in table.gm, table.owner:
        page = table.get(seat, "party-skills")
        assert [cell.best for cell in grid_of(page)["Climb"]] == best
        assert text(page).count("★") == sum(best)


def test_a_card_follows_its_character_and_offers_only_what_a_seat_may_do(db):
    table = Table()

    def offers(seat):
        party, sheet = table.get(seat, "party"), table.get(seat, "sheet", table.wren)
        return ["Wren loses 1 HP" in party.text, table.url("lend", table.wren) in sheet.text]

    assert offers(table.gm) == offers(table.owner) == [True, True]
    assert offers(table.other) == [False, False]
    table.post(table.gm, "step-hp", table.wren, amount="-1", times=2)
    armour = SheetField.objects.create(campaign=table.campaign, name="AC", pinned=True)
    FieldValue.objects.create(field=armour, character=table.wren, text="6")
    table.post(table.owner, "lend", table.wren, to=table.other.pk)
    assert "AC 6 · lent to Otto − HP 7 /11 +" in text(table.get(table.owner, "party"))
    assert offers(table.other) == [True, False]


def test_the_gm_can_call_for_each_save_and_ability(db):
    table = Table()
    SheetField.objects.create(campaign=table.campaign, name="Rod & staff", kind="over", dice="d20")
    SheetField.objects.create(campaign=table.campaign, name="AC")
    table.character("Moss", scores={"DEX": 12})
    page = table.get(table.gm, "party")
    assert page.context["party"].checks == ["Rod & staff", "DEX"]
    assert 'name="pick" value="check:Rod &amp; staff"' in page.text
    assert "check:" not in table.get(table.owner, "party").text


def test_of_a_large_campaign_only_tonights_have_cards_and_columns(db):
    table = Table()
    hands = [table.character(f"Hand {at}", {f"Craft {at}": "NOVICE"}) for at in range(11)]
    counts = []
    for picked in hands[:5], hands[:2]:
        table.post(table.gm, "pick-tonight", characters=[each.pk for each in picked])
        counts.append([queries(table, table.gm, route) for route in ("party", "party-skills")])
    page = table.get(table.owner, "party")
    assert [card.name for card in page.context["party"].here] == ["Hand 0", "Hand 1"]
    grid = grid_of(table.get(table.owner, "party-skills"))
    assert list(grid) == ["Climb", "Craft 0", "Craft 1", "Search"]
    assert "Tonight · 2 of 12" in text(page)
    assert "Not here tonight · 10" in text(page)
    assert counts[0] == counts[1]


def test_the_dead_are_in_reach_and_are_not_counted_as_away(table):
    table.act(editing.set_status, table.wren, "dead")
    assert "in play. Wren, dead" in text(table.get(table.owner, "my-sheet"))
    page = text(table.get(table.gm, "party"))
    assert ("Nobody is in play" in page, "Not here tonight Wren, dead" in page) == (True, True)
