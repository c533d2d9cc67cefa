"""The preview, the import and the download, through the pages."""

import random
from itertools import cycle

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign import limits
from campaign.models import Seat
from rules import ladder
from sheets.characters.actions import editing
from sheets.files.audit import differences
from sheets.levels.actions import set_level
from sheets.models import Character, Counter, Effect, SheetSkill, Skill, Status
from sheets.spreadsheets.plan import Planner
from tests.sheets.spreadsheets.samples import PARTY, answer, bring_in, delimited, ods, send, xlsx
from tests.table import Table, everything, fresh, text


def named(at, name):
    return at.campaign.characters.get(name=name)


def assert_adds_up(at):
    assert list(differences(fresh(at.campaign))) == []


@pytest.mark.parametrize("source", [delimited(PARTY), delimited(PARTY, "\t").decode()])
def test_nothing_is_saved_until_the_preview_is_confirmed(table, source):
    before = everything()
    preview = send(table, source)
    assert preview.status_code == 200
    assert "NOVICE+VER" in text(preview)
    assert "claimed from your invitation: Nina." in text(preview)
    assert everything() == before

    assert answer(table, preview, confirm="").status_code == 302
    thief, cleric = named(table, "Éowyn"), named(table, "Müller")
    assert (thief.seat, thief.thief, thief.level, thief.waiting) == (table.owner, True, 3, 0)
    assert (thief.xp, thief.hp, thief.hp_max, thief.scores) == (2840, 9, 11, {"DEX": 16})
    assert table.sheet(thief) == {"Climb": "NOVICE+VER", "Search": "ROOKIE"}
    assert (cleric.seat.name, cleric.seat.account, cleric.hp_max) == ("Nina", None, 6)
    assert table.sheet(cleric) == {"Climb": "ROOKIE", "Search": "ROOKIE", "Swim": "UNABLE"}
    assert_adds_up(table)


def test_confirming_twice_counts_once(table):
    preview = send(table, delimited(PARTY))
    first = answer(table, preview, confirm="", key="the-same-key")
    after = everything()
    assert answer(table, preview, confirm="", key="the-same-key").url == first.url
    assert everything() == after


def test_a_player_cannot_confirm(table):
    sent = send(table, "Name\nAsh").context["form"].data.dict()
    assert table.post(table.owner, "import-party", confirm="", **sent).status_code == 403


def test_a_column_that_cannot_be_read_can_be_left_out(table):
    preview = send(table, "Name,Mood,Climb\nAsh,<b>grim</b>,d8")
    assert preview.status_code == 422
    assert "Row 2, column B (Mood): “<b>grim</b>” is not a rating" in text(preview)
    assert "Ash\t<b>grim</b>\td8" in preview.context["form"]["mended"].value()
    assert answer(table, preview, confirm="").status_code == 422

    assert "cannot be left out" in text(answer(table, preview, leave_out="column-0"))
    answer(table, answer(table, preview, leave_out="column-1"), confirm="")
    assert table.sheet(named(table, "Ash")) == {"Climb": "NOVICE", "Search": "ROOKIE"}


def test_rows_and_columns_can_be_swapped(table):
    preview = answer(table, send(table, "Name,Ash,Bo\nClimb,d8,d4"), leave_out="column-1")
    answer(table, answer(table, preview, swap="on"), confirm="")
    assert [table.sheet(named(table, n))["Climb"] for n in ("Ash", "Bo")] == ["NOVICE", "UNABLE"]


def test_what_was_not_previewed_is_not_imported(table):
    preview = send(table, "Name,Ash\nClimb,d8")
    assert "Look it over again" in text(answer(table, preview, swap="on", confirm=""))
    assert "incomplete" in text(answer(table, preview, cells="cut", confirm=""))
    assert table.campaign.characters.count() == 1


def test_refused_text_is_kept(table):
    refused = send(table, 'Name,XP\n"Ash')
    assert refused.status_code == 422
    assert 'Name,XP "Ash' in text(refused)


def test_a_name_that_exists_asks_first(table):
    preview = send(table, "Name,XP\nwren,50\nAsh,1")
    assert "XP 0 → 50" in text(preview)
    asked = answer(table, preview, confirm="")
    assert "Pick one of these" in text(asked)
    answer(table, asked, existing="skip")
    assert dict(Character.objects.values_list("name", "xp")) == {"Wren": 0, "Ash": 1}


def test_an_update_is_logged_and_leaves_the_rest_alone(table):
    table.act(editing.correct, table.wren, {"Swim": 12, "Ride": 12})
    logged = len(table.entries())
    source = "Name,Player,Class,Level,HP,Coin,climb,Swim\nWren,otto,Thief,4,5,,d10,"
    bring_in(table, source, existing="update")
    wren = fresh(table.wren)
    assert (wren.seat, wren.level, wren.waiting, wren.hp, wren.hp_max) == (table.other, 4, 0, 5, 11)
    assert table.sheet() == {"Climb": "VERSED", "Ride": "NOVICE", "Search": "ROOKIE"}
    entries = table.entries()[logged:]
    assert [each.kind for each in entries] == ["counter", "level", "edit", "edit", "correction"]
    table.undo(entries[-1])
    assert table.sheet()["Climb"] == "ROOKIE"
    assert_adds_up(table)


