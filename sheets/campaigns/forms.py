from typing import Any

from django import forms

from campaign.forms import Form, SharedForm, ShortText
from campaign.zones import time_zones
from rules.house import SWITCHES, HouseRules
from rules.systems import SYSTEMS
from sheets.campaigns.presets import PRESETS
from sheets.skills.forms import SkillNames


class TimeZone(ShortText):
    def __init__(self) -> None:
        super().__init__(
            "Time zone",
            initial="UTC",
            help_text="The history shows times in it. Like Europe/London or America/Chicago.",
            widget=forms.TextInput({"list": "time-zones", "autocomplete": "off"}),
        )

    def clean(self, value: Any) -> str:
        typed = super().clean(value).lower().replace(" ", "_")
        for zone in sorted(time_zones()):
            if typed in (zone.lower(), zone.lower().rpartition("/")[2]):
                return zone
        raise forms.ValidationError("That is not a time zone. Type the nearest large city.")


class NewCampaignForm(Form):
    name = ShortText("Campaign name")
    system = forms.ChoiceField(
        label="Skill system",
        initial="letters",
        widget=forms.RadioSelect,
        choices=lambda: {
            name: each(HouseRules()).phrases.summary for name, each in SYSTEMS.items()
        },
    )
    ladder = forms.ChoiceField(
        label="Ladder, in Letters",
        required=False,
        choices=lambda: {str(value): label for value, label in SWITCHES["ladder"].choices.items()},
        help_text="How many ratings there are to climb. Later, only their words and dice change.",
    )
    time_zone = TimeZone()
    preset = forms.ChoiceField(
        label="Skills on every sheet",
        required=False,
        initial="General adventuring skills",
        widget=forms.RadioSelect,
        choices={name: name for name in PRESETS},
    )
    skills = SkillNames(
        "Skill list",
        rows=8,
        help_text="One to a line. Left empty, it is the list chosen above. "
        "Players can always try other skills.",
    )

    def clean(self) -> None:
        said = self.cleaned_data
        said["skills"] = said.get("skills") or PRESETS.get(said.get("preset", ""), [])


class CampaignForm(SharedForm):
    name = ShortText("Campaign name")
    time_zone = TimeZone()
    skills = SkillNames(
        "Skills on every sheet",
        rows=10,
        help_text="One to a line. A skill taken off stays on the sheets that have used it.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.watch()


class DeleteForm(Form):
    name = ShortText("Type its name to confirm")
