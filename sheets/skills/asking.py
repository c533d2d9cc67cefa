"""What a form asks before it saves."""

from typing import Any, cast

from django import forms
from django.db.models import Max
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaign import limits
from campaign.forms import Form
from campaign.guards import fingerprint
from campaign.models import Campaign
from rules.gear_words import pattern
from rules.names import near_miss, pick
from sheets.models import Counter
from sheets.skills.names import name_meant
from sheets.skills.queries import known_skills

QUESTION = "question"


class AskingForm(Form):
    """Each question is an error that is shown once. Saving again is the answer to it."""

    # A fingerprint of the skills and rules when the page was drawn, then one for each question.
    questions = forms.CharField(
        widget=forms.HiddenInput, required=False, max_length=limits.TEXT, initial="drawn"
    )

    questioned: dict[str, Any] = {}  # a field with an error leaves `cleaned_data`, but not this
    last_change: int | None = None

    def drawn_from(self, campaign: Campaign) -> None:
        """For a form whose rows or figures follow from the skills and the rules."""
        self.campaign = campaign
        changes = campaign.entries.filter(kind__in=["skills", "rules"])
        self.last_change = changes.aggregate(last=Max("number"))["last"]
        self.fields["questions"].initial = fingerprint(self.last_change)

    def ask(self, field: str | None, question: str, about: Any) -> None:
        asked, mark = self.data.get("questions", "").split(), fingerprint(about)
        if asked and mark not in asked:
            data = cast(QueryDict, self.data).copy()
            data["questions"] = " ".join([*asked, mark])
            self.data = data
            self.questioned = self.questioned | self.cleaned_data
            self.add_error(field, forms.ValidationError(question, code=QUESTION))

    def full_clean(self) -> None:
        """Saving again to mend a fault is no answer to a question that stood beside it."""
        asked = self.data.get("questions")
        super().full_clean()
        errors = (error for each in self.errors.as_data().values() for error in each)
        if asked and any(error.code not in (QUESTION, "theirs") for error in errors):
            self.data = cast(QueryDict, self.data).copy()
            self.data["questions"] = asked

    def ask_about_slips(self, *fields: str, **named: list[str]) -> None:
        """These fields name a skill, or list several, each of which is added if it is new."""
        said = {field: value for field in fields if (value := self.cleaned_data.get(field))}
        said |= named
        names = list(known_skills(self.campaign.pk).values_list("name", flat=True)) if said else []
        typed = [
            (field, name)
            for field, value in said.items()
            for name in (value if isinstance(value, list) else [value])
            if not pick(name, names)
        ]
        stats = self._stats() if typed else []
        for field, name in typed:
            meant = near_miss(name, names)
            if pick(name, stats) or pattern("HIT_POINTS").fullmatch(name):
                question = _(
                    "“{name}” has a place of its own on the sheet. Take it out here and fill that "
                    "in, or save again to add it as a skill too."
                )
                self.ask(field, question.format(name=name), about=name)
            elif meant and not pick(name_meant(self.campaign, name), names):
                question = _(
                    "{meant}? Type that if so, or save again to add “{name}” as a new skill."
                )
                self.ask(field, question.format(meant=meant, name=name), about=name)

    def _stats(self) -> list[str]:
        """What else a pasted sheet has numbers for."""
        abilities = [each for each in self.campaign.all_abilities if not each.left_out]
        return [
            *self.campaign.sheet_fields.values_list("name", flat=True),
            *(name for each in abilities for name in (each.label, each.shown)),
            *(str(name) for each in (Counter.HP, Counter.COIN) for name in (each, each.label)),
        ]

    def clean(self) -> None:
        super().clean()
        changed = _(
            "The GM has changed the skills or the rules since this page was opened. "
            "Look it over as it is now, and save again."
        )
        if self.last_change:
            self.ask(None, changed, about=self.last_change)
