"""Columns that fill fields, and columns that become them."""

from pathlib import Path

import pytest

from campaign import limits
from sheets.fields import actions as field_actions
from sheets.gear.packs import Pack
from sheets.models import Character
from tests.sheets.spreadsheets.samples import answer, bring_in, mended, send
from tests.sheets.spreadsheets.test_importing import assert_adds_up, named
from tests.table import Table, text

OLD_SCHOOL = (Path(__file__).parents[2] / "fixtures" / "old-school.csv").read_bytes()
SAVES = ["Death", "Wands", "Paralysis", "Breath", "Spells"]


def fields(table):
    return dict(table.campaign.sheet_fields.values_list("name", "kind"))


def values(table, name):
    return dict(named(table, name).field_values.values_list("field__name", "text"))


def download(table):
    return table.get(table.gm, "download-party").getvalue()


def test_an_old_school_party_comes_in_with_its_fields(db):
    table = Table(wren=False)
    preview = send(table, OLD_SCHOOL)
    assert "fit these columns: AC, Move, Death, Wands, Paralysis, Breath and Spells" in text(
        preview
    )
    answer(table, preview, confirm="")
    assert fields(table) == {
        "AC": "number",
        "Move": "number",
        "Condition": "text",
        "Alignment": "text",
        **dict.fromkeys(SAVES, "over"),
    }
    assert values(table, "Borin") == {
        "AC": "2",
        "Move": "60",
        "Alignment": "Lawful",
        **dict(zip(SAVES, ["8", "9", "10", "13", "12"], strict=True)),
    }
    assert {skill.name for skill in table.campaign.skills.all()} == {
        "Climb",
        "Open Locks",
        "Search",
    }
    lines = [row.line for row in Pack(named(table, "Mags Quickfinger")).rows()]
    assert [line.dice for line in lines] == [("d20+1", "d6"), ("d20+2", "d4"), (), (), ()]
    assert [line.count for line in lines] == [None, None, 18, 6, None]
    assert_adds_up(table)


def test_the_old_school_set_can_be_turned_down(db):
    table = Table("pips")
    preview = answer(table, send(table, "Name,Move\nAsh,3"), as_skills="on", confirm="")
    assert "These become new skills: Move." in text(preview)
    answer(table, preview, confirm="")
    assert "Move" in table.sheet(named(table, "Ash"))
    assert not fields(table)


def test_a_skill_called_spells_stays_one(table):
    for _ in range(2):
        assert (
            bring_in(table, "Name,AC,Spells\nAsh,-1,NOVICE", existing="update").status_code == 302
        )
    assert values(table, "Ash") == {"AC": "-1"}
    assert table.sheet(named(table, "Ash"))["Spells"] == "NOVICE"
    assert "Spells" not in fields(table)


def test_an_update_is_logged_and_an_empty_cell_changes_nothing(table):
    bring_in(table, "Name,AC,Move\nWren,7,120", existing="update")
    preview = send(table, "Name,ac:,Move,XP mark\nWren,5,,2400")
    assert "XP mark none → 2,400; AC 7 → 5" in text(preview)
    answer(table, preview, confirm="", existing="update")
    assert values(table, "Wren") == {"AC": "5", "Move": "120"}
    assert named(table, "Wren").xp_mark == 2400
    table.undo(table.entries("field")[-1])
    assert values(table, "Wren")["AC"] == "7"


@pytest.mark.parametrize(
    ("cells", "fault"),
    [
        ("Name,AC\nAsh,5\nBo,plate", "Row 3, column B (AC)"),
        ("Name,AC,ac\nAsh,5,6", "Column B has this heading too"),
        (f"Name,AC,Condition\nAsh,5,{'x' * 61}\nBo,5,well", "over 60 characters"),
    ],
)
def test_a_cell_that_does_not_fit_its_field_is_named(table, cells, fault):
    assert fault in text(send(table, cells))


def test_too_many_fields_are_refused_in_the_preview(table):
    table.act(field_actions.add_missing, [{"name": f"F{n}"} for n in range(limits.FIELDS - 1)])
    assert "That would make 47 fields" in text(send(table, "Name,AC\nAsh,5"))


def test_a_column_stays_a_field_when_the_cells_are_mended(table):
    preview = answer(table, send(table, "Name,Mood\nAsh,grim"), as_field="column-1")
    again = answer(table, preview, mended="Name,Luck,Mood\nAsh,,glad")
    assert "glad" in mended(again, "", "")
    answer(table, again, confirm="")
    assert values(table, "Ash") == {"Mood": "glad"}


def test_words_left_in_a_number_field_come_back(table):
    bring_in(table, "Name,AC,Condition\nAsh,5,asleep")
    table.act(
        field_actions.change_field, table.campaign.sheet_fields.get(name="Condition"), kind="number"
    )
    assert text(send(table, download(table))).count("nothing would change") == 2


def test_the_download_has_the_fields_last_and_comes_back(db):
    old, new = Table("pips", wren=False), Table("pips", wren=False)
    bring_in(old, "Name,AC,Condition,Spells,Skill: Spells,XP mark\nAsh,-2,=ill,15,4,2000\nBo")
    Character.objects.update(private_notes="A spy")
    file = download(old)
    last = ",Search,Skill: Spells,XP mark,AC,Move,Condition,Death,Wands,Paralysis,Breath,Spells"
    assert file.decode().splitlines()[0].endswith(last)
    assert b"A spy" not in file
    assert text(send(old, file)).count("nothing would change") == 2
    bring_in(new, file)
    assert download(new) == file
    assert values(new, "Ash") == {"AC": "-2", "Condition": "=ill", "Spells": "15"}
