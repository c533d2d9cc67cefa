"""Mentors, guilds, and characters who teach."""

import pytest

from sheets.characters.actions import editing
from sheets.skill_list import actions as skill_list
from tests.sheets.training.school import GOOD, School, refusal, state
from tests.table import everything, form_data, fresh, text


@pytest.fixture
def school(db):
    return School()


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
    school.post(school.gm, "show-mentor", birch, shown="yes")
    page = school.page(school.owner)
    assert "Climb with Birch LEGEND · The mill · 7 coin a week" in page
    assert "Search with Birch Birch is NOVICE and Wren is ROOKIE" in page
    school.post(school.gm, "show-mentor", birch)
    assert "Birch" not in school.page(school.owner)


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        ({}, "skills to teach"),
        (rows(Climb="GRAND"), "GRAND"),
        (rows(Climb="MASTER") | {"name": ""}, "Fill this in"),
        (rows(Climb="MASTER") | {"shared": "Swim"}, "does not teach Swim"),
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
    assert "Climb with Birch MASTER · 3 coin a week, through the guild" in page
    assert "Search with Birch" not in page
    assert school.ask(mentor=birch).fee == 3
    edit(school, birch, shown="on")
    assert "Search with Birch MASTER · 30 coin a week" in school.page(school.owner)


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
    assert "week 1: Ash 3 3" in school.page(school.owner)
    assert school.request(school.gm).status_code == 404


@pytest.mark.parametrize("rating", ["NOVICE", ""])
def test_lowering_or_dropping_a_mentors_skill_ends_the_course(school, rating):
    course = school.start()
    edit(school, school.ash, **{f"skill-{school.climb.pk}": rating}, **rows(Search="MASTER"))
    assert state(course) == "outgrown"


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
    assert "with Moss" not in school.page(school.owner)
    assert "not taking students" in refusal(study_with(school, school.gm, moss))
    assert school.post(school.gm, "offer-to-teach", moss, teaches="yes").status_code == 403
    for _ in "12":
        school.post(school.other, "offer-to-teach", moss, teaches="yes")
    assert len(school.entries("edit")) == 1
    assert "Climb with Moss MASTER" in school.page(school.owner)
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
