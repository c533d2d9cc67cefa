"""Recaps, records, moments and Discord tell the net change that still stands."""

from datetime import timedelta

import pytest
from django.utils import timezone

from rules import notation
from sheets.campaigns.skill_list import actions as skill_list
from sheets.characters.actions import editing
from sheets.dice.actions import roll_dice
from sheets.gear import actions as gear
from sheets.history import actions as history
from sheets.history import write_ups
from sheets.house_rules.actions import set_rules
from sheets.levels import actions as levels
from sheets.models import Counter
from sheets.party.actions import reward
from sheets.training.actions import weeks
from tests.sheets.discord.standin import connect
from tests.sheets.history.logs import (
    FAILURE,
    LETTER,
    as_text,
    correct,
    game_sessions,
    shown,
    skill,
)
from tests.sheets.history.records.test_records import chases, riches
from tests.sheets.history.test_recaps import recap, told
from tests.sheets.moments.test_moments import told as moments
from tests.sheets.training.school import School
from tests.table import fresh, text

NIGHT = 7 * 3600
NOVICE = "Wren is now NOVICE at Climb"


def coin(table, character, total):
    table.act(editing.set_counters, character, {Counter.COIN: total})


def test_coin_that_only_moved_or_was_mended_is_no_treasure(table):
    bram = table.character("Bram", coin=120)
    table.roll("Climb", *FAILURE)
    coin(table, bram, 0)
    coin(table, table.wren, 120)
    assert recap(table).highlights == riches(table) == []

    table.act(reward, [fresh(table.wren)], coin=5000, why="the chest")
    coin(table, table.wren, 620)
    assert list(map(str, recap(table).gains)) == ["500 coin (the chest)"]

    table.act(gear.pay, None, "party", 600, why="the well")
    table.act(gear.pay, "party", None, 600, why="shared out")
    coin(table, bram, 300)
    coin(table, table.wren, 920)
    table.act(gear.add, bram, "Rope", price=5)
    assert recap(table).highlights == ["The party won 1,100 coin"]
    assert riches(table) == [(1, 1100, 0)]


@pytest.mark.parametrize("ended", [False, True])
def test_what_was_corrected_away_is_told_nowhere(table, discord, ended):
    correct(table, "Climb", "ROOKIE+NOVI")
    connect(table, recaps=False)
    for _ in "CE":
        table.roll("Climb", *LETTER)
    table.act(levels.set_level, table.wren, 23)
    assert discord.hears() == f"**{NOVICE}**\n**Wren reached level 23**"
    if ended:
        table.act(history.end)
    correct(table, "Climb", "ROOKIE+NOVIC")
    table.act(levels.set_level, table.wren, 2)
    assert told(table)["Letters"] == ["Wren wrote C in Climb: ROOKIE+NOVIC"]
    assert recap(table).highlights == ["Wren reached level 2"]
    assert moments(table) == chases(table) == []
    assert discord.hears().splitlines() == [
        "**Wren reached level 2**",
        "No longer so: Wren reached level 23",
        f"No longer so: {NOVICE}",
    ]
    table.roll("Climb", *LETTER)
    assert discord.hears() == f"**{NOVICE}**"


def test_a_later_evenings_correction_leaves_an_old_recap_and_a_mended_slip_costs_nothing(table):
    table.roll("Climb", *LETTER)
    correct(table, "Climb", "UNABLE")
    correct(table, "Climb", "ROOKIE+N")
    for action in (history.end, history.start):
        table.act(action)
    correct(table, "Climb", "ROOKIE")
    assert told(table)["Letters"] == ["Wren wrote N in Climb: ROOKIE+N"]


def test_discord_takes_back_what_the_undo_of_an_earlier_roll_took(table, discord):
    correct(table, "Climb", "ROOKIE+NOVI")
    connect(table)
    first, _ = (table.roll("Climb", *LETTER) for _ in "CE")
    discord.hears()
    table.undo(first)
    assert discord.hears() == f"No longer so: {NOVICE}"
    assert moments(table) == []


def test_a_rating_that_is_lost_and_regained_between_posts_is_not_posted_again(table, discord):
    correct(table, "Climb", "ROOKIE+NOVIC")
    connect(table)
    roll = table.roll("Climb", *LETTER)
    discord.hears()
    table.undo(roll)
    table.roll("Climb", *LETTER)
    assert discord.hears() == ""


@pytest.mark.parametrize(
    ("start", "faces"), [("ROOKIE+NOVIC", (5, 1)), ("NOVICE", (1, 5))], ids=["won", "lost"]
)
def test_one_tap_that_wins_and_loses_a_rating_is_no_event(db, discord, start, faces):
    school = School()
    school.correct(start)
    connect(school)
    course = school.start(weeks=2)
    with school.write(dice=[6, 6, faces[0], 6, 6, faces[1]]) as write:
        for _ in faces:
            weeks.roll_week(write, fresh(course))
    assert school.sheet()["Climb"] == start
    outcomes = {5: "A good week", 1: "A bad week"}
    scenes = [f"Wren, week {n} of Climb: {outcomes[face]}" for n, face in enumerate(faces, 1)]
    assert moments(school) == scenes
    assert discord.hears() == ""


def test_a_change_of_the_base_leaves_ended_evenings_their_pips(pips):
    correct(pips, "Climb", "1+4")
    pips.roll("Climb", 1)
    pips.act(history.end)
    before = as_text(pips), text(pips.get(pips.gm, "recap", *game_sessions(pips))), chases(pips)
    pips.act(set_rules, base_pips=3)
    after = as_text(pips), text(pips.get(pips.gm, "recap", *game_sessions(pips))), chases(pips)
    assert after == before
    assert "Wren now has 2 pips at Climb" in text(pips.get(pips.gm, "game-sessions"))


