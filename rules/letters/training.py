"""A week with a teacher and the odds of a course, in Letters (T1 to T7)."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from rules.dice import DiceSource
from rules.language import gettext as _
from rules.training import Teacher, Training, TrainingWords, Wager, Week

if TYPE_CHECKING:
    from rules.letters import Letters

LEAST_GAP = 2  # grades between a teacher and a student (T1)
STEADY = Fraction(4, 5)  # the chance of a lesson from a teacher who is suggested


@dataclass(frozen=True)
class LettersTraining(Training):
    rules: "Letters"

    teachers_roll = True

    @property
    def bars_the_lowest(self) -> bool:
        return self.rules.house.unable_bars_training

    @property
    def lowest_teacher(self) -> int:
        return self.rules.grades[LEAST_GAP]

    def may_be_barred(self, student: int) -> bool:
        return student < self.rules.untrained

    @property
    def words(self) -> TrainingWords:
        return TrainingWords(
            promise=_("A week with a master can bring several letters, or cost a rating."),
            advice=_(
                "A teacher who fails ends the course. A bad week strikes out a letter, so letters "
                "earned in play make it safer."
            ),
            least_gap=_("A teacher must be at least two ratings ahead."),
            barred=_(
                "Training ruined {student}’s {skill}. They must get it back to {rating} in "
                "play, or the GM must lift the bar."
            ),
        )

    def gap(self, student: int, teacher: Teacher) -> int:
        """How many grades ahead the teacher is."""
        return self.rules.rung(teacher.value) - self.rules.rung(student)

    def is_outgrown(self, student: int, teacher: Teacher) -> bool:
        return self.gap(student, teacher) < LEAST_GAP

    def usual_teacher(self, student: int) -> int | None:
        """The lowest value that could teach them and seldom fails to. None if none could."""
        able = [at for at in self.rules.grades if not self.is_outgrown(student, Teacher(at))]
        steady = (at for at in able if self.rules.chance(at) >= STEADY)
        return next(steady, able[-1] if able else None)

    def rolls_at(self, teacher: Teacher) -> int:
        if not self.rules.house.teacher_skill:
            return teacher.value
        return self.rules.untrained if teacher.teaching is None else teacher.teaching

    def teacher_label(self, teacher: Teacher) -> str:
        rating = self.rules.grade(teacher.value)
        if not self.rules.house.teacher_skill:
            return rating
        teaching = self.rules.grade(self.rolls_at(teacher))
        return _("{rating}, teaches as {teaching}").format(rating=rating, teaching=teaching)

    def week(
        self,
        student: int,
        teacher: Teacher,
        weeks_left: int,
        dice: DiceSource,
        purposes: tuple[str, str],
    ) -> Week:
        rules = self.rules
        lesson = dice.throw(rules.dice(self.rolls_at(teacher)), purposes[0])
        if lesson.total < rules.house.target:
            return Week((lesson,), student, "teacher_failed", rules.house.teacher_failure_closes)
        study = dice.throw(rules.dice(student), purposes[1])
        passed = study.total >= rules.house.study_target
        value = self.learn(student, teacher, maximum=study.is_maximum, passed=passed)
        ending = self.ending(student, value, teacher, weeks_left - 1)
        return Week((lesson, study), value, ending, bars=ending == "unable")

    def wager(self, student: int, teacher: Teacher, weeks: int) -> Wager:
        return _wager(self, student, teacher, weeks)

    def learn(self, value: int, teacher: Teacher, *, maximum: bool, passed: bool) -> int:
        rules = self.rules
        if maximum or passed:
            return rules.gain(value, self.gap(value, teacher) if maximum else 1)
        can_lose = value > rules.grade_start(value) or rules.house.training_can_demote
        return max(value - 1, 0) if can_lose else value

    def drops_to_lowest(self, before: int, after: int) -> bool:
        return self.rules.rung(after) == 0 < self.rules.rung(before)

    def ending(self, before: int, after: int, teacher: Teacher, weeks_left: int) -> str:
        if self.drops_to_lowest(before, after) and self.bars_the_lowest:
            return "unable"
        if self.is_outgrown(after, teacher):
            return "outgrown"
        return "" if weeks_left else "weeks_done"

    def lessons(self, value: int, teacher: Teacher) -> Iterator[tuple[int, Fraction]]:
        """Each value that a week's study can lead to, and its chance."""
        dice = self.rules.dice(value)
        best = dice.chance_of_maximum
        fair = max(dice.chance_of(self.rules.house.study_target) - best, Fraction(0))
        yield self.learn(value, teacher, maximum=True, passed=True), best
        yield self.learn(value, teacher, maximum=False, passed=True), fair
        yield self.learn(value, teacher, maximum=False, passed=False), 1 - best - fair


@lru_cache(maxsize=256)
def _wager(training: LettersTraining, student: int, teacher: Teacher, weeks: int) -> Wager:
    teaches = training.rules.chance(training.rolls_at(teacher))
    # The chance of each state: a value, and whether the student has dropped to the lowest rating.
    going = {(student, False): Fraction(1)}
    ended: dict[tuple[int, bool], Fraction] = defaultdict(Fraction)
    for weeks_left in reversed(range(weeks)):
        before, going = going, defaultdict(Fraction)
        for (value, dropped), chance in before.items():
            ended[value, dropped] += chance * (1 - teaches)
            for after, share in training.lessons(value, teacher):
                where = ended if training.ending(value, after, teacher, weeks_left) else going
                state = after, dropped or training.drops_to_lowest(value, after)
                where[state] += chance * teaches * share

    outcomes = [(value, dropped, chance) for (value, dropped), chance in ended.items() if chance]
    ends = [(value, chance) for value, _dropped, chance in outcomes]
    rung, none = training.rules.rung, Fraction(0)
    return Wager(
        better=sum((chance for value, chance in ends if value > student), none),
        same=sum((chance for value, chance in ends if value == student), none),
        worse=sum((chance for value, chance in ends if value < student), none),
        new_rating=sum((chance for value, chance in ends if rung(value) > rung(student)), none),
        lost_rating=sum((chance for value, chance in ends if rung(value) < rung(student)), none),
        unable=sum((chance for _value, dropped, chance in outcomes if dropped), none),
        lowest=min(value for value, _chance in ends),
        highest=max(value for value, _chance in ends),
    )
