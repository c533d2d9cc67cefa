"""Text that the log does not hold keeps its earlier versions, for those who may write it."""

import json
from types import SimpleNamespace

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign import limits
from sheets.characters.actions import editing
from sheets.gear import actions as gear
from sheets.gear.packs import Pack
from sheets.history import actions as history
from sheets.log.actions import notes
from sheets.models import Note
from sheets.training.actions import mentors
from tests.forms import Page
from tests.sheets.files.test_round_trip import assert_comes_back
from tests.table import form_data, fresh, text


def private_notes(table):
    stored = lambda: fresh(table.wren).private_notes  # noqa: E731
    return table.owner, ("edit-notes", table.wren), "private_notes", stored


def gm_lines(table):
    return table.gm, ("retype-gear", "gm"), "text", lambda: Pack.of(table.campaign, "gm").text


def mentor_notes(table):
    ash = table.act(mentors.write_down, None, {"Climb": 30}, name="Ash")
    return table.gm, ("mentor", ash), "notes", lambda: fresh(ash).notes


def write_up(table):
    table.act(history.start)
    session = table.campaign.game_sessions.get()
    return table.other, ("write-up", session), "write_up", lambda: fresh(session).write_up


def note(table):
    table.act(notes.add_note, table.roll("Climb", 2), "A", by=table.owner)
    added = Note.objects.get()
    return table.owner, ("edit-note", added), "text", lambda: fresh(added).text


@pytest.fixture(params=[private_notes, gm_lines, mentor_notes, write_up, note])
def box(request, table):
    seat, route, name, stored = request.param(table)

    def save(words):
        page = form_data(table.get(seat, *route))
        assert table.post(seat, *route, **page | {name: words}).status_code == 302

    def bring_back(typed=None):
        said = offered(table, seat, *route)[0] | ({name: typed} if typed else {})
        assert table.post(seat, *route, **said).status_code == 302

    return SimpleNamespace(save=save, bring_back=bring_back, stored=stored)


def offered(table, seat, *route):
    """What each “Bring this back” would send, newest first."""
    forms = Page(table.url(*route), table.get(seat, *route).text).forms()
    return [form.values for form in forms if "bring_back" in form.values]


def test_a_replaced_text_comes_back_and_so_does_what_that_replaced(table, box):
    box.save("A spy")
    box.save("Loyal")
    assert_comes_back(table.campaign)
    box.bring_back()
    assert box.stored() == "A spy"
    box.bring_back()
    assert box.stored() == "Loyal"
    assert "A spy" not in json.dumps([entry.facts for entry in table.entries()])


def test_what_was_being_typed_is_not_lost_to_it(box):
    box.save("A spy")
    box.save("Loyal")
    box.bring_back(typed="Half a thought")
    assert box.stored() == "A spy\n\nHalf a thought"


def test_writing_on_pushes_no_version_out_and_only_a_few_are_kept(table):
    def versions(*texts):
        for each in texts:
            table.act(editing.edit, table.wren, private_notes=each)
        return len(offered(table, table.owner, "edit-notes", table.wren))

    assert versions("A spy", "", *("x" * n for n in range(1, 9))) == 1
    assert versions(*map(str, range(9))) == limits.VERSIONS


def test_a_line_of_the_gms_that_is_changed_or_removed_is_kept_and_a_count_is_not(table):
    table.act(gear.retype, "gm", "3 ogres\nReaction 2d6")
    table.act(gear.count, "gm", "ogres", -1)
    table.act(gear.change, "gm", "ogres", "2 trolls")
    table.act(gear.remove, "gm", "trolls")
    page = text(table.get(table.gm, "retype-gear", "gm"))
    assert ("3 ogres" in page, "2 ogres" in page, "2 trolls" in page) == (False, True, True)
    assert not offered(table, table.other, "retype-gear", "party")


def test_a_removed_note_is_offered_to_its_writer_alone(table):
    entry = table.roll("Climb", 2)
    table.act(notes.add_note, entry, "A wet rope", by=table.owner)
    table.act(notes.edit_note, Note.objects.get(), "", by=table.owner)
    [said] = offered(table, table.owner, "add-note", entry)
    assert not offered(table, table.other, "add-note", entry)
    refused = table.post(table.other, "add-note", entry, bring_back=said["bring_back"])
    assert "no longer kept" in text(refused)
    table.post(table.owner, "add-note", entry, **said)
    assert (Note.objects.get().text, Note.objects.get().seat) == ("A wet rope", table.owner)


def test_a_wiped_write_up_outlives_a_merge(table):
    for step in history.start, history.end, history.start:
        table.act(step)
    first, second = table.campaign.game_sessions.order_by("number")
    for words in "We ran.", "":
        table.act(history.set_write_up, second, words)
    table.act(history.merge, second)
    assert "We ran." in text(table.get(table.owner, "write-up", first))


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["write", "write", "wipe", "owner", "other", ""]), max_size=9))
def test_a_player_reads_all_of_their_own_private_notes_and_none_of_anothers(table, steps):
    for seat in table.owner, table.other:
        table.client(seat)  # signed in for good
    with transaction.atomic():
        wrote, latest, player = {"owner": [], "other": [], "": []}, {}, "owner"
        for number, step in enumerate(steps):
            if step in wrote:
                player = step
                table.act(editing.edit, table.wren, seat=getattr(table, step, None))
            else:
                latest[player] = f"secret-{number}" if step == "write" else ""
                wrote[player] += filter(None, [latest[player]])
                table.act(editing.edit, table.wren, private_notes=latest[player])
            assert fresh(table.wren).private_notes == latest.get(player, "")
            if player:
                seat = getattr(table, player)
                read = table.get(seat, "edit-notes", table.wren).text
                assert all(each in read for each in wrote[player][-limits.VERSIONS :])
                others = [each for who in wrote if who != player for each in wrote[who]]
                assert not any(each in read for each in others)
        transaction.set_rollback(True)
