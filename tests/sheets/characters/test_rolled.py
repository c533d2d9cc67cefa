"""“Roll me one”."""

from random import Random

import pytest

from campaign import limits
from rules.chance import roll_stranger, stranger_names
from sheets.campaigns.skill_list import actions as skill_list
from sheets.models import Skill
from sheets.skills import names
from tests.homebrew import random_house_rules
from tests.table import Table, everything, form_data, text

SKILLS = ("Climb", "Search", "Lift", "Swim", "Lore", "Sneak")


def keep(table, seed):
    """Keep a rolled character untouched, and see that it is the one that was shown."""
    shown = table.get(table.owner, "create", roll=seed)
    preview = shown.context["preview"]
    assert not shown.context["form"].errors
    assert preview.problem is None
    kept = table.post(table.owner, "create", **form_data(shown))
    assert kept.status_code == 302, text(kept)
    made = table.campaign.characters.get(name=preview.character.name)
    for field in "scores", "hp", "coin", "background", "colour":
        assert getattr(made, field) == getattr(preview.character, field)
    label = table.campaign.rules.label
    assert table.sheet(made) == {name: label(value) for name, value in preview.rows}
    return made


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("system", ["letters", "pips"])
def test_it_is_legal_under_any_house_rules(db, system, seed):
    random = Random(seed)
    listed = SKILLS[: seed % 4 * 2]  # none, for some
    table = Table(system, listed, wren=False, **random_house_rules(system, random))
    table.act(names.skill_named, "Sailing")
    for skill in table.campaign.skills.all():
        Skill.objects.filter(pk=skill.pk).update(ability=random.choice(["STR", "DEX", "DEX"]))
    for roll in range(3):
        made = keep(table, f"{seed}-{roll}")
        assert (made.level, made.seat, len(made.scores)) == (1, table.owner, 6)
        assert 1 <= made.hp == made.hp_max <= 9
        assert made.coin in range(30, 181, 10)


def test_a_trade_takes_the_campaigns_spelling_and_raises_no_question(db):
    table = Table(listed=(), wren=False)
    trade = roll_stranger(Random("a"), []).trade
    near = table.character("Moss", {trade + "s": "NOVICE"})
    assert table.sheet(keep(table, "a")) == {trade: "NOVICE"}
    skills = table.campaign.skills
    table.act(skill_list.merge_skills, skills.get(name=trade), skills.get(name=trade + "s"))
    assert table.sheet(keep(table, "a")) == table.sheet(near)


def test_its_pips_are_placed(pips):
    made = keep(pips, "a")
    assert (made.waiting, sum(map(int, pips.sheet(made).values()))) == (0, 2 + 3)


def test_rolling_stores_nothing_and_an_address_shows_the_same_one_again(table):
    before, client = everything(), table.client(table.owner)
    first, second = (table.get(table.owner, "create", roll="").url for _ in range(2))
    assert first != second
    assert form_data(client.get(first)) == form_data(client.get(first))
    assert form_data(client.get(first)) != form_data(client.get(second))
    assert everything() == before


def test_a_full_campaign_leaves_a_name_free():
    taken = [name.upper() for name in stranger_names()]
    assert len(set(taken)) > limits.CHARACTERS
    assert roll_stranger(Random(1), taken[1:]).name.upper() == taken[0]
