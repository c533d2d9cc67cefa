"""The short forms used in the middle of a scene."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.forms import Form, Number, ShortText, tick
from sheets.forms import PartyForm

HOW = {
    "open": gettext_lazy("Openly"),
    "sealed": gettext_lazy("Sealed"),
    "practice": gettext_lazy("As practice"),
}


def _modifier_field() -> Number:
    return Number(gettext_lazy("Modifier"), -limits.MODIFIER, limits.MODIFIER, blank=0, initial=0)


class RollForm(Form):
    skill = ShortText(
        gettext_lazy("Skill"),
        error_messages={"required": gettext_lazy("Type the name of the skill to try.")},
    )
    modifier = _modifier_field()
    note = ShortText(gettext_lazy("Note"), limits.NOTE, required=False)
    real = tick(gettext_lazy("Real dice"))
    how = forms.ChoiceField(choices=HOW, required=False)

    def __init__(self, data: QueryDict | None, **kwargs: Any) -> None:
        if data is not None and not data.get("skill"):
            # On a sheet, a skill's button says `skill`, and a typed name comes as `other`.
            data = data.copy()
            data["skill"] = data.get("other", "")
        super().__init__(data, **kwargs)


class CallForm(PartyForm):
    skill = ShortText(gettext_lazy("Skill"))
    modifier = _modifier_field()
    how = forms.ChoiceField(
        label=gettext_lazy("How"), choices=HOW, initial="open", widget=forms.RadioSelect
    )
    real = tick(gettext_lazy("Real dice, for those that you roll"))
