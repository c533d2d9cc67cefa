"""A new level, and placing what a level brings."""

from collections.abc import Iterable

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.forms import AsShownForm, Number, ShortText
from campaign.models import Campaign
from sheets.skills.asking import AskingForm
from sheets.skills.queries import Row

MOST_PLACED = 20


class LevelForm(AsShownForm):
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


class PlaceForm(AskingForm):
    """A stepper for each skill on the sheet, and one for a skill that is not on it yet."""

    def add_steppers(self, campaign: Campaign, rows: Iterable[Row]) -> None:
        self.drawn_from(campaign)
        self.rows = {f"place-{row.pk}": row for row in rows}
        for key, row in self.rows.items():
            self.fields[key] = Number(row.name, 0, MOST_PLACED, blank=0, initial=0)
        self.fields["other"] = ShortText(_("Another skill"), required=False)
        self.fields["place-other"] = Number(
            _("the other skill"), 0, MOST_PLACED, blank=0, initial=0
        )

    def steppers(self) -> list[tuple[Row, forms.BoundField]]:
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
        amounts = {row.name: said.get(key, 0) for key, row in self.rows.items()}
        if other := said.get("other"):
            amounts[other] = amounts.get(other, 0) + said.get("place-other", 0)
        return {skill: amount for skill, amount in amounts.items() if amount}


class SpendForm(PlaceForm, AsShownForm):
    """The player and a GM may both have the page open, each meaning the same award."""
