"""A call's terms are seen, and it ends only when somebody means it to."""

import re

import pytest

from campaign.guards import fingerprint
from campaign.models import Seat
from sheets.campaigns.skill_list import actions as skill_list
from sheets.characters.actions import editing
from sheets.fields.actions import add_missing
from sheets.log.events import event_of
from sheets.party import queries
from sheets.rolling import views
from tests.sheets.party.test_gm_screen import call, gathered
from tests.table import everything, fresh, text


@pytest.fixture
def table(table):
    table.moss = table.character("Moss", seat=table.other)
    return table


def skill(table, name):
    return table.campaign.skills.get(name=name)


def test_the_gm_sees_the_terms_wherever_they_roll_for_somebody_asked(table):
    call(table, table.wren, ask="yes", modifier="-2", how="practice")
    for page in ("party",), ("roll", table.wren):
        said = text(table.get(table.gm, *page))
        assert "The GM asks for Climb at −2, as practice." in said
        assert page == ("party",) or "The −2 is added" in said
    sheet = text(table.get(table.gm, "sheet", table.wren))
    assert "The GM asks −2 is added practice Roll Climb" in sheet
    assert "The GM asks" not in text(table.get(table.gm, "roll", table.moss))


def test_a_sealed_calls_modifier_is_for_the_gm_alone(table):
    call(table, table.wren, modifier="-7", how="sealed")
    assert "at −7" in gathered(table, table.gm)
    assert "−7" not in text(table.get(table.owner, "party"))


def test_a_call_for_a_skill_and_a_check_at_once_asks_which(table):
    table.act(editing.edit, table.wren, scores={"STR": 9})
    before = everything()
    refused = call(table, table.wren, skill="Climb", save="STR")
    assert "That asks for both Climb and STR" in text(refused)
    assert all(f'name="{name}"' in refused.text for name in ("skill", "save"))
    assert everything() == before


def test_a_call_for_a_plain_number_on_the_sheets_makes_no_skill(table):
    table.act(add_missing, [{"name": "POW", "kind": "number"}])
    assert "POW is a number that does not roll" in text(call(table, table.wren, skill="pow"))
    assert not table.campaign.skills.filter(folded="pow").exists()


def test_another_gms_call_is_withdrawn_only_once_it_has_been_seen(table):
    Seat.objects.filter(pk=table.other.pk).update(is_gm=True)
    call(table, table.wren, ask="yes")
    swim = {"skill": "Swim", "how": "open", "ask": "yes", "characters": [table.wren.pk]}
    refused = table.post(table.other, "everyone-rolls", shown="", **swim)
    assert "Another GM has a call open" in text(refused)
    assert event_of(fresh(table.wren).called).skill == "Climb"
    [shown] = re.findall(r'form="asking"[^>]* value="(\w+)"', table.get(table.other, "party").text)
    assert shown in refused.text
    table.post(table.other, "everyone-rolls", shown=shown, **swim)
    assert event_of(fresh(table.wren).called).skill == "Swim"


def test_a_call_for_practice_starts_no_game_session(table):
    call(table, table.wren, ask="yes", how="practice")
    assert table.roll("Climb", 6, by=table.owner).practice
    assert not table.campaign.game_sessions.exists()


def test_a_sealed_call_leaves_an_open_one_waiting(table):
    call(table, table.wren, table.moss, ask="yes")
    answer = table.roll("Climb", 3, by=table.owner)
    assert "Still waiting for Moss to roll Climb" in text(table.get(table.gm, "everyone-rolls"))
    call(table, table.wren, table.moss, how="sealed")
    table.undo(answer)
    assert "Waiting for Wren… Waiting for Moss…" in gathered(table, table.gm)


@pytest.mark.parametrize("is_answered", [True, False])
def test_an_open_call_keeps_its_card_when_it_ends_after_a_sealed_one(table, is_answered):
    call(table, table.wren, ask="yes")
    call(table, table.moss, skill="Search", how="sealed")
    if is_answered:
        table.roll("Climb", 3, by=table.owner)
    else:
        table.post(table.gm, "stop-waiting", shown=fingerprint(table.entries("call")[-1]))
    for seat in table.gm, table.owner:
        card = gathered(table, seat)
        assert card.startswith("Everyone rolls Climb")
        assert "secret" not in card


