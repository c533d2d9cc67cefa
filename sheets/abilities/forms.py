import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaign import limits
from campaign.forms import ShortText, tick
from campaign.guards import SharedForm
from campaign.models import Campaign


class AbilitiesForm(SharedForm):
    """An ability is never removed, so its place in the list always names it."""

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data)
        self.keys = [ability.key for ability in campaign.all_abilities]
        for at, ability in enumerate(campaign.all_abilities):
            self.fields[f"name-{at}"] = ShortText(
                _("Name of {ability}").format(ability=ability.shown),
                limits.ABILITY_NAME,
                required=False,
                initial=ability.shown,
            )
            self.fields[f"out-{at}"] = tick(
                _("Leave out {ability}").format(ability=ability.shown), initial=ability.left_out
            )
        self.watch()
        self.fields["added"] = ShortText(
            _("Add more"),
            limits.LINE,
            required=False,
            help_text=_("With commas between, like Wits, Size."),
        )

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name-{at}"], self[f"out-{at}"]) for at in range(len(self.keys))]

    def settings(self) -> dict[str, Any]:
        """As `set_abilities` takes them."""

        def changed(prefix: str) -> dict[str, Any]:
            names = {f"{prefix}-{at}": key for at, key in enumerate(self.keys)}
            return {key: self.changes[name] for name, key in names.items() if name in self.changes}

        typed = "" if self.is_saved_already("added") else self.cleaned_data["added"]
        added = filter(str.strip, re.split("[,;]", typed))
        return {"names": changed("name"), "left_out": changed("out"), "added": list(added)}