def test_a_moments_attempts_follow_a_merge_and_an_undo(table):
    def took():
        return text(table.get(table.owner, "sheet", table.wren)).split("It took ")[1][:10]

    correct(table, "Climb", "ROOKIE+NOVIC")
    slip = table.roll("Clmb", *FAILURE)
    table.roll("Climb", *LETTER)
    assert took() == "1 attempt."
    table.act(skill_list.merge_skills, skill(table, "Clmb"), skill(table, "Climb"))
    assert took() == "2 attempts"
    table.undo(slip)
    assert took() == "1 attempt."


def evening(table):
    table.roll("Climb", *LETTER)
    table.act(history.end)


def test_a_merge_posts_no_recap_again(table, discord):
    connect(table)
    evening(table)
    assert "Session 1 has ended" in discord.hears()
    table.roll("Search", *FAILURE)
    table.act(history.merge, game_sessions(table)[1])
    table.act(history.end)
    assert discord.hears() == ""
    evening(table)
    assert "Session 2 has ended" in discord.hears()


def test_each_evening_of_an_outage_has_its_recap(table, discord):
    connect(table)
    for _ in range(2):
        evening(table)
        discord.answers.append((502, {}, ""))
        assert discord.hears() == ""
    assert [discord.hears() for _ in range(3)] == [
        "### Session 1 has ended\n- Wren got better at Climb",
        "### Session 2 has ended\n- Wren got better at Climb",
        "",
    ]


def throw(table, typed, **options):
    return table.act(roll_dice, table.wren, notation.read(typed), dice=[3], **options)


@pytest.mark.parametrize(("others", "sessions"), [([], 0), (["gm"], 1)])
def test_one_persons_dice_at_home_are_downtime(table, discord, others, sessions):
    connect(table)
    last_week = timezone.now() - timedelta(days=7)
    for who in ["owner", "owner", *others]:
        die = throw(table, "d6", by=getattr(table, who), now=last_week)
    assert len(table.get(table.gm, "game-sessions").context["cards"]) == sessions
    assert discord.hears().count("has ended") == sessions
    table.roll("Climb", *FAILURE)
    assert [each.number for each in game_sessions(table)] == [1, 2][: sessions + 1]
    assert (die.number in shown(table, session="downtime")) == (not sessions)


def test_no_split_leaves_an_empty_half(table):
    table.act(history.start)
    roll = table.roll("Climb", *FAILURE)
    table.act(history.end)
    for entry in roll, table.entries("session")[1]:
        assert "Pick another entry" in text(table.post(table.gm, "split-session", entry))
    assert len(game_sessions(table)) == 1


def test_a_rest_takes_nothing_off_what_was_used(table):
    table.act(editing.edit, table.wren, gear="Spells:\nLight 1/1")
    table.roll("Climb", *FAILURE)
    table.act(gear.count, table.wren, "Spells\tLight", -1)
    table.act(gear.refill, table.wren, "Spells:")
    assert told(table)["Dice and gear"] == ["Wren used Light"]


def test_spells_and_gear_are_in_the_recap(table):
    table.act(editing.edit, table.wren, gear="Torches x6")
    table.roll("Climb", *FAILURE)
    for typed in ("d8 Sleep", "d8 Sleep", "d4"):
        throw(table, typed)
    table.undo(throw(table, "d6 Wish"))
    throw(table, "d6 Trap", sealed=True)
    for by in (-3, 1):
        table.act(gear.count, table.wren, "Torches", by)
    for line in ("Silver daggr", "Old boot"):
        table.act(gear.add, table.wren, line)
    table.act(gear.change, table.wren, "Silver daggr", "Silver dagger")
    table.act(gear.remove, table.wren, "Old boot")
    table.act(gear.add, "party", "A map")
    assert told(table)["Dice and gear"] == [
        "Wren rolled Sleep (×2) and d4",
        "Wren used Torches (×2)",
        "Wren came by Silver dagger",
        "The party came by A map",
    ]
    assert "A quiet evening" not in text(table.get(table.gm, "recap", *game_sessions(table)))


def test_search_finds_a_skill_a_name_and_a_death_but_no_secret(table):
    table.act(set_rules, announce_sealed=False)
    zoe = table.character("Zoë")
    climbed = table.roll("Climb", *FAILURE)
    table.roll("Climb", *FAILURE, sealed=True)
    table.act(editing.set_status, zoe, "dead", cause="An owlbear", last_words="Nice bird")
    made, died = (each.number for each in table.entries() if each.character == zoe)
    assert shown(table, q="CLIM") == [climbed.number]
    assert shown(table, q="ZOË") == [died, made]
    assert shown(table, q="owlbear") == shown(table, q="nice") == [died]


@pytest.mark.parametrize("depth", [10, 24, 25, 26, 90])
@pytest.mark.parametrize("step", ["- ", "> "])
def test_no_depth_of_list_hides_any_of_a_write_up(depth, step):
    typed = "".join(f"{step * n}<level {n}>\n\n" for n in range(1, depth + 1)) + "The end."
    html = write_ups.as_html(typed)
    assert f"&lt;level {depth}&gt;" in html
    assert "The end." in html


def test_a_reward_reaches_every_sheets_ticker(table):
    table.act(reward, [table.wren], xp=70)
    assert "70 XP to Wren" in table.get(table.owner, "sheet", table.wren).context["others"].text
