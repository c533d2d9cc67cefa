import pytest

from campaign.config import epoch
from sheets.campaigns.skill_list import actions as skill_list
from sheets.characters.actions import editing
from sheets.gear import actions as gear
from sheets.gear.packs import PARTY
from sheets.history import actions as history
from sheets.history.recap import recap_of
from sheets.models import Counter, Entry
from sheets.party.actions import reward
from tests.sheets.history.logs import (
    EVENING,
    FAILURE,
    LETTER,
    SUCCESS,
    correct,
    game_sessions,
    later,
    reveal,
    skill,
)
from tests.table import Table, text


def records(table, seat=None):
    return table.get(seat or table.owner, "records").context


def chases(table):
    found = records(table)["chases"]
    return [(each.rating.skill.name, each.rating.grade, each.attempts) for each in found]


def riches(table):
    evenings = records(table)["evenings"]
    for session, coin, xp in evenings:
        gains = recap_of(session).gains
        assert (sum(gain.coin for gain in gains), sum(gain.xp for gain in gains)) == (coin, xp)
    return [(session.number, coin, xp) for session, coin, xp in evenings]


def test_an_empty_campaign_says_what_will_come(table):
    assert text(table.get(table.owner, "records")).count("will be here") == 4


@pytest.mark.parametrize(
    ("system", "nearly", "miss", "lucky", "grade"),
    [("letters", "ROOKIE+NOVIC", FAILURE, LETTER, "NOVICE"), ("pips", "1", (4,), (1,), "2 pips")],
)
def test_a_chase_counts_only_rolls_that_stand(db, system, nearly, miss, lucky, grade):
    table = Table(system)
    rules = table.campaign.rules
    correct(table, "Climb", rules.label(rules.next_grade(rules.parse(nearly)) - 1))
    slip, _kept = (table.roll("Climb", *miss) for _ in range(2))
    table.roll("Climb", *miss, practice=True)
    table.roll("Climb", *miss, sealed=True)
    hidden = table.roll("Climb", *lucky, sealed=True)
    assert chases(table) == []
    reveal(table, hidden)
    table.roll("Climb", *miss)
    assert chases(table) == [("Climb", grade, 3)]
    assert "3 attempts W Wren Climb" in text(table.get(table.other, "records"))
    table.undo(slip)
    assert chases(table) == [("Climb", grade, 2)]
    table.undo(hidden)
    assert chases(table) == []


def test_a_chase_that_is_revealed_after_the_end_was_won_in_that_game_session(table):
    correct(table, "Climb", "ROOKIE+NOVIC")
    hidden = table.roll("Climb", *LETTER, sealed=True)
    table.act(history.end)
    reveal(table, hidden)
    assert "Begun Session 1 Won Session 1" in text(table.get(table.other, "records"))


def test_a_chase_follows_a_merge_and_a_correction_wins_none(table):
    table.roll("Search", *FAILURE)
    correct(table, "Search", "EXPERT")
    correct(table, "Climb", "ROOKIE+NOVIC")
    table.roll("Clmb", *FAILURE)
    table.roll("Climb", *LETTER)
    assert chases(table) == [("Climb", "NOVICE", 1)]
    table.act(skill_list.merge_skills, skill(table, "Clmb"), skill(table, "Climb"))
    assert chases(table) == [("Climb", "NOVICE", 2)]


def test_luck_is_measured_against_the_odds_and_hidden_with_them(db):
    table = Table(show_odds=False)
    bram = table.character("Bram")
    for _ in range(10):
        last = table.roll("Climb", *SUCCESS)
        table.roll("Climb", *FAILURE, character=bram)
    table.roll("Climb", *SUCCESS, character=bram, sealed=True)
    page = text(table.get(table.gm, "records"))
    assert "6.7 above the odds W Wren 10 successes in 10 rolls, where the odds promised 3.3" in page
    assert "3.3 below the odds B Bram 0 successes in 10 rolls" in page
    assert "odds" not in text(table.get(table.owner, "records"))
    table.undo(last)
    assert records(table, table.gm)["luckiest"] is None


def test_the_richest_evening_counts_what_came_to_the_party(table):
    def act(action, *args, days=0, **kwargs):
        return table.act(action, *args, now=later(days=days), **kwargs)

    def give(days=0, **amounts):
        with table.write(now=later(days=days)) as write:
            return reward(write, list(write.campaign.characters.all()), **amounts)

    table.roll("Climb", *FAILURE, now=EVENING)
    give(coin=100, xp=30)
    for coin in 9100, 110:  # a slip, and its mending
        act(editing.set_counters, table.wren, {Counter.COIN: coin})
    assert riches(table) == [(1, 110, 30)]
    act(gear.pay, None, PARTY, 5)
    act(gear.pay, table.wren, PARTY, 50)
    give(days=3, coin=7000)  # in downtime
    table.roll("Climb", *FAILURE, now=later(days=7))
    mistake = give(days=7, coin=500)
    give(days=7, xp=900)
    assert riches(table) == [(2, 500, 900), (1, 115, 30)]
    table.undo(mistake, now=later(days=7))
    assert riches(table) == [(1, 115, 30), (2, 0, 900)]
    act(history.merge, game_sessions(table)[1], days=7)
    assert riches(table) == [(1, 7115, 930)]


def test_the_log_is_read_whole_only_once_until_a_restore(table, monkeypatch):
    def counted():
        return table.get(table.gm, "charts").context["pace"].characters[0].rolls

    first = table.roll("Climb", *FAILURE)
    assert counted() == 1
    Entry.objects.filter(pk=first.pk).update(practice=True)  # as a backup might have it
    table.roll("Climb", *FAILURE)
    assert counted() == 2
    monkeypatch.setattr(epoch, "current", lambda: "restored")
    assert counted() == 1
