from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.forms import Form, Number
from rules.forecast import Forecast, Goal
from rules.system import System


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

    def add_goal(self, rules: System) -> None:
        """For “how many game sessions until this is 70?”."""
        start, end = rules.sample, min(rules.dice(0).sides * 7 // 10, rules.top)
        self.fields["start"] = Number(_("A skill at"), 0, rules.top - 1, blank=start, initial=start)
        self.fields["end"] = Number(_("Until it is"), 1, rules.top, blank=end, initial=end)
        self.order_fields(["start", "end"])

    def clean(self) -> None:
        said = self.cleaned_data
        if said.keys() >= {"start", "end"} and said["end"] <= said["start"]:
            self.add_error("end", _("Type a number above {number}.").format(number=said["start"]))

    def goals(self, forecast: Forecast) -> list[Goal]:
        usual = {name: field.initial for name, field in self.fields.items()}
        said = self.cleaned_data if self.is_valid() else usual
        asked = [forecast.goal(said["start"], said["end"])] if "end" in said else []
        return list(dict.fromkeys(asked + forecast.goals()))
