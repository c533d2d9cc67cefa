"""The GM's list of fields."""

import pytest
from django.urls import reverse

from campaign import limits
from campaign.models import Account, Campaign
from rules.abilities import ABILITIES
from rules.refusal import Refusal
from sheets.characters.actions import editing
from sheets.fields import actions
from sheets.fields.definitions import BUILT_IN, SETTINGS
from sheets.fields.values import values_of
from sheets.log.events import event_of
from sheets.log.wording import as_text
from sheets.models import FieldValue
from sheets.spreadsheets.columns import COLUMNS
from tests.sheets.files.test_round_trip import assert_comes_back
from tests.table import everything, form_data, fresh, text

SAVES = ["Death", "Wands", "Paralysis", "Breath", "Spells"]
OLD_SCHOOL = ["AC", "Move", "Condition", *SAVES]


def names(campaign):
    return [field.name for field in campaign.sheet_fields.all()]


def logged(table):
    return [as_text(event_of(entry).words()) for entry in table.entries("fields")]


def add(table, name, **settings):
    return table.post(table.gm, "add-field", **{"name": name, "kind": "number"} | settings)


@pytest.fixture
def founder(table):
    Account.objects.filter(pk=table.gm.account_id).update(may_make_campaigns=True)


def start(table, **data):
    data = {"name": "Next", "system": "letters", "time_zone": "UTC"} | data
    assert table.client(table.gm).post(reverse("new-campaign"), data).status_code == 302
    return Campaign.objects.latest("pk")


def test_the_old_school_set_adds_only_what_is_missing(table):
    add(table, "move", kind="text")
    for _tap in range(2):
        assert table.post(table.gm, "add-old-school").status_code == 302
    assert names(table.campaign) == ["move", "AC", "Condition", *SAVES]
    assert len(logged(table)) == 2
    assert "Add the old-school set" not in text(table.get(table.gm, "fields"))


def test_a_new_campaign_offers_the_set_and_has_it_only_if_ticked(table, founder):
    assert form_data(table.client(table.gm).get(reverse("new-campaign")))["old_school"]
    assert names(start(table)) == []
    made = start(table, name="Third", old_school="on").sheet_fields
    assert [field.name for field in made.filter(pinned=True)] == ["AC", "Condition"]
    assert [field.name for field in made.filter(kind="over", dice="d20")] == SAVES


def test_a_campaign_like_another_has_its_fields_and_no_others(table, founder):
    add(table, "Morale", kind="under", dice="2D6", group="Hirelings", pinned="on")
    made = start(table, system=f"like-{table.campaign.pk}", old_school="on")
    assert list(made.sheet_fields.values_list(*SETTINGS)) == [
        ("Morale", "Hirelings", "under", "2d6", True)
    ]
    assert names(table.campaign) == ["Morale"]


@pytest.mark.parametrize(
    ("name", "settings", "why"),
    [
        (" ac ", {}, "has AC already"),
        ("AC:", {}, "has AC already"),
        ("hp:", {}, "has HP already"),
        ("Skill: Climb", {}, "marks a skill"),
        ("\u200b", {}, "Give the field a name"),
        ("Luck", {"kind": "over", "dice": "twenty"}, "cannot be rolled"),
        ("Luck", {"kind": "over", "dice": "d20 >= 3"}, "just the dice"),
    ],
)
def test_a_refused_field_says_why(table, fields, name, settings, why):
    before = everything()
    assert why in text(add(table, name, **settings))
    assert everything() == before


def test_no_field_can_take_a_spreadsheets_heading():
    assert {column.heading for column in COLUMNS.values()} <= {*BUILT_IN, *ABILITIES}


def test_a_full_sheet_takes_no_more(table):
    table.act(actions.add_missing, [{"name": f"Luck {n}"} for n in range(limits.FIELDS - 1)])
    assert "up to 40 fields" in text(table.post(table.gm, "add-old-school"))
    assert add(table, "Last").status_code == 302
    assert "up to 40 fields" in text(add(table, "One more"))


def test_a_change_keeps_another_gms_and_is_logged(table, fields):
    form = form_data(table.get(table.gm, "change-field", fields["Move"]))
    table.act(actions.change_field, fields["Move"], pinned=True)
    form |= {"name": "Dodge", "group": "saves", "kind": "under"}
    table.post(table.gm, "change-field", fields["Move"], **form)
    assert fresh(fields["Move"]).pinned
    assert names(table.campaign) == ["AC", "Condition", *SAVES, "Dodge"]
    assert logged(table)[-1] == (
        "Gail changed the field Dodge: was Move until now; now under Saves; "
        "now a check, at or under; now rolls d20"
    )


def test_an_arrow_tapped_twice_moves_a_field_or_its_group_once(table, fields):
    for field, above in [("Condition", "Move"), ("Death", "Move")] * 2:
        table.post(table.gm, "move-field", fields[field], above=fields[above].pk)
    assert names(table.campaign) == [*SAVES, "AC", "Condition", "Move"]
    assert len(logged(table)) == 3


def test_a_removed_field_comes_back_with_what_each_sheet_had_in_it(table, fields):
    moss, wands = table.character("Moss"), fields["Wands"]
    filled = table.act(actions.set_values, moss, {wands: 14})
    table.act(actions.set_values, table.wren, {wands: 12})
    table.act(actions.remove_field, wands)
    removal = table.entries("fields")[-1]
    table.act(editing.edit, moss, name="Fern")
    other = table.act(actions.add_field, "wands")
    with pytest.raises(Refusal, match="Rename or remove"):
        table.undo(removal)
    table.act(actions.change_field, other, name="Rods")
    table.undo(removal)
    back = table.campaign.sheet_fields.get(name="Wands")
    assert (back.group, back.kind, back.dice) == ("Saves", "over", "d20")
    assert [values_of(each) for each in (table.wren, moss)] == [{back.pk: "12"}, {back.pk: "14"}]
    table.undo(filled)
    assert_comes_back(table.campaign)


def test_removing_asks_about_every_value_that_would_go(table, fields):
    armour = fields["AC"]
    unused = form_data(table.get(table.gm, "remove-field", armour))
    table.act(actions.set_values, table.wren, {armour: 6})
    asked = table.post(table.gm, "remove-field", armour, **unused)
    assert "1 sheet has something in it" in text(asked)
    assert names(table.campaign) == OLD_SCHOOL
    table.post(table.gm, "remove-field", armour, **form_data(asked))
    assert names(table.campaign) == OLD_SCHOOL[1:]
    assert not FieldValue.objects.exists()
    assert logged(table)[-1] == "Gail took AC off every sheet"
