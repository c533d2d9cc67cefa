"""One sheet's fields: changing them, drawing them and undoing."""

import pytest
from django.template.loader import render_to_string

from sheets.fields import actions, queries
from sheets.log.events import event_of
from sheets.log.wording import as_text
from tests.table import everything, form_data, fresh, text


def held(table):
    return {stat.name: stat.text for stat in queries.stats_of(table.wren) if stat.text}


def opened(table, seat=None):
    return form_data(table.get(seat or table.owner, "set-values", table.wren))


def save(table, form=None, by=None, **typed):
    keys = {field.name: f"field-{field.pk}" for field in table.campaign.sheet_fields.all()}
    data = (form or opened(table)) | {keys[name]: value for name, value in typed.items()}
    return table.post(by or table.owner, "set-values", table.wren, **data)


def latest(table):
    return as_text(event_of(table.entries()[-1]).words())


def undo(table, entry):
    return table.post(table.owner, "undo", entry)


def drawn(table, template, **context):
    wren = fresh(table.wren)
    context |= queries.on_sheet(wren) | {"character": wren, "campaign": wren.campaign}
    return render_to_string(f"fields/{template}.html", context)


def test_several_values_are_one_entry_that_says_what_changed(table, fields):
    save(table, AC="6", Move=" 1,200 ", Condition="Very  wet", Death="13")
    assert held(table) == {"AC": "6", "Move": "1200", "Condition": "Very wet", "Death": "13"}
    save(table, AC="−1", Condition="")
    assert latest(table) == "Wren: AC 6 → −1, Condition Very wet → –"
    save(table)
    assert len(table.entries("field")) == 2


@pytest.mark.parametrize(
    "typed", [{"AC": "six"}, {"AC": "1000000"}, {"Death": "-1"}, {"Condition": "x" * 61}]
)
def test_a_bad_value_saves_nothing_and_keeps_what_was_typed(table, fields, typed):
    before = everything()
    answer = save(table, Move="120", **typed)
    assert answer.status_code == 422
    assert form_data(answer)[f"field-{fields['Move'].pk}"] == "120"
    assert everything() == before


def test_two_people_keep_each_others_changes_and_are_told_of_a_clash(table, fields):
    first, second = opened(table), opened(table)
    save(table, by=table.gm, AC="4", Condition="Cursed")
    save(table, first, Move="90")
    assert held(table) == {"AC": "4", "Move": "90", "Condition": "Cursed"}
    clash = save(table, second, AC="7")
    assert "It now says: “4”" in text(clash)
    save(table, form_data(clash))
    assert held(table) == {"AC": "7", "Move": "90", "Condition": "Cursed"}


def test_a_form_outlives_fields_that_came_and_went(table, fields):
    form = opened(table) | {f"field-{fields['Move'].pk}": "90"}
    table.act(actions.remove_field, fields["Move"])
    luck = table.act(actions.add_field, "Luck")
    table.act(actions.set_values, table.wren, {luck: 3})
    told = save(table, form, AC="5")
    assert "The box in which you typed “90” has been taken away" in text(told)
    save(table, form_data(told))
    assert held(table) == {"AC": "5", "Luck": "3"}


def test_words_outlive_a_change_of_kind_and_roll_nothing(table, fields):
    save(table, Condition="Wet")
    table.act(actions.change_field, fields["Condition"], kind="over")
    save(table, AC="5")
    assert held(table) == {"AC": "5", "Condition": "Wet"}
    assert "Roll Condition" not in drawn(table, "stats", may_roll=True)


def test_undo_takes_back_the_difference_and_only_once(table, fields):
    for armour in "643":
        save(table, AC=armour)
    middle = table.entries()[-2]
    undo(table, middle)
    assert "undone that already" in text(undo(table, middle))
    assert held(table) == {"AC": "5"}


def test_words_are_undone_newest_first(table, fields):
    save(table, Condition="Wet", AC="6")
    save(table, Condition="Drowned")
    first, second = table.entries("field")
    assert "Condition has been changed since" in text(undo(table, first))
    undo(table, second)
    assert held(table) == {"AC": "6", "Condition": "Wet"}
    undo(table, first)
    assert held(table) == {}


def test_undo_follows_a_renamed_field_and_spares_its_namesake(table, fields):
    save(table, AC="6", Move="90")
    entry = table.entries()[-1]
    table.act(actions.remove_field, fields["Move"])
    table.act(actions.change_field, fields["AC"], name="Move")
    table.act(actions.add_field, "AC")
    save(table, AC="6")
    undo(table, entry)
    assert held(table) == {"AC": "6"}


def test_a_removed_field_has_nothing_to_undo(table, fields):
    save(table, AC="6")
    table.act(actions.remove_field, fields["AC"])
    assert "no longer on the sheets" in text(undo(table, table.entries("field")[0]))


def test_checks_and_scores_are_roll_buttons_for_whoever_may_roll(table, fields):
    table.wren = table.character("Moss", seat=table.owner, scores={"DEX": 16, "WIS": 7})
    save(table, Death="13", AC="6")
    html = drawn(table, "stats", may_roll=True, mine=True)
    assert html.count('form="roll"') == 3
    assert all(said in html for said in ["Death, d20 ≥ 13", "DEX, d20 ≤ 16", "+2", "−1"])
    watching = drawn(table, "stats")
    assert "<button" not in watching
    assert "href" not in watching


def test_pinned_values_take_one_query(table, fields, django_assert_num_queries):
    moss = table.character("Moss")
    table.act(actions.set_values, moss, {fields["Condition"]: "Asleep", fields["AC"]: 9})
    save(table, AC="0", Move="120")
    with django_assert_num_queries(2):
        party = queries.pinned_for(table.campaign)
        own = queries.on_sheet(table.wren)["pinned"]
    assert [(stat.name, stat.shown) for stat in own] == [("AC", "0")]
    assert party[table.wren.pk] == own
    assert [stat.shown for stat in party[moss.pk]] == ["9", "Asleep"]
