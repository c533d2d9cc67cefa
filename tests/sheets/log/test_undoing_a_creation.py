"""A character who was made by mistake (B7)."""

import re

import pytest

from sheets.characters.actions import creation, editing
from sheets.files import checking, exporting, importing
from sheets.log.lines import line_of
from sheets.models import Course
from sheets.party.actions import reward
from sheets.rolling.actions import calls
from sheets.training.actions import courses, mentors
from sheets.training.terms import with_mentor
from tests.table import fresh, text


@pytest.fixture
def moss(table):
    return table.act(
        creation.copy_from_paper, "Moss", {"Sail": 12}, seat=table.other, xp=5, by=table.other
    )


def undo(table, seat):
    return table.post(seat, "undo", table.entries("creation")[1])


def test_the_character_leaves_every_page_but_the_log(table, moss):
    table.undo(table.roll("Sail", 8, 8, character=moss))
    table.roll("Climb", 6, 6)
    assert undo(table, table.gm).url == table.campaign.get_absolute_url()
    assert table.get(table.gm, "sheet", moss).status_code == 404
    for route in ("people", "training", "charts", "reward", "everyone-rolls", "skills", "my-sheet"):
        assert not re.search("Moss|Sail", text(table.get(table.gm, route))), route
    assert line_of(table.other, table.entries()[-1]).text == "Moss: New character undone"
    for entry in table.entries():
        assert moss.get_absolute_url() not in table.get(table.gm, "entry", entry).text
    recap = table.get(table.gm, "recap", table.campaign.game_sessions.get())
    assert "Moss" not in text(recap)


def test_its_player_frees_the_name_and_the_file_still_imports(table, moss):
    assert undo(table, table.owner).status_code == 403
    assert undo(table, table.other).status_code == 302
    table.character("Moss")
    file = "".join(exporting.export(table.campaign.pk))
    copy = importing.create(checking.read(file.encode())).campaign
    assert sorted(each.name for each in copy.characters.all()) == ["Moss", "Wren"]
    assert "".join(exporting.export(copy.pk)) == file


@pytest.mark.parametrize(
    "since",
    [
        lambda table, moss: table.roll("Climb", 1, character=moss),
        lambda table, moss: table.act(reward, [fresh(moss)], xp=1),
        lambda table, moss: table.act(editing.edit, moss, gear="Rope"),
        lambda table, moss: table.act(calls.call, [fresh(moss)], "Climb", ask=True),
    ],
    ids=["roll", "reward", "edit", "call"],
)
def test_a_character_who_is_in_another_standing_entry_stays(table, moss, since):
    since(table, moss)
    assert "retire Moss instead" in text(undo(table, table.gm))
    assert table.get(table.gm, "sheet", moss).status_code == 200


def test_a_request_for_a_course_goes_with_the_character(table, moss):
    top = table.campaign.rules.top
    mentor = table.act(mentors.write_down, None, {"Climb": top}, name="Ash", shown=True)
    with table.write(table.other) as write:
        courses.ask(write, with_mentor(fresh(moss), mentor.skills.get()), 2)
    undo(table, table.gm)
    assert not Course.objects.exists()
