"""The table moves on while somebody is typing the faces of real dice."""

import pytest

from sheets.campaigns.skill_list import actions as skill_list
from sheets.log.events import event_of
from sheets.models import Skill
from sheets.rolling.actions import calls
from tests.forms import Page
from tests.replaying import replayed
from tests.sheets.training.school import GOOD, School, refusal
from tests.table import Table, fresh, text


class Dialog:
    """Sends the form again with each face, as a browser does."""

    def __init__(self, table, seat, route, *args, **data):
        self.send = lambda **more: table.post(seat, route, *args, real="on", **data, **more)
        self.page = self.send()

    def type(self, *answers):
        for faces in answers:
            question = self.page.context["question"]
            hidden = {name: " ".join(getattr(question, name)) for name in ("asked", "accepted")}
            assert f'name="asked" value="{hidden["asked"]}"' in self.page.text
            self.page = self.send(**hidden, faces=faces)
        return self.page


@pytest.fixture
def school(db):
    school = replayed(School)
    school.fern = school.character("Fern", coin=100)
    school.wrens, school.ferns = school.start(), school.start(student=school.fern)
    return school


def pass_week(school):
    seen = [f"{course.pk}:{course.version}" for course in (school.wrens, school.ferns)]
    return Dialog(school, school.gm, "pass-week", course=seen)


def faces(entry):
    return [throw["faces"] for throw in entry.facts["throws"]]


def test_no_face_goes_to_another_student(school):
    dialog = pass_week(school)
    dialog.type("4 4")
    school.week(school.wrens, GOOD)
    said = refusal(dialog.type("1"))
    assert all(words in said for words in ("Ash teaches Fern", "changed on another screen"))
    assert dialog.page.context["question"].typed == []
    dialog.type("2 6", "5")
    assert faces(school.entries("week")[-1]) == [[2, 6], [5]]


def test_a_finished_week_stands_when_the_next_is_rolled_elsewhere(school):
    dialog = pass_week(school)
    dialog.type("4 4", "6", "2 6")
    school.week(school.ferns, GOOD, seat=school.gm)
    assert dialog.type("1").status_code == 302
    weeks = {week.character.name: faces(week) for week in school.entries("week")}
    assert weeks == {"Wren": [[4, 4], [6]], "Fern": [[3, 3], [5]]}


def test_a_roll_is_asked_for_again_when_its_call_ends(table):
    with table.write() as write:
        calls.call(write, [fresh(table.wren)], "Climb", ask=True, modifier=3, practice=True)
    dialog = Dialog(table, table.owner, "roll", table.wren, skill="Climb")
    assert "Wren’s Climb at +3, as practice" in text(dialog.page)
    table.act(calls.stop_waiting)
    assert "changed on another screen" in refusal(dialog.type("2"))
    assert not table.entries("roll")


def test_a_roll_follows_its_skill_to_a_new_name(table):
    dialog = Dialog(table, table.owner, "roll", table.wren, skill="Climb")
    table.act(skill_list.rename_skill, Skill.objects.get(name="Climb"), "Scale")
    assert "Wren’s Scale" in refusal(dialog.type("6"))
    dialog.type("6", "6")
    assert table.sheet() == {"Scale": "ROOKIE+N", "Search": "ROOKIE"}


@pytest.mark.parametrize(("face", "result"), [("10", 15), ("00", 5), ("30", 35), ("3", 35)])
def test_a_tens_die_is_read_as_it_is_printed(db, face, result):
    table = Table("ticks", ["Climb 50"])
    url = table.url("roll", table.wren)
    asked = table.post(
        table.owner, "roll", table.wren, skill="Climb", edge=1, real="on", faces="85"
    )
    keys = [form for form in Page(url, asked.text).forms() if "face" in form.values]
    assert [key.values["face"] for key in keys] == [[f"{digit}0"] for digit in range(10)]
    table.client(table.owner).post(url, keys[0].values | {"face": face})
    assert event_of(table.entries("roll")[0]).throws[0].total == result
    table.post(
        table.owner, "roll", table.wren, skill="Climb", edge=1, real="on", faces=f"85 {face}"
    )
    assert event_of(table.entries("roll")[1]).throws[0].total == result