def test_a_sealed_calls_card_says_so(table):
    call(table, table.wren, how="sealed")
    assert gathered(table, table.gm).startswith("Everyone rolls Climb in secret")


def test_an_answer_undone_after_stop_waiting_is_not_asked_for(table):
    call(table, table.wren, table.moss, ask="yes")
    answer = table.roll("Climb", 3, by=table.owner)
    for _ in range(2):
        table.post(table.gm, "stop-waiting", shown=fingerprint(table.entries("call")[-1]))
    table.undo(answer, by=table.owner)
    assert fresh(table.wren).called is None
    assert text(table.get(table.owner, "party")).count("Stopped waiting for Climb") == 1


def test_the_card_follows_a_rename_and_a_merge(table):
    call(table, table.wren, ask="yes", modifier="1")
    table.act(skill_list.rename_skill, skill(table, "Climb"), "Scale")
    assert gathered(table, table.owner).startswith("Everyone rolls Scale")
    table.act(skill_list.merge_skills, skill(table, "Scale"), skill(table, "Search"))
    assert gathered(table, table.owner).startswith("Everyone rolls Search")
    assert table.roll("Search", 1, by=table.owner).facts["modifier"] == 1


def test_a_call_under_a_name_just_given_up_is_for_the_renamed_skill(table):
    table.act(skill_list.rename_skill, skill(table, "Climb"), "Scale")
    call(table, table.wren, check="yes")
    assert [entry.skill.name for entry in table.entries()[-2:]] == ["Scale", "Scale"]
    assert set(table.sheet()) == {"Scale", "Search"}


def test_a_call_does_not_keep_the_spelling_of_an_undone_slip(table):
    table.undo(table.roll("fISHING", 1))
    call(table, table.wren, skill="Fishing")
    assert "Fishing" in table.sheet()


def test_reveal_all_asks_and_opens_only_those_shown(table, monkeypatch):
    for module in queries, views:
        monkeypatch.setattr(module, "MOST_SEALED", 2)
    _, second, third = (table.roll("Climb", 1, sealed=True) for _ in range(3))
    screen, address = table.get(table.gm, "party"), table.url("reveal", third)
    assert "One older roll is sealed too" in text(screen)
    assert f'href="{address}?oldest={second.number}"' in screen.text
    question = table.get(table.gm, "reveal", third, oldest=second.number)
    assert "Reveal these 2 rolls?" in text(question)
    assert f'name="oldest" value="{second.number}"' in question.text
    table.post(table.gm, "reveal", third, oldest=second.number, **{"and-earlier": "yes"})
    assert [entry.reveals for entry in table.entries("reveal")] == [second, third]
    assert "no longer sealed" in text(table.get(table.gm, "reveal", third, oldest=second.number))


@pytest.mark.parametrize(("typed", "read"), [("-2", -2), ("−2", -2), ("+2", 2), ("0-2", -2)])
def test_a_calls_modifier_is_read_as_typed(table, typed, read):
    call(table, table.wren, modifier=typed)
    assert table.entries("roll")[0].facts["modifier"] == read


@pytest.mark.parametrize(("typed", "read"), [("300+150", 450), ("1,000", 1000), ("2 840", 2840)])
def test_a_reward_is_read_as_typed(table, typed, read):
    table.post(table.gm, "reward", characters=[table.wren.pk], share="each", xp=typed, coin=typed)
    assert (fresh(table.wren).xp, fresh(table.wren).coin) == (read, read)


def test_a_reward_that_cannot_be_read_gives_nothing(table):
    said = {"characters": [table.wren.pk], "share": "each", "xp": "2,5", "coin": "10"}
    assert list(table.post(table.gm, "reward", **said).context["form"].errors) == ["xp"]
    assert fresh(table.wren).coin == 0
