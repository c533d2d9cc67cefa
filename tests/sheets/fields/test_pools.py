"""A field with a current and a full value."""

import pytest

from sheets.fields import actions
from sheets.fields.actions import change_field
from sheets.rolling import checks
from sheets.rolling.actions import calls
from tests.forms import Page
from tests.sheets.fields.test_values import held, latest, opened, save, undo
from tests.sheets.history.logs import shown
from tests.sheets.spreadsheets.samples import bring_in, send
from tests.table import Table, everything, form_data, fresh, text


@pytest.fixture
def luck(table):
    table.post(table.gm, "add-field", name="Luck", kind="pool", dice="d100")
    field = table.campaign.sheet_fields.get(name="Luck")
    save(table, Luck="7/12")
    return field


def tap(table, field, by, seat=None):
    way = f"{'+' if by > 0 else '-'}{field.pk}"
    return table.post(seat or table.owner, "step-pool", table.wren, way=way, times=abs(by))


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("3/20", "3/20"),
        (" 3 / 20 ", "3/20"),
        ("3 of 20", "3/20"),
        ("9", "9/12"),
        ("9 %", "9/12"),
        ("0", "0/12"),
    ],
)
def test_it_is_typed_as_people_write_it(table, luck, typed, stored):
    save(table, Luck=typed)
    assert held(table) == {"Luck": stored}


def test_the_logs_search_finds_its_changes(table, luck):
    tap(table, luck, -3)
    assert len(shown(table, q="luck")) == 2


def test_a_percentile_check_takes_its_sign_too(table):
    table.post(table.gm, "add-field", name="Idea", kind="under", dice="d%")
    save(table, Idea="40%")
    assert held(table) == {"Idea": "40"}


def test_one_number_fills_a_blank_pool(table, luck):
    save(table, Luck="")
    save(table, Luck="55")
    assert held(table) == {"Luck": "55/55"}


@pytest.mark.parametrize(
    "typed", ["12/7", "13", "-8", "-2", "+5", "7/", "/9", "1/2/3", "7/1000000", "x"]
)
def test_what_could_be_misread_is_refused_and_kept_in_the_form(table, luck, typed):
    before = everything()
    answer = save(table, Luck=typed)
    assert (answer.status_code, form_data(answer)[f"field-{luck.pk}"]) == (422, typed)
    assert everything() == before


def test_taps_stop_at_empty_and_at_full(table, luck):
    tap(table, luck, -3)
    assert latest(table) == "Wren: Luck 7/12 → 4/12"
    tap(table, luck, -9)
    assert held(table) == {"Luck": "0/12"}
    tap(table, luck, 20)
    count = len(table.entries())
    tap(table, luck, 1)
    assert (held(table), len(table.entries())) == ({"Luck": "12/12"}, count)


def test_an_undo_gives_back_the_difference(table, luck):
    tap(table, luck, -3)
    spent = table.entries()[-1]
    save(table, Luck="6/14")
    raised = table.entries()[-1]
    tap(table, luck, -1, table.gm)
    undo(table, spent)
    assert held(table) == {"Luck": "8/14"}
    undo(table, raised)
    assert held(table) == {"Luck": "6/12"}


def test_a_form_opened_before_a_tap_does_not_put_the_old_number_back(table, luck, fields):
    form = opened(table)
    tap(table, luck, -2, table.gm)
    save(table, form, AC="4")
    assert held(table) == {"Luck": "5/12", "AC": "4"}


def test_a_tap_on_a_pool_that_is_gone_says_so(table, luck):
    table.act(actions.change_field, luck, kind="text")
    assert "has been changed meanwhile" in text(tap(table, luck, -1))
    assert held(table) == {"Luck": "7/12"}
    table.act(actions.remove_field, luck)
    assert "no longer on the sheets" in text(tap(table, luck, -1))


def test_a_number_that_becomes_a_pool_is_full(table, fields):
    save(table, Move="9")
    table.act(actions.change_field, fields["Move"], kind="pool")
    tap(table, fields["Move"], -1)
    assert held(table) == {"Move": "8/9"}


def test_with_dice_it_rolls_under_what_is_left(table, luck):
    sheet = table.get(table.owner, "sheet", table.wren)
    assert 'value="Luck: d100 ≤ 7"' in sheet.text
    [roll] = checks.rolls_of([fresh(table.wren)], "Luck").values()
    assert (roll.target.number, roll.target.under) == (7, True)
    form = form_data(table.get(table.gm, "change-field", luck))
    table.post(table.gm, "change-field", luck, **form | {"dice": ""})
    assert latest(table) == "Gail changed the field Luck: no longer rolled"
    assert "Luck" not in checks.names(table.campaign)
    assert "Luck: d" not in table.get(table.owner, "sheet", table.wren).text


def test_a_roll_just_after_spending_is_under_what_is_left_by_then(table, luck):
    tap(table, luck, -3)
    table.post(table.owner, "roll", table.wren, throw="Luck: d100 ≤ 7")
    table.post(table.owner, "roll", table.wren, dice="d100 <= 7 Luck", throw="")
    assert [entry.facts["target"]["number"] for entry in table.entries("dice")] == [4, 7]


