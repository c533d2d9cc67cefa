"""The short forms used in the middle of a scene."""

from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.forms import Form, Number, ShortText, tick
from campaign.models import Campaign
from rules.abilities import ability_name
from sheets.dice.forms import HOW, AnyRollForm, modifier_field
from sheets.rolling import checks
from sheets.tonight.forms import PartyForm

LAST_NUMBER = 2**31 - 1


class RollForm(AnyRollForm):
    skill = ShortText(
        gettext_lazy("Skill"),
        error_messages={"required": gettext_lazy("Type the name of the skill to try.")},
    )

    def __init__(self, data: QueryDict | None, **kwargs: Any) -> None:
        if data is not None and "other" in data:
            # On a sheet, a skill's button says `skill`, and a typed name comes as `other`.
            data = data.copy()
            if data.get("skill"):
                data["check"] = ""  # what was tapped is no slip
            else:
                data["skill"] = data.get("other", "")
        super().__init__(data, **kwargs)


class CallForm(PartyForm):
    skill = ShortText(gettext_lazy("Skill"))
    save = forms.ChoiceField(
        label=gettext_lazy("Save or ability check"),
        required=False,
        error_messages={"invalid_choice": gettext_lazy("That has left the sheets. Pick another.")},
    )
    modifier = modifier_field()
    how = forms.ChoiceField(
        label=gettext_lazy("How"), choices=HOW, initial="open", widget=forms.RadioSelect
    )
    real = tick(gettext_lazy("Real dice, for those that you roll"))

    def __init__(self, data: QueryDict | None, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(data, campaign, **kwargs)
        offered = [
            ("", _("None: roll a skill")),
            *((each, ability_name(each)) for each in checks.names(campaign)),
        ]
        cast(forms.ChoiceField, self.fields["save"]).choices = offered
        self.fields["skill"].required = not self["save"].value()
        # A check may be picked instead, so the browser must not insist on a skill.
        self.use_required_attribute = False

    @property
    def rolls_now(self) -> bool:
        """Whether that, and not asking, was chosen before. Enter then does it again."""
        return self.is_bound and ("ask" not in self.data or self["how"].value() == "sealed")


class RevealForm(Form):
    """The number of the oldest sealed roll that was shown."""

    oldest = Number(gettext_lazy("Oldest"), 0, LAST_NUMBER, blank=0)
