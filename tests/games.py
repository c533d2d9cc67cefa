"""Random games, the same for the same seed: `Game(seed, "pips").play().table`."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from random import Random

from campaign.writing.writes import begin_write
from rules import notation
from rules.clock import Unit
from rules.dice import Throw
from rules.refusal import Refusal
from rules.skill_lines import Line
from rules.terms import Terms
from sheets.campaigns.skill_list import actions as skill_list
from sheets.campaigns.skill_list.actions import set_lines
from sheets.characters.actions import editing
from sheets.clock.actions import moves, timers
from sheets.dice import actions as dice
from sheets.fields import actions as field_actions
from sheets.gear import actions as gear
from sheets.gear.packs import PARTY, Pack
from sheets.growth import actions as growth
from sheets.history import actions as history
from sheets.levels import actions as levels
from sheets.log.actions import notes, undo
from sheets.log.events import Who, kinds
from sheets.models import Counter, Entry, Stage, Timer
from sheets.party import actions as party
from sheets.rolling.actions import calls, rolls
from sheets.skills.queries import known_skills, listed_lines
from sheets.training.actions import courses, mentors, seeking, weeks
from sheets.training.terms import with_mentor
from tests import homebrew
from tests.table import Table, fresh

# So few that a rename often takes a name that was once another skill's.
NAMES = ["Climb", "Search", "Sneak", "Stealth", "Thieves’ Cant"]
WEIGHTS = {
    "roll": 14,
    "sealed": 3,
    "reveal": 3,
    "call": 1,
    "buy": 1,
    "level": 3,
    "place": 3,
    "roll_all": 1,
    "study": 2,
    "correct": 2,
    "counter": 1,
    "reward": 1,
    "throw": 2,
    "count": 1,
    "give": 1,
    "pay": 1,
    "stat": 1,
    "undo": 8,
    "rename": 2,
    "merge": 1,
    "rename_character": 1,
    "note": 1,
    "go_home": 3,
    "start": 1,
    "end": 1,
    "split": 1,
    "merge_sessions": 1,
    "pass_time": 4,
    "set_day": 1,
    "timer": 2,
    "change_timer": 1,
    "seek": 1,
    "answer": 1,
}
# In a system that has growth, these take the place of the moves about levels.
OF_TICKS = {"tick": 2, "open_growth": 2, "grow": 12, "rebase": 2}
OF_TICKS |= dict.fromkeys(["buy", "level", "place", "roll_all"], 0)


class LuckyDice:
    """Mostly the lowest or highest face, so that a short game earns something."""

    real = False

    def __init__(self, random):
        self.random = random

    def throw(self, dice, purpose):
        face = self.random.choice([1, dice.sides, dice.sides, self.random.randint(1, dice.sides)])
        return Throw(dice, (face,) * dice.count)

    def finish(self):
        pass


def random_house_rules(seed, system):
    return homebrew.random_house_rules(system, Random(seed))


GEAR = "Torches x6\nSword d20+1 d8\nOn the mule:\nArrows 5/20"


class SheetMoves:
    """Dice, gear, coin and fields, for a game with a `party`. Each returns its entry, if any."""

    def throw(self, write, who):
        roll = notation.read(self.pick(["d20 >= 12 Death", "2d6+1 Écu", "d20 <= 9"]))
        return dice.roll_dice(write, self.pick([who, None]), roll, sealed=not self.number(0, 2))

    def line(self, write, holder):
        rows = [row for row in Pack.of(write.campaign, holder).rows() if row.line.count is not None]
        return self.pick(rows).name if rows else "Torches"

    def holders(self):
        return self.random.sample([*map(fresh, self.party), PARTY], 2)

    def count(self, write, who):
        return gear.count(write, who, self.line(write, who), self.pick([-1, -1, 2]))

    def give(self, write, who):
        giver, to = self.holders()
        return gear.give(write, giver, self.line(write, giver), to, self.pick([None, 1, 2]))

    def pay(self, write, who):
        giver, to = self.holders()
        return gear.pay(write, self.pick([giver, None]), to, self.number(1, 30))

    def stat(self, write, who):
        kinds = {"AC": "number", "Death": "over", "Luck": "pool"}
        field_actions.add_missing(write, [{"name": name, "kind": kinds[name]} for name in kinds])
        field = self.pick(list(write.campaign.sheet_fields.all()))
        if field.kind == "pool" and self.number(0, 1):
            return field_actions.step_pool(write, who, field, self.number(-5, 5))
        return field_actions.set_values(write, who, {field: self.pick(["", self.number(0, 20)])})


class ClockMoves:
    """Time, timers and seekings. Each returns its entry, if that can be undone."""

    def one_of(self, rows):
        if not (found := list(rows)):
            raise Refusal("There is none yet.")
        return self.pick(found)

    def pass_time(self, write, who):
        if self.number(0, 1):
            return moves.pass_time(write, self.number(1, 3), Unit.TURNS)
        moves.set_rates(write, healing=self.number(0, 2), upkeep=self.pick([0, 5, 40]))
        return moves.pass_time(write, self.pick([1, 7, 16]), Unit.DAYS, self.pick([[], [who.pk]]))

    def set_day(self, write, who):
        moves.set_day(write, self.pick([1, 7, 300]))

    def timer(self, write, who):
        whose, secret = self.pick([(who, False), (None, False), (None, write.seat.is_gm)])
        lasting = self.pick(["Torch", "Ward"]), self.number(1, 4), self.pick(list(Unit))
        timers.start(write, whose, *lasting, secret=secret, repeats=self.pick([True, False]))

    def change_timer(self, write, who):
        timer = self.one_of(Timer.with_secrets.filter(campaign=write.campaign).order_by("pk"))
        if self.number(0, 2):
            timers.lengthen(write, timer, 2)
        else:
            timers.cancel(write, timer)

    def seek(self, write, who):
        seeking.seek(write, who, self.pick(NAMES))

    def answer(self, write, who):
        sought = self.one_of(write.campaign.seekings.filter(closed=False).order_by("pk"))
        if sought.is_answered:
            seeking.close(write, sought)
        else:
            mentor = self.pick([None, *write.campaign.mentors.order_by("pk")])
            seeking.answer(write, sought, mentor, "Try the docks")


class GrowthMoves:
    """Ticks by hand, growth and bases. Each returns its entry, if that can be undone."""

    def tick(self, write, who):
        growth.set_ticks(write, who, {self.pick(NAMES): self.pick([True, True, False])})

    def open_growth(self, write, who):
        growth.open_growth(write)

    def grow(self, write, who):
        return growth.grow(write, who)

    def rebase(self, write, who):
        lines = {line.name: line for line in listed_lines(write.campaign)}
        name, base = self.pick(NAMES), self.pick([None, 0, 7, write.campaign.rules.top])
        lines[name] = Line(name, base, never_ticks=not self.number(0, 5))
        set_lines(write, [line for line in lines.values() if self.number(0, 9)])

    def terms(self, write):
        return Terms(self.number(-2, 2) if write.campaign.rules.options.most_edge else 0)


class Game(SheetMoves, ClockMoves, GrowthMoves):
    """Each name in WEIGHTS is a move, which the GM makes. A move that is refused is skipped."""

    weights = WEIGHTS

    def __init__(self, seed, system="letters", house_rules=None):
        self.random = Random(seed)
        self.pick, self.number = self.random.choice, self.random.randint
        self.now = datetime(2025, 3, 7, 19, tzinfo=UTC)
        self.table = table = Table(system, wren=False, **house_rules or {})
        rules = table.campaign.rules
        one_short = rules.label(rules.next_grade(rules.untrained) - rules.grows_by_use)
        build = {"thief": True} if rules.levels.has_thieves else {"slots": 1}
        build = build | {"xp": 500} if rules.has_levels else {}
        if rules.growth:
            self.weights = self.weights | OF_TICKS
        if rules.levels.chooses_skills:
            build["chosen"] = ["Climb"]
        self.party = [
            table.character(name, skills, seat=seat, coin=50, gear=GEAR, **build)
            for name, seat, skills in [
                ("Wren", table.owner, {"Climb": one_short, "Sneak": one_short}),
                ("Moss", table.other, {"Search": rules.label(rules.top - 2)}),
            ]
        ]
        table.wren = self.party[0]

    def play(self, steps=60):
        for _ in range(steps):
            self.step()
        return self

    def step(self):
        [move] = self.random.choices(list(self.weights), self.weights.values())
        self.now += timedelta(minutes=1)
        lucky = LuckyDice(self.random)
        with suppress(Refusal), begin_write(self.table.gm, lucky, self.now) as write:
            getattr(self, move)(write, fresh(self.pick(self.party)))

    def skill(self):
        return self.one_of(known_skills(self.table.campaign.pk).order_by("pk"))

    def name(self):
        return self.skill().name if self.number(0, 5) else self.pick(NAMES)

    def roll(self, write, who, sealed=False):
        options = {"modifier": self.number(-2, 2), "practice": self.number(0, 9) == 0}
        rolls.roll(write, who, self.name(), sealed=sealed, terms=self.terms(write), **options)

    def sealed(self, write, who):
        self.roll(write, who, sealed=True)

    def reveal(self, write, who):
        sealed = Entry.visible_to(write.seat).filter(seal__isnull=False, undo=None)
        rolls.reveal(write, self.one_of(sealed.order_by("number")))

    def call(self, write, who):
        ask, sealed = self.pick([(True, False), (False, False), (False, True)])
        calls.call(write, list(map(fresh, self.party)), self.name(), ask=ask, sealed=sealed)

    def grow(self, write, who):
        if self.number(0, 1):  # or a short game might see no growth
            growth.set_ticks(write, who, {self.name(): True})
            growth.open_growth(write)
        super().grow(write, who)

    def buy(self, write, who):
        rolls.buy_roll(write, who)

    def level(self, write, who):
        levels.set_level(write, who, max(1, who.level + self.pick([-1, 1, 1, 2])))

    def place(self, write, who):
        amount = write.campaign.rules.levels.to_place(who.waiting)
        levels.place(write, who, {self.name(): amount})

    def roll_all(self, write, who):
        levels.roll_all(write, who)

    def study(self, write, who):
        rules = write.campaign.rules
        rules.require_training()
        course = who.courses.filter(stage=Stage.OPEN).first()
        if not course:
            name = f"Mentor {write.campaign.mentors.count() + 1}"
            mentor = mentors.write_down(write, None, {self.name(): rules.top}, name=name)
            course = with_mentor(who, mentor.skills.get())
            courses.start(write, course, weeks=3, fee=self.number(0, 5), quest="")
        weeks.roll_week(write, course)

    def correct(self, write, who):
        rules = write.campaign.rules
        value = self.pick([None, rules.grades[:3][-1] - 1, self.number(0, rules.top)])
        name = self.name()
        ticked = [name] if rules.growth and self.number(0, 1) else []
        editing.correct(write, who, {name: value}, ticked=ticked)

    def counter(self, write, who):
        counter = self.pick([Counter.XP, Counter.COIN, Counter.HP])
        editing.set_counters(write, who, {counter: self.number(0, 300)})

    def reward(self, write, who):
        party.reward(write, list(map(fresh, self.party)), xp=101, coin=7, split=True)

    def undo(self, write, who):
        undoable = kinds(lambda event: event.undone_by != Who.NOBODY)
        entries = Entry.visible_to(write.seat).filter(kind__in=undoable, undo=None)
        undo.undo(write, self.one_of(entries.exclude(kind="creation").order_by("-number")[:8]))

    def rename(self, write, who):
        skill_list.rename_skill(write, self.skill(), self.pick(NAMES))

    def merge(self, write, who):
        skill_list.merge_skills(write, self.skill(), self.skill())

    def rename_character(self, write, who):
        editing.edit(write, who, name=self.pick(["Wren", "Moss", "Zoë"]))

    def note(self, write, who):
        about = self.pick([Entry.visible_to(write.seat), write.campaign.game_sessions])
        notes.add_note(write, self.one_of(about.order_by("number")), "It’s *raining*")

    def go_home(self, write, who):
        self.now += timedelta(days=7)

    def start(self, write, who):
        history.start(write)

    def end(self, write, who):
        history.end(write)

    def split(self, write, who):
        history.split(write, self.one_of(Entry.visible_to(write.seat).order_by("number")))

    def merge_sessions(self, write, who):
        history.merge(write, self.one_of(write.campaign.game_sessions.order_by("number")))
