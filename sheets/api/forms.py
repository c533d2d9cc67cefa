from django import forms
from django.utils.translation import gettext_lazy

from campaign.forms import Form, ShortText, tick


class TokenForm(Form):
    name = ShortText(
        gettext_lazy("What is it for?"), help_text=gettext_lazy("Such as “Dice bot” or “Overlay”.")
    )
    may_roll = tick(gettext_lazy("May roll"), help_text=gettext_lazy("It rolls as you."))
    sees_secrets = tick(
        gettext_lazy("Shows secrets"),
        help_text=gettext_lazy(
            "All that you can see: private notes, and a GM’s sealed rolls and hidden odds."
        ),
    )


class RevokeForm(Form):
    digest = forms.CharField(max_length=64)
