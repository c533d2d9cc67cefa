"""Random play under random house rules."""

from contextlib import suppress
from random import Random

import pytest
from django.db import transaction
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from campaign.writing.writes import begin_write
from rules.creation import Choices
from rules.refusal import Refusal
from rules.systems import SYSTEMS
from sheets.campaigns.skill_list import actions as skill_list
from sheets.characters.actions import creation, editing
from sheets.files.audit import differences
from sheets.gear.queries import packs
from sheets.house_rules import actions as house_rules
from sheets.levels import actions as levels
from sheets.log import lines
from sheets.log.actions import undo
from sheets.log.events import Unreadable
from sheets.models import Counter, Effect, FieldValue, SheetSkill, Timer
from sheets.party import actions as party
from sheets.rolling.actions import rolls
from sheets.skills.queries import all_skills, sheet_rows
from tests.homebrew import random_house_rules
from tests.moves import GEAR, ClockMoves, GrowthMoves, LuckyDice, SheetMoves
from tests.table import Table, fresh

SKILLS = ["Climb", "Search", "Locks", "Swim"]
ACTIONS = ["roll", "sealed", "reveal", "level", "place", "roll_all", "buy", "correct", "counter"]
ACTIONS += ["reward", "rule", "undo", "undo", "rename", "merge", "create"]
ACTIONS += ["throw", "count", "give", "pay", "stat"]
ACTIONS += ["pass_time", "pass_time", "set_day", "timer", "change_timer", "seek", "answer"]
OF_LEVELS = {"level", "place", "roll_all", "buy"}
OF_TICKS = ["roll", "roll", "tick", "open_growth", "open_growth", "grow", "grow", "grow", "rebase"]
STEPS = 50


