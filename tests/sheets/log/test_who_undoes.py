"""What can be undone, and by whom (B7). The log offers just that."""

from datetime import timedelta
from pathlib import Path

import pytest
from django.db.models import F
from django.utils import timezone

from rules.refusal import Refusal
from sheets.campaigns.skill_list.actions import merge_skills
from sheets.characters.actions import editing
from sheets.files import checking, importing
from sheets.gear import actions as gear
from sheets.history import actions as sessions
from sheets.levels import actions as levels
from sheets.log import lines
from sheets.log.lines import line_of
from sheets.log.undoable import require_undoable
from sheets.models import Counter, Effect
from sheets.rolling.actions import calls, rolls
from tests.table import fresh, text


def offered(table, seat):
    """The entries with an Undo beside them, which are those whose dialog opens."""
    log = lines.read(fresh(seat), table.campaign.entries.exclude(kind="creation").order_by("pk"))
    for line in log:
        assert ("Undo it" in table.get(seat, "undo", line.undo_number).text) == line.may_undo
    return [line.number for line in log if line.may_undo]


def wound(table, hp):
    return table.act(editing.set_counters, table.wren, {Counter.HP: hp}, by=table.owner)


def merge(table, *names):
    table.act(merge_skills, *(table.campaign.skills.get(name=name) for name in names))


def test_a_player_undoes_their_latest_roll_and_this_sessions_bookkeeping(table):
    table.roll("Climb", 2, by=table.owner)
    wound(table, 8)
    table.act(sessions.end)
    table.roll("Climb", 2, by=table.owner)
    first, roll, second = wound(table, 7), table.roll("Climb", 2, by=table.owner), wound(table, 5)
    assert offered(table, table.owner) == [first.number, roll.number, second.number]
    assert offered(table, table.other) == []
    for entry in (first, roll, second):
        table.undo(entry, by=table.owner)
    assert (fresh(table.wren).hp, offered(table, table.owner)) == (8, [])


def test_a_game_session_that_another_starts_does_not_bury_a_players_last_step(table):
    slip = wound(table, 1)
    table.roll("Climb", 2)
    assert offered(table, table.owner) == [slip.number]


@pytest.mark.parametrize("spelling", ["Lore", "Lores"])
def test_a_change_to_a_skill_that_was_merged_since_stays(table, spelling):
    table.act(editing.correct, table.wren, {"Lore": 12, "Lores": 12})
    miss, before = table.roll(spelling, 1), table.roll(spelling, 8, 8, by=table.owner)
    revealed, sealed = (table.roll(spelling, 8, 8, sealed=True) for _ in range(2))
    table.act(rolls.reveal, revealed)
    merge(table, "Lores", "Lore")
    reveal = table.act(rolls.reveal, sealed)
    assert offered(table, table.gm) == [miss.number, sealed.number, reveal.number]
    assert offered(table, table.owner) == []
    assert "merged with another skill since" in text(table.post(table.gm, "undo", before))
    table.undo(sealed)
    assert table.sheet()["Lore"] == "NOVICE+VE"


def test_a_merges_own_correction_stays(table):
    table.act(editing.correct, table.wren, {"Clmb": 15})
    merge(table, "Clmb", "Climb")
    assert "What a merge did cannot" in text(table.post(table.gm, "undo", table.entries()[-1]))
    assert table.sheet()["Climb"] == "NOVICE+VER"


def test_levels_are_undone_newest_first(table):
    *_, slip, mended = (table.act(levels.set_level, table.wren, level) for level in (2, 23, 3))
    assert "Undo the later one first" in text(table.post(table.gm, "undo", slip))
    table.undo(mended)
    table.undo(slip)
    assert fresh(table.wren).level == 2


def test_the_dialog_says_who_reads_its_why(table):
    sealed, public = table.roll("Climb", 2, sealed=True), table.roll("Climb", 2)
    assert "players can read this, although" in text(table.get(table.gm, "undo", sealed))
    assert "Everyone at the table can read this" in text(table.get(table.gm, "undo", public))


def test_practice_starts_no_game_session_but_keeps_one_going(table):
    table.roll("Climb", 2, practice=True)
    table.act(calls.call, [fresh(table.wren)], "Climb", ask=False, practice=True)
    assert not table.campaign.game_sessions.exists()
    for hours, practice in {0: False, 5: True, 10: False}.items():
        table.roll("Climb", 2, practice=practice, now=timezone.now() + timedelta(hours=hours))
    assert table.campaign.game_sessions.count() == 1


def test_a_lapsed_call_for_practice_does_not_come_back_with_a_game_session(table):
    table.act(calls.call, [fresh(table.wren)], "Climb", ask=True, practice=True)
    table.roll("Search", 2, now=timezone.now() + timedelta(days=1))
    assert fresh(table.wren).called is None


def test_a_merge_by_the_first_release_binds_the_sheets_that_it_changed(db):
    stored = Path(__file__).parents[2] / "fixtures/release-1/letters/campaign.json"
    gm = importing.create(checking.read(stored.read_bytes()))
    misspelt = Effect.objects.filter(skill__name="Serch").exclude(before=F("after"))
    changes = gm.campaign.entries.filter(effects__in=misspelt)
    corrections = gm.campaign.entries.filter(number__in=[111, 112])
    assert changes
    for entry in (*changes, *corrections):
        assert not lines.line_of(gm, entry).may_undo
        with pytest.raises(Refusal, match="merge"):
            require_undoable(gm, entry)


def test_whoever_hands_out_the_partys_things_may_undo_that(table):
    table.act(gear.retype, "party", "Rope")
    table.act(gear.pay, None, "party", 30)
    gift = table.act(gear.give, "party", "Rope", table.wren, by=table.other)
    payment = table.act(gear.pay, "party", table.wren, 5, by=table.other)
    for entry in gift, payment:
        assert not line_of(table.owner, entry).may_undo
        assert line_of(table.other, entry).may_undo
        assert table.undo(entry, by=table.other).undoes == entry
