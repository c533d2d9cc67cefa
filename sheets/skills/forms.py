"""Forms that take a whole sheet's skills."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext as _

from campaign import limits
from campaign.forms import LongText, ShortText, as_error
from campaign.guards import SharedForm
from campaign.models import Campaign
from rules.growth import TICK
from rules.names import fold, pick, tidy
from rules.refusal import Refusal
from rules.system import System
from sheets.skills.asking import AskingForm
from sheets.skills.lines import SkillLines, read_field
from sheets.skills.names import find_skill
from sheets.skills.strays import strays

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

SPARE_ROWS = 20
NAMES = re.compile(r"(?:\([^()]*\)|[^,;])+")  # a comma between brackets parts nothing


class SkillNames(LongText):
    """Skills, one to a line or parted by commas. A name in `known` may have commas in it."""

    known: Iterable[str] = ()

    def __init__(self, label: "StrOrPromise", **kwargs: Any) -> None:
        super().__init__(label, (limits.NAME + 2) * limits.SKILLS_ON_SHEET, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        whole = {fold(name) for name in self.known}
        names = [
            name.strip()
            for line in super().clean(value).splitlines()
            for name in ([line] if fold(line[: 2 * limits.NAME]) in whole else NAMES.findall(line))
            if name.strip()
        ]
        if len(names) > limits.SKILLS_ON_SHEET:
            raise forms.ValidationError(
                _("List {most} skills at most.").format(most=limits.SKILLS_ON_SHEET)
            )
        if long := [name for name in names if len(name) > limits.NAME]:
            start = long[0][:20]
            raise forms.ValidationError(
                _("“{start}…” is over {most} characters. Put one skill on each line.").format(
                    start=start, most=limits.NAME
                )
            )
        return [*map(tidy, names)]


class Value(ShortText):
    """A skill as it is written on paper. Cleaned, it is a label, with any tick."""

    def __init__(self, label: "StrOrPromise", rules: System, **kwargs: Any) -> None:
        hints = {"autocomplete": "off", "autocorrect": "off"}
        hints |= {"inputmode": "tel"} if rules.has_bases else {"list": "values"}  # that pad has *
        widget = forms.TextInput({**hints, "placeholder": rules.label(rules.untrained)})
        super().__init__(label, required=False, widget=widget, **kwargs)
        self.rules = rules

    def clean(self, value: Any) -> str:
        text = super().clean(value)
        try:
            tick = TICK if self.rules.growth and text.endswith(TICK) else ""
            return self.rules.label(self.rules.parse(text)) + tick if text else ""
        except Refusal as refusal:
            raise as_error(refusal) from None


class SkillRows(AskingForm):
    """A field for each skill that is known, and spare rows for naming more."""

    def add_skill_rows(self, campaign: Campaign, known: Iterable[tuple[int, str]]) -> None:
        self.drawn_from(campaign)
        self.rules = campaign.rules
        names = dict(known)
        names |= {pk: skill.name for pk, skill in strays(self, "skill-", campaign, names).items()}
        self.known = {f"skill-{pk}": name for pk, name in names.items()}
        for key, name in self.known.items():
            self.fields[key] = Value(name, self.rules)
        if self.rules.has_bases:
            for pk, base in campaign.skills.exclude(base=None).values_list("pk", "base"):
                if field := self.fields.get(f"skill-{pk}"):
                    field.widget.attrs["placeholder"] = base
        self.spare = [(f"other-{n}", f"other-{n}-value") for n in range(1, SPARE_ROWS + 1)]
        for name, value in self.spare:
            widget = forms.TextInput({"placeholder": _("Its name")})
            self.fields[name] = ShortText(_("Another skill"), required=False, widget=widget)
            self.fields[value] = Value(_("Stands at"), self.rules)

    def add_pasting(self) -> None:
        if self.rules.has_bases:
            self.fields["pasted"] = SkillLines(
                _("Type or paste the skills that differ"),
                help_text=_("One to a line, with its number. Or fill in the boxes below."),
            )
            self.fields["pasted"].widget.attrs["placeholder"] = f"{_('Climb')} {self.rules.sample}"

    def known_rows(self) -> list[forms.BoundField]:
        return [self[key] for key in self.known]

    def spare_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[name], self[value]) for name, value in self.spare]

    def labels(self) -> list[str]:
        every = () if self.rules.has_bases else range(self.rules.top + 1)
        return [self.rules.label(value) for value in every]

    def typed_rows(self) -> list[str]:
        return [key for key in self.known if self.cleaned_data.get(key)]

    def clean(self) -> None:
        """Gathers `skills`: the value of each skill that was given one, by name. And `ticked`."""
        super().clean()
        self.ask_about_slips(*(name for name, _value in self.spare))
        said = dict(self.cleaned_data)
        twice = _("{name} is on this page twice. Keep one of them.")
        labels: dict[str, str] = {}
        for key in self.typed_rows():
            if labels.setdefault(self.known[key], said[key]) != said[key]:  # two were merged
                self.add_error(key, twice.format(name=self.known[key]))
        for name_key, value_key in self.spare:
            name, label = said.get(name_key), said.get(value_key)
            if name and pick(name, labels):
                self.add_error(name_key, twice.format(name=name))
            elif name:
                listed = find_skill(self.campaign, name) if self.rules.has_bases else None
                start = self.rules.starts_at(listed.base if listed else None)
                labels[name] = label or self.rules.label(start)
            elif label and name is not None:
                self.add_error(name_key, _("Give this skill a name, or empty its row."))
        if "pasted" in self.fields:
            self._add_pasted(labels)
        self.skills = {name: self.rules.parse(label) for name, label in labels.items()}
        self.ticked = {name for name, label in labels.items() if label.endswith(TICK)}

    def _add_pasted(self, labels: dict[str, str]) -> None:
        lines = read_field(self, "pasted", self.rules, self.known.values(), bare=False)
        for line in lines:
            name = pick(line.name, [*labels, *self.known.values()]) or line.name
            label = f"{line.number}{TICK * line.ticked}"
            if labels.setdefault(name, label) != label:
                twice = _("{name} is on this page twice. Keep one of them.")
                self.add_error("pasted", twice.format(name=name))
        self.ask_about_slips(pasted=[line.name for line in lines])


class ChangedSkills(SkillRows, SharedForm):
    def typed_rows(self) -> list[str]:
        """Of two rows that a merge has made one skill, one that was left alone yields."""
        changed = {self.known[key] for key in self.known if key in self.changes}
        typed = super().typed_rows()
        return [key for key in typed if key in self.changes or self.known[key] not in changed]

    def changed_skills(self) -> dict[str, int | None]:
        """Only what was changed here, so that a letter earned meanwhile is safe. None: emptied."""
        added = {self.cleaned_data[name] for name, _value in self.spare} & set(self.skills)
        names = [*(name for key, name in self.known.items() if key in self.changes), *sorted(added)]
        return {name: self.skills.get(name) for name in names}
