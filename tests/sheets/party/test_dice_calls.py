"""Phones are asked for ordinary dice."""

import pytest

from campaign.guards import fingerprint
from sheets.files.audit import differences
from sheets.log.events import event_of
from tests.forms import Page
from tests.sheets.discord.standin import connect
from tests.sheets.files.test_round_trip import assert_comes_back
from tests.sheets.party.test_gm_screen import call
from tests.sheets.training.school import refusal
from tests.table import fresh, text

EITHER = pytest.mark.parametrize("typed", ["2d6", "2d6 Morale", "d20 >= 12 Luck", "d6 <= 2"])


def ask(table, typed, *others, **terms):
    assert call(table, table.wren, *others, skill=typed, ask="yes", **terms).status_code == 302
    return table.entries("call")[-1]


def tray(table):
    """What the owner's phone sends for the call's button, and for no button."""
    sheet = Page("", table.get(table.owner, "sheet", table.wren).text).by_id["roll"]
    [button] = [each for each in sheet.buttons if each.get("id") == "answer"]
    return sheet.values | {button["name"]: button["value"]}


def tap(table, sent):
    return table.post(table.owner, "roll", table.wren, **sent)


@EITHER
def test_the_trays_button_answers_on_the_calls_terms(table, typed):
    asked = ask(table, typed, modifier="-3", how="practice")
    assert not table.entries("dice")
    assert "Waiting for Wren" in text(table.get(table.gm, "party"))
    assert tap(table, tray(table)).status_code == 302
    [answer] = table.entries("dice")
    assert (answer.call, answer.practice, event_of(answer).modifier) == (asked, True, -3)
    assert fresh(table.wren).called is None
    assert "Waiting for Wren" not in text(table.get(table.gm, "party"))


@pytest.mark.parametrize(
    ("typed", "said", "name"),
    [
        ("2d6", "The GM asks Roll 2d6", "2d6"),
        ("2d6 Morale", "The GM asks 2d6 Roll Morale", "Morale"),
    ],
)
def test_a_phone_is_told_what_to_roll(table, typed, said, name):
    ask(table, typed)
    assert said in text(table.get(table.owner, "sheet", table.wren))
    assert f"The GM asks Wren to roll {name}" in text(table.get(table.owner, "history"))


@pytest.mark.parametrize(
    "other",
    [
        {"throw": "d6"},
        {"throw": "2d6"},
        {"throw": "Axe: 2d6"},
        {"throw": "Morale: d8"},
        {"throw": "Poison: d20 >= 13"},
        {"skill": "Climb"},
    ],
)
def test_no_other_roll_answers(table, other):
    asked = ask(table, "2d6 Morale", modifier="2")
    assert tap(table, tray(table) | other).status_code == 302
    rolled = table.entries()[-1]
    assert (rolled.call, event_of(rolled).modifier, fresh(table.wren).called) == (None, 0, asked)


def test_nor_does_the_gms_sealed_roll_of_the_same_dice(table):
    asked = ask(table, "2d6")
    table.post(table.gm, "roll", table.wren, dice="2d6", how="sealed")
    call(table, table.wren, skill="2d6")
    assert [each.kind for each in table.entries()[-2:]] == ["dice-sealed", "dice"]
    assert fresh(table.wren).called == asked


@EITHER
@pytest.mark.parametrize("since", ["stopped", "Climb", "d4"])
def test_a_late_answer_is_refused(table, typed, since):
    asked, sent = ask(table, typed, modifier="2"), tray(table)
    if since == "stopped":
        table.post(table.gm, "stop-waiting", shown=fingerprint(asked.pk))
    else:
        ask(table, since)
    assert "no longer waiting" in refusal(tap(table, sent))
    assert not table.entries("dice")


def test_an_undone_answer_is_asked_for_again(table):
    asked = ask(table, "2d6 Morale", modifier="1")
    for _ in range(2):
        tap(table, tray(table))
        answer = table.entries("dice")[-1]
        assert (answer.call, event_of(answer).modifier) == (asked, 1)
        table.post(table.owner, "undo", answer)


def test_a_character_with_no_phone_rolls_at_once(table):
    bo = table.character("Bo")
    asked = ask(table, "2d6 Morale", bo, modifier="1", real="on", faces="3 4")
    [rolled] = table.entries("dice")
    assert (rolled.character, rolled.call, event_of(rolled).total) == (bo, asked, 8)
    table.undo(rolled)
    assert (fresh(bo).called, fresh(table.wren).called) == (None, asked)


def test_phones_are_not_asked_for_sealed_dice(table):
    refused = call(table, table.wren, skill="2d6", ask="yes", how="sealed")
    assert "Players cannot make a sealed roll" in refusal(refused)


def test_the_api_answers_it_and_the_log_discord_and_the_recap_tell_of_it(table, discord):
    connect(table, rolls=True)
    asked, bot = ask(table, "2d6 Morale", modifier="1"), table.bot(table.owner)
    assert "Everyone rolls Morale" in bot.get(table.url("api:entries")).text
    url = table.url("api:roll", table.wren)
    assert bot.post(url, {"dice": "2d6 morale"}, "application/json").status_code in (200, 201)
    assert table.entries("dice")[0].call == asked
    assert "morale" in discord.hears()
    recap = "recap", table.campaign.game_sessions.get()
    for route, *args in recap, ("download-log",), ("book",), ("entry", asked):
        assert table.get(table.owner, route, *args).status_code == 200


@pytest.mark.parametrize("typed", ["2d6", "2d6 Morale"])
def test_it_still_waits_after_an_export_and_an_import(table, typed):
    asked = ask(table, typed, table.character("Bo"), modifier="1")
    back = assert_comes_back(table.campaign)
    assert back.characters.get(name="Wren").called.facts == asked.facts
    assert not list(differences(back))
