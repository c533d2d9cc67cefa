"""A dialog or a page that was left open never acts on something newer than it showed."""

import re

import pytest

from campaign.seats import actions as seats
from sheets.campaigns.skill_list import actions as skill_list
from sheets.characters.actions import editing
from sheets.history import actions as history
from sheets.levels import actions as levels
from sheets.models import Status
from sheets.rolling.actions import calls, rolls
from tests.forms import Page
from tests.table import Table, form_data, fresh, text

CHANGED, THEIRS = "has changed since you saw it", "Somebody else changed this"


def opened(table, route, *args):
    """Returns a way to send that form later, as it is drawn now."""
    data = form_data(table.get(table.gm, route, *args))
    return lambda **typed: table.post(table.gm, route, *args, **data | typed)


def hidden(page, name):
    html = page if isinstance(page, str) else page.text
    return re.search(f'name="{name}" value="(\\w+)"', html)[1]


def test_a_level_is_not_lowered_unasked(table):
    send = opened(table, "set-level", table.wren)
    table.act(levels.set_level, table.wren, 3)
    asked = send()
    assert CHANGED in text(asked)
    assert fresh(table.wren).level == 3
    table.post(table.gm, "set-level", table.wren, **form_data(asked))
    assert fresh(table.wren).level == 2


def test_two_people_who_mean_one_award_spend_one(table):
    table.act(editing.edit, table.wren, thief=True)
    table.act(levels.set_level, table.wren, 3)
    send = opened(table, "spend", table.wren)
    shown = hidden(table.get(table.gm, "spend", table.wren), "shown")
    table.post(table.owner, "roll-all", table.wren, shown=shown)
    assert CHANGED in text(table.post(table.gm, "roll-all", table.wren, shown=shown))
    assert CHANGED in text(send(other="Climb", **{"place-other": 3}))
    assert fresh(table.wren).waiting == 1


def test_stop_waiting_leaves_a_later_call_open(table):
    def call(skill):
        table.act(calls.call, [fresh(table.wren)], skill, ask=True)
        page = table.get(table.gm, "party").text
        return hidden(page.partition(table.url("stop-waiting"))[2], "shown")

    first, second = call("Climb"), call("Search")
    assert CHANGED in text(table.post(table.gm, "stop-waiting", shown=first))
    assert fresh(table.wren).called
    table.post(table.gm, "stop-waiting", shown=second)
    assert not fresh(table.wren).called


def test_a_death_is_not_undone_unseen(table):
    send = opened(table, "set-status", table.wren)
    table.act(editing.set_status, table.wren, Status.DEAD, cause="An ogre")
    send()
    assert "It now says: “Dead”" in text(send(status="retired"))
    assert fresh(table.wren).status == Status.DEAD
    opened(table, "set-status", table.wren)()
    assert fresh(table.wren).status == Status.ACTIVE


def test_a_reason_meant_for_gms_is_not_published_by_a_reveal(db):
    table = Table(announce_sealed=False)
    entry = table.roll("Climb", 2, sealed=True)
    send = opened(table, "undo", entry)
    table.act(rolls.reveal, entry)
    assert "Everyone at the table can read this" in text(send(why="The duke is a spy"))
    assert not table.entries("undo")


def test_a_merge_drops_no_title_that_it_did_not_name(table):
    for step in history.start, history.end, history.start:
        table.act(step)
    first, second = table.campaign.game_sessions.order_by("number")
    table.act(history.set_title, first, "The ford")
    send = opened(table, "merge-session", second)
    table.act(history.set_title, second, "The ogre")
    assert "the title “The ogre” goes" in text(send())
    assert table.campaign.game_sessions.count() == 2


@pytest.mark.parametrize("route", ["title-session", "rename-skill", "rename-seat"])
def test_a_name_is_not_replaced_unseen(table, route):
    table.act(history.start)
    thing, action, field = {
        "title-session": (table.campaign.game_sessions.get(), history.set_title, "title"),
        "rename-skill": (table.campaign.skills.first(), skill_list.rename_skill, "name"),
        "rename-seat": (table.other, seats.rename, "name"),
    }[route]
    send = opened(table, route, thing)
    table.act(action, thing, "Theirs")
    send()
    assert THEIRS in text(send(**{field: "Mine"}))
    assert getattr(fresh(thing), field) == "Theirs"


def test_going_back_to_the_first_words_is_a_change_too(table):
    send = opened(table, "edit-notes", table.wren)
    send(notes="Mine")
    table.act(editing.edit, table.wren, notes="Theirs")
    assert THEIRS in text(send(notes="", earlier="notes=Mine"))


def test_nobody_who_has_just_stepped_down_is_made_the_owner_unasked(table):
    table.act(seats.set_role, table.other, is_gm=True)
    send = opened(table, "hand-on", table.other)
    table.act(seats.set_role, table.other, is_gm=False, by=table.other)
    assert CHANGED in text(send())
    assert fresh(table.gm).is_owner


def test_a_form_that_is_shown_again_has_the_new_values_in_the_boxes_that_were_left_alone(table):
    table.act(editing.edit, table.wren, background="Tinker", thief=True, scores={"STR": 9})
    send = opened(table, "edit-character", table.wren)
    theirs = {"name": "Wrenna", "background": "", "thief": False, "scores": {"DEX": 12}}
    table.act(editing.edit, table.wren, **theirs, seat=table.other, class_name="Cleric")
    refused = send(class_name="Bard")
    assert THEIRS in text(refused)
    [form] = [f for f in Page("/", refused.text).forms() if "class_name" in f.values]
    boxes = [form.values[name] for name in ("name", "background", "thief", "seat", "STR", "DEX")]
    assert boxes == [["Wrenna"], [""], [], [str(table.other.pk)], [""], ["12"]]
    table.post(table.gm, "edit-character", table.wren, **form.values)
    wren = fresh(table.wren)
    assert {name: getattr(wren, name) for name in theirs} == theirs
    assert (wren.seat, wren.class_name) == (table.other, "Bard")
