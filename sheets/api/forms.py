from django import forms
from django.utils.translation import gettext_lazy

from campaign.forms import Form, ShortText


class TokenForm(Form):
    name = ShortText(
        gettext_lazy("What is it for?"), help_text=gettext_lazy("Such as “Dice bot” or “Overlay”.")
    )


class RevokeForm(Form):
    digest = forms.CharField(max_length=64)
