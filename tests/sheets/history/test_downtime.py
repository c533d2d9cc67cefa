"""The recap of what lies between two game sessions."""

from datetime import timedelta

import pytest
from django.utils import timezone

from rules import notation
from sheets.campaigns.skill_list.actions import merge_skills
from sheets.characters.actions import editing
from sheets.dice.actions import roll_dice
from sheets.history import actions as sessions
from sheets.house_rules import actions as house_rules
from sheets.party.actions import reward
from tests.sheets.clock.moving import let_pass, part, undo
from tests.sheets.discord.standin import connect
from tests.sheets.history.logs import game_sessions
from tests.sheets.training.school import GOOD, School
from tests.table import fresh, text

TITLE = "Downtime after session 1"


@pytest.fixture
def school(db):
    """One game session has been played."""
    school = School()
    school.roll("Search", 1)
    school.act(sessions.end)
    return school


def spend_a_fortnight(school):
    course = school.start(weeks=2)
    for _ in range(2):
        move = let_pass(school, 7, upkeep=5)
        school.tap(school.owner, "roll-week", course, real="on", faces=GOOD)
    school.act(reward, [fresh(school.wren)], xp=40, coin=12, why="Mending nets")
    return move


def recap(school, entry):
    return school.get(school.other, "downtime", entry).context["downtime"]


def timeline(school):
    return part(school, school.other, "sessions", "game-sessions")


def test_the_timeline_its_page_the_search_and_the_book_tell_the_same(school):
    move = spend_a_fortnight(school)
    school.roll("Search", 1)
    days, study, *money = recap(school, move).highlights
    assert days == "14 days passed"
    assert all(word in study for word in ("Wren", "Climb", "Ash", "2 weeks"))
    assert money == ["The party spent 30 coin", "The party won 12 coin and 40 XP"]
    listed = timeline(school)
    between = listed[listed.index("Session 2") : listed.index("Session 1")]
    assert " ".join(["Downtime · Days 1 to 15", days, study, *money]) in between
    for page in school.get(school.other, "downtime", move), school.get(school.other, "book"):
        for said in TITLE, study, "Training 20 coin Living costs 10 coin", "Mending nets 12 coin":
            assert said in text(page)
    for sought in "Ash", "nets":
        assert f"{TITLE} {days}" in text(school.get(school.other, "history", q=sought))
    assert TITLE not in text(school.get(school.other, "history", q="Search"))


def test_what_was_undone_is_left_out_and_bookkeeping_alone_has_no_recap(school):
    first, second = let_pass(school, 3), let_pass(school, 700, upkeep=1)
    undo(school, second)
    assert recap(school, first).highlights == ["3 days passed"]
    assert "Downtime · Days 1 to 4" in timeline(school)
    undo(school, first)
    assert "Downtime: 4 entries" in timeline(school)
    assert TITLE not in text(school.get(school.other, "book"))


def test_it_does_not_reach_over_days_that_were_undone(school):
    first, mistyped = let_pass(school, 3), let_pass(school, 700)
    school.act(reward, [fresh(school.wren)], coin=12)
    undo(school, mistyped)
    assert recap(school, first).game_days == "Days 1 to 4"


def test_days_before_the_first_game_session_have_one_too(table):
    let_pass(table, 3)
    for _ in range(2):
        assert "3 days passed" in timeline(table)
        assert "Before the first game session" in text(table.get(table.other, "book"))
        table.roll("Climb", 1)


def test_a_merge_takes_it_into_the_game_session_and_a_split_makes_none(school):
    move = let_pass(school, 3)
    roll = school.roll("Search", 1)
    merged = school.act(sessions.merge, game_sessions(school)[1])
    assert school.get(school.other, "downtime", move).url == merged.get_absolute_url()
    assert "3 days passed" not in timeline(school)
    school.act(sessions.split, roll)
    assert "3 days passed" not in timeline(school)


def test_one_persons_dice_do_not_cut_it_in_two(school, time_machine):
    move = let_pass(school, 3)
    school.act(roll_dice, school.wren, notation.read("d6"), by=school.owner)
    let_pass(school, 2)
    time_machine.move_to(timezone.now() + timedelta(hours=7))
    assert "5 days passed" in timeline(school)
    let_pass(school, 1)
    assert recap(school, move).highlights == ["6 days passed"]


