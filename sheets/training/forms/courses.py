"""Asking for a course, and answering."""

from django.http import QueryDict
from django.utils.translation import gettext_lazy, ngettext

from campaign import limits
from campaign.forms import Form, Number, ShortText
from campaign.guards import AsShownForm
from rules.words import coins
from sheets.models import Course, Stage

USUAL_WEEKS = 4


class AskForm(Form):
    weeks = Number(gettext_lazy("Weeks"), 1, limits.WEEKS, initial=USUAL_WEEKS)


class StartForm(AskForm):
    fee = Number(gettext_lazy("Coin a week"), 0, limits.AMOUNT, blank=0)
    quest = ShortText(gettext_lazy("A quest first"), limits.LINE, required=False)


class WordForm(AsShownForm):
    word = ShortText(gettext_lazy("A word to the player"), limits.LINE, required=False)

    def __init__(self, data: QueryDict | None, course: Course) -> None:
        # A word goes with one answer, so the last one is not offered again.
        asked = self.base_fields.keys() - {"word", "shown"}
        initial = {name: getattr(course, name) for name in asked}
        super().__init__(data, about=course.version, initial=initial)
        self.course = course

    def changed(self) -> str:
        if (course := self.course).stage != Stage.OFFERED:
            return super().changed()
        return ngettext(
            "Somebody else has just offered {weeks} week at {coins} a week. "
            "Send yours again to replace that.",
            "Somebody else has just offered {weeks} weeks at {coins} a week. "
            "Send yours again to replace that.",
            course.weeks,
        ).format(weeks=course.weeks, coins=coins(course.fee))


class TermsForm(WordForm, StartForm):
    pass
