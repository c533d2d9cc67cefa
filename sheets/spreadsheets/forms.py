"""The two steps of an import. Between them the cells travel in the page, and nothing is stored."""

from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.forms import Form, as_error, fingerprint, tick
from campaign.models import Campaign
from rules.refusal import Refusal
from sheets.spreadsheets import cells
from sheets.spreadsheets.cells import Cells
from sheets.spreadsheets.columns import in_order
from sheets.spreadsheets.plan import Plan, plan_for
from sheets.spreadsheets.reading import Fault, Reading, looks_swapped

SALT = "spreadsheet"
SHOWN = 50


class SourceForm(Form):
    file = forms.FileField(
        label=gettext_lazy("A file"),
        required=False,
        allow_empty_file=True,
        help_text=format_lazy(
            gettext_lazy("CSV, TSV, xlsx or ods, up to {megabytes} MB."),
            megabytes=limits.SPREADSHEET_BYTES // limits.MB,
        ),
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.ods"}),
    )
    pasted = forms.CharField(
        label=gettext_lazy("Or paste the cells, with their headings"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "wrap": "off", "spellcheck": "false"}),
    )

    def clean(self) -> None:
        """Gathers `first_look`: what the preview starts from."""
        if self.errors:
            return
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        try:
            if file is None:
                found = cells.from_text(pasted)
            else:
                found = cells.from_file(file.read(limits.SPREADSHEET_BYTES + 1))
            packed = signing.dumps(found, salt=SALT, compress=True)
            if len(packed) > limits.FORM_BYTES:
                raise Refusal(
                    _("That is too much text to bring in at once. {advice}").format(
                        advice=cells.INSTEAD
                    )
                )
        except Refusal as refusal:
            self.add_error("pasted" if file is None else "file", as_error(refusal))
            return
        self.first_look = QueryDict(mutable=True)
        self.first_look.update({"cells": packed, "swap": "on" if looks_swapped(found) else ""})


class PreviewForm(Form):
    """Valid once the GM has seen exactly what it would do, and has answered its question."""

    cells = forms.CharField(widget=forms.HiddenInput)
    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    swap = tick(gettext_lazy("Swap rows and columns"))
    leave_out = forms.MultipleChoiceField(
        label=gettext_lazy("Leave out"), required=False, widget=forms.CheckboxSelectMultiple
    )
    existing = forms.ChoiceField(
        label=gettext_lazy("What should happen to them?"),
        choices={"update": gettext_lazy("Update their sheets"), "skip": gettext_lazy("Skip them")},
        required=False,
        widget=forms.RadioSelect,
    )

    def __init__(self, posted: QueryDict, campaign: Campaign) -> None:
        data = posted.copy()
        super().__init__(data)
        self.rules, self.confirming = campaign.rules, "confirm" in data
        try:
            self.source: Cells = signing.loads(data.get("cells", ""), salt=SALT)
        except signing.BadSignature:
            raise Refusal(
                _("That preview was incomplete. Choose the file or paste again.")
            ) from None

        # A tick belongs to one way round: after a swap, its number means another column.
        swap = bool(data.get("swap"))
        keys = {f"{'row' if swap else 'column'}-{at}": at for at in range(cells.ROWS)}
        ticked = [key for key in data.getlist("leave_out") if key in keys]
        self.reading = reading = Reading(self.source, self.rules, swap, {keys[k] for k in ticked})
        choices = {
            key: reading.headings[at][: limits.NAME] or reading.column_name(at)
            for key, at in keys.items()
            if at in reading.headings
        }
        self.fields["leave_out"].choices = choices  # type: ignore[attr-defined]
        data.setlist("leave_out", [key for key in ticked if key in choices])

        self.plan = Plan([], [], [])
        try:
            self.plan = plan_for(campaign, [each for each in reading.members if each.name])
        except Refusal as refusal:
            reading.faults.append(Fault("", str(refusal)))
        told = [(each.character.pk, each.told) for each in self.plan.updates]
        seen = fingerprint((swap, data.getlist("leave_out"), told))
        self.as_seen, data["seen"] = data.get("seen") == seen, seen

    def clean(self) -> None:
        if not self.confirming:
            return
        if self.reading.faults or not self.as_seen:
            self.add_error(None, _("This has changed since you last saw it. Look it over again."))
        elif self.plan.updates and not self.cleaned_data.get("existing"):
            self.add_error("existing", _("Pick one of these. Nothing has been saved yet."))

    def table(self) -> dict[str, Any]:
        """What was read of the first characters."""
        members = self.reading.members[:SHOWN]
        values = [(member.name, dict(member.values(self.rules))) for member in members]
        headings = in_order({heading for _, each in values for heading in each})
        return {
            "headings": headings,
            "rows": [(name, [each.get(h, "") for h in headings]) for name, each in values],
            "more": len(self.reading.members) - len(members),
        }
