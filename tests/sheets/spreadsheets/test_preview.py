"""What the preview shows is what is saved."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Seat
from rules.skill_lines import Line
from sheets.campaigns.skill_list import actions as skill_list
from sheets.campaigns.skill_list.actions import rename_skill, set_lines
from sheets.characters.actions import editing
from sheets.characters.events import Corrected
from sheets.log.ledger import Ledger
from tests.sheets.spreadsheets.samples import answer, bring_in, delimited, mended, send
from tests.sheets.spreadsheets.test_importing import assert_adds_up, named
from tests.table import Table, everything, text
from tests.upgrade.release import FIRST

TWINS = FIRST.read("twins/party.csv")


def test_a_mended_cell_is_previewed_and_then_saved(table):
    preview, before = send(table, "Name,XP\nAsh,150"), everything()
    again = answer(table, preview, mended=mended(preview, "150", "510"), confirm="")
    assert "Look it over again" in text(again)
    assert everything() == before
    answer(table, again)
    assert named(table, "Ash").xp == 510


def test_cells_that_cannot_be_read_any_more_are_kept_and_not_imported(table):
    again = answer(table, send(table, "Name\nAsh"), mended='Name,XP\n"Bo', confirm="")
    assert "quotation mark" in text(again)
    assert 'Name,XP "Bo' in text(answer(table, again))
    assert table.campaign.characters.count() == 1


@pytest.mark.parametrize("as_file", [False, True])
def test_a_column_stays_left_out_when_the_cells_are_read_again(table, as_file):
    preview = answer(table, send(table, "Name,Mood,XP\nAsh,grim,1"), leave_out="column-1")
    moved = "Name,XP,Mood\nAsh,2,grim"
    file = SimpleUploadedFile("party.csv", moved.encode())
    again = answer(table, preview, **{"replacement": file} if as_file else {"mended": moved})
    assert answer(table, again, confirm="").status_code == 302
    assert named(table, "Ash").xp == 2


def test_a_merge_since_the_preview_is_shown_first(table):
    preview = send(table, "Name,Climb\nAsh,d8")
    table.act(skill_list.merge_skills, *table.campaign.skills.order_by("name"))
    assert "Skills that this campaign has: Search." in text(answer(table, preview, confirm=""))
    assert table.campaign.characters.count() == 1


def test_it_says_what_each_column_becomes(db):
    table = Table("pips", listed=("Climb", "Search", "Strength"))
    preview = send(table, "Name,Lvl,Gold,HP,Max HP,Strength,Axe,Clmb,Search\nAsh,2,7,5,9,4,6,2,3")
    for said in [
        "Gold is read as Coin.",
        "Skills that this campaign has: Strength and Search.",
        "These become new skills: Axe and Clmb.",
        "Is Clmb meant to be Climb ?",
    ]:
        assert said in text(preview)
    answer(table, preview, confirm="")
    ash = named(table, "Ash")
    assert (ash.level, ash.coin, ash.hp, ash.hp_max, ash.scores) == (2, 7, 5, 9, {})
    assert list(table.sheet(ash)) == ["Axe", "Climb", "Clmb", "Search", "Strength"]


def test_a_heading_that_is_a_skills_former_name_is_asked_about(table):
    table.act(rename_skill, table.campaign.skills.get(name="Climb"), "Scale")
    assert "Is climb meant to be Scale ?" in text(send(table, "Name,climb\nAsh,NOVICE"))


def test_the_preview_promises_no_tick_to_a_skill_that_never_ticks(db):
    table = Table("ticks")
    table.act(set_lines, [Line("Dread", 0, never_ticks=True)])
    preview = text(send(table, "Name,Dread\nWren,5*"))
    assert ("Dread 0 → 5" in preview, "→ 5*" in preview) == (True, False)


def test_a_slip_that_was_undone_is_a_new_skill_again(table):
    table.undo(table.roll("fISHING", 1))
    preview = send(table, "Name,Fishing\nAsh,d8")
    assert "These become new skills: Fishing." in text(preview)
    answer(table, preview, confirm="")
    assert table.sheet(named(table, "Ash"))["Fishing"] == "NOVICE"


def test_max_hp_alone_leaves_a_wound_as_it_is(table):
    bring_in(table, "Name,Max HP\nWren,14\nAsh,6", existing="update")
    assert [*table.campaign.characters.order_by("pk").values_list("hp", "hp_max")] == [
        (9, 14),
        (6, 6),
    ]


def test_a_downloads_skill_called_gold_stays_a_skill(db):
    old, new = Table("pips"), Table("pips", wren=False)
    old.character("Ash", {"Lvl": "3", "Max HP": "5"})
    file = old.get(old.gm, "download-party").getvalue()
    bring_in(new, file)
    assert new.get(new.gm, "download-party").getvalue() == file


def test_a_column_of_text_is_one_fault_with_a_way_out(table):
    preview = send(table, "Name,Remarks\nAsh,grim\nBo,\nCy,owes us")
    assert len(preview.context["form"].faults) == 1
    assert "Leave out Remarks" in text(preview)


def test_a_dash_is_no_player(table):
    bring_in(table, "Name,Player,Guild\nAsh,-,-\nBo,N/A,n/a")
    assert {(each.seat, each.guild) for each in (named(table, "Ash"), named(table, "Bo"))} == {
        (None, "")
    }
    assert Seat.objects.count() == 3


def test_a_removed_player_is_refused(table):
    Seat.objects.filter(pk=table.other.pk).update(retired=True, account=None)
    assert "Otto is no longer at this table" in text(bring_in(table, "Name,Player\nAsh,otto"))
    assert table.campaign.characters.count() == 1


def test_a_scoundrel_keeps_slots_that_the_cells_do_not_mention(db):
    table = Table("pips")
    ash = table.character("Ash", slots=1)
    bring_in(table, "Name,Climb\nash,7*", existing="update")
    assert ash.sheet_skills.get(chosen=True).skill.name == "Climb"


def test_a_name_is_found_whatever_its_apostrophe(db):
    table = Table(listed=["Thieves' Cant"])
    darcy = table.character("D'Arcy")
    cells = "Name,Player,Thieves’ Cant\nD’Arcy,O’Neil,d8\nAsh,O'Neil,d8"
    bring_in(table, cells, existing="update")
    assert table.sheet(darcy) == {"Thieves' Cant": "NOVICE"}
    assert named(table, "Ash").seat == named(table, "D'Arcy").seat
    assert "are one skill" in text(send(table, "Name,Thieves' Cant,Thieves’ Cant\nBo,d8,d6"))
    assert "are one name" in text(send(table, "Name\nO'Dell\nO’Dell"))


def test_a_downloads_twins_stay_apart(db):
    table = Table(listed=["Climb", "Thieves’ Cant"], wren=False, ladder="long")
    bring_in(table, TWINS)
    assert table.get(table.gm, "download-party").getvalue() == TWINS
    assert text(send(table, TWINS)).count("nothing would change") == 2


def test_the_download_may_have_semicolons(table):
    file = table.get(table.gm, "download-party", separator="semicolon").getvalue()
    assert b"Name;Player;Class" in file
    assert "nothing would change" in text(send(table, file))


def test_more_skills_take_no_more_queries(db):
    def queries(skills):
        table, header = Table(), ["Name", *(f"S{n}" for n in range(skills))]
        with CaptureQueriesContext(connection) as made:
            for rating in ("d8", "d10", ""):
                cells = delimited([header, ["Ash"] + [rating] * skills])
                assert bring_in(table, cells, existing="update").status_code == 302
        return len(made)

    queries(1)
    assert queries(50) == queries(1)


def test_an_update_is_logged_as_the_same_correction_by_hand_is(db):
    def outcome(correct):
        table = Table(wren=False)
        skills = {"Climb": "d8", "Ride": "d8", "Swim": "d4", "Dig": "d4", "Sing": "d6"}
        ash = table.character("Ash", skills)
        with table.write() as write:
            ledger = Ledger(write)
            for row in ash.sheet_skills.filter(value=0):
                ledger.set_bar(row, True)
            ledger.log(Corrected(), ash)
        correct(table, ash)
        entry = table.entries()[-1]
        assert_adds_up(table)
        return (
            sorted(entry.facts.pop("changes"), key=lambda each: (each["skill"], each["counter"])),
            entry.facts,
            sorted(
                entry.effects.values_list("skill__name", "counter", "before", "after", "joined")
            ),
            sorted(ash.sheet_skills.values_list("skill__name", "value", "barred")),
        )

    cells = "Name,Climb,Ride,Swim,Dig,Sing,Lore,Cook\nAsh,,,d10,,d8,d8,d6"
    values = {"Climb": None, "Ride": None, "Swim": 18, "Dig": None}
    values |= {"Sing": 12, "Lore": 12, "Cook": 6}
    assert outcome(lambda table, ash: bring_in(table, cells, existing="update")) == outcome(
        lambda table, ash: table.act(editing.correct, ash, values, from_spreadsheet=True)
    )


def test_an_update_names_those_who_would_be_new_and_asks_about_a_slip(table):
    table.character("Zoë")
    said = text(send(table, "Name,XP\nWren,10\nZoe,20\nNewt,30"))
    assert "New characters: Zoe and Newt." in said
    assert "Is Zoe meant to be Zoë ?" in said


def test_a_level_that_comes_with_its_xp_uses_up_the_mark(table):
    bring_in(table, "Name,Level,XP,XP mark\nLark,2,1000,2000")
    assert named(table, "Lark").xp_mark == 2000
    bring_in(table, "Name,Level,XP\nLark,3,2100", existing="update")
    lark = named(table, "Lark")
    assert (lark.level, lark.xp, lark.xp_mark) == (3, 2100, None)


def test_a_level_and_its_new_mark_are_one_entry(table):
    bring_in(table, "Name,Level,XP\nGil,2,1000/2000")
    logged = len(table.entries())
    bring_in(table, "Name,Level,XP\nGil,3,2100/4000", existing="update")
    assert named(table, "Gil").xp_mark == 4000
    for entry in table.entries()[logged:]:
        table.undo(entry)
    assert named(table, "Gil").xp_mark == 2000
