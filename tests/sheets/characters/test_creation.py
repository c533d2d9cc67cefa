import pytest

from sheets.campaigns.skill_list import actions as skill_list
from sheets.house_rules import actions as house_rules
from sheets.skills import names
from tests.table import Table, everything, form_data, text


def make(table, **data):
    return table.post(table.owner, "create", **{"name": "Moss"} | data)


def made(table, **data):
    response = make(table, **data)
    assert response.status_code == 302, text(response)
    return table.campaign.characters.get(name="Moss")


def key(table, prefix, name):
    return f"{prefix}-{table.campaign.skills.get(name=name).pk}"


def with_ties(unit):
    table = Table(listed=("Climb", "Lift", "Search"), ability_skills=unit)
    ties = {"Climb": "DEX", "Search": "DEX", "Lift": "STR"}
    table.act(house_rules.set_rules, {s: ties[s.name] for s in table.campaign.skills.all()})
    return table


def assert_refused(table, reason, rule, **data):
    before = everything()
    response = make(table, gear="A rope", **data)
    assert response.status_code == 422
    assert reason in text(response)
    assert f'rules/#{rule}"' in response.text
    assert everything() == before
    kept = form_data(response)
    for name, value in (data | {"gear": "A rope"}).items():
        assert kept[name] in (value, [value])


def test_a_name_and_a_background_are_enough(table):
    moss = made(table, trade=" climb ")
    assert table.sheet(moss) == {"Climb": "NOVICE", "Search": "ROOKIE"}
    assert (moss.seat, moss.level, moss.waiting) == (table.owner, 1, 0)


def test_a_thief_has_extra_skills_and_every_level_waiting(db):
    table = Table(thief_extra_skills=1)
    picks = {"unable-1": "Swim", "unable-2": "Ride", "novice-1": "Climb", "novice-3": "Search"}
    moss = made(table, trade="Locks", versed="on", thief="on", level=4, **picks)
    assert moss.waiting == 3
    assert table.sheet(moss) == {"Locks": "VERSED", "Climb": "NOVICE", "Search": "NOVICE"} | {
        "Swim": "UNABLE",
        "Ride": "UNABLE",
    }


@pytest.mark.parametrize(
    ("data", "reason", "rule"),
    [
        ({"unable-1": "Swim"}, "Name a background skill", "C1"),
        ({"trade": "Climb", "unable-1": "CLIMB"}, "Climb is picked twice", "C2"),
        ({"trade": "Climb", "novice-1": "Swim"}, "bought 1 and taken 0", "C2"),
        ({"trade": "Climb", "thief": "on", "versed": "on"}, "bought 1 and taken 0", "C2"),
    ],
)
def test_an_illegal_start_is_refused_and_the_form_kept(db, data, reason, rule):
    assert_refused(Table(thief_extra_skills=2), reason, rule, **data)


def test_a_merged_spelling_is_the_same_skill(table):
    climbing = table.act(names.skill_named, "Climbing")
    table.act(skill_list.merge_skills, climbing, table.campaign.skills.get(name="Climb"))
    data = {"trade": "Climbing", "unable-1": "Climb", "versed": "on"}
    assert_refused(table, "Climb is picked twice", "C2", **data)


def test_a_taken_name_is_refused_beside_the_name(table):
    response = make(table, name="wren", trade="Climb")
    assert "Choose another name" in response.context["form"].errors["name"][0]


@pytest.mark.parametrize(("unit", "climb"), [("letters", "NOVICE+VE"), ("ratings", "EXPERT")])
def test_ability_scores_shape_the_skills_tied_to_them(db, unit, climb):
    table = with_ties(unit)
    picks = {key(table, "tied", "Climb"): "2", key(table, "tied", "Lift"): "forced"}
    moss = made(table, trade="climb", DEX=16, STR=8, **picks)
    assert table.sheet(moss) == {"Climb": climb, "Lift": "UNABLE", "Search": "ROOKIE"}


