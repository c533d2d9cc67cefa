from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaign.forms import Form
from campaign.models import Campaign
from sheets.models import Character, Status


class PartyForm(Form):
    """Something for all or some of the characters in play."""

    def __init__(self, data: QueryDict | None, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        playing = campaign.characters.filter(status=Status.ACTIVE).order_by("pk")
        self.fields["characters"] = forms.TypedMultipleChoiceField(
            label=_("Who"),
            choices=[(each.pk, each.name) for each in playing],
            coerce={str(each.pk): each for each in playing}.__getitem__,
            initial=[each.pk for each in playing],
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "required": _("Tick at least one character."),
                "invalid_choice": _("One of those has left play. Tick them again."),
            },
        )

    def characters(self) -> list[Character]:
        return list(dict.fromkeys(self.cleaned_data["characters"]))
