"""The short forms used in the middle of a scene."""

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext_lazy

from campaign.forms import Form, Number, ShortText
from rules.terms import Options
from sheets.dice.forms import AnyRollForm

LAST_NUMBER = 2**31 - 1


class RollForm(AnyRollForm):
    skill = ShortText(
        gettext_lazy("Skill"),
        error_messages={"required": gettext_lazy("Type the name of the skill to try.")},
    )

    def __init__(self, data: QueryDict | None, options: Options, **kwargs: Any) -> None:
        if data is not None and "other" in data:
            # On a sheet, a skill's button says `skill`, and a typed name comes as `other`.
            data = data.copy()
            if data.get("skill"):
                data["check"] = ""  # what was tapped is no slip
            else:
                data["skill"] = data.get("other", "")
        super().__init__(data, **kwargs)
        self.add_terms(options)


class RevealForm(Form):
    """The number of the oldest sealed roll that was shown."""

    oldest = Number(gettext_lazy("Oldest"), 0, LAST_NUMBER, blank=0)