def test_a_waiting_roll_that_is_asked_about_comes_back_with_what_is_left(table, luck):
    tap(table, luck, -3)
    table.act(calls.call_check, [fresh(table.wren)], "Luck", ask=True, modifier=-2)
    asked = table.post(table.owner, "roll", table.wren, throw="Luck: d100 ≤ 7", terms="")
    table.post(table.owner, "roll", table.wren, **form_data(asked))
    assert [entry.facts["target"]["number"] for entry in table.entries("dice")] == [4]


@pytest.mark.parametrize(("typed", "number"), [({}, 2), ({"dice": "d100 <= 50"}, 50)])
def test_a_roll_from_a_question_follows_its_pool_unless_the_dice_are_retyped(
    table, luck, typed, number
):
    table.act(calls.call_check, [fresh(table.wren)], "Luck", ask=True, modifier=-2)
    asked = table.post(table.owner, "roll", table.wren, throw="Luck: d100 ≤ 7", terms="")
    tap(table, luck, -5, table.gm)
    [form, *_] = [each for each in Page("/", asked.text).forms() if "dice" in each.values]
    table.post(table.owner, "roll", table.wren, **form.values | typed)
    assert [entry.facts["target"]["number"] for entry in table.entries("dice")] == [number]


def test_a_waiting_roll_follows_its_pool_through_a_rename(table, luck):
    tap(table, luck, -3)
    table.act(change_field, luck, name="Fortune")
    table.post(table.owner, "roll", table.wren, throw="Luck: d100 ≤ 7")
    (rolled,) = table.entries("dice")
    assert (rolled.facts["purpose"], rolled.facts["target"]["number"]) == ("Fortune", 4)


def test_a_download_holds_no_date_and_reads_back(table, luck):
    download = table.get(table.gm, "download-party").getvalue()
    assert b"7 of 12" in download
    bring_in(table, download.replace(b"Wren", b"Ash"))
    bring_in(table, b"Name,Luck\nBo,50\n")
    stored = luck.field_values.order_by("character__name").values_list("text", flat=True)
    assert list(stored) == ["7/12", "50/50", "7/12"]
    assert "is a date" in text(send(table, "Name,Luck\nCy,2026-07-12\nDi,3 of 4\n"))


def test_a_percentage_under_a_percentile_field_is_that_field_and_no_skill(db):
    table = Table("ticks")
    table.post(table.gm, "add-field", name="Sanity", kind="pool", dice="d100")
    bring_in(table, "Name,Sanity\nZoe,44 %")
    assert table.campaign.sheet_fields.get().field_values.get().text == "44/44"
    assert not table.campaign.skills.filter(name="Sanity").exists()


def test_one_number_in_a_spreadsheet_leaves_the_full_value(table, luck):
    assert "Luck 7/12 → 5/12" in text(send(table, "Name,Luck\nWren,5\n"))
    assert "cannot be 14 of 12" in text(send(table, "Name,Luck\nWren,14\n"))


@pytest.mark.parametrize(("words", "after"), [("7 of 12", "6/12"), ("12/7", "12/7")])
def test_a_text_that_becomes_a_pool_is_one_only_if_it_can_be(table, fields, words, after):
    save(table, Condition=words)
    table.act(actions.change_field, fields["Condition"], kind="pool")
    tap(table, fields["Condition"], -1)
    assert held(table) == {"Condition": after}


def test_a_download_makes_its_pools_in_a_new_campaign_and_a_fault_names_its_character(table, luck):
    bring_in(other := Table(wren=False), table.get(table.gm, "download-party").getvalue())
    made = other.campaign.sheet_fields.get(name="Luck")
    assert (made.kind, made.field_values.get().text) == ("pool", "7/12")
    assert "Wren: Luck cannot be 80 of 12" in text(send(other, "Name,Luck\nWren,80\n"))


def type_in(table, field, amount, way="", seen="7/12"):
    return table.post(
        table.owner, "type-pool", table.wren, field, amount=amount, way=way, seen=seen
    )


@pytest.mark.parametrize(
    ("amount", "way", "stored"),
    [
        ("-2", "", "5/12"),
        ("2", "-", "5/12"),
        ("-8", "", "0/12"),
        ("+6", "", "12/12"),
        ("9", "=", "9/12"),
        ("3/20", "=", "3/20"),
        ("3 of 20", "=", "3/20"),
    ],
)
def test_an_amount_is_typed_as_for_hp(table, luck, amount, way, stored):
    type_in(table, luck, amount, way)
    assert held(table) == {"Luck": stored}


@pytest.mark.parametrize(
    ("amount", "way"),
    [("9", ""), ("13", "="), ("-2", "="), ("-2/12", ""), ("9/7", "="), ("1/6", ""), ("7/", "")],
)
def test_an_amount_that_could_be_misread_is_refused(table, luck, amount, way):
    assert type_in(table, luck, amount, way).status_code == 422
    assert held(table) == {"Luck": "7/12"}


def test_changes_add_up_in_any_order_and_a_new_total_asks_first(table, luck):
    tap(table, luck, 1, table.gm)
    for _ in range(2):
        type_in(table, luck, "-1")
    assert "It has just become 6/12" in text(type_in(table, luck, "9", "="))
    assert held(table) == {"Luck": "6/12"}
