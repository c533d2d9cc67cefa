"""A week of training is a scene for its student, and news for everybody else."""

import pytest
from django.test import Client

from tests.replaying import replayed
from tests.sheets.clock.moving import part, told, undo
from tests.sheets.training.school import BAD, BEST, GOOD, NO_LESSON, School
from tests.sheets.tv.test_tv import address


@pytest.fixture
def school(db):
    return replayed(School)


def roll(school, course, faces, **data):
    sent = school.tap(school.gm, "roll-week", course, real="on", faces=faces, **data)
    assert sent.status_code == 302


@pytest.mark.parametrize(
    ("faces", "headline", "remark"),
    [
        (GOOD, "A good week", "Ash teaches well"),
        (BEST, "A breakthrough", "One letter for each rating that the teacher is ahead."),
        (BAD, "A bad week", "Ash teaches well"),
        (NO_LESSON, "The lesson fails", "It cost 10 coin."),
    ],
)
def test_it_plays_for_the_student_and_is_news_elsewhere_until_undone(
    school, faces, headline, remark
):
    school.correct("ROOKIE+N")
    display = address(school)
    roll(school, school.start(), faces)
    says = f"Wren, week 1 of Climb: {headline}"
    assert told(school, school.owner) == [("screen", says)]
    assert told(school, school.other) == told(school, school.gm) == [("news", says)]
    scene = part(school, school.owner, "moments", "party")
    for said in "Wren · Climb · week 1 of 4", headline, remark:
        assert said in scene
    assert headline in Client().get(display).text
    undo(school, school.entries("week")[0])
    assert told(school, school.owner) == []


def test_weeks_come_in_order_and_before_the_rating_that_they_brought(school):
    school.correct("ROOKIE+NOVI")
    course = school.start(weeks=2)
    roll(school, course, f"{GOOD} {GOOD}", remaining="yes")
    assert [says for _how, says in told(school, school.owner)] == [
        "Wren, week 1 of Climb: A good week",
        "Wren, week 2 of Climb: A good week",
        "Wren is now NOVICE at Climb",
    ]
    card = part(school, school.owner, f"course-{course.pk}", "training")
    assert card.count("teacher rolled 6") == 2
    assert card.index("Week 1") < card.index("Week 2")


def test_that_of_a_character_without_a_player_plays_for_whoever_rolled_it(school):
    roll(school, school.start(student=school.character("Fern"), fee=0), GOOD)
    assert [told(school, seat)[0][0] for seat in (school.gm, school.owner)] == ["screen", "news"]
