"""Twins, slips and unused skills, and Settings' list."""

import pytest

from campaign.models import Seat
from rules.names import spelling
from sheets.campaigns.skill_list import actions
from sheets.models import Character, Skill
from sheets.skills.names import find_skill, finder
from sheets.skills.queries import known_skills, listed_names
from sheets.skills.twins import has_twins
from tests.table import text

STRAIGHT, CURLY = "Thieves' Cant", "Thieves’ Cant"


def skill(table, name):
    return table.campaign.skills.get(name=name, merged_into=None)


def stored(table, *names):
    """As the first release could."""
    return [table.campaign.skills.create(name=name, folded=spelling(name)) for name in names]


def page(table):
    return text(table.get(table.gm, "skills"))


def test_the_gm_is_told_of_twin_skills_until_they_are_merged(table):
    straight, curly = stored(table, STRAIGHT, CURLY)
    assert has_twins(table.campaign.pk)
    assert "Names that count as one" in page(table)
    assert table.get(table.gm, "merge-skill", curly).context["form"]["into"].initial == straight
    table.post(table.gm, "merge-skill", curly, into=straight.pk)
    assert not has_twins(table.campaign.pk)
    assert "Names that count as one" not in page(table)


@pytest.mark.parametrize(("model", "called"), [(Character, "a character"), (Seat, "at the table")])
def test_the_gm_is_told_of_twin_characters_and_seats(table, model, called):
    table.character("Moss")
    for row, name in zip(model.objects.all(), ["O'Neil", "O’Neil"], strict=False):
        model.objects.filter(pk=row.pk).update(name=name)
    assert has_twins(table.campaign.pk)
    assert f"O’Neil {called}" in page(table)


def test_looking_for_twins_is_one_query(table, django_assert_num_queries):
    stored(table, STRAIGHT)
    with django_assert_num_queries(1):
        assert not has_twins(table.campaign.pk)


@pytest.mark.parametrize(
    ("name", "becomes"),
    [("Argot", "Argot"), ("Thieves’ cant", "Thieves’ cant"), ("thieves' cant", CURLY)],
)
def test_one_twin_is_renamed_but_never_to_the_others_spelling(table, name, becomes):
    twins = stored(table, STRAIGHT, CURLY)
    table.post(table.gm, "rename-skill", twins[1], name=name)
    assert [Skill.objects.get(pk=twin.pk).name for twin in twins] == [STRAIGHT, becomes]


def test_the_exact_spelling_wins_and_then_any_shape(table):
    straight, curly, dashed = stored(table, STRAIGHT, CURLY, "Hand–to–hand")
    meant = {"THIEVES’ CANT": curly, "Thieves` Cant": straight, "hand-to-hand": dashed, "Hm": None}
    assert {name: find_skill(table.campaign, name) for name in meant} == meant
    assert {name: finder(table.campaign)(name) for name in meant} == meant


def test_a_slip_that_was_undone_is_gone_and_keeps_no_spelling(table):
    table.undo(table.roll("fISHING", 1))
    assert "fISHING" not in page(table)
    assert not known_skills(table.campaign.pk).filter(name="fISHING")
    table.roll("Fishing", 1)
    table.roll("FISHING", 1, character=table.character("Moss"))
    assert "Fishing" in table.sheet()


def test_a_skill_is_renamed_to_what_an_undone_slip_was_called(table):
    table.undo(table.roll("scale", 1))
    table.post(table.gm, "rename-skill", skill(table, "Climb"), name="Scale")
    assert list(table.sheet()) == ["Scale", "Search"]


@pytest.mark.parametrize("logged", [False, True])
def test_an_unused_skill_is_deleted_and_the_log_stays_whole(table, logged):
    if logged:
        table.undo(table.roll("Climb", 1))
    entries = table.entries()
    assert "Delete Climb" in table.get(table.gm, "skills").text
    table.post(table.gm, "delete-skill", skill(table, "Climb"))
    assert "Climb" not in page(table)
    assert list(table.sheet()) == ["Search"]
    assert table.entries()[:-1] == entries


def test_a_used_skill_is_not_deleted(table):
    table.roll("Climb", 1)
    assert "Delete Climb" not in table.get(table.gm, "skills").text
    assert "has been used" in text(table.post(table.gm, "delete-skill", skill(table, "Climb")))


@pytest.mark.parametrize(
    ("typed", "sheet"),
    [
        (["CLIMB"], {"CLIMB": "ROOKIE+N"}),
        (["climb", "Climb", "Swim", "swim"], {"Climb": "ROOKIE+N", "Swim": "ROOKIE"}),
        (["Scale"], {"Scale": "ROOKIE+N"}),
        (["Scale", "Climb"], {"Climb": "ROOKIE+N", "Scale": "ROOKIE"}),
    ],
)
def test_the_list_becomes_what_was_typed(table, typed, sheet):
    table.roll("Scale", 6, 6)
    table.act(actions.merge_skills, skill(table, "Scale"), skill(table, "Climb"))
    table.act(actions.set_list, typed)
    assert table.sheet() == sheet
    assert listed_names(table.campaign) == list(sheet)


def test_a_long_list_reads_the_campaigns_skills_once(table, django_assert_max_num_queries):
    with django_assert_max_num_queries(80) as made:
        table.act(actions.set_list, [f"Lore {number}" for number in range(50)])
    assert sum(query["sql"].startswith("SELECT") for query in made) < 10
