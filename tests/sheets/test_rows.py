"""A row that holds a typed value keeps it, whatever rows come and go while its form is open."""

from collections import Counter
from html.parser import HTMLParser

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from sheets.campaigns.skill_list.actions import merge_skills, rename_skill, set_list
from sheets.characters.actions import editing
from sheets.fields import actions as field_actions
from sheets.house_rules.actions import set_rules
from sheets.levels import actions as levels
from sheets.models import Character, Skill
from sheets.skills.queries import listed_names
from sheets.training.actions import mentors
from tests.table import Table, form_data, fresh, text

SKILLS = ("Climb", "Lore", "Search", "Stealth")
CHANGES = st.lists(
    st.tuples(st.sampled_from(["add", "unlist", "rename", "merge"]), *[st.integers(0, 3)] * 2),
    min_size=1,
    max_size=3,
)


class Places(HTMLParser):
    """Where a redraw looks for each box: by ids, and by position among siblings that have none."""

    def __init__(self, response):
        super().__init__()
        self.open, self.of = [("", Counter())], {}
        self.feed(response.text[response.text.index("<main") :].partition("</main>")[0])

    def handle_starttag(self, tag, attributes):
        said, (path, siblings) = dict(attributes), self.open[-1]
        kind = f"{tag}#{said.get('id')}"
        siblings[kind] += 1
        path = f"{path}/{kind}[{siblings[kind]}]"
        if tag in ("input", "select", "textarea") and said.get("type") != "hidden":
            self.of[said.get("name"), said.get("type") == "checkbox" and said.get("value")] = path
        if tag not in ("input", "link", "img", "br"):
            self.open.append((path, Counter()))

    def handle_endtag(self, tag):
        self.open.pop()


def assert_no_box_moves(before, after):
    before, after = Places(before).of, Places(after).of
    assert (both := before.keys() & after.keys())
    assert {box: before[box] for box in both} == {box: after[box] for box in both}


def skill(table, name):
    return table.campaign.skills.get(name=name)


def change_skills(table, changes):
    skills = [skill(table, name) for name in SKILLS]
    for number, (how, *which) in enumerate(changes):
        one, other = (fresh(skills[at]).current for at in which)
        listed = listed_names(table.campaign)
        if how == "add":
            table.act(set_list, [*listed, f"Acrobatics {number}"])
        elif how == "unlist":
            table.act(set_list, [name for name in listed if name != one.name])
        elif how == "rename" and one.listed:  # the new name of any other may be a secret
            table.act(rename_skill, one, f"{'AZ'[number % 2]} {number}")
        elif how == "merge" and one != other:
            table.act(merge_skills, one, other)


def save(table, route, page):
    """Past any warning. Each answer leaves the boxes where they were."""
    shown, said = page
    for _again in range(3):
        answer = table.post(table.gm, *route, **said)
        if answer.status_code == 302:
            return
        assert_no_box_moves(shown, answer)
        shown, said = answer, form_data(answer)
    pytest.fail(text(shown))


def fill(table, route, typed):
    shown = table.get(table.gm, *route)
    return shown, form_data(shown) | typed


def marked(table, name):
    rows = Character.objects.get(name=name).sheet_skills
    untrained = table.campaign.rules.untrained
    return {row.skill: row.value - untrained for row in rows.exclude(value=untrained)}


@pytest.fixture
def table(db, request):
    table = Table(getattr(request, "param", "letters"), SKILLS)
    table.client(table.gm)
    return table


@pytest.mark.parametrize(
    ("table", "form"),
    [("pips", "create"), ("pips", "spend"), ("letters", "spend")],
    indirect=["table"],
)
@settings(max_examples=15)
@given(places=st.lists(st.sampled_from(SKILLS), min_size=3, max_size=3), changes=CHANGES)
def test_what_is_placed_lands_on_the_skill_that_was_meant(table, form, places, changes):
    with transaction.atomic():
        route, meant = ["create"], [skill(table, name) for name in places]
        if form == "spend":
            route = ["spend", table.character("Moss", thief=True)]
            table.act(levels.set_level, route[1], 3)
        page = fill(table, route, {"name": "Moss", **Counter(f"place-{s.pk}" for s in meant)})
        change_skills(table, changes)
        save(table, route, page)
        rules = table.campaign.rules
        one = rules.levels.placed(rules.untrained, 1, "") - rules.untrained
        assert marked(table, "Moss") == Counter([fresh(each).current for each in meant] * one)
        transaction.set_rollback(True)


