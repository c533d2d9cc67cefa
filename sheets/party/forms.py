from django import forms
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.forms import Number
from sheets.forms import PartyForm


class RewardForm(PartyForm):
    xp = Number(gettext_lazy("XP"), 0, limits.AMOUNT, blank=0)
    coin = Number(gettext_lazy("Coin"), 0, limits.AMOUNT, blank=0)
    share = forms.ChoiceField(
        label=gettext_lazy("Shared how?"),
        choices={
            "each": gettext_lazy("That much each"),
            "split": gettext_lazy("Split between them"),
        },
        initial="each",
        widget=forms.RadioSelect,
    )
