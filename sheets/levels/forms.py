"""A new level, and placing what a level brings."""

from collections import Counter
from collections.abc import Iterable

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.forms import Number, ShortText
from campaign.guards import AsShownForm
from campaign.models import Campaign
from sheets.models import Character
from sheets.skills.asking import AskingForm
from sheets.skills.queries import SkillRow
from sheets.skills.strays import strays

MOST_PLACED = 20
USUAL_STEP = 2  # levels: any more is likelier a slip, such as 23 for 3


class LevelForm(AskingForm, AsShownForm):
    level = Number(gettext_lazy("New level"), 1, limits.LEVEL)
    hp = Number(
        gettext_lazy("Hit points gained (optional)"),
        0,
        limits.HP,
        blank=0,
        help_text=gettext_lazy("They are added to both full and current HP."),
    )
    xp_mark = Number(
        gettext_lazy("XP needed for the level after that (optional)"),
        1,
        limits.AMOUNT,
        required=False,
    )

    def __init__(self, data: QueryDict | None, character: Character) -> None:
        super().__init__(data, about=character.level, initial={"level": character.level + 1})
        self.was = character.level

    def clean(self) -> None:
        super().clean()
        level = self.cleaned_data.get("level", self.was)
        if abs(level - self.was) > USUAL_STEP and not self.errors:
            question = _(
                "That goes from level {old} to level {new} in one step. Mend it, or save again "
                "if you mean it."
            )
            self.ask("level", question.format(old=self.was, new=level), about=(self.was, level))


class PlaceForm(AskingForm):
    """A stepper for each skill on the sheet, and one for a skill that is not on it yet."""

    def add_steppers(self, campaign: Campaign, rows: Iterable[SkillRow]) -> None:
        self.drawn_from(campaign)
        by_key, untrained = {row.pk: row for row in rows}, campaign.rules.untrained
        for pk, skill in strays(self, "place-", campaign, by_key, blank="0").items():
            by_key[pk] = by_key.get(skill.pk, SkillRow(pk, skill.name, untrained))._replace(pk=pk)
        self.rows = {f"place-{pk}": row for pk, row in by_key.items()}
        for key, row in self.rows.items():
            self.fields[key] = Number(row.name, 0, MOST_PLACED, blank=0, initial=0)
        self.fields["other"] = ShortText(_("Another skill"), required=False)
        self.fields["place-other"] = Number(
            _("the other skill"), 0, MOST_PLACED, blank=0, initial=0
        )

    def steppers(self) -> list[tuple[SkillRow, forms.BoundField]]:
        return [(row, self[key]) for key, row in self.rows.items()]

    def other_stepper(self) -> forms.BoundField:
        return self["place-other"]

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("place-other"):
            self.ask_about_slips("other")
        if self.cleaned_data.get("place-other") and self.cleaned_data.get("other") == "":
            self.add_error("other", _("Name the skill that these go on."))

    def amounts(self) -> dict[str, int]:
        said = self.cleaned_data
        amounts: Counter[str] = Counter()
        for key, row in self.rows.items():
            amounts[row.name] += said.get(key, 0)
        if other := said.get("other"):
            amounts[other] += said.get("place-other", 0)
        return {skill: amount for skill, amount in amounts.items() if amount}


class SpendForm(PlaceForm, AsShownForm):
    """The player and a GM may both have the page open, each meaning the same award."""
