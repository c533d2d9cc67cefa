"""What a move of the clock would do. The preview shows this, and the action then does it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign import limits
from campaign.models import Seat
from rules.clock import Unit, paydays, rested
from rules.refusal import Refusal
from rules.words import figure
from sheets.access import in_play
from sheets.clock.queries import Countdown, countdowns
from sheets.models import Character, Course, Stage
from sheets.training.eligibility import takes_students

MOST_AT_ONCE = {Unit.DAYS: limits.DAYS_AT_ONCE, Unit.TURNS: limits.TURNS_AT_ONCE}


class Lot(NamedTuple):
    """What the days bring one character."""

    character: Character
    healed: int
    owed: int
    course: Course | None
    weeks: int  # of it, that fall due

    @property
    def can_pay(self) -> bool:
        return self.character.coin >= self.owed

    @property
    def lacks_the_fee(self) -> bool:
        """For a week that falls due, once they have paid for their living."""
        left = self.character.coin - self.owed * self.can_pay
        return bool(self.course and self.weeks and left < self.course.next_fee)


def check_amount(amount: int, unit: Unit) -> None:
    if not 0 < amount <= (most := MOST_AT_ONCE[unit]):
        advice = _("That may come to {most} at most. Type a smaller number.")
        raise Refusal(advice.format(most=unit.counted(most)), "W1")


@dataclass
class Passing:
    gm: Seat
    amount: int
    unit: Unit
    healing: int
    upkeep: int

    def __post_init__(self) -> None:
        check_amount(self.amount, self.unit)
        self.before = self.gm.campaign.time
        self.after = self.before.later(self.amount, self.unit)
        if self.after.day > limits.DAY or self.after.turn > limits.TURN:
            end = _("The clock goes no further than day {day}, and turn {turn} of any day.")
            raise Refusal(end.format(day=figure(limits.DAY), turn=figure(limits.TURN)), "W1")

    @cached_property
    def lots(self) -> list[Lot]:
        """Of those in play to whom anything happens."""
        if self.unit == Unit.TURNS:
            return []
        campaign = self.gm.campaign
        under_way = campaign.courses.filter(stage=Stage.OPEN)
        under_way = under_way.select_related("skill", "mentor", "tutor")
        courses = {each.student_id: each for each in under_way if takes_students(each.teacher)}
        lots = (self._lot(each, courses.get(each.pk)) for each in in_play(campaign))
        return [lot for lot in lots if lot.healed or lot.owed or lot.weeks]

    def _lot(self, character: Character, course: Course | None) -> Lot:
        hp = min(rested(character.hp, character.hp_max, self.healing * self.amount), limits.HP)
        owed = self.upkeep * paydays(self.before, self.after)
        weeks = (
            course.weeks_due(self.after.day) - course.weeks_due(self.before.day) if course else 0
        )
        return Lot(character, hp - character.hp, owed, course, weeks)

    @cached_property
    def ending(self) -> list[Countdown]:
        """The GM's own are among them."""
        known = countdowns(self.gm)
        return [each for each in known if each.timer.span.ends_between(self.before, self.after)]

    @property
    def outcome(self) -> list[object]:
        """All that days would do, for a form to tell if it has changed. Turns need no preview."""
        if self.unit == Unit.TURNS:
            return []
        lots = [(lot.character.pk, *lot[1:3], lot.can_pay, lot.weeks) for lot in self.lots]
        return [*lots, *(each.timer.pk for each in self.ending)]
