import re
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from campaign import limits
from campaign.forms import Form, Line, SharedForm, Text
from rules.house import SWITCHES
from rules.words import tidy
from sheets.presets import PRESETS


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


class TimeZone(Line):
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


class SkillNames(Text):
    """Skills, one to a line."""

    def __init__(self, label: str, **kwargs: Any) -> None:
        super().__init__(label, (limits.NAME + 2) * limits.SKILLS_ON_SHEET, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        names = [tidy(name) for name in re.split(r"[\n,;]", super().clean(value)) if name.strip()]
        if len(names) > limits.SKILLS_ON_SHEET:
            raise forms.ValidationError(f"List {limits.SKILLS_ON_SHEET} skills at most.")
        if long := [name for name in names if len(name) > limits.NAME]:
            raise forms.ValidationError(
                f"“{long[0][:20]}…” is over {limits.NAME} characters. Put one skill on each line."
            )
        return names


class NewCampaignForm(Form):
    name = Line("Campaign name")
    system = forms.ChoiceField(
        label="Skill system",
        initial="letters",
        widget=forms.RadioSelect,
        choices={
            "letters": "Letters: spell the next rating, one lucky roll at a time",
            "pips": "Pips: natural 1s fill a row of twelve circles",
        },
    )
    ladder = forms.ChoiceField(
        label="Ladder, in Letters",
        required=False,
        choices={str(value): label for value, label in SWITCHES["ladder"].choices.items()},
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
    name = Line("Campaign name")
    time_zone = TimeZone()
    skills = SkillNames(
        "Skills on every sheet",
        rows=10,
        help_text="One to a line. A skill taken off stays on the sheets that have used it.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.watch()
