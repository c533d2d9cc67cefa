from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from sheets.log.events import Event
from sheets.log.wording import Words, say, styled
from sheets.models import Ending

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
