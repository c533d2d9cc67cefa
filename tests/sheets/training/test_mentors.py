"""Mentors, guilds, and characters who teach."""

import pytest

from sheets.campaigns.skill_list import actions as skill_list
from sheets.characters.actions import editing
from sheets.training.queries import would_end
from tests.replaying import replayed
from tests.sheets.training.school import GOOD, School, refusal, state
from tests.table import everything, form_data, fresh, text


@pytest.fixture
def school(db):
    return replayed(School)


def write_down(school, **said):
    form = form_data(school.get(school.gm, "new-mentor")) | {"name": "Birch"}
    return school.post(school.gm, "new-mentor", **form | said)


def edit(school, mentor, **changes):
    form = form_data(school.get(school.gm, "mentor", mentor))
    assert school.post(school.gm, "mentor", mentor, **form | changes).status_code == 302


def rows(**skills):
    said = {}
    for n, (name, rating) in enumerate(skills.items(), 1):
        said |= {f"other-{n}": name, f"other-{n}-value": rating}
    return said


def test_a_mentor_is_hidden_until_shown(school):
    write_down(school, place="The mill", fee=7, **rows(climb="legend", Search="NOVICE"))
    birch = school.campaign.mentors.get(name="Birch")
    assert "Birch" not in school.page(school.owner)
    assert school.request(school.owner, mentor=birch).status_code == 404
    school.post(school.gm, "show-mentor", birch, show="yes")
    page = school.page(school.owner)
    assert "Birch The mill · 7 coin a week Climb LEGEND teaches ROOKIE" in page
    assert "Search Birch is NOVICE and Wren is ROOKIE" in page
    school.post(school.gm, "show-mentor", birch)
    assert "Birch" not in school.page(school.owner)


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        ({}, "skills to teach"),
        (rows(Climb="GRAND"), "GRAND"),
        (rows(Climb="MASTER") | {"name": ""}, "Fill this in"),
        (rows(Climb="LEGEND") | {"shared": "Swim"}, "does not teach Swim"),
        (rows(Climb="LEGEND", Search=""), "Give their rating in Search"),
    ],
)
def test_a_refused_mentor_leaves_nothing_behind(school, said, advice):
    before = everything()
    assert advice in refusal(write_down(school, **said))
    assert everything() == before


def test_saving_a_mentor_untouched_changes_nothing(school):
    birch = school.mentor("Birch", shared=["Climb"], guild="Ropers", teaching=0, notes="a\nb")
    before = everything()
    edit(school, birch)
    assert everything() | {"Campaign": None} == before | {"Campaign": None}


def test_a_guild_opens_its_shared_skills_at_the_members_fee(school):
    terms = {"guild": "The Ropers", "fee": 30, "members_fee": 3, "shared": "climb"}
    write_down(school, **terms, **rows(Climb="MASTER", Search="MASTER"))
    birch = school.campaign.mentors.get(name="Birch")
    form = form_data(school.get(school.gm, "edit-character", school.wren)) | {"guild": "the ropers"}
    school.post(school.owner, "edit-character", school.wren, **form)
    assert "Birch" not in school.page(school.owner)
    school.post(school.gm, "edit-character", school.wren, **form)
    page = school.page(school.owner)
    assert "Birch 3 coin a week, through the guild Climb MASTER teaches ROOKIE" in page
    assert "Search" not in page
    assert school.ask(mentor=birch).fee == 3
    edit(school, birch, shown="on")
    page = school.page(school.owner)
    assert "Climb MASTER teaches ROOKIE · 3 coin a week, through the guild" in page
    assert "Search MASTER teaches ROOKIE · 30 coin a week" in page


def test_editing_a_mentor_leaves_past_weeks_and_agreed_terms(school):
    course = school.start()
    school.week(course, GOOD)
    past = text(school.get(school.owner, "history"))
    edit(school, school.ash, name="Alder", fee=50, **{f"skill-{school.climb.pk}": "EXPERT"})
    assert text(school.get(school.owner, "history")) == past
    school.week(course, "12 6")
    assert school.standing() == ("ROOKIE+NOVI", 80)
    edit(school, school.ash, retired="on")
    assert "not taking students" in refusal(school.week(course, "12 6"))
    assert "week 1: Ash rolled [3] [3]" in school.rows(school.owner)[0]
    assert school.request(school.gm).status_code == 404


@pytest.mark.parametrize("rating", ["NOVICE", ""])
def test_lowering_or_dropping_a_mentors_skill_asks_before_it_ends_the_course(school, rating):
    course = school.start()
    form = form_data(school.get(school.gm, "mentor", school.ash))
    form |= {f"skill-{school.climb.pk}": rating} | rows(Search="MASTER")
    asked = school.post(school.gm, "mentor", school.ash, **form)
    assert "would end Wren’s course in Climb with Ash" in refusal(asked)
    assert (state(course), school.ash.skills.get().value) == ("open", 30)
    school.post(school.gm, "mentor", school.ash, **form_data(asked))
    assert state(course) == "outgrown"


