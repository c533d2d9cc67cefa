from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy

from campaign.forms import Form, ShortText, tick
from campaign.guards import SharedForm
from campaign.models import Seat


class NameForm(Form):
    name = ShortText(
        gettext_lazy("Your name"), help_text=gettext_lazy("Yours, not your character’s.")
    )


class SeatNameForm(SharedForm):
    name = ShortText(
        gettext_lazy("Name"), help_text=gettext_lazy("The person’s, not their character’s.")
    )

    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        super().__init__(data, initial={"name": seat.name})
        self.watch()


class RoleForm(Form):
    gm = forms.CharField(widget=forms.HiddenInput, required=False, strip=False)


class RemoveForm(Form):
    replace = tick(
        gettext_lazy("Replace the invitation too"),
        initial=True,
        help_text=gettext_lazy(
            "With the old link they could join again under another name. "
            "Everyone else keeps their seat."
        ),
    )
