"""The short forms used in the middle of a scene."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaign import limits
from campaign.forms import Form, Number, ShortText, tick
from sheets.forms import PartyForm

HOW = {"open": "Openly", "sealed": "Sealed", "practice": "As practice"}


def modifier_field() -> Number:
    return Number("Modifier", -limits.MODIFIER, limits.MODIFIER, blank=0, initial=0)


class RollForm(Form):
    skill = ShortText("Skill", error_messages={"required": "Type the name of the skill to try."})
    modifier = modifier_field()
    note = ShortText("Note", limits.NOTE, required=False)
    real = tick("Real dice")
    how = forms.ChoiceField(choices=HOW, required=False)

    def __init__(self, data: QueryDict | None, **kwargs: Any) -> None:
        if data is not None and not data.get("skill"):
            # On a sheet, a skill's button says `skill`, and a typed name comes as `other`.
            data = data.copy()
            data["skill"] = data.get("other", "")
        super().__init__(data, **kwargs)


class CallForm(PartyForm):
    skill = ShortText("Skill")
    modifier = modifier_field()
    how = forms.ChoiceField(label="How", choices=HOW, initial="open", widget=forms.RadioSelect)
    real = tick("Real dice, for those that you roll")