def test_a_fee_paid_to_a_companion_is_not_spent_by_the_party(school):
    moss = school.character("Moss", {"Climb": "MASTER"}, seat=school.other)
    school.act(editing.edit, moss, teaches=True)
    school.post(school.gm, "ask-tutor", school.wren, moss, school.climb, weeks=1, fee=10)
    move = let_pass(school, 7)
    school.tap(school.owner, "roll-week", school.newest(), real="on", faces=GOOD)
    assert (fresh(school.wren).coin, fresh(moss).coin) == (90, 10)
    assert "The party spent 10 coin" not in recap(school, move).highlights


def test_its_address_does_not_tell_of_an_unannounced_roll(school):
    school.act(house_rules.set_rules, announce_sealed=False)
    beyond = school.entries()[-1].number + 1
    before = school.get(school.owner, "downtime", beyond).status_code
    assert school.roll("Search", 1, sealed=True).number == beyond
    assert school.get(school.owner, "downtime", beyond).status_code == before


def test_discord_hears_of_it_once_as_the_next_game_session_begins(school, discord):
    connect(school)
    spend_a_fortnight(school)
    assert "Downtime" not in discord.hears()
    school.roll("Search", 1)
    discord.answers.append((500, {}, "{}"))
    assert discord.hears() == ""
    post = discord.hears()
    for said in TITLE, "14 days passed", "Ash", "The party spent 30 coin":
        assert said in post
    later = school.roll("Search", 1)
    school.act(sessions.split, later)
    school.act(sessions.merge, game_sessions(school)[1])
    school.act(sessions.end)
    school.roll("Search", 1)
    assert "Downtime" not in "".join(discord.hears() for _ in range(3))


def test_after_a_false_start_discord_hears_only_the_rest(school, discord):
    connect(school)
    let_pass(school, 3)
    slip = school.roll("Search", 1)
    assert "3 days passed" in discord.hears()
    school.undo(slip)
    let_pass(school, 2)
    school.roll("Search", 1)
    assert "2 days passed" in discord.hears()
    assert discord.hears() == ""


def test_discord_hears_nothing_of_it_with_recaps_off(school, discord):
    connect(school, recaps=False)
    let_pass(school, 3)
    school.roll("Search", 1)
    assert discord.hears() == ""


def test_a_lone_die_is_downtime_on_every_page_once_it_has_lapsed(table):
    long_ago = timezone.now() - timedelta(days=1)
    die = table.act(roll_dice, table.wren, notation.read("d6 Dagger"), now=long_ago)
    assert "Session 1" not in text(table.get(table.gm, "entry", die))
    assert "Dagger" in text(table.get(table.gm, "history", session="downtime"))


def test_a_teacher_gets_no_credit_for_what_was_typed_between_two_weeks(school):
    course = school.start(weeks=2)
    school.tap(school.gm, "roll-week", course, real="on", faces=GOOD)
    school.correct("ROOKIE+NOVI")
    school.tap(school.gm, "roll-week", course, real="on", faces=GOOD)
    first, second = recap(school, school.entries()[-1]).studies
    assert first.item.text.endswith("1 week, from ROOKIE to ROOKIE+N")
    assert second.item.text.endswith("1 week, from ROOKIE+NOVI to ROOKIE+NOVIC")


def test_weeks_that_were_corrected_away_are_told_without_their_letters(school):
    move = spend_a_fortnight(school)
    school.correct("ROOKIE")
    [study] = recap(school, school.entries()[-1]).studies
    assert (study.item.text.endswith("for 2 weeks"), study.words) == (True, [])
    assert "Climb with Ash 2 weeks" in text(school.get(school.gm, "downtime", move))


def test_a_death_leads_it_and_the_next_recap_tells_of_a_return(school):
    move = spend_a_fortnight(school)
    school.act(editing.set_status, school.wren, "dead")
    assert recap(school, move).highlights[:2] == ["14 days passed", "Wren died"]
    school.act(sessions.start)
    school.act(editing.set_status, school.wren, "active")
    latest = school.campaign.game_sessions.latest("number")
    assert "Wren is back in play" in text(school.get(school.other, "recap", latest))


def test_a_week_that_a_merge_left_behind_is_not_told_with_the_later_ones(school):
    course = school.start(weeks=2)
    school.tap(school.gm, "roll-week", course, real="on", faces=GOOD)
    school.act(editing.correct, school.wren, {"Search": school.campaign.rules.parse("ROOKIE+NOV")})
    school.act(merge_skills, school.climb, school.campaign.skills.get(name="Search"))
    school.tap(school.gm, "roll-week", course, real="on", faces=GOOD)
    told = [study.item.text for study in recap(school, school.entries()[-1]).studies]
    assert [each.partition(" for ")[2] for each in told] == [
        "1 week",
        "1 week, from ROOKIE+NOV to ROOKIE+NOVI",
    ]
