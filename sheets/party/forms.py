from django import forms

from campaign import limits
from campaign.forms import Number
from sheets.forms import PartyForm


class RewardForm(PartyForm):
    xp = Number("XP", 0, limits.AMOUNT, blank=0)
    coin = Number("Coin", 0, limits.AMOUNT, blank=0)
    share = forms.ChoiceField(
        label="Shared how?",
        choices={"each": "That much each", "split": "Split between them"},
        initial="each",
        widget=forms.RadioSelect,
    )