class Game(SheetMoves, ClockMoves, GrowthMoves):
    """Each action returns its entry, if that can be undone."""

    def __init__(self, system, house_rules, random):
        self.table = table = Table(system, wren=False, **house_rules)
        self.random, self.pick, self.number = random, random.choice, random.randint
        rules = table.campaign.rules
        build = {"thief": True}
        if system == "pips":
            build = {"slots": 1, "chosen": ["Locks"] if rules.levels.chooses_skills else []}
        build, self.actions = build | {"level": 2}, ACTIONS
        if system == "ticks":
            build, self.actions = {}, [each for each in ACTIONS if each not in OF_LEVELS] + OF_TICKS
        nearly_full = dict.fromkeys(["Climb", "Search", "Locks"], rules.label(rules.top - 1))
        self.party = [
            table.act(creation.create, "Wren", Choices("Locks"), xp=500, gear=GEAR, **build),
            table.character("Moss", nearly_full, xp=150, gear=GEAR, **build),
        ]
        self.merged, self.rules_at = None, {}
        self.given_at_first = {each.pk: fresh(each).waiting for each in self.party}

    def take(self, action, *args):
        with suppress(Refusal), begin_write(self.table.gm, LuckyDice(self.random)) as write:
            return action(write, *map(fresh, args))
        return None

    def roll(self, write, who, sealed=False):
        options = {"modifier": self.number(-2, 2), "practice": self.number(0, 9) == 0}
        return rolls.roll(
            write, who, self.pick(SKILLS), sealed=sealed, terms=self.terms(write), **options
        )[0]

    def sealed(self, write, who):
        return self.roll(write, who, sealed=True)

    def reveal(self, write, who):
        if sealed := self.table.entries("sealed"):
            return rolls.reveal(write, self.pick(sealed)).reveals
        return None

    def level(self, write, who):
        entry = levels.set_level(write, who, self.number(1, 6))
        self.rules_at[entry and entry.pk] = write.campaign.rules  # an award outlives a rule (B8)
        return entry

    def place(self, write, who):
        first, second = self.random.sample(SKILLS, 2)
        return levels.place(write, who, {first: self.pick([1, 2, 2]), second: 1})

    def roll_all(self, write, who):
        return levels.roll_all(write, who)

    def buy(self, write, who):
        return rolls.buy_roll(write, who)

    def correct(self, write, who):
        top = write.campaign.rules.top
        value = self.pick([None, None, 0, top - 1, top, self.number(0, top)])
        return editing.correct(write, who, {self.pick(SKILLS): value})

    def counter(self, write, who):
        counter = self.pick([Counter.XP, Counter.COIN, Counter.HP])
        return editing.set_counters(write, who, {counter: self.number(-20, 300)})

    def reward(self, write, who):
        everyone = list(map(fresh, self.party))
        return party.reward(write, everyone, xp=101, coin=7, split=self.pick([True, False]))

    def rule(self, write, who):
        name, switch = self.pick(list(SYSTEMS[write.campaign.system].house.switches().items()))
        house_rules.set_rules(write, **{name: self.pick(list(switch.choices))})

    def undo(self, write, who):
        entry = self.pick(self.table.entries()[-12:])
        if entry.kind != "creation" or entry.character not in self.party:
            undo.undo(write, entry)

    def skill(self):
        return self.pick(list(all_skills(self.table.campaign.pk).order_by("pk")))

    def rename(self, write, who):
        skill_list.rename_skill(write, self.skill(), self.pick(SKILLS))

    def merge(self, write, who):
        other, into = self.skill(), self.skill()
        skill_list.merge_skills(write, other, into)
        self.merged = into

    def check_the_merge(self):
        """Undoing earlier entries leaves the merged skill as it is."""
        trained = self.merged.sheet_skills.exclude(value=fresh(self.table.campaign).rules.untrained)
        values = set(trained.values_list("character", "value"))
        with transaction.atomic():
            for entry in self.table.entries()[:-9:-1]:
                self.take(undo.undo, entry)
            assert set(trained.values_list("character", "value")) == values
            transaction.set_rollback(True)
        self.merged = None

    def create(self, write, who):
        skills = {self.pick(SKILLS): self.number(0, write.campaign.rules.top)}
        return creation.copy_from_paper(write, self.pick(["Fern", "Ash"]), skills).entries.get()

    def sheets(self):
        return [
            (sheet_rows(each), each.level, each.waiting, each.awarded, each.xp, each.coin, each.hp)
            for each in fresh(self.table.campaign).characters.order_by("pk")
        ]

    def belongings(self):
        """A line that comes back may stand elsewhere in its list."""
        everyone = packs(self.table.campaign, in_play=False)
        return (
            [(sorted(pack.text.splitlines()), pack.owner.coin) for pack in everyone],
            set(FieldValue.objects.values_list("character", "field", "text")),
        )

    def clock(self):
        """The time, and what each timer has left. None began later than now."""
        now = fresh(self.table.campaign).time
        spans = [timer.span for timer in Timer.with_secrets.order_by("pk")]
        assert all(span.start <= now and 0 <= span.left(now) <= span.length for span in spans)
        return now, [span.left(now) for span in spans]

    def check_the_scale(self):
        campaign = fresh(self.table.campaign)
        for value in SheetSkill.objects.values_list("value", flat=True):
            assert 0 <= value <= campaign.rules.highest
            assert campaign.rules.parse(campaign.rules.label(value)) == min(
                value, campaign.rules.top
            )
        for row in SheetSkill.objects.filter(ticked=True).select_related("skill"):
            assert row.value < campaign.rules.top
            assert not row.skill.never_ticks

    def check_awards(self):
        campaign = fresh(self.table.campaign)
        for each in map(fresh, self.party):
            entries = campaign.entries.standing().filter(character=each)
            reached = [n for e in entries.filter(kind="level") for n in e.facts["awarded"]]
            assert sorted([1, 2, *reached]) == each.awarded == sorted(set(each.awarded))
            awards = [
                self.rules_at[entry.pk].levels.award(n, thief=each.thief, slots=each.slots)
                for entry in entries.filter(kind="level")
                for n in entry.facts["awarded"]
            ]
            spending = entries.filter(kind__in=["spend", "correction"])  # a merge gives some back
            spends = Effect.objects.filter(entry__in=spending, counter=Counter.WAITING)
            spent = sum(effect.before - effect.after for effect in spends)
            due = self.given_at_first[each.pk] + sum(award.waiting for award in awards)
            assert each.waiting + spent == due

    def play(self):
        for _ in range(STEPS):
            action, who = getattr(self, self.pick(self.actions)), self.pick(self.party)
            if action == self.buy:
                self.take(self.roll, who)
            before, carries = self.sheets(), action.__name__ in vars(SheetMoves)
            had = carries and self.belongings()
            clock, entry = self.clock(), self.take(action, who)
            self.check_the_scale()
            if self.merged:
                self.check_the_merge()
            if entry and self.pick([True, False]):
                self.table.undo(entry)
                after = self.sheets()
                assert self.clock() == clock
                assert had == (carries and self.belongings())
                if action == self.reveal:  # the skill joined the sheet earlier, when it was sealed
                    assert self.trained(after) == self.trained(before)
                else:
                    assert after == before
            if self.actions is ACTIONS and (entry is None or entry.kind in ("level", "spend")):
                self.check_awards()
        assert not list(differences(fresh(self.table.campaign)))
        log = lines.read(fresh(self.table.gm), self.table.campaign.entries.all())
        assert Unreadable() not in [line.event for line in log]

    def trained(self, sheets):
        return [
            ([r for r in rows if r.value != r.start or r.ticked], rest) for rows, *rest in sheets
        ]


@pytest.mark.slow
@pytest.mark.parametrize("system", ["letters", "pips", "ticks"])
@settings(max_examples=8, phases=[Phase.generate])  # a smaller seed is no simpler a game
@given(seed=st.integers(0, 2**32))
def test_random_play_keeps_the_scale_the_awards_and_undo(db, system, seed):
    with transaction.atomic():
        Game(system, random_house_rules(system, Random(seed)), Random(seed)).play()
        transaction.set_rollback(True)


def test_undo_follows_an_untrained_skill_off_and_on_a_sheet(table):
    table.roll("Swim", 1)
    table.undo(table.act(editing.correct, table.wren, {"Swim": None}))
    assert "Swim" in table.sheet()
    table.act(editing.correct, table.wren, {"Swim": None})
    table.undo(table.roll("Swim", 1))
    assert "Swim" not in table.sheet()
