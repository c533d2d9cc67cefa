"""Over random games, every recap, chart and story agrees with the sheets.

The sheets are copied down after every move, so nothing here reads an effect.
"""

import re
from collections import Counter

import pytest
from django.db.models import Q

from sheets.history import charts
from sheets.history.queries import listed_sessions
from sheets.history.recap import Recap
from sheets.history.story import story
from sheets.models import Skill
from sheets.skills.queries import sheet_rows
from tests.games import Game, random_house_rules
from tests.table import fresh

TOLD = re.compile(
    r"(?P<name>\w+) (?:(?:is now|now has) (?P<grade>.+) at (?P<a>.+)"
    r"|(?:wrote|earned) .+ in (?P<b>.+): (?P<label>.+)"
    r"|is one \w+ short of (?P<next>.+) at (?P<c>.+)"
    r"|(?:reached|dropped to) level (?P<level>\d+))"
)
GREW = re.compile(r"(?P<name>\w+)’s (?P<skill>.+) grew to (?P<number>\d+)")


def sheets(game):
    """Each character's level, and each of their skills' values."""
    found = {}
    for each in map(fresh, game.party):
        found |= {(each.pk, row.pk): row.value for row in sheet_rows(each)}
        found[each.pk, "level"] = each.level
    return found


def changed_in_downtime(session):
    since = session.campaign.entries.standing().filter(number__gt=session.last_entry or 10**6)
    return since.filter(kind__in=["level", "spend", "bought", "week", "correction"]).exists()


def check_recap(seat, session, sheet):
    """Whatever it says of a skill or a level is so on a sheet. Returns what grew."""
    campaign, recap = seat.campaign, Recap(seat, session)
    rules, grew = campaign.rules, set()
    for item in (item for section in recap.news + recap.colour for item in section.items):
        if told := GREW.fullmatch(item.text):
            skill = campaign.skills.get(name=told["skill"], merged_into=None)
            key = campaign.characters.get(name=told["name"]).pk, skill.pk
            assert sheet.get(key, rules.untrained) == int(told["number"]), item
            grew.add(key)
        if not (told := TOLD.fullmatch(item.text)):
            continue
        character = campaign.characters.get(name=told["name"]).pk
        if told["level"]:
            assert sheet[character, "level"] == int(told["level"]), item
            continue
        skill = campaign.skills.get(name=told["a"] or told["b"] or told["c"], merged_into=None)
        value = sheet.get((character, skill.pk), rules.untrained)
        if told["next"]:
            assert rules.grade(value) != rules.grade(value + 1) == told["next"], item
        else:
            assert told["grade"] == rules.grade(value) or told["label"] == rules.label(value), item
            grew.add((character, skill.pk))
    return grew


def check_charts_and_stories(game, seat):
    campaign, rules = seat.campaign, seat.campaign.rules
    periods = charts.points(campaign)
    recaps = [Recap(seat, session) for session in listed_sessions(campaign)]
    stands = set(campaign.entries.standing().values_list("number", flat=True))
    for character in map(fresh, game.party):
        climbs = {c.skill.pk: c.values for c in charts.climbs(character, periods)}
        for row in sheet_rows(character):
            values = climbs.get(row.pk, [row.value] * (len(periods) + 2))
            assert values[-1] == row.value
            for recap, value in zip(recaps, values[1:-1], strict=True):
                growth = recap.growth.get((character.pk, row.pk))
                assert not growth or growth.left_at == value
            told = story(seat, character, Skill(pk=row.pk))
            assert rules.label(told.value) == rules.label(row.value)
            marks = [each for chapter in told.chapters for each in chapter.marks]
            assert {each.line.number for each in marks} <= stands
            if rules.ladder:
                spelled = rules.between(0, row.value).letters
                letters = "".join(each.text for each in marks)
                assert spelled.endswith(letters)
                assert len(letters) >= row.value - rules.untrained

    attempts = campaign.entries.standing().attempts().values_list("character__name", flat=True)
    pace = charts.party_pace(campaign, odds=True)
    assert {tally.name: tally.rolls for tally in pace.characters} == Counter(attempts)
    for session, recap in zip(listed_sessions(campaign), recaps, strict=True):
        its = session.entries()  # a revealed roll counts where it fell
        fell = attempts.filter(Q(pk__in=its, reveals=None) | Q(reveals__in=its))
        assert {s.name: s.rolls for s in recap.scores} == Counter(fell)


@pytest.mark.slow
@pytest.mark.parametrize("system", ["letters", "pips", "ticks"])
@pytest.mark.parametrize(("seed", "homebrew"), [(0, False), (1, True)])
def test_history_agrees_with_the_sheets(db, system, seed, homebrew):
    """Undos and merges rewrite the past, but never where the latest game session left things."""
    game, said = Game(seed, system, random_house_rules(seed, system) if homebrew else None), 0
    sheet = sheets(game)
    for move in range(1, 61):
        game.step()
        before, sheet, seat = sheet, sheets(game), fresh(game.table.owner)
        session = listed_sessions(seat.campaign).last()
        if session and not changed_in_downtime(session):
            grew = check_recap(seat, session, sheet)
            if seat.campaign.entries.latest("number").kind in ("roll", "reveal", "bought"):
                assert grew >= {key for key, value in before.items() if sheet[key] > value}
            said += len(grew)
        if move % 30 == 0:
            check_charts_and_stories(game, seat)
    assert said


@pytest.mark.slow
@pytest.mark.parametrize("system", ["letters", "pips", "ticks"])
def test_every_game_session_is_told_as_it_left_the_sheets(db, system):
    """With undos and merges kept out, the past is what was copied down at the time."""
    game, after = Game(3, system, random_house_rules(3, system)), {}
    game.undo = game.merge = game.reveal = game.roll
    for _ in range(60):
        game.step()
        after[fresh(game.table.campaign).last_entry] = sheets(game)
    seat = fresh(game.table.owner)
    campaign, said = seat.campaign, 0
    periods = charts.points(campaign)
    grown = campaign.entries.filter(kind="growth").values_list("number", flat=True)
    ends = [  # growth belongs to the game session that it follows
        max([min(last, campaign.last_entry), *(n for n in grown if last < n <= until)])
        for _first, last, until in periods.values()
    ]
    for session, end in zip(listed_sessions(campaign), ends, strict=True):
        if end in after:  # unless it was split in the middle of a move
            said += len(check_recap(seat, session, after[end]))
    for character in map(fresh, game.party):
        for climb in charts.climbs(character, periods):
            key = character.pk, climb.skill.pk
            for end, value in zip(ends, climb.values[1:-1], strict=True):
                assert end not in after or after[end].get(key, campaign.rules.untrained) == value
    assert said