def test_a_letter_earned_since_the_preview_is_not_overwritten_unseen(table):
    preview = send(table, "Name,Climb\nWren,ROOKIE")
    table.roll("Climb", 5, 6)
    again = answer(table, preview, confirm="", existing="update")
    assert "Climb ROOKIE+N → ROOKIE" in text(again)
    assert table.sheet()["Climb"] == "ROOKIE+N"


@pytest.mark.parametrize("limit", ["SEATS", "SKILLS_ON_SHEET"])
def test_a_refusal_part_way_saves_nobody(table, monkeypatch, limit):
    preview, before = send(table, delimited(PARTY)), everything()
    monkeypatch.setattr(limits, limit, 2)
    assert answer(table, preview, confirm="").status_code == 422
    assert everything() == before
    assert not Seat.objects.filter(name="Nina").exists()


def test_the_preview_counts_those_who_are_here_already(table):
    preview = send(table, "Name\n" + "\n".join(f"N{n}" for n in range(500)))
    assert "That would make 501 characters" in text(preview)


def described(at):
    fields = ["seat__name", "status", "class_name", "background", "scores", "gear", "notes"]
    fields += ["name", "thief", "slots", "guild", "level", "xp", "hp", "hp_max", "coin"]
    return [
        (
            Character.objects.values(*fields).get(pk=each.pk),
            at.sheet(each),
            {held.skill.name for held in each.sheet_skills.filter(chosen=True)},
        )
        for each in at.campaign.characters.order_by("pk")
    ]


@pytest.mark.parametrize(
    ("system", "label", "build"),
    [
        ("letters", "NOVICE+VER", {"thief": True, "guild": "The Lamps"}),
        ("pips", "4+2", {"slots": 2, "chosen": ["Climb", "Notes"]}),
    ],
)
def test_the_download_imports_back(db, system, label, build):
    old, new = Table(system), Table(system, listed=(), wren=False)
    skills = dict.fromkeys(["Climb", "Notes", "name", "Skill: Ropes", "=Sums", "Hide, well"], label)
    texts = {"gear": "- rope\n- 2 torches", "notes": "'=not a sum", "background": "-ish"}
    old.character("@Zoë", skills, level=4, xp=9000, hp=-2, scores={"STR": 3}, **texts, **build)
    old.act(editing.set_status, old.character("Total", class_name="Thief"), Status.DEAD)
    file = old.get(old.gm, "download-party").getvalue()
    assert b"9 of 11" in file
    assert b",'=Sums" in file

    assert bring_in(new, file).status_code == 302
    assert described(new) == described(old)
    assert new.get(new.gm, "download-party").getvalue() == file
    assert_adds_up(new)

    entries = old.entries()
    assert bring_in(old, file, existing="update").status_code == 302
    assert old.entries() == entries


@pytest.mark.parametrize(("write", "times"), [(delimited, 40), (xlsx, 8), (ods, 8)])
def test_a_damaged_file_is_imported_whole_or_not_at_all(table, write, times):
    chance = random.Random(times)
    junk = ["", "\t", '"', "'-", "9" * 30, "²", "٣", "1e9", "4/12", "d8", "Name", "Wren", "Skill:"]
    for _ in range(times):
        rows = [list(row) for row in PARTY]
        for row in chance.choices(rows, k=2):
            row[chance.randrange(len(row))] = chance.choice(junk)
        data = bytearray(write(rows))
        for _ in range(chance.randrange(3)):
            at = chance.randrange(len(data))
            data[at : at + chance.randrange(3)] = chance.randbytes(chance.randrange(3))

        before, response = everything(), send(table, bytes(data))
        if "cells" in response.context["form"].fields:
            response = answer(table, response, confirm="", existing="update")
        if response.status_code == 302:
            assert_adds_up(table)
        else:
            assert (response.status_code, everything()) == (422, before)


@pytest.mark.on_postgresql
def test_the_plan_is_made_before_the_lock_is_taken(table, monkeypatch):
    preview, depths, read = send(table, delimited(PARTY)), [], Planner.read

    def watched(*args):
        depths.append(len(connection.atomic_blocks))
        return read(*args)

    monkeypatch.setattr(Planner, "read", watched)
    assert answer(table, preview, confirm="").status_code == 302
    assert depths == [len(connection.atomic_blocks)]


