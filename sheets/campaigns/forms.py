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
from rules.skill_lines import Line
from rules.words import listed
from sheets.campaigns.skill_list.bases import losses
from sheets.skills.asking import AskingForm
from sheets.skills.forms import SkillNames
from sheets.skills.lines import SkillLines, read_field
from sheets.skills.queries import listed_lines, listed_names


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


def bases_field(label: str) -> SkillLines:
    advice = _(
        "One to a line with its base, like “Climb 20” or “Climb (20%)”, or paste two columns of "
        "a spreadsheet. Add “never ticks” after one that does not grow by use."
    )
    return SkillLines(label, rows=10, help_text=advice)


class CampaignForm(AskingForm, SharedForm):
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
        self.campaign, self.known = campaign, campaign.skills.values_list("name", flat=True)
        cast(SkillNames, self.fields["skills"]).known = self.known
        self.initial = model_to_dict(campaign, ["name", "time_zone", "language"])
        self.initial["skills"] = listed_names(campaign)
        if campaign.rules.has_bases:
            self.fields["skills"] = bases_field(_("Skills on every sheet"))
            self.initial["skills"] = "\n".join(map(str, listed_lines(campaign)))
        self.watch(self.initial.copy())

    def clean(self) -> None:
        super().clean()
        if "skills" in self.changes and self.campaign.rules.has_bases:
            self.changes["skills"] = read_field(self, "skills", self.campaign.rules, self.known)
            if lost := losses(self.campaign, self.changes["skills"]):
                question = _("That would end {things}, for good. Mend it, or save again to go on.")
                self.ask("skills", question.format(things=listed(lost)), about=lost)
        elif "skills" in self.changes:
            self.changes["skills"] = [Line(name) for name in self.changes["skills"]]


class DeleteForm(Form):
    name = ShortText(gettext_lazy("Type its name to confirm"))
