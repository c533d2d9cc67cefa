from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.forms import Form


class PaceForm(Form):
    rolls = forms.FloatField(
        label=gettext_lazy("Rolls per skill in a game session"),
        min_value=0.1,
        max_value=100,
        required=False,
        widget=forms.TextInput({"inputmode": "decimal", "maxlength": 6}),
        error_messages=dict.fromkeys(
            ["invalid", "min_value", "max_value"], gettext_lazy("Type a number from 0.1 to 100.")
        ),
    )

    def __init__(self, data: QueryDict | None, ways: dict[str, str], rolls: float) -> None:
        if data and "rolls" in data:  # at this size a comma can only be the decimal mark
            data = data.copy()
            data["rolls"] = data.get("rolls", "").replace(",", ".")
        super().__init__(data, initial={"rolls": rolls, "compare": next(iter(ways))})
        self.fields["compare"] = forms.ChoiceField(
            label=_("Compare with"), choices=ways, required=False, widget=forms.RadioSelect
        )
