"""The short forms used in the middle of a scene."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy, pgettext_lazy

from campaign import limits
from campaign.forms import Form, Number, ShortText, tick
from sheets.forms import PartyForm

HOW = {
    "open": gettext_lazy("Openly"),
    "sealed": gettext_lazy("Sealed"),
    "practice": gettext_lazy("As practice"),
}
GM_BUTTONS = {
    "open": gettext_lazy("Roll openly"),
    "sealed": gettext_lazy("Roll sealed"),
    "practice": gettext_lazy("Roll as practice"),
}
PLAYER_BUTTONS = {"open": pgettext_lazy("verb", "Roll"), "practice": GM_BUTTONS["practice"]}
LAST_NUMBER = 2**31 - 1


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
        if data is not None and "other" in data:
            # On a sheet, a skill's button says `skill`, and a typed name comes as `other`.
            data = data.copy()
            if data.get("skill"):
                data["check"] = ""  # what was tapped is no slip
            else:
                data["skill"] = data.get("other", "")
        super().__init__(data, **kwargs)

    def buttons(self, *, gm: bool) -> list[tuple[str, Any]]:
        """Enter presses the first, so that is the way that was chosen before."""
        buttons = GM_BUTTONS if gm else PLAYER_BUTTONS
        return sorted(buttons.items(), key=lambda button: button[0] != self["how"].value())


class CallForm(PartyForm):
    skill = ShortText(gettext_lazy("Skill"))
    modifier = _modifier_field()
    how = forms.ChoiceField(
        label=gettext_lazy("How"), choices=HOW, initial="open", widget=forms.RadioSelect
    )
    real = tick(gettext_lazy("Real dice, for those that you roll"))

    @property
    def rolls_now(self) -> bool:
        """Whether that, and not asking, was chosen before. Enter then does it again."""
        return self.is_bound and ("ask" not in self.data or self["how"].value() == "sealed")


class RevealForm(Form):
    """The number of the oldest sealed roll that was shown."""

    oldest = Number(gettext_lazy("Oldest"), 0, LAST_NUMBER, blank=0)