@pytest.mark.parametrize(
    ("data", "climb", "reason"),
    [
        ({"STR": "8"}, "", "STR forces 1 skill to UNABLE, and you have marked 0"),
        ({"STR": "3"}, "", "STR forces 1 skill to UNABLE"),
        ({"DEX": "13"}, "2", "DEX has 1 point to give, and you have given 2"),
        ({"DEX": "18", "trade": "Climb"}, "3", "Gifts stop at EXPERT"),
        ({"DEX": "13", "unable-1": "Climb"}, "1", "Climb cannot take that gift"),
    ],
)
def test_ability_scores_are_held_to(db, data, climb, reason):
    table = with_ties("ratings")
    gift = {key(table, "tied", "Climb"): climb} if climb else {}
    assert_refused(table, reason, "C4", **{"trade": "Cook"} | data | gift)


def test_the_preview_shows_the_budget_and_saves_nothing(table):
    before = everything()
    picks = {"trade": "Cook", "versed": "on", "unable-1": "climb"}
    said = text(table.get(table.owner, "preview-character", **picks))
    for words in "1 of 2 taken, 1 spent", "Cook VERSED", "Climb UNABLE", "Search ROOKIE":
        assert words in said
    assert everything() == before


@pytest.mark.parametrize("slots", [0, 1, 3])
@pytest.mark.parametrize(
    ("scheme", "total"),
    [
        ("extra", lambda level, k: 2 * level + 1 + k * level),
        ("fixed", lambda level, k: 2 * level + 1 + k * (level - 1)),
        ("head_start", lambda level, k: 2 * level + 1 + 5 * k),
    ],
)
def test_a_scoundrels_pips_by_level(db, scheme, total, slots):
    table = Table("pips", scoundrel=scheme)
    build = {"slots": slots, "chosen": "\n".join(["Climb", "Locks", "Lie"][:slots])}

    def all_pips(name):
        found = table.campaign.characters.get(name=name)
        return found.waiting + sum(int(pips) - 1 for pips in table.sheet(found).values())

    moss = made(table, **build)
    for level in 1, 2, 5:
        table.post(table.owner, "set-level", moss, level=level)
        assert all_pips("Moss") == total(level, slots)
    make(table, name="Fern", level=5, **build)
    assert all_pips("Fern") == total(5, slots)


def test_pips_can_be_placed_at_once_and_the_rest_wait(pips):
    moss = made(pips, slots=3, other="Lie", **{key(pips, "place", "Climb"): 3, "place-other": 1})
    assert pips.sheet(moss) == {"Climb": "4", "Lie": "2", "Search": "1"}
    assert moss.waiting == 2


@pytest.mark.parametrize(
    ("data", "reason", "rule"),
    [
        ({"slots": "2", "chosen": "Lie"}, "has 2 chosen skills. You have named 1", "P6"),
        ({"other": "Lie", "place-other": "4"}, "3 pips to place, and placed 4", "P5"),
        (
            {"slots": "1", "chosen": "Lie", "other": "lie", "place-other": "2"},
            "Lie has room for 1 more pip",
            "P5",
        ),
    ],
)
def test_an_illegal_scoundrel_is_refused_and_the_form_kept(db, data, reason, rule):
    assert_refused(Table("pips", scoundrel="head_start", base_pips=6), reason, rule, **data)


def test_a_scoundrel_from_paper_has_nothing_waiting_and_grows_from_there(db):
    table = Table("pips", scoundrel="fixed", wren=False)
    table.post(table.owner, "copy-from-paper", name="Moss", level=3, slots=1, chosen="climb")
    moss = table.campaign.characters.get()
    assert (moss.waiting, table.sheet(moss)["Climb"]) == (0, "1")
    table.post(table.owner, "set-level", moss, level=4)
    assert (table.campaign.characters.get().waiting, table.sheet(moss)["Climb"]) == (2, "2")


@pytest.mark.parametrize(
    ("hp", "full", "made"),
    [("4/7", "", [(4, 7)]), ("4 of 7", "7", [(4, 7)]), ("4/7", "9", []), ("4/", "", [(4, 4)])],
)
def test_hit_points_may_be_copied_as_paper_has_them(table, hp, full, made):
    table.post(table.owner, "copy-from-paper", name="Moss", hp=hp, hp_max=full)
    assert list(table.campaign.characters.filter(name="Moss").values_list("hp", "hp_max")) == made
