"""A week with a teacher and the odds of a course, in Ticks (K6)."""

from dataclasses import dataclass
from fractions import Fraction

from rules.dice import DiceSource
from rules.growth import Growth
from rules.language import gettext as _
from rules.training import Outlook, Teacher, Training, TrainingWords, Wager, Week

LIKELY = Fraction(1, 2)


class SafeWager(Wager):
    """Only time and coin are at stake."""

    @property
    def outlook(self) -> Outlook:
        return Outlook.PROMISING if self.better >= LIKELY else Outlook.GAMBLE


@dataclass(frozen=True)
class TicksTraining(Training):
    growth: Growth

    lowest_teacher = 1

    def is_outgrown(self, student: int, teacher: Teacher) -> bool:
        return student >= min(teacher.value, self.growth.top)

    def may_be_barred(self, student: int) -> bool:
        return True

    def usual_teacher(self, student: int) -> int | None:
        sides, top = self.growth.die.sides, self.growth.top
        return min(max(student + sides // 5, sides * 7 // 10), top) if student < top else None

    def teacher_label(self, teacher: Teacher) -> str:
        return str(teacher.value)

    def week(
        self,
        student: int,
        teacher: Teacher,
        weeks_left: int,
        dice: DiceSource,
        purposes: tuple[str, str],
    ) -> Week:
        needs = self.growth.needs(student)
        purpose = _("{roll}, and learns on {number}+").format(roll=purposes[1], number=needs)
        throws, value = self.growth.attempt(student, dice, purpose)
        ending = "learned" if value > student else "" if weeks_left > 1 else "weeks_done"
        return Week(throws, value, ending, bars=value > student, needs=needs)

    def wager(self, student: int, teacher: Teacher, weeks: int) -> Wager:
        same, none = (1 - self.growth.chance(student)) ** weeks, Fraction(0)
        highest = min(student + self.growth.gain, self.growth.top) if same < 1 else student
        return SafeWager(1 - same, same, none, none, none, none, student, highest)

    @property
    def words(self) -> TrainingWords:
        return TrainingWords(
            promise=_("Some weeks with a teacher can raise a skill, with or without a tick."),
            advice=_(
                "Each week is one roll over the skill. Once it has grown, the course ends, and "
                "it must grow by a tick before it is taught again."
            ),
            least_gap=_("A teacher’s number must be higher than the student’s."),
            barred=_(
                "A teacher has raised {student}’s {skill}. It must grow by a tick first, or the "
                "GM must lift the bar."
            ),
        )
