from sheets.fields import actions as field_actions
from sheets.models import Character, PartySheet
from sheets.portraits import actions as portraits
from sheets.portraits import pictures
from tests.sheets.files.test_whole_sheet import png
from tests.table import Table, text


def test_the_whole_sheet_is_printed(table):
    ac, *_ = table.act(field_actions.add_old_school)
    table.act(field_actions.set_values, table.wren, {ac: -1})
    table.act(portraits.set_picture, table.wren, pictures.clean(png()))
    Character.objects.update(scores={"DEX": 16}, xp_mark=2400, gear="Mule:\n<b>Rope</b> x2")
    page = table.get(table.other, "print-sheet", table.wren)
    for said in ("AC −1", "DEX 16 (+2)", "Next level at 2400", "Death"):
        assert said in text(page)
    assert "&lt;b&gt;Rope&lt;/b&gt; x2</li>" in page.text
    assert table.url("picture", table.wren) in page.text
    blank = text(table.get(table.other, "print-blank"))
    assert "AC Move Condition Saves Death" in blank


def test_the_party_is_printed_with_its_gear_and_purse(table):
    PartySheet.objects.create(campaign=table.campaign, coin=1250, gear="A mule", gm_lines="Ogre")
    party = text(table.get(table.gm, "print-party"))
    assert "In the party’s purse: 1,250" in party
    assert ("A mule" in party, "Ogre" in party) == (True, False)
    assert "A mule" not in text(table.get(table.gm, "print-sheet", table.wren))


def test_private_notes_are_printed_only_when_its_player_or_the_gm_asks(table):
    Character.objects.update(private_notes="A spy")
    for seat, may in (table.gm, True), (table.owner, True), (table.other, False):
        plain = text(table.get(seat, "print-sheet", table.wren))
        assert "A spy" not in plain
        assert ("Add the private notes" in plain) == may
        assert ("A spy" in text(table.get(seat, "print-sheet", table.wren, secrets="yes"))) == may
        for route in "print-party", "download-party":
            assert "A spy" not in text(table.get(seat, route, secrets="yes"))


def test_hp_that_was_never_set_is_left_for_a_pencil(table):
    assert "HP 9/11" in text(table.get(table.gm, "print-sheet", table.wren))
    assert "0/0" not in text(table.get(table.gm, "print-sheet", table.character("Moss")))


def test_a_percentile_sheet_says_how_the_best_still_grow(db):
    table = Table("ticks")
    assert "96 or more always does" in text(table.get(table.gm, "print-sheet", table.wren))