def test_correcting_a_student_asks_before_it_ends_the_course(school):
    course = school.start()
    form = form_data(school.get(school.gm, "correct", school.wren))
    slip = {f"skill-{school.climb.pk}": "MASTER"}
    asked = school.post(school.gm, "correct", school.wren, **form | slip)
    assert "would end Wren’s course in Climb with Ash" in refusal(asked)
    school.post(school.gm, "correct", school.wren, **form_data(asked))
    assert state(course) == "outgrown"


def test_a_program_lowers_a_mentor_unasked(school):
    course = school.start()
    edit(school, school.ash, questions="", **{f"skill-{school.climb.pk}": "NOVICE"})
    assert state(course) == "outgrown"


def test_which_courses_a_characters_rating_would_end(school):
    moss = school.character("Moss", {"Climb": "MASTER"}, teaches=True)
    study_with(school, school.gm, moss)
    course, parse = school.newest(), school.campaign.rules.parse
    for who, value, ended in [
        (moss, parse("VERSED"), []),
        (moss, parse("NOVICE"), [course]),
        (moss, None, [course]),
        (school.wren, parse("VERSED"), []),
        (school.wren, parse("EXPERT"), [course]),
    ]:
        assert would_end(who, {school.climb: value}) == ended
    assert state(course) == "open"


def test_fees_take_thousands_as_people_write_them(school):
    write_down(school, fee="1,000", members_fee="2 840", **rows(Climb="LEGEND"))
    birch = school.campaign.mentors.get(name="Birch")
    assert (birch.fee, birch.members_fee) == (1000, 2840)
    course = school.ask()
    school.tap(school.gm, "change-terms", course, weeks=2, fee="1,500")
    assert fresh(course).fee == 1500
    assert school.start(fee="1,000").fee == 1000


def test_a_guild_is_the_same_whatever_its_apostrophe(school):
    terms = {"guild": "Thieves' Guild", "fee": 30, "members_fee": 3, "shared": ["Climb"]}
    birch = school.mentor("Birch", **terms)
    school.act(editing.edit, school.wren, guild="Thieves’ Guild")
    assert school.ask(mentor=birch).fee == 3


def test_a_skill_with_a_comma_is_shared_whole(school):
    school.act(skill_list.rename_skill, school.climb, "Lore, arcane")
    shared = "lore, arcane\nHerbs, rare"
    edit(school, school.ash, shared=shared, **rows(**{"Herbs, rare": "MASTER"}))
    edit(school, school.ash, place="The tower")
    names = school.ash.skills.filter(shared=True).values_list("skill__name", flat=True)
    assert sorted(names) == ["Herbs, rare", "Lore, arcane"]


def test_a_mentor_rolls_their_teacher_rating_under_that_rule(db):
    school = School(teacher_skill=True)
    edit(school, school.ash, teaching=12)
    assert "MASTER, teaches as NOVICE" in school.page(school.owner)
    school.week(school.start(), "8 6")
    assert school.standing() == ("ROOKIE+NOVI", 90)


def study_with(school, seat, tutor, **terms):
    return school.post(seat, "ask-tutor", school.wren, tutor, school.climb, weeks=4, **terms)


def test_a_character_teaches_once_its_player_agrees(school):
    moss = school.character("Moss", {"Climb": "MASTER"}, seat=school.other)
    assert "Moss no fee" not in school.page(school.owner)
    assert "not taking students" in refusal(study_with(school, school.gm, moss))
    assert school.post(school.gm, "offer-to-teach", moss, teaches="yes").status_code == 403
    for _ in "12":
        school.post(school.other, "offer-to-teach", moss, teaches="yes")
    assert len(school.entries("edit")) == 1
    assert "Moss offers to teach" in text(school.get(school.owner, "history"))
    assert "Moss no fee Climb MASTER teaches ROOKIE" in school.page(school.owner)
    study_with(school, school.owner, moss)
    course = school.newest()
    school.tap(school.gm, "approve", course)
    school.week(course, GOOD)
    assert (school.standing(), school.sheet(moss)["Climb"]) == (("ROOKIE+N", 100), "MASTER")
    school.post(school.other, "offer-to-teach", moss)
    assert "not taking students" in refusal(school.week(course, GOOD))


def test_a_characters_fee_changes_hands_and_comes_back(school):
    moss = school.character("Moss", {"Climb": "MASTER"}, teaches=True)
    study_with(school, school.gm, moss, fee=30)
    course = school.newest()
    school.week(course, GOOD)
    assert (fresh(school.wren).coin, fresh(moss).coin) == (70, 30)
    school.post(school.gm, "undo", *school.entries("week"))
    assert (fresh(school.wren).coin, fresh(moss).coin) == (100, 0)
    school.correct("NOVICE", moss)
    assert state(course) == "outgrown"


def test_merging_the_skill_keeps_a_course_between_characters(school):
    school.act(editing.correct, school.wren, {"Climb": 12})
    moss = school.character("Moss", {"Climb": "MASTER"}, teaches=True)
    study_with(school, school.gm, moss)
    school.act(skill_list.merge_skills, school.climb, school.campaign.skills.get(name="Search"))
    assert (state(school.newest()), school.newest().skill.name) == ("open", "Search")
