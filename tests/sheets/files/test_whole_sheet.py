"""Fields, portraits, the party's sheet and hidden dice, in the campaign file and the audit."""

import json
from base64 import b64encode

import pytest
from PIL import Image

from campaign.models import Campaign
from campaign.writing.writes import begin_write
from rules import notation
from rules.refusal import Refusal
from sheets import unfinished
from sheets.campaigns import deleting
from sheets.dice import actions as dice
from sheets.files import schema
from sheets.files.audit import differences
from sheets.gear import actions as gear
from sheets.log.actions import undo
from sheets.models import Character, Colour, PartySheet
from sheets.portraits import actions as portraits
from sheets.portraits import pictures
from sheets.versions.texts import of_private_notes
from tests.sheets.files.test_campaign_file import exported, imported
from tests.sheets.files.test_round_trip import assert_comes_back
from tests.sheets.portraits.test_pictures import saved
from tests.table import fresh, png


@pytest.fixture
def whole(table):
    table.act(portraits.set_picture, table.wren, pictures.clean(png()))
    Character.objects.update(private_notes="A spy", colour="oak", xp_mark=0)
    of_private_notes(table.wren).keep("Loyal", "A spy")
    PartySheet.objects.create(campaign=table.campaign, gear="Mule", gm_lines="Reaction 2d6")
    field = table.campaign.sheet_fields.create(name="Death", kind="over", dice="d20", pinned=True)
    table.wren.field_values.create(field=field, text="13")
    table.act(gear.pay, None, "party", 30)
    table.act(dice.roll_dice, None, notation.read("d6 ambush"), sealed=True)
    return table


def test_the_whole_sheet_comes_back(whole):
    back = assert_comes_back(whole.campaign)
    wren, was = back.characters.get(), fresh(whole.wren)
    assert (wren.private_notes, wren.colour, wren.xp_mark) == ("A spy", "oak", 0)
    assert (wren.portrait_mark, wren.portrait.image) == (was.portrait_mark, was.portrait.image)
    assert wren.field_values.get(field__campaign=back, field__name="Death").text == "13"
    assert (back.party_sheet.gear, back.party_sheet.gm_lines) == ("Mule", "Reaction 2d6")


def test_hidden_dice_are_revealed_after_a_move(whole):
    gm = imported(exported(whole.campaign))
    with begin_write(gm) as write:
        shown = dice.reveal_dice(write, gm.campaign.entries.get(kind="dice-sealed"))
    assert shown.facts["purpose"] == "ambush"
    assert_comes_back(gm.campaign)


def test_a_handover_is_undone_after_a_move(whole):
    whole.act(gear.give, "party", "Mule", whole.wren)
    gm = imported(exported(whole.campaign))
    with begin_write(gm) as write:
        undo.undo(write, gm.campaign.entries.get(kind="handover"))
    assert (gm.campaign.characters.get().gear, gm.campaign.party_sheet.gear) == ("", "Mule")
    assert fresh(whole.wren).gear == "Mule"


def test_the_audit_adds_up_the_purse(whole):
    whole.undo(whole.act(gear.pay, "party", whole.wren, 10))
    whole.act(gear.add, "party", "Cart", price=5)
    assert not list(differences(fresh(whole.campaign)))
    PartySheet.objects.update(coin=30)
    said = "The party’s purse holds 30 and the log says 25."
    assert list(differences(fresh(whole.campaign))) == [said]


def test_a_purge_leaves_none_of_it(whole):
    Campaign.objects.update(deleted_at=unfinished.LONG_AGO)
    deleting.purge_expired()
    assert not any(model._base_manager.exists() for _, model, _ in schema.LISTS.values())


def test_a_file_of_the_first_format_gets_colours_in_turn(table):
    for n in range(8):
        table.character(f"Hireling {n}")
    file = json.loads(exported(table.campaign)) | {"version": 1}
    for name in ("portraits", "sheet_fields", "field_values", "party_sheets", "former_texts"):
        del file[name]
    for character in file["characters"]:
        del character["colour"]
    party = imported(json.dumps(file).encode()).campaign.characters.order_by("pk")
    assert [each.colour for each in party] == [*Colour.values, "teal"]


def test_a_file_of_the_second_format_has_no_former_texts(table):
    content = exported(table.campaign)
    file = json.loads(content) | {"version": 2}
    del file["former_texts"]
    assert exported(imported(json.dumps(file).encode()).campaign) == content


def test_a_large_picture_in_a_file_is_refused_undecoded(whole, monkeypatch):
    file = json.loads(exported(whole.campaign))
    large = saved(Image.new("RGB", (300, 300)), "WEBP")
    file["portraits"][0]["image"] = b64encode(large).decode()
    monkeypatch.delattr(Image.Image, "load")
    with pytest.raises(Refusal, match="not a picture as"):
        imported(json.dumps(file).encode())


def twice(rows, **changes):
    rows.append(rows[0] | {"number": 2} | changes)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda f: f["portraits"][0].update(image="abcde"), "portraits 1 image"),
        (lambda f: f["portraits"][0].update(image=""), "not a picture as"),
        (lambda f: f["portraits"][0].update(image=b64encode(png()).decode()), "not a picture as"),
        (lambda f: twice(f["portraits"]), "two portraits"),
        (lambda f: twice(f["sheet_fields"], name="DEATH"), "two sheet_fields"),
        (lambda f: twice(f["field_values"]), "two field_values"),
        (lambda f: twice(f["party_sheets"]), "over 1 party_sheets"),
        (lambda f: f["field_values"][0].update(field=2), "names a field that is not"),
        (lambda f: f["characters"][0].update(colour="red"), "characters 1 colour"),
        (lambda f: f["party_sheets"][0].update(coin=31), "purse holds 31 and the log says 30"),
        (lambda f: f["seals"][0]["outcome"].update(success=True), "does not fit its kind"),
        (lambda f: f.pop("sheet_fields"), "it has no sheet_fields"),
    ],
)
def test_a_damaged_part_is_refused_with_its_cause(whole, spoil, cause):
    spoil(file := json.loads(exported(whole.campaign)))
    with pytest.raises(Refusal, match=cause):
        imported(json.dumps(file).encode())
