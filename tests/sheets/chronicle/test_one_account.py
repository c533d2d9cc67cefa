"""Over random evenings, all that tells of them agrees with the sheets, which are copied down."""

import re
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from sheets.gear import actions as gear
from sheets.gear.packs import PARTY, Pack
from sheets.history.queries import listed_sessions
from sheets.history.recap import recap_of, recaps_of
from sheets.history.records.queries import long_chases, rich_evenings
from sheets.house_rules.actions import set_rules
from sheets.models import Entry
from sheets.moments.moment import Growing, Week
from sheets.moments.queries import recent
from tests.games import Game
from tests.sheets.discord.standin import connect
from tests.sheets.history.test_agreement import sheets
from tests.table import fresh, text

CLAIM = re.compile(
    r"(?P<back>Undone: |No longer so: )?\**(?P<name>\w+) "
    r"(?:reached level (?P<level>\d+)|(?:is now|now has) (?P<grade>.+) at (?P<skill>.+?))\**"
)
TREASURE = ("counter", "gift", "payment")


class Evenings(Game):
    """Names stay, so that a post can be matched with a sheet."""

    def rename(self, write, who):
        switch, settings = {
            "letters": ("max_on_attempt", [True, False]),
            "pips": ("base_pips", [1, 2, 3]),
            "ticks": ("degrees", [True, False]),
        }[write.campaign.system]
        set_rules(write, **{switch: self.pick(settings)})

    def rename_character(self, write, who):
        gear.pay(write, self.pick([who, PARTY]), None, self.number(1, 20))

    note = Game.counter
    stat = Game.correct


class Channel:
    """What somebody believes who has read every post."""

    def __init__(self, game):
        self.game, self.believed, self.recapped = game, Counter(), []
        self.rulings = []

    def read(self, post):
        campaign = fresh(self.game.table.campaign)
        self.rulings.append(campaign.rules)
        for line in post.splitlines():
            if heading := re.fullmatch(r"### Session (\d+) has ended", line):
                session = campaign.game_sessions.get(number=heading[1])
                self.recapped += session.entries().values_list("number", flat=True)
            elif claim := CLAIM.fullmatch(line):
                who = campaign.characters.get(name=claim["name"]).pk
                spellings = campaign.skills.filter(name=claim["skill"], merged_into=None)
                said = who, spellings.first(), claim["level"] or claim["grade"]
                if claim["back"]:
                    assert self.forget(said), line
                else:
                    assert not self.believed[said], line
                    self.believed[said] += 1

    def forget(self, said):
        alike = [e for e in +self.believed if (e[0], e[1] and fresh(e[1]).current, e[2]) == said]
        for each in alike:
            del self.believed[each]
        return alike

    def check(self, sheet):
        for who, skill, grade in +self.believed:
            if not skill:
                assert sheet[who, "level"] >= int(grade)
            elif not fresh(skill).merged_into:
                reached = range(sheet.get((who, skill.pk), self.rulings[0].untrained) + 1)
                assert grade in {rules.grade(value) for rules in self.rulings for value in reached}


def wealth(game):
    party = list(map(fresh, game.party))
    purse = Pack.of_party(game.table.campaign).owner.coin
    return Counter(coin=purse + sum(e.coin for e in party), xp=sum(e.xp for e in party))


@pytest.mark.slow
@pytest.mark.parametrize("system", ["letters", "pips", "ticks"])
@pytest.mark.parametrize("seed", range(2))
def test_recaps_records_moments_the_book_and_discord_agree(db, discord, system, seed):
    game, brought = Evenings(seed, system), {}
    table, channel, game.now = game.table, Channel(game), timezone.now()
    connect(table)
    for _ in range(90):
        before = wealth(game)
        game.step()
        (change := wealth(game)).subtract(before)
        brought.setdefault(fresh(table.campaign).last_entry, change)
        discord.now, is_out = game.now, not game.number(0, 2)
        discord.answers[:] = [(502, {}, "")] * is_out
        channel.read(discord.hears(0))
        sheet = sheets(game)
        if not is_out:
            channel.check(sheet)
        for moment in recent(fresh(table.campaign)):
            if kind := {Week: "week", Growing: "growth"}.get(type(moment)):
                assert table.campaign.entries.standing().get(number=moment.number).kind == kind
                continue
            value = sheet[moment.character["pk"], moment.skill_id]
            assert value >= moment.campaign.rules.grade_reached(moment.after)

    discord.answers.clear()
    while post := discord.hears(timedelta(days=1).total_seconds()):
        channel.read(post)
    assert len(channel.recapped) == len(set(channel.recapped)) > 0

    campaign, hauls = fresh(table.campaign), []
    sessions = list(listed_sessions(campaign, discord.now))
    book = text(table.get(table.owner, "book"))
    for session, brief in zip(
        sessions, recaps_of(sessions, fresh(table.gm), brief=True), strict=True
    ):
        recap = recap_of(session)
        stands = Entry.objects.filter(
            session.span(), campaign=campaign, undo=None, kind__in=TREASURE
        )
        net = [sum(brought[e.number][what] for e in stands) for what in ("coin", "xp")]
        assert [recap.haul.coin, recap.haul.xp] == [max(each, 0) for each in net]
        assert brief.highlights == recap.highlights
        assert not recap.best or recap.best.item.text in book
        hauls.append((recap.haul.coin, recap.haul.xp))
    richest = [(each.coin, each.xp) for each in rich_evenings(campaign)]
    assert richest == sorted(filter(any, hauls), reverse=True)[:3]
    for chase in long_chases(campaign):
        assert sheet[chase.character.pk, chase.rating.skill.pk] >= chase.rating.value


@pytest.mark.slow
def test_through_any_outage_each_evening_is_recapped(db, discord):
    game = Evenings(5)
    game.split = game.merge_sessions = game.undo = game.end
    channel, game.now = Channel(game), timezone.now()
    connect(game.table)
    for _ in range(80):
        game.step()
        discord.now, discord.answers[:] = game.now, [(502, {}, "")] * bool(game.number(0, 9))
        channel.read(discord.hears(0))
    discord.answers.clear()
    while post := discord.hears(timedelta(days=1).total_seconds()):
        channel.read(post)
    sessions = listed_sessions(fresh(game.table.campaign), discord.now)
    assert len(sessions) > 3
    assert sorted(channel.recapped) == sorted(e.number for s in sessions for e in s.entries())
