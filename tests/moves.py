"""Random moves that a game or a property test mixes in, and dice that favour them."""

from rules import notation
from rules.clock import Unit
from rules.dice import Throw
from rules.refusal import Refusal
from rules.skill_lines import Line
from rules.terms import Terms
from sheets.campaigns.skill_list.actions import set_lines
from sheets.clock.actions import moves, timers
from sheets.dice import actions as dice
from sheets.fields import actions as field_actions
from sheets.gear import actions as gear
from sheets.gear.packs import PARTY, Pack
from sheets.growth import actions as growth
from sheets.models import Timer
from sheets.skills.queries import listed_lines
from sheets.training.actions import seeking
from tests.table import fresh

# So few that a rename often takes a name that was once another skill's.
NAMES = ["Climb", "Search", "Sneak", "Stealth", "Thieves’ Cant"]


GEAR = "Torches x6\nSword d20+1 d8\nOn the mule:\nArrows 5/20"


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
