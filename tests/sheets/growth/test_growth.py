"""Ticks and growth beside the rest of an evening. tests/cases/ticks.toml has the rules alone."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from rules import notation
from rules.refusal import Refusal
from rules.terms import Terms
from sheets.campaigns.skill_list import actions as skill_list
from sheets.characters.actions import editing
from sheets.dice.actions import roll_dice
from sheets.discord import actions as discord
from sheets.discord import deliveries
from sheets.discord.client import Answer
from sheets.files.audit import differences
from sheets.growth import actions as growth
from sheets.growth.queries import ready
from sheets.history import actions as sessions
from sheets.house_rules.actions import set_rules
from sheets.training.actions import courses, mentors, weeks
from sheets.training.terms import with_mentor
from tests.open_pages import OpenPage
from tests.table import form_data, fresh, text


def may_grow(table):
    return {each.name: each.ticks for each in ready(fresh(table.campaign))}


def end_with_growth(table):
    table.post(table.gm, "end-session", grow="yes")


def grow(table, *dice):
    return table.act(growth.grow, table.wren, dice=dice)


def test_ending_a_game_session_offers_growth_and_its_gains_are_in_that_recap(table):
    table.roll("Climb", 30)
    assert "End it, and open growth" in text(table.get(table.gm, "end-session"))
    end_with_growth(table)
    assert "Growth for Wren 1 tick to roll" in text(table.get(table.owner, "history"))
    assert "tick to roll" not in text(table.get(table.other, "history"))

    table.post(table.owner, "grow", table.wren, real="on", faces="46 7")
    [session] = table.campaign.game_sessions.all()
    assert table.sheet()["Climb"] == "52"
    assert "Wren’s Climb grew to 52" in text(table.get(table.other, "recap", session))
    assert "Wren grew: Climb 52" in table.get(table.gm, "party").text
    assert "rolled already" in text(table.post(table.gm, "grow", table.wren))


def test_whoever_misses_growth_by_a_late_roll_is_told_and_so_is_the_gm(table):
    moss = table.character("Moss", {"Climb": "45"}, seat=table.other)
    table.roll("Climb", 30)
    end_with_growth(table)
    pages = [OpenPage(table, seat, "party") for seat in (table.owner, table.gm, table.other)]
    late = table.roll("Climb", 30, character=moss)  # whose tick came too late to be missed

    def told():
        for page in pages:
            page.catch_up()
            page.assert_as_if_fresh()
        return [re.findall(r"has closed growth for (.*?)\.", page.html) for page in pages]

    assert told() == [["Wren"], ["Wren"], []]
    table.undo(late)
    assert told() == [[], [], []]


def test_just_ending_it_opens_nothing(table):
    table.roll("Climb", 30)
    table.post(table.gm, "end-session")
    assert "Growth is not open" in text(table.post(table.owner, "grow", table.wren))


def test_the_chance_lasts_until_a_skill_is_rolled_in_a_later_game_session(table):
    moss = table.character("Moss")
    table.roll("Climb", 30)
    table.act(growth.open_growth)
    table.roll("Search", 20)
    table.act(sessions.end)
    table.roll("Climb", 90, practice=True)
    table.act(roll_dice, table.wren, notation.read("d6"))
    assert may_grow(table) == {"Wren": 2}

    first = table.roll("Climb", 90, character=moss)
    assert may_grow(table) == {}
    assert "to roll" not in text(table.get(table.owner, "party"))
    table.undo(first)
    assert may_grow(table) == {"Wren": 2}


def test_a_roll_that_players_do_not_know_of_ends_no_chance(table):
    table.roll("Climb", 30)
    end_with_growth(table)
    table.act(set_rules, announce_sealed=False)
    table.act(sessions.start)
    table.roll("Search", 90, sealed=True)
    assert may_grow(table) == {"Wren": 1}


def test_the_gm_rolls_for_those_shown_who_have_not_rolled_meanwhile(table):
    moss, fern = (table.character(name, {"Search": "30*"}) for name in ("Moss", "Fern"))
    table.roll("Climb", 30)
    end_with_growth(table)
    grow(table, 5)
    table.post(table.gm, "grow-for", characters=[table.wren.pk, moss.pk], real="on", faces="31 2")
    assert (table.sheet(moss)["Search"], table.sheet(fern)["Search"]) == ("32", "30*")
    assert len(table.entries("growth")) == 2


def test_the_dead_do_not_grow(table):
    table.roll("Climb", 30)
    end_with_growth(table)
    table.act(editing.set_status, table.wren, "dead")
    assert may_grow(table) == {}
    with pytest.raises(Refusal, match="dead"):
        grow(table, 99, 1)


def test_a_growth_stands_once_growth_is_opened_again(table):
    table.roll("Climb", 30)
    table.act(growth.open_growth)
    grown = grow(table, 99, 1)
    table.act(growth.open_growth)
    with pytest.raises(Refusal, match="opened again"):
        table.undo(grown)


def test_a_returned_tick_rests_on_its_first_rolls_again(table):
    first = table.roll("Climb", 30)
    table.act(growth.open_growth)
    grown = grow(table, 5)
    for ticked in True, False:
        table.act(growth.set_ticks, table.wren, {"Climb": ticked})
    table.undo(grown)
    table.undo(table.roll("Climb", 30))
    assert table.sheet()["Climb"] == "45*"
    table.undo(first)
    assert table.sheet()["Climb"] == "45"


def test_a_tick_by_hand_outlasts_the_undo_of_a_later_roll_and_has_no_undo(table):
    by_hand = table.act(growth.set_ticks, table.wren, {"Search": True})
    table.undo(table.roll("Search", 10))
    assert table.sheet()["Search"] == "25*"
    with pytest.raises(Refusal, match="cannot be undone"):
        table.undo(by_hand)


def test_the_form_of_ticks_leaves_one_that_was_earned_meanwhile(table):
    sent = form_data(table.get(table.owner, "tick-by-hand", table.wren))
    table.roll("Climb", 30)
    search = table.campaign.skills.get(name="Search")
    table.post(table.owner, "tick-by-hand", table.wren, **sent | {f"tick-{search.pk}": "on"})
    assert table.sheet() == {"Climb": "45*", "Search": "25*", "Standing": "10"}


def test_a_skill_that_never_ticks_does_not(table):
    entry = table.roll("Standing", 1)
    assert (entry.success, entry.earned, entry.expected) == (True, 0, 0)
    with pytest.raises(Refusal, match="never ticks"):
        table.act(growth.set_ticks, table.wren, {"Standing": True})


def test_a_merge_keeps_a_tick(table):
    table.roll("Climbing", 1)
    skills = table.campaign.skills
    table.act(skill_list.merge_skills, skills.get(name="Climbing"), skills.get(name="Climb"))
    assert table.sheet()["Climb"] == "45*"
    assert not list(differences(fresh(table.campaign)))


def test_the_top_cannot_pass_below_a_number_and_clears_the_ticks_that_it_reaches(table):
    table.roll("Climb", 30)
    with pytest.raises(Refusal, match="is at 45"):
        table.act(set_rules, tick_top=44)
    with pytest.raises(Refusal, match="die cannot change"):
        table.act(set_rules, tick_die=20)
    table.act(set_rules, tick_top=45)
    assert table.sheet()["Climb"] == "45"
    assert not list(differences(fresh(table.campaign)))


def course_with(table, value, skill="Climb"):
    mentor = table.act(mentors.write_down, None, {skill: value}, name=f"Ash {value}")
    with table.write() as write:
        course = with_mentor(fresh(table.wren), mentor.skills.get())
        return courses.start(write, course, weeks=3, fee=0, quest="")


def test_undoing_a_growth_returns_a_bar_only_if_its_week_stands(table):
    table.roll("Climb", 30)
    week = table.act(weeks.roll_week, course_with(table, 80), dice=[46, 3])
    table.act(growth.open_growth)
    table.undo(grow(table, 99, 1))
    with pytest.raises(Refusal, match="A teacher has raised"):
        course_with(table, 81)
    grown = grow(table, 99, 1)
    table.undo(week)
    table.undo(grown)
    assert not table.wren.sheet_skills.get().barred


def test_a_week_that_reaches_the_top_clears_the_tick_until_it_is_undone(table):
    table.act(set_rules, tick_top=50)
    table.roll("Climb", 30)
    week = table.act(weeks.roll_week, course_with(table, 50), dice=[46, 9])
    assert table.sheet()["Climb"] == "50"
    table.undo(week)
    assert table.sheet()["Climb"] == "45*"


def test_a_student_starts_from_the_base(table):
    with pytest.raises(Refusal, match="Ash 25 is 25 and Wren is 25"):
        course_with(table, 25, "Search")


def test_growth_goes_to_discord_as_a_post_of_its_own(table):
    table.act(discord.connect, "1", "a-token")
    table.roll("Climb", 30)
    end_with_growth(table)
    table.undo(grow(table, 99, 9))
    grow(table, 46, 7)
    posts, now = [], timezone.now()
    for minutes in range(1, 5):
        later = now + timedelta(minutes=minutes)
        if delivery := deliveries.claim(fresh(table.campaign).webhook.pk, later):
            deliveries.settle(delivery, Answer(), later)
            posts.append(delivery.content)
    assert len(posts) == 2
    assert "Session 1 has ended" in posts[0]
    assert posts[1].splitlines() == ["### Growth", "**Wren’s Climb grew to 52**"]


def test_the_api_tells_of_ticks_degrees_and_growth(table):
    table.roll("Climb", 3, 2, terms=Terms(-1))
    end_with_growth(table)
    bot = table.bot(table.owner)
    sheet = bot.get(table.url("api:character", table.wren)).json()
    climb = {"name": "Climb", "rating": "45", "dice": "d100", "chance": 0.45, "ticked": True}
    assert (sheet["skills"][0], sheet["may_grow"], sheet["level"]) == (climb, True, None)
    entries = bot.get(table.url("api:entries")).json()["entries"]
    [entry] = [each for each in entries if each["kind"] == "roll"]
    assert entry["tick_changes"] == [{"character": "Wren", "skill": "Climb", "ticked": True}]
    assert {"faces": [23], "dropped": [3], "edge": -1}.items() <= entry["roll"].items()


def test_the_rulebook_says_how_long_a_number_takes(table):
    page = text(table.get(table.owner, "rules", start=45, end=70, rolls=3))
    forecast = table.campaign.rules.forecast
    quick, median, slow = forecast.pace(forecast.goal(45, 70), 3)
    assert f"45 to 70 {median} {quick}–{slow}" in page
    assert "Type a number above 70" in text(table.get(table.owner, "rules", start=70, end=45))


def test_real_dice_keep_their_skills_when_a_tick_comes_between_them(table):
    table.act(growth.set_ticks, table.wren, {"Climb": True, "Search": True})
    table.act(growth.open_growth)

    def enter(asked, face):
        sent = re.findall(r'name="(asked|accepted)" value="([^"]*)"', asked.text)
        return table.post(table.owner, "grow", table.wren, real="on", faces=face, **dict(sent))

    asked = enter(enter(table.post(table.owner, "grow", table.wren, real="on"), 80), 4)
    table.act(growth.set_ticks, table.wren, {"Brawl": True})
    asked = enter(asked, 3)
    assert "Wren’s Brawl" in asked.context["title"]
    assert enter(enter(asked, 50), 9).status_code == 302
    assert table.sheet() == {"Brawl": "10", "Climb": "49", "Search": "25", "Standing": "10"}


def test_growth_after_the_end_is_told_once_and_dated_in_its_game_session(table):
    table.roll("Climb", 30)
    end_with_growth(table)
    grow(table, 46, 7)
    assert text(table.get(table.owner, "game-sessions")).count("Climb grew to 52") == 1
    assert "In the downtime" not in text(table.get(table.owner, "records"))
