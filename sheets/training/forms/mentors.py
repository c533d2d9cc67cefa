"""Writing down a mentor, and the questions that a slip there would need."""

from collections.abc import Mapping
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from campaign import limits
from campaign.forms import LongText, Number, ShortText, tick
from campaign.models import Campaign
from rules.names import by_name, fold, near_miss, pick
from rules.words import listed
from sheets.models import Character, Mentor
from sheets.skills.asking import AskingForm
from sheets.skills.forms import ChangedSkills, SkillNames
from sheets.skills.names import find_skill
from sheets.training.queries import would_end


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
        self.mentor, self.is_whole, rules = mentor, False, campaign.rules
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
        self.detail_names = details = [
            name for name in self.fields if name not in ("seen", "asked")
        ]
        taught = (
            by_name(mentor.skills.select_related("skill"), lambda each: each.skill.name)
            if mentor
            else []
        )
        self.add_skill_rows(campaign, [(each.skill_id, each.skill.name) for each in taught])
        for key in [*self.known, *(value for _name, value in self.spare)]:
            del self.fields[key].widget.attrs["placeholder"]  # an empty box is no rating here
        for field in self.fields.values():
            field.widget.attrs.pop("autocomplete", None)  # or going Back would empty it
        if mentor:
            self.initial = {name: getattr(mentor, name, None) for name in details}
            self.initial |= {f"skill-{each.skill_id}": rules.label(each.value) for each in taught}
        self.initial["shared"] = [each.skill.name for each in taught if each.shared]
        typed = [self.data.get(name, "")[: 2 * limits.NAME] for name, _value in self.spare]
        cast(SkillNames, self.fields["shared"]).known = [*self.known.values(), *typed]
        self.watch([*details, *self.known])

    def clean(self) -> None:
        for name, value in self.spare:
            if self.cleaned_data.get(name) and self.cleaned_data.get(value) == "":
                advice = _("Give their rating in {skill}, or empty its row.")
                self.add_error(value, advice.format(skill=self.cleaned_data[name]))
        super().clean()
        if not self.errors and not self.mentor and self.data.get("asked"):
            self._ask_if_again()
        if not self.errors and self.mentor:
            ask_before_ending(self, self.mentor, self.ratings())

    def _ask_if_again(self) -> None:
        """Going back to this page after saving it looks just like writing down another mentor."""
        if not (alike := _lookalike(self.campaign, self.cleaned_data["name"], self.skills)):
            return
        correct = _("Correct {mentor}: this page replaces all that is written down for them")
        self.fields["again"] = forms.ChoiceField(
            label=_("You have already written down {mentor}.").format(mentor=alike),
            choices={alike.pk: correct.format(mentor=alike), "no": _("Add another mentor")},
            widget=forms.RadioSelect,
        )
        if self.data.get("again") == str(alike.pk):
            self.mentor, self.is_whole = alike, True
        elif self.data.get("again") != "no":
            self.add_error("again", _("Pick one of these, and save again."))

    def ratings(self) -> dict[str, int | None]:
        if self.mentor and self.is_whole:
            before = self.mentor.skills.values_list("skill__name", flat=True)
            return {**dict.fromkeys(before), **self.skills}
        return self.changed_skills()

    def details(self) -> dict[str, Any]:
        said = self.cleaned_data if self.is_whole else self.changes
        return {name: said[name] for name in self.detail_names if name in said}


def _lookalike(campaign: Campaign, name: str, skills: Mapping[str, int]) -> Mentor | None:
    """The mentor of that name, or else the newest if its name is close or its skills the same."""
    mentors = list(campaign.mentors.order_by("-pk"))
    if (named := pick(name, mentors)) or not mentors:
        return named
    newest = mentors[0]
    taught = {fold(each.skill.name): each.value for each in newest.skills.select_related("skill")}
    same = taught == {fold(skill): value for skill, value in skills.items()}
    return newest if same or near_miss(name, [newest.name]) else None


def ask_before_ending(
    form: AskingForm, who: Mentor | Character, ratings: Mapping[str, int | None]
) -> None:
    """A course that a slip in a rating has ended does not begin again when that is put right."""
    found = ((find_skill(form.campaign, name), value) for name, value in ratings.items())
    if courses := would_end(who, {skill: value for skill, value in found if skill}):
        each = _("{student}’s course in {skill} with {teacher}")
        named = [each.format(student=c.student, skill=c.skill, teacher=c.teacher) for c in courses]
        question = _(
            "That would end {courses}, for good: a teacher must be two ratings ahead. "
            "Mend the rating, or save again to go on."
        )
        form.ask(None, question.format(courses=listed(named)), about=[c.pk for c in courses])
