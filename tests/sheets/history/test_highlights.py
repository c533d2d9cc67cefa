"""What a recap leads with, and what the timeline says of it."""

from django.template.loader import render_to_string

from sheets.characters.actions import creation, editing
from sheets.gear import actions as gear
from sheets.history import actions as history
from sheets.history import charts
from sheets.history.recap import recap_of
from sheets.levels import actions as levels
from sheets.log.events import event_of
from sheets.models import Counter
from sheets.party import actions as party
from sheets.spreadsheets.actions import import_party
from sheets.spreadsheets.members import Member
from tests.sheets.discord.standin import connect
from tests.sheets.history.logs import EVENING, FAILURE, LETTER, correct, game_sessions, later
from tests.table import Table, fresh, text


def spelled(word):
    return "".join(
        {"": ".", "on": letter.lower(), "on new": letter}[state] for letter, state in word
    )


def test_treasure_is_what_came_to_the_party_and_stands(table):
    table.roll("Climb", *FAILURE)
    both = [table.wren, table.character("Bram")]
    table.act(party.reward, both, xp=4500, coin=500, why="the toll chest")
    table.undo(table.act(party.reward, both, xp=7))
    table.act(gear.pay, None, "party", 3, why="a boot")
    table.act(gear.pay, "party", table.wren, 2)
    for xp in 4530, 4503:  # a slip, and its correction
        table.act(editing.set_counters, table.wren, {Counter.XP: xp})
    recap = recap_of(*game_sessions(table))
    assert list(map(str, recap.gains)) == [
        "1,000 coin and 9,000 XP (the toll chest)",
        "3 coin (a boot)",
        "3 XP (written straight onto the sheets)",
    ]
    assert recap.highlights == ["The party won 1,003 coin and 9,003 XP"]


def test_whoever_died_had_no_quiet_evening(table):
    table.roll("Climb", *FAILURE)
    [session] = game_sessions(table)
    assert "A quiet evening" in text(table.get(table.owner, "recap", session))
    table.act(editing.set_status, table.wren, "dead")
    assert "A quiet evening" not in text(table.get(table.owner, "recap", session))


def test_a_recap_reads_from_the_best_moment_to_the_figures(table):
    correct(table, "Climb", "NOVICE+VERS")
    correct(table, "Search", "ROOKIE+NOVIC")
    table.roll("Search", *LETTER)
    for _ in "ED":
        table.roll("Climb", 8, 8)
    table.roll("Climb", 10, 10)
    table.act(party.reward, [table.wren], coin=9, why="the toll chest")
    table.act(editing.set_status, table.wren, "dead", cause="a well", last_words="It’s dry")
    [session] = game_sessions(table)
    table.act(history.set_write_up, session, "We ran.")
    page = text(table.get(table.owner, "recap", session)).partition("with Gail")[2]
    parts = "VERSED at Climb", "a well", "It’s dry", "toll chest", "We ran.", "Search", "The dice"
    assert sorted(parts, key=page.index) == list(parts)
    recap = recap_of(session)
    assert list(map(spelled, recap.best.drawn.words)) == ["versed"]
    [card] = recap.cards
    assert {each.skill: list(map(spelled, each.words)) for each in card.skills} == {
        "Climb": ["versED", "E....."],
        "Search": ["novicE"],
    }
    offline = render_to_string("history/recap_body.html", {"recap": recap, "offline": True})
    assert "href" not in offline


def test_each_card_of_the_timeline_has_its_own_evening_and_no_secret(db):
    table = Table(announce_sealed=False)
    correct(table, "Climb", "ROOKIE+NOVI")
    table.roll("Climb", *LETTER, now=EVENING)
    table.roll("Climb", *LETTER, now=later(days=7))
    table.roll("Climb", *FAILURE, now=later(days=14))
    table.roll("Search", *LETTER, sealed=True, note="a trap", now=later(days=14))
    expected = [[], ["Wren is now NOVICE at Climb"], ["Wren got better at Climb"]]
    cards = table.get(table.gm, "game-sessions").context["cards"]
    assert [recap.highlights for recap, _downtime in cards] == expected
    assert [recap_of(each).highlights for each in game_sessions(table)[::-1]] == expected


def test_those_who_reach_one_level_share_a_highlight(table):
    table.roll("Climb", *FAILURE)
    for character, level in (
        (table.wren, 2),
        (table.character("Bram"), 2),
        (table.character("Io"), 3),
    ):
        table.act(levels.set_level, character, level)
    assert recap_of(*game_sessions(table)).highlights == [
        "Wren and Bram reached level 2",
        "Io reached level 3",
    ]


def test_what_a_character_comes_with_is_no_news(pips, discord):
    connect(pips)
    pips.act(history.start)
    moss = pips.act(creation.create, "Moss", placed={"Climb": 2})
    pips.act(import_party, [Member({"name": "Old Tom", "status": "dead"})], [])
    pips.act(history.end)
    assert discord.hears() == "### Session 1 has ended"
    assert not any(event_of(entry).is_milestone for entry in pips.entries())
    assert charts.climbs(fresh(moss), charts.points(pips.campaign)) == []
