from django import forms
from django.utils.translation import gettext_lazy

from campaign.forms import Form, ShortText, tick


class NameForm(Form):
    name = ShortText(
        gettext_lazy("Your name"), help_text=gettext_lazy("Yours, not your character’s.")
    )


class SeatNameForm(Form):
    name = ShortText(
        gettext_lazy("Name"), help_text=gettext_lazy("The person’s, not their character’s.")
    )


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
