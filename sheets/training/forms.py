from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from campaign import limits
from campaign.forms import Form, LongText, Number, ShortText, tick
from campaign.models import Campaign
from rules.names import by_name
from sheets.models import Course, Mentor, Stage
from sheets.skills.forms import ChangedSkills, SkillNames

USUAL_WEEKS = 4


class AskForm(Form):
    weeks = Number(gettext_lazy("Weeks"), 1, limits.WEEKS, initial=USUAL_WEEKS)


class StartForm(AskForm):
    fee = Number(gettext_lazy("Coin a week"), 0, limits.AMOUNT, blank=0)
    quest = ShortText(gettext_lazy("A quest first"), limits.LINE, required=False)


class WordForm(Form):
    version = forms.CharField(widget=forms.HiddenInput, required=False, max_length=limits.NAME)
    word = ShortText(gettext_lazy("A word to the player"), limits.LINE, required=False)

    def __init__(self, data: QueryDict | None, course: Course) -> None:
        initial = {name: getattr(course, name) for name in self.base_fields}
        super().__init__(data and data.copy(), initial=initial)
        self.course = course

    def clean(self) -> None:
        course, seen = self.course, self.cleaned_data.pop("version", "")
        if course.stage == Stage.OFFERED and seen != str(course.version):
            self.data["version"] = str(course.version)  # type: ignore[index]
            raise forms.ValidationError(
                ngettext(
                    "Somebody else has just offered {weeks} week at {fee:,} coin a week. "
                    "Send yours again to replace that.",
                    "Somebody else has just offered {weeks} weeks at {fee:,} coin a week. "
                    "Send yours again to replace that.",
                    course.weeks,
                ).format(weeks=course.weeks, fee=course.fee)
            )


class TermsForm(WordForm, StartForm):
    pass


class MentorForm(ChangedSkills):
    name = ShortText(gettext_lazy("Name"))
    place = ShortText(gettext_lazy("Place"), limits.LINE, required=False)
    fee = Number(gettext_lazy("Coin a week"), 0, limits.AMOUNT, blank=0, initial=0)
    quest = ShortText(gettext_lazy("A quest first"), limits.LINE, required=False)
    guild = ShortText(gettext_lazy("Guild"), required=False)
    members_fee = Number(
        gettext_lazy("Members’ fee"),
        0,
        limits.AMOUNT,
        blank=0,
        initial=0,
        help_text=gettext_lazy("Coin a week. 0 is free."),
    )
    shared = SkillNames(
        gettext_lazy("Skills shared with the guild"),
        rows=2,
        help_text=gettext_lazy("Members see this mentor for these, without having met them."),
    )
    notes = LongText(gettext_lazy("Private notes"), help_text=gettext_lazy("Only GMs see these."))
    shown = tick(gettext_lazy("Shown to every player"))
    retired = tick(gettext_lazy("Retired: takes no students"))

    def __init__(self, data: QueryDict | None, campaign: Campaign, mentor: Mentor | None) -> None:
        super().__init__(data)
        rules = campaign.rules
        self.fields["teaching"] = forms.TypedChoiceField(
            label=_("TEACHER rating"),
            choices=[
                ("", pgettext("rating", "None")),
                *((value, rules.grade(value)) for value in rules.grades),
            ],
            coerce=int,
            empty_value=None,
            required=False,
            help_text=_("Used only if your house rules have teachers roll it."),
        )
        details = [name for name in self.fields if name != "seen"]
        taught = (
            by_name(mentor.skills.select_related("skill"), lambda each: each.skill.name)
            if mentor
            else []
        )
        self.add_skill_rows(campaign, [(each.skill_id, each.skill.name) for each in taught])
        if mentor:
            self.initial = {name: getattr(mentor, name, None) for name in details}
            self.initial |= {f"skill-{each.skill_id}": rules.label(each.value) for each in taught}
        self.initial["shared"] = [each.skill.name for each in taught if each.shared]
        self.watch([*details, *self.known])

    def details(self) -> dict[str, Any]:
        return {name: value for name, value in self.changes.items() if name not in self.known}
