"""Random games, the same for the same seed: `Game(seed, "pips").play().table`."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from random import Random

from campaign.writing.writes import begin_write
from rules.refusal import Refusal
from sheets.campaigns.skill_list import actions as skill_list
from sheets.characters.actions import editing
from sheets.growth import actions as growth
from sheets.history import actions as history
from sheets.levels import actions as levels
from sheets.log.actions import notes, undo
from sheets.log.events import Who, kinds
from sheets.models import Counter, Entry, Stage
from sheets.party import actions as party
from sheets.rolling.actions import calls, rolls
from sheets.skills.queries import known_skills
from sheets.training.actions import courses, mentors, weeks
from sheets.training.terms import with_mentor
from tests import homebrew
from tests.moves import GEAR, NAMES, ClockMoves, GrowthMoves, LuckyDice, SheetMoves
from tests.table import Table, fresh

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


def random_house_rules(seed, system):
    return homebrew.random_house_rules(system, Random(seed))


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