@pytest.mark.on_postgresql
@pytest.mark.parametrize(
    ("meanwhile", "xp"),
    [
        (lambda at: at.roll("Climb", practice=True), 50),
        (lambda at: at.act(editing.edit, at.wren, private_notes="A spy"), 50),
        (lambda at: at.roll("Climb", 5, 6), 0),
        (lambda at: at.character("Ash"), 0),
    ],
)
def test_what_happens_while_it_is_planned_is_not_overwritten(table, monkeypatch, meanwhile, xp):
    preview, plan = send(table, "Name,XP,Class,Climb\nWren,50,Bard,ROOKIE\nAsh,,,"), Planner.plan
    after = []

    def slow(*args):
        planned = plan(*args)
        if not after:
            meanwhile(table)
            after.append((table.sheet(), fresh(table.wren).private_notes))
        return planned

    monkeypatch.setattr(Planner, "plan", slow)
    answered = answer(table, preview, confirm="", existing="update")
    assert ("Look it over again" in text(answered)) == (not xp)
    assert [(table.sheet(), fresh(table.wren).private_notes)] == after
    assert fresh(table.wren).xp == xp


def test_a_sheet_takes_a_few_queries_however_much_is_on_it(pips):
    for number in range(12):
        pips.campaign.sheet_fields.create(name=f"Field {number}", position=number)
    headings = [f"{kind} {number}" for kind in ("Field", "Skill") for number in range(12)]

    def queries(count, value, mark=""):
        cells = [value, value, value, *[value] * 12, *[f"{value}{mark}"] * 12]
        rows = [[f"{count} {n}", 12, *cells] for n in range(count)]
        preview = send(pips, delimited([["Name", "Slots", "XP", "HP", "Coin", *headings], *rows]))
        with CaptureQueriesContext(connection) as made:
            assert answer(pips, preview, confirm="", existing="update").status_code == 302
        return len(made)

    queries(1, 2)
    assert queries(4, 2, "*") - queries(3, 2, "*") <= 1
    assert queries(4, 3) - queries(3, 3) <= 2
    assert_adds_up(pips)


def test_it_logs_just_what_the_same_changes_by_hand_would(db):
    by_hand, imported = Table(wren=False), Table(wren=False)
    ash = by_hand.character("Ash", {"Climb": "d4", "Swim": "d8", "Ride": "d4"}, level=2, xp=5)
    bring_in(imported, "Name,Level,XP,Climb,Swim,Ride\nAsh,2,5,d4,d8,d4")
    SheetSkill.objects.exclude(skill__name="Swim").update(barred=True)
    by_hand.act(editing.set_counters, ash, {Counter.XP: 9})
    values = {"Climb": 12, "Swim": None, "Ride": None}
    by_hand.act(editing.correct, ash, values, from_spreadsheet=True)
    bring_in(imported, "Name,XP,Climb,Swim,Ride\nAsh,9,d8,,", existing="update")

    def stored(at):
        effects = Effect.objects.filter(entry__campaign=at.campaign)
        rows = SheetSkill.objects.filter(character__campaign=at.campaign)
        told = "entry__number", "counter", "skill__name", "before", "after", "joined"
        return (
            [(entry.kind, entry.facts) for entry in at.entries()],
            sorted(effects.values_list(*told), key=str),
            sorted(rows.values_list("skill__name", "value", "chosen", "barred")),
        )

    assert stored(imported) == stored(by_hand)


def test_a_download_that_is_long_and_wide_imports_back(db):
    old, new, chance = Table(wren=False), Table(wren=False), random.Random(1)
    signs = [chr(code) for code in range(0x20000, 0x2A000)]
    for number in range(60):
        gear, notes = ("".join(chance.choices(signs, k=limits.TEXT)) for _ in range(2))
        old.character(f"Hero {number}", gear=gear, notes=notes)
    skills = (Skill(campaign=old.campaign, name=f"S{n}", folded=f"s{n}") for n in range(1200))
    SheetSkill.objects.bulk_create(
        SheetSkill(character=hero, skill=skill, value=12)
        for hero, skill in zip(cycle(Character.objects.all()), Skill.objects.bulk_create(skills))
    )
    file = old.get(old.gm, "download-party").getvalue()
    assert len(file) > 2 * limits.FORM_BYTES
    assert bring_in(new, file).status_code == 302
    assert new.get(new.gm, "download-party").getvalue() == file


def test_the_largest_download_is_within_the_limit():
    text = 2 * limits.TEXT + limits.LINE + (limits.FIELDS + 4) * limits.NAME
    skills = limits.SKILLS_ON_SHEET * (2 * ladder.LONGEST + 1)
    assert limits.CHARACTERS * (4 * text + 2 * skills) < limits.SPREADSHEET_BYTES


def test_levels_that_were_imported_and_undone_bring_their_awards_again(pips):
    waiting = fresh(pips.wren).waiting
    bring_in(pips, "Name,Level\nWren,20", existing="update")
    pips.undo(pips.entries("level")[-1])
    pips.act(set_level, fresh(pips.wren), 2)
    assert fresh(pips.wren).waiting == waiting + 2
