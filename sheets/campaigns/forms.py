from typing import Any, cast

from django import forms
from django.forms import model_to_dict
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.forms import Form, ShortText
from campaign.guards import SharedForm
from campaign.languages import offered
from campaign.models import Campaign
from campaign.zones import time_zones
from sheets.skills.forms import SkillNames
from sheets.skills.queries import listed_names


class TimeZone(ShortText):
    def __init__(self) -> None:
        super().__init__(
            gettext_lazy("Time zone"),
            initial="UTC",
            help_text=gettext_lazy(
                "The history shows times in it. Like Europe/London or America/Chicago."
            ),
            widget=forms.TextInput({"list": "time-zones", "autocomplete": "off"}),
        )

    def clean(self, value: Any) -> str:
        typed = super().clean(value).lower().replace(" ", "_")
        for zone in sorted(time_zones()):
            if typed in (zone.lower(), zone.lower().rpartition("/")[2]):
                return zone
        raise forms.ValidationError(_("That is not a time zone. Type the nearest large city."))


class CampaignForm(SharedForm):
    name = ShortText(gettext_lazy("Campaign name"))
    time_zone = TimeZone()
    language = forms.ChoiceField(
        label=gettext_lazy("The campaign’s language"),
        choices=offered,
        help_text=gettext_lazy(
            "For the TV and Discord. Each person reads Skillbook in their own, and skills and "
            "ratings keep their names."
        ),
    )
    skills = SkillNames(
        gettext_lazy("Skills on every sheet"),
        rows=10,
        help_text=gettext_lazy(
            "One to a line. A skill taken off stays on the sheets that have used it."
        ),
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data)
        cast(SkillNames, self.fields["skills"]).known = campaign.skills.values_list(
            "name", flat=True
        )
        self.initial = model_to_dict(campaign, ["name", "time_zone", "language"])
        self.initial["skills"] = listed_names(campaign)
        self.watch()


class DeleteForm(Form):
    name = ShortText(gettext_lazy("Type its name to confirm"))
