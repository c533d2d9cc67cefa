"""The two steps of an import. Between them the cells travel in the page, and nothing is stored."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from django import forms
from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.forms import Form, as_error, tick
from campaign.guards import fingerprint
from campaign.models import Campaign, new_code
from campaign.web.too_large import file_input
from rules.refusal import Refusal
from sheets.spreadsheets import cells
from sheets.spreadsheets.cells import Cells, Sheet
from sheets.spreadsheets.columns import in_order, known
from sheets.spreadsheets.layout import Layout, looks_swapped
from sheets.spreadsheets.plan import Plan, Planner
from sheets.spreadsheets.reading import Fault
from sheets.spreadsheets.vocabulary import heading_for

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

SALT = "sheet"
SHOWN = 50
MENDABLE = 200_000  # characters


class Utf8Json:
    """Django's own serializer takes up to twelve bytes for a letter."""

    def dumps(self, value: Any) -> bytes:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()

    def loads(self, data: bytes) -> Any:
        return json.loads(data)


def _file_field() -> forms.FileField:
    return forms.FileField(
        label=gettext_lazy("A file"),
        required=False,
        allow_empty_file=True,
        help_text=format_lazy(
            gettext_lazy("CSV, TSV, xlsx or ods, up to {megabytes} MB."),
            megabytes=limits.SPREADSHEET_BYTES // limits.MB,
        ),
        widget=file_input(".csv,.tsv,.txt,.xlsx,.ods", limits.SPREADSHEET_BYTES, cells.TOO_HEAVY),
    )


def _cells_field(label: "StrOrPromise") -> forms.CharField:
    widget = forms.Textarea({"rows": 7, "wrap": "off", "spellcheck": "false"})
    return forms.CharField(label=label, required=False, strip=False, widget=widget)


def _read(file: UploadedFile | None, text: str) -> tuple[Sheet, str]:
    """The cells, and the signed text in which the preview page carries them."""
    if file is None:
        found = Sheet(cells.from_text(text))
    else:
        found = cells.from_file(file.read(limits.SPREADSHEET_BYTES + 1))
    packed = signing.dumps(found, salt=SALT, serializer=Utf8Json, compress=True)
    if len(packed) > limits.SPREADSHEET_BYTES:
        too_much = _("That is too much text to bring in at once. {advice}")
        raise Refusal(too_much.format(advice=cells.INSTEAD))
    return found, packed


def is_mended(data: QueryDict, files: Mapping[str, Any]) -> bool:
    """Whether a preview came back with other cells than it showed."""
    typed = "mended" in data and _mark(data.get("mended", "")) != data.get("unmended")
    return typed or "replacement" in files


def _mark(text: str) -> str:
    return fingerprint(text.replace("\r\n", "\n").strip("\n"))


class SourceForm(Form):
    file = _file_field()
    pasted = _cells_field(gettext_lazy("Or paste the cells, with their headings"))

    def clean(self) -> None:
        """Gathers `first_look`: what the preview starts from."""
        if self.errors:
            return
        file = self.cleaned_data["file"]
        with self.showing_refusals("pasted" if file is None else "file"):
            found, packed = _read(file, self.cleaned_data["pasted"])
            self.first_look = QueryDict(mutable=True)
            self.first_look.update(
                {
                    "cells": packed,
                    "origin": fingerprint(found.cells),
                    "swap": "on" if looks_swapped(found.cells) else "",
                }
            )


