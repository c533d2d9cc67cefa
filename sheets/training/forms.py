"""Seeking a teacher, asking for a course and answering, and writing down a mentor."""

from collections.abc import Mapping
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from campaign import limits
from campaign.forms import Form, LongText, Number, Pick, ShortText, tick
from campaign.guards import AsShownForm
from campaign.models import Campaign
from rules.names import by_name
from rules.words import coins, listed
from sheets.models import Character, Course, Mentor, Stage
from sheets.skills.asking import AskingForm
from sheets.skills.forms import ChangedSkills, SkillNames
from sheets.skills.names import find_skill
from sheets.training.queries import would_end
from sheets.training.terms import USUAL_WEEKS
from sheets.versions.forms import VersionedForm
from sheets.versions.texts import of_mentor_notes


class SeekForm(AskingForm):
    skill = ShortText(gettext_lazy("Another skill"))

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        """Each of the sheet's own skills is a button, which sends it as `pick`."""
        if data and "pick" in data:
            data = data.copy()
            data.setlist("skill", data.getlist("pick"))
        super().__init__(data)
        self.campaign = campaign

    def clean(self) -> None:
        self.ask_about_slips("skill")


class AnswerForm(Form):
    word = ShortText(gettext_lazy("A word to the player"), limits.LINE, required=False)

    def __init__(self, data: QueryDict | None, mentors: list[Mentor]) -> None:
        super().__init__(data)
        self.fields["word"].widget.attrs["placeholder"] = _("Ask at the lighthouse")
        self.fields["mentor"] = Pick(_("Mentor"), mentors, required=False)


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


class MentorForm(ChangedSkills, VersionedForm):
    name = ShortText(gettext_lazy("Name"))
    place = ShortText(gettext_lazy("Place"), limits.LINE, required=False)
    about = ShortText(
        gettext_lazy("What they are like"),
        limits.LINE,
        required=False,
        help_text=gettext_lazy("One line, which the players read."),
    )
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
        self.mentor, rules = mentor, campaign.rules
        self.fields["teaching"] = forms.TypedChoiceField(
            label=_("TEACHER rating"),
            choices=[
                ("", pgettext("rating", "None")),
                *((value, rules.grade(value)) for value in rules.grades),
            ],
            coerce=int,
            empty_value=None,
            required=False,
        )
        if not rules.require_training().teachers_roll:
            del self.fields["teaching"]
        details = [name for name in self.fields if name not in ("seen", "questions")]
        taught = (
            by_name(mentor.skills.select_related("skill"), lambda each: each.skill.name)
            if mentor
            else []
        )
        self.add_skill_rows(campaign, [(each.skill_id, each.skill.name) for each in taught])
        for key in [*self.known, *(value for _name, value in self.spare)]:
            self.fields[key].widget.attrs["placeholder"] = _("Their rating")  # not a default one
        if mentor:
            self.initial = {name: getattr(mentor, name, None) for name in details}
            self.initial |= {f"skill-{each.skill_id}": rules.label(each.value) for each in taught}
        self.initial["shared"] = [each.skill.name for each in taught if each.shared]
        typed = [self.data.get(name, "")[: 2 * limits.NAME] for name, _value in self.spare]
        cast(SkillNames, self.fields["shared"]).known = [*self.known.values(), *typed]
        self.watch([*details, *self.known], is_new=not mentor)
        if mentor:
            self.offer("notes", of_mentor_notes(mentor), _("Earlier private notes"))

    def clean(self) -> None:
        for name, value in self.spare:
            if self.cleaned_data.get(name) and self.cleaned_data.get(value) == "":
                advice = _("Give their rating in {skill}, or empty its row.")
                self.add_error(value, advice.format(skill=self.cleaned_data[name]))
        super().clean()
        if not self.errors and self.mentor:
            ask_before_ending(self, self.mentor, self.changed_skills())

    def example(self) -> str:
        usual = self.rules.require_training().usual_teacher(self.rules.untrained)
        return self.rules.label(usual or self.rules.top)

    def suggest(self, skill: str, value: int) -> None:
        """For one who is written down in answer to a seeking."""
        name, rating = self.spare[0]
        self.initial.update({name: skill, rating: self.rules.label(value)})
        self.fields["word"] = AnswerForm.base_fields["word"]

    def details(self) -> dict[str, Any]:
        return {name: value for name, value in self.changes.items() if name not in self.known}


def ask_before_ending(
    form: AskingForm, who: Mentor | Character, ratings: Mapping[str, int | None]
) -> None:
    """A course that a slip in a rating has ended does not begin again when that is put right."""
    found = ((find_skill(form.campaign, name), value) for name, value in ratings.items())
    if courses := would_end(who, {skill: value for skill, value in found if skill}):
        each = _("{student}’s course in {skill} with {teacher}")
        named = [each.format(student=c.student, skill=c.skill, teacher=c.teacher) for c in courses]
        question = _(
            "That would end {courses}, for good. {reason} Mend it, or save again to go on."
        )
        reason = form.campaign.rules.require_training().words.least_gap
        said = question.format(courses=listed(named), reason=reason)
        form.ask(None, said, about=[c.pk for c in courses])
