from typing import Annotated, Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from pydantic import Field

from campaign.writing.writes import Write
from rules.refusal import Refusal
from rules.system import System
from rules.words import coins
from sheets.log.events import Event, Who
from sheets.log.facts import Thrown
from sheets.log.wording import Brief, Words, aside, say, styled
from sheets.models import Ending, Entry, Stage
from sheets.skills.words import Word, changed
from sheets.training.eligibility import Eligibility
from sheets.training.terms import save_course

Step = Literal["began", "quest", "ended", "reopened", "unbarred"]


def why_it_ended(ending: Ending | Literal[""]) -> Words:
    if not ending:
        return []
    return styled(_("The course ended: {reason}.").format(reason=ending.label), "quiet")


class CourseChanged(Event):
    kind = "course"
    label = gettext_lazy("Course")

    event: Step
    teacher: str = ""
    weeks: int = 0
    ending: Ending | Literal[""] = ""

    def words(self) -> Words:
        sentences = {
            "began": ngettext(
                "{name} began to study {skill} with {teacher}, for {weeks} week",
                "{name} began to study {skill} with {teacher}, for {weeks} weeks",
                self.weeks,
            ),
            "quest": _("{name} finished the quest for {teacher}"),
            "ended": _("{name} no longer studies {skill} with {teacher}."),
            "reopened": _("{name} may study {skill} with {teacher} again"),
            "unbarred": _("{name} may train {skill} again"),
        }
        parts = {"skill": self.skill, "teacher": self.teacher, "weeks": self.weeks}
        return say(sentences[self.event], name=self.subject, **parts) + why_it_ended(self.ending)


class WeekStudied(Event):
    kind = "week"
    label = gettext_lazy("Week of training")
    undone_by = Who.GM
    is_earned = ends_offer = True

    teacher: str
    week: int
    throws: Annotated[tuple[Thrown, ...], Field(min_length=1)]  # the teacher's, then the student's
    real: bool
    fee: int
    waived: bool
    ending: Ending | Literal[""]
    value: int | None = None  # of the skill afterwards. The oldest have it only in their changes
    needs: int | None = None  # then its throws are the student's and any gain's (K6)

    def rule(self, rules: System) -> str:
        return "T4"

    @property
    def lesson(self) -> Thrown | None:
        return None if self.needs else self.throws[0]

    @property
    def study(self) -> Thrown | None:
        return next(iter(self.throws[bool(self.lesson) :]), None)

    @property
    def moved_by(self) -> int:
        return sum(change.by for change in self.skill_changes)

    @property
    def headline(self) -> str:
        if not self.study:
            return _("The lesson fails")
        if self.moved_by > 0:
            return _("A breakthrough") if self.study.lucky and self.lesson else _("A good week")
        return _("A bad week") if self.moved_by else _("Nothing learned")

    @property
    def value_after(self) -> int | None:
        return next((change.value for change in self.skill_changes), self.value)

    def spelled(self, rules: System) -> list[Word]:
        value = self.value_after
        return [] if value is None else changed(rules, value - self.moved_by, value)

    def words(self) -> Words:
        if self.lesson:
            sentence = _("{name} {skill} week {week}: {teacher} rolled {dice} to teach.")
        else:
            sentence = _("{name} {skill} week {week} with {teacher}.")
        words = say(
            sentence,
            name=self.subject,
            skill=styled(self.skill, "skill"),
            week=self.week,
            teacher=self.teacher,
            dice=self.throws[0].words(),
        )
        if self.study:
            words += say(
                _("{student} rolled {dice} to learn, and {outcome}"),
                student=self.name,
                dice=self.study.words(),
                outcome=self.growth or styled(_("nothing changed")),
            )
        else:
            words += styled(_("The lesson failed."), "failure")
        if self.waived:
            words += aside(_("fee waived"))
        elif self.fee:
            words += aside(_("paid {coins}").format(coins=coins(self.fee)))
        return words + why_it_ended(self.ending)

    def brief(self) -> Brief:
        thing = _("{skill}, final week") if self.ending else _("{skill}, week {week}")
        result = self.growth_in_brief or styled(self.headline, "quiet")
        return Brief(thing.format(skill=self.skill, week=self.week), result)

    def check_undo(self, entry: Entry) -> None:
        course = entry.course
        assert course
        if course.entries.filter(kind=self.kind, undo=None, number__gt=entry.number).exists():
            raise Refusal(
                _("Weeks are undone from the newest back. Undo the later one first."), "B7"
            )
        if course.student.courses.filter(stage=Stage.OPEN).exclude(pk=course.pk).exists():
            busy = _("{name} is on another course now. Stop that one first.")
            raise Refusal(busy.format(name=course.student), "B7")

    def after_undo(self, write: Write, entry: Entry, undo: Entry) -> None:
        course = entry.course
        assert course
        if course.ending != Ending.STOPPED:
            outgrown = Eligibility.of(write.campaign).is_outgrown(course)
            course.stage = Stage.ENDED if outgrown else Stage.OPEN
            course.ending = Ending.OUTGROWN if outgrown else ""
        waived = course.waived or self.waived
        save_course(course, weeks_done=course.weeks_done - 1, closed=False, waived=waived)