class PreviewForm(Form):
    """Valid once the GM has seen exactly what it would do, and has answered its question."""

    cells = forms.CharField(widget=forms.HiddenInput)
    origin = forms.CharField(widget=forms.HiddenInput, required=False)  # whose draft it takes
    shown = forms.CharField(widget=forms.HiddenInput, required=False)
    swap = tick(gettext_lazy("Swap rows and columns"))
    leave_out = forms.MultipleChoiceField(
        label=gettext_lazy("Leave out"), required=False, widget=forms.CheckboxSelectMultiple
    )
    as_field = forms.MultipleChoiceField(
        label=gettext_lazy("Make a field of"), required=False, widget=forms.CheckboxSelectMultiple
    )
    as_skills = tick(gettext_lazy("No, read these columns as skills"))
    existing = forms.ChoiceField(
        label=gettext_lazy("What should happen to them?"),
        choices={"update": gettext_lazy("Update their sheets"), "skip": gettext_lazy("Skip them")},
        required=False,
        widget=forms.RadioSelect,
    )
    mended = _cells_field(gettext_lazy("The cells"))
    unmended = forms.CharField(widget=forms.HiddenInput, required=False)
    replacement = _file_field()

    def __init__(
        self, posted: QueryDict, campaign: Campaign, files: Mapping[str, Any], stale: bool = False
    ) -> None:
        data = posted.copy()
        super().__init__(data)
        self.rules, self.confirming = campaign.rules, "confirm" in data
        try:
            self.sheet = Sheet(
                *signing.loads(data.get("cells", ""), salt=SALT, serializer=Utf8Json)
            )
        except signing.BadSignature:
            raise Refusal(
                _("That preview was incomplete. Choose the file or paste again.")
            ) from None
        self.swapped = bool(data.get("swap"))
        self.left_out, self.as_fields = self._ticked("leave_out"), self._ticked("as_field")
        self.unread: dict[str, Refusal] = {}
        if is_mended(data, files):
            self._mend(data, files.get("replacement"))
        if "mended" not in data or "replacement" in files:  # what was typed stays as it was typed
            length = sum(len(cell) + 1 for row in self.source for cell in row)
            text = cells.as_text(self.source) if length <= MENDABLE else ""
            data["mended"] = text if len(text) <= MENDABLE else ""
        if "mended" not in self.unread:
            data["unmended"] = _mark(data.get("mended", ""))
        self.planner = Planner(campaign)
        self._plan()
        self._offer_columns(data)

        updates = [(each.character.pk, each.changes, each.told) for each in self.plan.updates]
        left_out, fields = data.getlist("leave_out"), self.plan.new_fields
        shown = fingerprint((self.swapped, left_out, self.plan.new, updates, fields))
        self.is_as_shown = data.get("shown") == shown and not (stale or is_mended(posted, files))
        data["shown"] = shown

    @property
    def source(self) -> Cells:
        return self.sheet.cells

    def _key(self, at: int) -> str:
        """A tick belongs to one way round: after a swap, its number means another column."""
        return f"{'row' if self.swapped else 'column'}-{at}"

    def _ticked(self, name: str) -> set[int]:
        ticked = set(self[name].data or ())
        return {at for at in range(cells.ROWS) if self._key(at) in ticked}

    def _mend(self, data: QueryDict, file: UploadedFile | None) -> None:
        """Take other cells. A column keeps its ticks, wherever it now is."""
        before = Layout(self.source, self.swapped).identities()
        try:
            self.sheet, data["cells"] = _read(file, data.get("mended", ""))
        except Refusal as refusal:
            self.unread["mended" if file is None else "replacement"] = refusal
            return
        if file is not None:
            data["origin"] = new_code()  # even the same file is a new start
            self.swapped = looks_swapped(self.source)
            data["swap"] = "on" if self.swapped else ""
        after = {which: at for at, which in Layout(self.source, self.swapped).identities().items()}
        moved = {at: after[which] for at, which in before.items() if which in after}
        self.left_out = {moved[at] for at in self.left_out & moved.keys()}
        self.as_fields = {moved[at] for at in self.as_fields & moved.keys()}

    def _plan(self) -> None:
        self.reading = self.planner.read(
            self.source, self.swapped, self.left_out, self.as_fields, self["as_skills"].data
        )
        self.plan, self.faults = Plan(), list(self.reading.faults)
        try:
            self.plan = self.planner.plan(self.reading)
        except Refusal as refusal:
            self.faults.append(Fault("", str(refusal)))

    def _offer_columns(self, data: QueryDict) -> None:
        layout = self.reading.layout
        names = {
            at: heading[: limits.NAME] or layout.column_name(at)
            for at, heading in layout.headings.items()
        }
        choices = {self._key(at): name for at, name in names.items()}
        self.fields["leave_out"].choices = choices  # type: ignore[attr-defined]
        self.not_skills = {self._key(at): names[at] for at in self.reading.not_skills}
        data.setlist("leave_out", [self._key(at) for at in names if at in self.left_out])

        asked = sorted(self.as_fields & names.keys())
        unknown = [at for at, skill in layout.skills.items() if skill not in self.plan.known_skills]
        possible = sorted({*asked, *unknown, *self.reading.not_skills})
        self.fields["as_field"].choices = {self._key(at): names[at] for at in possible}  # type: ignore[attr-defined]
        data.setlist("as_field", [self._key(at) for at in asked])
        self.old_school = [names[at] for at in self.reading.field_columns.offered]

    def clean(self) -> None:
        for name, refusal in self.unread.items():
            self.add_error(name, as_error(refusal))
        if not self.confirming:
            return
        if self.faults or not self.is_as_shown:
            self.add_error(None, _("This has changed since you last saw it. Look it over again."))
        elif self.plan.updates and not self.cleaned_data.get("existing"):
            self.add_error("existing", _("Pick one of these. Nothing has been saved yet."))

    def table(self) -> dict[str, Any]:
        """What was read of the first characters."""
        members = self.reading.members[:SHOWN]
        fields = tuple(field.name for field in self.reading.layout.fields.values())
        scores = {each.key: each.shown for each in self.planner.campaign.all_abilities}
        values = [
            (member.name, dict(member.values(self.rules, (*fields, *scores), on_page=True)))
            for member in members
        ]
        headings = in_order({heading for _, each in values for heading in each}, fields)
        return {
            "headings": [
                scores.get(h) or (heading_for(key) if (key := known(h)) else h)
                for h in ["Name", *headings]
            ],
            "rows": [(name, [each.get(h, "") for h in headings]) for name, each in values],
            "more": len(self.reading.members) - len(members),
        }