@pytest.mark.parametrize("form", ["copy-from-paper", "correct"])
@settings(max_examples=15)
@given(name=st.sampled_from(SKILLS), changes=CHANGES)
def test_a_typed_rating_lands_on_the_skill_that_was_meant(table, form, name, changes):
    with transaction.atomic():
        route = [form, table.character("Moss")] if form == "correct" else [form]
        meant, rules = skill(table, name), table.campaign.rules
        page = fill(table, route, {"name": "Moss", f"skill-{meant.pk}": "MASTER"})
        change_skills(table, changes)
        save(table, route, page)
        assert marked(table, "Moss") == {
            fresh(meant).current: rules.parse("MASTER") - rules.untrained
        }
        transaction.set_rollback(True)


def test_two_ratings_for_what_is_now_one_skill_are_not_settled_unasked(table):
    climb, lore = skill(table, "Climb"), skill(table, "Lore")
    typed = {"name": "Moss", f"skill-{climb.pk}": "MASTER", f"skill-{lore.pk}": "NOVICE"}
    table.act(merge_skills, lore, climb)
    assert "Climb is on this page twice" in text(table.post(table.gm, "copy-from-paper", **typed))


def test_a_row_that_was_left_alone_or_emptied_goes_with_its_skill(table):
    table.act(editing.correct, table.wren, {"Clmb": 14, "Clim": 15, "Climb": 20})
    route = ["correct", table.wren]
    page = fill(table, route, {f"skill-{skill(table, 'Clmb').pk}": ""})
    for name in "Clmb", "Clim":
        table.act(merge_skills, skill(table, name), skill(table, "Climb"))
    save(table, route, page)
    assert table.sheet()["Climb"] == table.campaign.rules.label(20)


def test_a_mentors_secret_rating_follows_a_merge_and_no_player_learns_the_name(table):
    ash = table.act(mentors.write_down, None, {"Hexes": 30, "Curses": 30}, name="Ash")
    hexes, curses = skill(table, "Hexes"), skill(table, "Curses")
    page = fill(table, ["mentor", ash], {f"skill-{hexes.pk}": "NOVICE"})
    table.act(merge_skills, hexes, curses)
    save(table, ["mentor", ash], page)
    assert table.campaign.rules.label(ash.skills.get().value) == "NOVICE"
    asked = table.post(table.owner, "copy-from-paper", **{f"skill-{hexes.pk}": "NOVICE"})
    assert not {"Hexes", "Curses"} & set(text(asked).split())


def test_a_tie_follows_a_merge(table):
    lore, climb = skill(table, "Lore"), skill(table, "Climb")
    page = fill(table, ["house-rules"], {f"tie-{lore.pk}": "INT"})
    table.act(merge_skills, lore, climb)
    save(table, ["house-rules"], page)
    assert fresh(climb).ability == "INT"


def test_a_gift_follows_a_merge(table):
    lore, climb = skill(table, "Lore"), skill(table, "Climb")
    table.act(set_rules, {lore: "INT"}, ability_skills="letters")
    page = fill(table, ["create"], {"name": "Moss", "trade": "Search", "INT": 3})
    page[1][f"tied-{lore.pk}"] = "forced"
    table.act(merge_skills, lore, climb)
    save(table, ["create"], page)
    assert marked(table, "Moss")[climb] < 0


@pytest.mark.parametrize("table", ["pips"], indirect=True)
@pytest.mark.parametrize("how", ["rename", "merge"])
def test_the_preview_is_what_is_saved(table, how):
    table.act(set_rules, scoundrel="head_start")
    typed = {"name": "Moss", "slots": 1, "chosen": "Climb", "other": "climb", "place-other": 2}
    change_skills(table, [(how, 0, 1)])
    preview = table.get(table.gm, "preview-character", **typed).context["preview"]
    save(table, ["create"], fill(table, ["create"], typed))
    assert dict(preview.rows) == {
        name: table.campaign.rules.parse(label)
        for name, label in table.sheet(Character.objects.get(name="Moss")).items()
    }
    assert not Skill.objects.filter(name="Climb", merged_into=None)


def test_no_field_moves_when_others_come_and_go(table):
    first = table.act(field_actions.add_field, "Luck", group="Odd")
    table.act(field_actions.add_old_school)
    before = table.get(table.gm, "set-values", table.wren)
    table.act(field_actions.remove_field, first)
    table.act(field_actions.remove_field, table.campaign.sheet_fields.first())
    assert_no_box_moves(before, table.get(table.gm, "set-values", table.wren))


def test_no_share_or_tick_moves_when_somebody_leaves(table):
    party = [table.wren.pk, *(table.character(name).pk for name in ("Bram", "Moss"))]
    said = {"xp": 9, "share": "each", "shown": ""}
    before = table.post(table.gm, "reward", characters=party, **said)
    table.act(editing.set_status, table.wren, "dead")
    assert_no_box_moves(before, table.post(table.gm, "reward", characters=party[1:], **said))
