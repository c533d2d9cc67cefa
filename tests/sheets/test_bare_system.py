"""A system may have none of the optional parts, as CONTRIBUTING.md says."""

import pytest

from rules.creation import Creation
from rules.levels import Levels
from rules.pips import Pips
from rules.refusal import Refusal
from rules.systems import SYSTEMS
from sheets.levels import actions as levels
from sheets.models import Character
from tests.table import Table, form_data, fresh, text


class Bare(Pips):
    creation, levels, forecast = Creation(), Levels(), None


@pytest.fixture
def table(db, monkeypatch):
    monkeypatch.setitem(SYSTEMS, "pips", Bare)
    return Table("pips")


def test_a_new_character_starts_untrained_and_grows_by_rolling(table):
    form = form_data(table.get(table.other, "create"))
    assert table.post(table.other, "create", **form | {"name": "Ash"}).status_code == 302
    ash = Character.objects.get(name="Ash")
    table.roll("Climb", 1, character=ash)
    assert (ash.waiting, table.sheet(ash)) == (0, {"Climb": "1+1", "Search": "1"})
    assert "Climb" in text(table.get(table.other, "sheet", ash))


def test_a_level_brings_nothing_to_spend(table):
    table.act(levels.set_level, table.wren, 3)
    assert (fresh(table.wren).level, fresh(table.wren).waiting) == (3, 0)
    with pytest.raises(Refusal, match="do not raise skills"):
        table.act(levels.roll_all, table.wren)


def test_the_rulebook_has_no_odds(table):
    rulebook = table.get(table.gm, "rules")
    assert rulebook.status_code == 200
    assert "The odds" not in text(rulebook)
    assert "behind the screen. Try it" not in text(rulebook)
