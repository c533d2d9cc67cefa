"""Training reads what it touches, however large the campaign is."""

import pytest
from django.db import connection

from sheets.models import Character, Course, Mentor, MentorSkill, SheetSkill, Skill
from sheets.training.actions import mentors
from tests.sheets.training.school import GOOD, School
from tests.test_sizes import crowd


def crowded(characters, teachers):
    """Everybody has 30 skills. A third of them teach, and half are on a course in Climb."""
    school = School()
    here = {"campaign": school.campaign}
    skills = [school.climb]
    skills += Skill.objects.bulk_create(Skill(name=n, folded=n, **here) for n in range(29))
    people = Character.objects.bulk_create(
        Character(name=n, teaches=n % 3 == 0, **here) for n in range(characters)
    )
    SheetSkill.objects.bulk_create(
        SheetSkill(character=each, skill=skill, value=30 if n == 1 else 8)
        for each in people
        for n, skill in enumerate(skills)
    )
    masters = Mentor.objects.bulk_create(
        Mentor(name=n, shown=True, **here) for n in range(teachers)
    )
    MentorSkill.objects.bulk_create(
        MentorSkill(mentor=each, skill=skill, value=30) for each in masters for skill in skills[:3]
    )
    Course.objects.bulk_create(
        Course(student=each, mentor=master, skill=school.climb, stage="open", weeks=4, **here)
        for each, master in zip(people[::2], masters, strict=False)
    )
    school.correct("ROOKIE+NOVIC")
    return school


def cost(act):
    """How many queries it makes, and how many rows they return."""
    queries, rows = 0, 0

    def count(execute, sql, params, many, context):
        nonlocal queries, rows
        queries += 1
        if sql.startswith("SELECT"):
            execute(sql, params, many, context)
            rows += len(context["cursor"].fetchall())
        return execute(sql, params, many, context)

    with connection.execute_wrapper(count):
        assert act().status_code in (200, 302)
    return queries, rows


@pytest.fixture
def schools(db):
    return crowded(6, 15), crowded(60, 150)


def test_a_week_and_a_wager_cost_the_same_in_a_campaign_ten_times_the_size(schools):
    def costs(school):
        which = school.wren, school.ash, school.climb
        school.client(school.owner)
        wager = cost(lambda: school.get(school.owner, "ask-mentor", *which))
        course = school.start()
        school.wait()
        week = cost(lambda: school.week(course, GOOD))
        assert school.standing() == ("NOVICE", 90)  # a new rating, which could end other courses
        return wager, week

    small, large = map(costs, schools)
    assert large == small


def test_the_training_page_grows_with_what_is_on_it(schools):
    def costs(school):
        school.client(school.gm)
        return cost(lambda: school.get(school.gm, "training", skill=school.climb.pk))

    (few_queries, few_rows), (queries, rows) = map(costs, schools)
    assert queries == few_queries
    assert rows <= 10 * few_rows
    assert rows < SheetSkill.objects.filter(character__campaign=schools[1].campaign).count()


def test_with_many_teachers_the_skill_is_picked_first(table):
    hands, crafts = crowd(table, 10, 10)
    table.act(mentors.write_down, None, {"Poison": 30, "Craft 3": 30}, name="Shade")
    page = table.get(table.owner, "training")
    assert f"?skill={crafts[3].pk}" in page.text
    assert "Poison" not in page.text
    assert "Hand 1" not in page.text

    page = table.get(table.owner, "training", skill=crafts[3].pk)
    offers = [card.course for each in page.context["offers"].teachers for card in each.offers]
    assert [course.skill for course in offers] == [crafts[3]] * 20
    assert table.url("ask-tutor", table.wren, hands[1], crafts[3]) in page.text
    assert "Shade" not in page.text
    assert "Poison" in table.get(table.gm, "training").text
