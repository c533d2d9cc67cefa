"""A week with a teacher, and the odds of a whole course (T1 to T6)."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rules.dice import DiceSource, Throw
from rules.ladder import WORD
from rules.letters import TARGET, Letters

LEAST_GAP = 2
SERIOUS = Fraction(1, 10)


@dataclass(frozen=True)
class Teacher:
    value: int  # in the skill taught
    teaching: int | None = None  # their TEACHER value, if they have one

    def gap(self, student: int) -> int:
        return self.value // WORD - student // WORD

    def rolls_at(self, rules: Letters) -> int:
        if not rules.house.teacher_skill:
            return self.value
        return rules.untrained if self.teaching is None else self.teaching


@dataclass(frozen=True)
class Week:
    throws: tuple[Throw, ...]  # the teacher's, then the student's if there is one
    value: int
    ending: str  # empty if the course goes on


def week(
    rules: Letters,
    student: int,
    teacher: Teacher,
    weeks_left: int,
    dice: DiceSource,
    purposes: tuple[str, str] = ("The lesson", "The study"),
) -> Week:
    lesson = dice.throw(rules.dice(teacher.rolls_at(rules)), purposes[0])
    if lesson.total < TARGET:
        return Week((lesson,), student, "teacher_failed")
    study = dice.throw(rules.dice(student), purposes[1])
    passed = study.total >= rules.house.training_target
    value = _learn(rules, student, teacher, maximum=study.is_maximum, passed=passed)
    return Week((lesson, study), value, _ending(rules, student, value, teacher, weeks_left - 1))


def _learn(rules: Letters, value: int, teacher: Teacher, *, maximum: bool, passed: bool) -> int:
    if maximum or passed:
        return rules.gain(value, teacher.gap(value) if maximum else 1)
    return max(value - 1, 0) if value % WORD or rules.house.training_can_demote else value


def _ending(rules: Letters, before: int, after: int, teacher: Teacher, weeks_left: int) -> str:
    if after < WORD <= before and rules.house.unable_bars_training:
        return "unable"
    if teacher.gap(after) < LEAST_GAP:
        return "outgrown"
    return "" if weeks_left else "weeks_done"


@dataclass(frozen=True)
class Wager:
    """The exact chances of how a course leaves its student."""

    better: Fraction
    same: Fraction
    worse: Fraction
    new_rating: Fraction
    lost_rating: Fraction
    unable: Fraction  # of dropping to the lowest rating in any week
    lowest: int  # the value after the worst run of luck

    @property
    def risks_ruin(self) -> bool:
        return self.unable >= SERIOUS

    @property
    def is_serious(self) -> bool:
        return self.risks_ruin or self.lost_rating >= SERIOUS


def _lessons(rules: Letters, value: int, teacher: Teacher) -> Iterator[tuple[int, Fraction]]:
    dice = rules.dice(value)
    best = dice.chance_of_maximum
    fair = max(dice.chance_of(rules.house.training_target) - best, Fraction(0))
    yield _learn(rules, value, teacher, maximum=True, passed=True), best
    yield _learn(rules, value, teacher, maximum=False, passed=True), fair
    yield _learn(rules, value, teacher, maximum=False, passed=False), 1 - best - fair


@lru_cache(maxsize=256)
def wager(rules: Letters, student: int, teacher: Teacher, weeks: int) -> Wager:
    teaches = rules.chance(teacher.rolls_at(rules))
    # The chance of each state: a value, and whether the student has dropped to the lowest rating.
    going = {(student, False): Fraction(1)}
    ended: dict[tuple[int, bool], Fraction] = defaultdict(Fraction)
    for weeks_left in reversed(range(weeks)):
        before, going = going, defaultdict(Fraction)
        for (value, dropped), chance in before.items():
            ended[value, dropped] += chance * (1 - teaches)
            for after, share in _lessons(rules, value, teacher):
                where = ended if _ending(rules, value, after, teacher, weeks_left) else going
                where[after, dropped or after < WORD <= value] += chance * teaches * share

    outcomes = [(value, dropped, chance) for (value, dropped), chance in ended.items() if chance]
    rung, none = student // WORD, Fraction(0)
    return Wager(
        better=sum((chance for value, _, chance in outcomes if value > student), none),
        same=sum((chance for value, _, chance in outcomes if value == student), none),
        worse=sum((chance for value, _, chance in outcomes if value < student), none),
        new_rating=sum((chance for value, _, chance in outcomes if value // WORD > rung), none),
        lost_rating=sum((chance for value, _, chance in outcomes if value // WORD < rung), none),
        unable=sum((chance for _, dropped, chance in outcomes if dropped), none),
        lowest=min(value for value, _, _ in outcomes),
    )
