from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.forms import Form, Number, ShortText
from campaign.guards import following
from campaign.models import Campaign
from rules.shares import HIGHEST_BONUS, Claim
from sheets.models import Character, Share
from sheets.party.tonight.forms import PartyForm
from sheets.party.tonight.queries import last_here


class RewardForm(PartyForm):
    xp = Number(gettext_lazy("XP"), 0, limits.AMOUNT, blank=0)
    coin = Number(gettext_lazy("Coin"), 0, limits.AMOUNT, blank=0)
    why = ShortText(gettext_lazy("What for?"), limits.LINE, required=False)
    share = forms.ChoiceField(
        label=gettext_lazy("Shared how?"),
        choices={
            "each": gettext_lazy("That much each"),
            "split": gettext_lazy("Split between them"),
        },
        initial="each",
        widget=forms.RadioSelect,
    )

    def ticked(self, campaign: Campaign, playing: list[Character]) -> list[Character]:
        """A reward is often given once the game session is over."""
        return last_here(campaign, playing)

    def amounts(self) -> dict[str, Any]:
        said = self.cleaned_data
        return {"xp": said["xp"], "coin": said["coin"], "split": said["share"] == "split"}


class ClaimForm(Form):
    """One character's row in the table of who gets what. It starts as it was last time."""

    share = forms.ChoiceField(choices=Share, show_hidden_initial=True)
    bonus = Number("", 0, HIGHEST_BONUS, blank=0, show_hidden_initial=True)

    def __init__(self, data: QueryDict, character: Character) -> None:
        share, bonus = f"{character.pk}-share", f"{character.pk}-bonus"
        said = following(data, {share: character.share, bonus: character.xp_bonus})
        said[bonus] = str(said[bonus]).strip().removesuffix("%")
        super().__init__(said, prefix=str(character.pk))
        self.character = character
        self.fields["bonus"].widget.attrs["size"] = 2
        labels = {"share": _("{name}’s share"), "bonus": _("{name}’s XP bonus in per cent")}
        for name, label in labels.items():
            self.fields[name].widget.attrs["aria-label"] = label.format(name=character)

    def claim(self) -> Claim:
        return Claim(**self.cleaned_data)
