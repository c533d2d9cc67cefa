from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.models import Campaign
from sheets.access import in_play
from sheets.characters.actions import editing
from sheets.history import actions as sessions
from sheets.party.tonight import actions
from sheets.party.tonight.queries import here
from tests.table import form_data, fresh, text


def tonight(table):
    campaign = fresh(table.campaign)
    return [each.name for each in here(campaign, in_play(campaign))]


def pick(table, *characters):
    table.post(table.gm, "pick-tonight", characters=[each.pk for each in characters])


def lapse(table):
    Campaign.objects.update(playing_until=timezone.now() - timedelta(minutes=1))


def end(table):
    table.act(sessions.end)


def test_whoever_rolls_openly_after_the_pick_joins(table, django_assert_num_queries):
    bram, moss = table.character("Bram"), table.character("Moss")
    table.roll("Climb", character=bram)
    assert tonight(table) == ["Wren", "Bram", "Moss"]
    pick(table, table.wren)
    table.roll("Climb", character=bram, sealed=True)
    table.roll("Climb", character=bram, practice=True)
    table.undo(table.roll("Climb", character=bram))
    table.roll("Climb", character=moss)
    assert tonight(table) == ["Wren", "Moss"]

    campaign = fresh(table.campaign)
    playing = in_play(campaign)
    with django_assert_num_queries(2):
        here(campaign, playing)


@pytest.mark.parametrize("finish", [end, lapse])
def test_a_pick_made_beforehand_ends_with_its_game_session(table, finish):
    table.character("Bram")
    pick(table, table.wren)
    table.act(sessions.start)
    assert tonight(table) == ["Wren"]
    finish(table)
    assert tonight(table) == ["Wren", "Bram"]
    table.roll("Climb")
    assert tonight(table) == ["Wren", "Bram"]


def test_a_pick_after_a_lapse_is_for_the_next_game_session(table):
    bram = table.character("Bram")
    table.roll("Climb")
    pick(table, table.wren)
    lapse(table)
    pick(table, bram)
    table.roll("Climb", character=bram)
    assert tonight(table) == ["Bram"]


@pytest.mark.parametrize("finish", [end, lapse])
def test_in_a_large_campaign_those_who_played_last_are_ticked(table, finish):
    others = [table.character(f"Pike {number}") for number in range(9)]
    table.roll("Climb")
    assert len(tonight(table)) == 10
    finish(table)
    assert tonight(table) == ["Wren"]
    table.roll("Climb", character=others[0], sealed=True)
    table.roll("Climb", character=others[1])
    for route in ("reward", "everyone-rolls", "pick-tonight"):
        dialog = table.get(table.gm, route)
        assert form_data(dialog)["characters"] == [str(table.wren.pk), str(others[1].pk)]
        assert "Wren Pike 1 8 others Pike 0 Pike 2" in text(dialog)


def test_the_first_pick_of_a_large_campaign_starts_with_nobody_and_is_in_order(table):
    others = [table.character(f"Pike {number}") for number in range(12, 3, -1)]
    dialog = table.get(table.gm, "pick-tonight")
    assert form_data(dialog)["characters"] == []
    assert "Pike 8 Pike 9 Pike 10 Pike 11 Pike 12 Wren" in text(dialog)
    pick(table, table.wren, *others)
    assert len(form_data(table.get(table.gm, "pick-tonight"))["characters"]) == 10


def test_a_lent_character_who_is_unticked_is_left_out_until_lent_anew(table):
    bram = table.character("Bram")
    table.act(actions.lend, bram, table.other)
    pick(table, table.wren)
    assert tonight(table) == ["Wren"]
    assert fresh(bram).borrower == table.other
    table.act(actions.lend, bram, table.owner)
    assert tonight(table) == ["Wren", "Bram"]
    table.act(actions.lend, bram, None)
    assert tonight(table) == ["Wren"]


@pytest.mark.parametrize("finish", [end, lapse])
def test_a_reward_after_the_game_session_is_for_those_who_were_there(table, finish):
    def ticked():
        keys = form_data(table.get(table.gm, "reward"))["characters"]
        return [each.name for each in in_play(table.campaign) if str(each.pk) in keys]

    bram, moss, pike, ash = map(table.character, ["Bram", "Moss", "Pike", "Ash"])
    pick(table, table.wren)
    table.roll("Climb", character=bram)
    for character, to in (moss, table.other), (pike, table.other), (pike, None):
        table.act(actions.lend, character, to)
    table.act(editing.edit, table.wren, name="Rook")
    finish(table)
    for _reward in range(2):
        assert ticked() == ["Rook", "Bram", "Moss"]
        table.post(table.gm, "reward", characters=[bram.pk], xp=5, share="each")
    table.roll("Climb")
    assert len(ticked()) == 5
    finish(table)
    assert len(ticked()) == 5
    pick(table, ash)
    assert ticked() == ["Ash"]


def test_a_pick_that_was_left_open_asks_before_it_replaces_another(table):
    moss = table.character("Moss")
    left_open = form_data(table.get(table.gm, "pick-tonight")) | {"characters": [table.wren.pk]}
    table.post(table.gm, "pick-tonight", characters=[moss.pk])
    asked = table.post(table.gm, "pick-tonight", **left_open)
    assert "Somebody has just picked Moss" in text(asked)
    table.post(table.gm, "pick-tonight", **form_data(asked))
    assert [each.name for each in table.campaign.characters.filter(picked=True)] == ["Wren"]
