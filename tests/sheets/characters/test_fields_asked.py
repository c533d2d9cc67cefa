"""A new character is asked for the GM's fields."""

import pytest

from sheets.fields import actions, queries
from sheets.models import FieldKind
from tests.forms import Page
from tests.sheets.characters.test_rolled import keep
from tests.sheets.files.test_round_trip import assert_comes_back
from tests.table import Table, everything

pytestmark = pytest.mark.django_db
EACH_WAY = pytest.mark.parametrize("route", ["create", "copy-from-paper"])


@pytest.fixture(params=["letters", "pips"])
def table(request):
    table = Table(request.param, wren=False)
    table.act(actions.add_old_school)
    table.campaign.sheet_fields.create(name="Creed", kind=FieldKind.TEXT)
    table.keys = {field.name: f"field-{field.pk}" for field in table.campaign.sheet_fields.all()}
    return table


def form_in(response):
    return next(form for form in Page("", response.text).by_id.values() if "name" in form.inputs)


def make(table, route, **typed):
    form = form_in(table.get(table.owner, route))
    assert set(table.keys.values()) < form.inputs.keys()
    filled = {table.keys[name]: value for name, value in typed.items()}
    return table.post(table.owner, route, **form.values | filled | {"name": "Bo", "trade": "Climb"})


def held(character):
    return {stat.name: stat.text for stat in queries.stats_of(character) if stat.text}


@EACH_WAY
def test_they_are_saved_with_it_and_its_making_can_still_be_undone(table, route):
    assert make(table, route, AC="−1", Creed=" The  Moon ").status_code == 302
    bo = table.campaign.characters.get()
    assert held(bo) == {"AC": "-1", "Creed": "The Moon"}
    assert table.post(table.owner, "undo", table.entries("creation")[0]).status_code == 302
    assert not table.campaign.characters.exists()
    assert_comes_back(table.campaign)


@EACH_WAY
@pytest.mark.parametrize("bad", ["high", "99999999"])
def test_a_bad_value_is_refused_and_all_that_was_typed_is_kept(table, route, bad):
    before, refused = everything(), make(table, route, AC=bad, Creed="The Moon")
    assert (refused.status_code, list(refused.context["form"].errors)) == (422, [table.keys["AC"]])
    kept = form_in(refused).values
    assert [kept[table.keys[name]] for name in ("AC", "Creed")] == [[bad], ["The Moon"]]
    assert everything() == before


def test_one_that_is_rolled_leaves_them_empty(table):
    assert table.keys["AC"] in form_in(table.get(table.owner, "create", roll="a")).inputs
    assert held(keep(table, "a")) == {}
