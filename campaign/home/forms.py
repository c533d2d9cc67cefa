from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.accounts.passwords import stored_name
from campaign.forms import Form, ShortText


class SignInForm(Form):
    username = ShortText(
        gettext_lazy("Sign-in name"),
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "off"}),
    )
    password = forms.CharField(
        label=gettext_lazy("Password"),
        max_length=limits.LINE,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def clean_username(self) -> str:
        return stored_name(self.cleaned_data["username"])


class PasswordForm(SignInForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password"].widget.attrs["autocomplete"] = "new-password"
        self.fields["password"].help_text = _("At least 8 characters.")

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password)
        return password
