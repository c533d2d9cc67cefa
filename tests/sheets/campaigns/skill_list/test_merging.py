"""What a merge leaves on the sheets, and says in the log."""

import pytest

from sheets.campaigns.skill_list.actions import merge_skills, rename_skill
from sheets.characters.actions import editing
from sheets.files.audit import differences
from sheets.models import Skill
from sheets.rolling.actions import calls
from sheets.skills.queries import known_skills
from sheets.training.actions import mentors
from tests.table import fresh, text


def merge(table, *names):
    table.act(merge_skills, *(table.campaign.skills.get(name=name) for name in names))
    assert not list(differences(fresh(table.campaign)))


def history(table):
    return text(table.get(table.other, "history"))


@pytest.mark.parametrize("written", [{}, {"Climb": "ROOKIE"}])
@pytest.mark.parametrize("names", [("Climbing", "Climb"), ("Climb", "Climbing")])
def test_an_untouched_skill_yields_to_a_weakness(table, names, written):
    moss = table.character("Moss", {"Climbing": "UNABLE"} | written)
    merge(table, *names)
    assert table.sheet(moss) == {names[1]: "UNABLE", "Search": "ROOKIE"}


def test_a_weakness_that_gives_way_is_logged(table):
    table.act(editing.correct, table.wren, {"Climbing": 0})
    table.roll("Climb", 1)
    merge(table, "Climbing", "Climb")
    assert table.sheet()["Climb"] == "ROOKIE"
    assert "Climbing UNABLE gave way to Climb (Climbing merged into Climb)" in history(table)


def test_a_merge_says_that_it_listed_and_tied_a_skill(table):
    table.roll("Scale", 1)
    Skill.objects.filter(name="Climb").update(ability="STR")
    merge(table, "Climb", "Scale")
    assert "added Scale; merged Climb into Scale; tied Scale to STR" in history(table)


def test_a_call_outlives_a_merge(table):
    asked = table.act(calls.call, [fresh(table.wren)], "Climbing", ask=True, modifier=2)
    merge(table, "Climbing", "Climb")
    answer = table.roll("Climb", 1, by=table.owner)
    assert (answer.call, answer.facts["modifier"]) == (asked, 2)


def test_a_merge_reads_little_for_each_sheet(table, django_assert_max_num_queries):
    for number in range(10):
        table.character(f"Moss {number}", {"Climbing": "VERSED"})
    skills = [table.campaign.skills.get(name=name) for name in ("Climbing", "Climb")]
    with django_assert_max_num_queries(80) as made:
        table.act(merge_skills, *skills)
    assert sum(query["sql"].startswith("SELECT") for query in made) < 20


def test_renaming_or_merging_a_hidden_mentors_skill_does_not_give_it_away(table):
    taught = dict.fromkeys(["Necromansy", "Lichcraft", "Wall-crawling"], 30)
    table.act(mentors.write_down, None, taught, name="Yew")
    table.act(rename_skill, table.campaign.skills.get(name="Necromansy"), "Necromancy")
    merge(table, "Lichcraft", "Necromancy")
    merge(table, "Wall-crawling", "Climb")
    for route in "history", "download-log", "party", "game-sessions":
        seen = text(table.get(table.other, route))
        assert not any(word in seen for word in ("Necroman", "Lichcraft", "Wall-crawling"))
    assert {skill.name for skill in known_skills(table.campaign.pk)} == {"Climb", "Search"}
    assert text(table.get(table.gm, "history")).count("players do not know of it") == 3
