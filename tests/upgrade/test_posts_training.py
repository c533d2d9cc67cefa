"""The released POSTs about mentors and courses."""

import pytest

from tests.upgrade.release import part
from tests.upgrade.tables import EXPERT, ROOKIE, VERSED


@pytest.fixture
def school(letters):
    """Ash teaches Climb, for ten coin a week."""
    climb = {"other-1": "Climb", "other-1-value": "EXPERT"}
    letters.gm.submit(f"{letters.url}/mentors/new/", climb, name="Ash", fee=10, shown="on")
    return letters


def study(school, device, **terms):
    ash = school.one("sheets_mentor")["id"]
    device.submit(f"{school.sheet_url('Wren')}/study/{ash}/{school.skill('Climb')}/", terms)


def press(school, device, button, **fields):
    course = school.one("sheets_course")
    path = f"{school.url}/courses/{course['id']}/{button}/"
    device.submit(path, fields, version=course["version"])


def assert_course(school, **expected):
    assert part(school.one("sheets_course"), expected) == expected


def test_a_mentor_is_changed_and_shown(school):
    ash, climb = school.one("sheets_mentor", name="Ash", fee=10, shown=True), school.skill("Climb")
    path = f"{school.url}/mentors/{ash['id']}/"
    details = {"name": "Elm", "place": "The mill", "fee": 7, "quest": "Mend it", "teaching": EXPERT}
    details |= {"guild": "Millers", "members_fee": 2, "notes": "A spy"}
    school.gm.submit(path, details | {f"skill-{climb}": "VERSED"}, shared="Climb", retired="on")
    assert part(school.one("sheets_mentor", retired=True), details) == details
    assert school.db.one("sheets_mentorskill", mentor_id=ash["id"], shared=True)["value"] == VERSED

    school.gm.submit(f"{path}show/")
    assert not school.one("sheets_mentor")["shown"]
    school.gm.submit(f"{path}show/", shown="yes")
    assert school.one("sheets_mentor")["shown"]


def test_a_request_is_approved_studied_and_stopped(school):
    study(school, school.player, weeks=3)
    assert_course(school, stage="asked", weeks=3, fee=10)
    press(school, school.gm, "approve")
    press(school, school.player, "week", real="on", faces="9 5")
    assert (school.value("Wren", "Climb"), school.character("Wren")["coin"]) == (ROOKIE + 1, 40)
    press(school, school.player, "stop")
    assert_course(school, stage="ended", ending="stopped", weeks_done=1)


def test_new_terms_are_accepted_and_their_quest_done(school):
    study(school, school.player, weeks=3)
    terms = {"weeks": 2, "fee": 4, "quest": "Mend the wheel", "word": "She is busy"}
    press(school, school.gm, "terms", **terms)
    assert_course(school, stage="offered", **terms)
    press(school, school.player, "accept")
    press(school, school.gm, "quest")
    assert_course(school, stage="open", quest_done=True)


def test_a_request_is_declined(school):
    study(school, school.player, weeks=3)
    press(school, school.gm, "decline", word="Not now")
    assert_course(school, ending="declined", word="Not now")


def test_a_request_is_withdrawn(school):
    study(school, school.player, weeks=3)
    press(school, school.player, "withdraw")
    assert_course(school, ending="withdrawn")


def test_weighing_a_course_asks_for_none(school):
    path = f"/study/{school.one('sheets_mentor')['id']}/{school.skill('Climb')}/"
    school.player.submit(school.sheet_url("Wren") + path, weeks=3, weigh="yes", expect=422)
    assert not school.rows("sheets_course")


def test_the_remaining_weeks_are_rolled_with_the_fee_waived(school):
    study(school, school.gm, weeks=2, fee=3, quest="")
    press(school, school.gm, "week", remaining="yes", waive="yes", real="on", faces="9 5 9 5")
    assert_course(school, ending="weeks_done", weeks_done=2, fee=3)
    assert (school.value("Wren", "Climb"), school.character("Wren")["coin"]) == (ROOKIE + 2, 50)


def test_a_week_passes_and_a_failed_teacher_is_reopened(school):
    study(school, school.gm, weeks=2, fee=0)
    seen = "{id}:{version}".format(**school.one("sheets_course"))
    school.gm.submit(f"{school.url}/training/week/", course=[seen], real="on", faces="1")
    assert_course(school, ending="teacher_failed", closed=True)
    press(school, school.gm, "reopen")
    assert_course(school, closed=False)


def test_a_bar_is_lifted(school):
    study(school, school.gm, weeks=2, fee=0)
    press(school, school.player, "week", real="on", faces="9 1")
    assert school.held("Wren", "Climb")["barred"]
    school.gm.submit(f"{school.sheet_url('Wren')}/bars/{school.skill('Climb')}/lift/")
    assert not school.held("Wren", "Climb")["barred"]


def test_a_character_offers_to_teach_and_is_asked(letters):
    climb = letters.skill("Climb")
    letters.gm.submit(f"{letters.url}/characters/paper/", {f"skill-{climb}": "EXPERT"}, name="Moss")
    letters.gm.submit(f"{letters.sheet_url('Moss')}/teach/", teaches="yes")
    moss = letters.character("Moss")["id"]
    letters.player.submit(f"{letters.sheet_url('Wren')}/study/with/{moss}/{climb}/", weeks=2)
    assert_course(letters, stage="asked", tutor_id=moss, weeks=2)
    letters.gm.submit(f"{letters.sheet_url('Moss')}/teach/")
    assert not letters.character("Moss")["teaches"]
