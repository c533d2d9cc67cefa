"""Making a character by the rules. Each form can preview itself while half filled in."""

from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms import Line, tick
from campaign.models import Seat
from rules.creation import WEAKNESSES, Choices, check_chosen
from rules.letters import Letters
from rules.pips import Pips
from rules.refusal import Refusal
from rules.words import counted, fold
from sheets.actions.creation import start_for
from sheets.forms.characters import NewCharacterForm
from sheets.forms.growth import PlaceForm
from sheets.queries import Row, listed_names


@dataclass
class Preview:
    budget: list[str]
    values: dict[str, int]
    problem: Refusal | None = None
    rows: list[tuple[str, int]] = field(default_factory=list)
    steppers: list[Row] = field(default_factory=list)


class CreationForm(NewCharacterForm):
    def said(self, name: str, otherwise: Any = None) -> Any:
        """A field's value so far, even though other fields are still empty or wrong."""
        return self.cleaned_data.get(name, otherwise) if self.is_bound else otherwise

    def choices(self) -> dict[str, Any]:
        """What `create` takes, beside the character's own fields."""
        raise NotImplementedError

    def outcome(self) -> Preview:
        raise NotImplementedError

    def preview(self) -> Preview:
        self.is_valid()
        rules, preview = self.by.campaign.rules, self.outcome()
        rows = {fold(name): (name, rules.untrained) for name in listed_names(self.by.campaign)}
        for name, value in preview.values.items():
            rows[fold(name)] = (rows.get(fold(name), (name,))[0], value)
        preview.rows = [rows[key] for key in sorted(rows)]
        return preview


def skill_name(label: str, **kwargs: Any) -> Line:
    widget = forms.TextInput({"list": "skill-names", "autocomplete": "off"})
    return Line(label, required=False, widget=widget, **kwargs)


class LettersForm(CreationForm):
    def __init__(self, data: QueryDict | None, by: Seat, rules: Letters) -> None:
        super().__init__(data, by)
        self.add_build(by)
        self.rules, house = rules, rules.house
        self.words = {w: rules.grade(rules.value_of(w)) for w in ("UNABLE", "NOVICE", "VERSED")}
        unable, novice, versed = self.words.values()
        self.fields["trade"] = skill_name(
            "Background skill", help_text=f"Any skill at all. It starts at {novice}."
        )
        self.fields["versed"] = tick(f"Background skill at {versed}")
        for n in range(1, WEAKNESSES + 1):
            self.fields[f"unable-{n}"] = skill_name(f"Weakness {n}")
        for n in range(1, WEAKNESSES + house.thief_extra_skills + 1):
            self.fields[f"novice-{n}"] = skill_name(f"{novice} skill {n}")
        self.tied = {}
        if house.ability_skills != "off":
            unit = house.ability_skills.removesuffix("s")
            options = {"": "As it is", "forced": f"Forced to {unable}"}
            options |= {str(n): f"+{counted(n, unit)}" for n in (1, 2, 3)}
            skills = by.campaign.skills.filter(merged_into=None).exclude(ability="")
            for skill in skills.order_by("ability", "folded"):
                self.tied[f"tied-{skill.pk}"] = skill.name
                self.fields[f"tied-{skill.pk}"] = forms.ChoiceField(
                    label=f"{skill} ({skill.ability})", choices=options, required=False
                )

    def groups(self) -> dict[str, list[forms.BoundField]]:
        return {
            group: [self[name] for name in self.fields if name.startswith(f"{group}-")]
            for group in ("unable", "novice", "tied")
        }

    def choices(self) -> dict[str, Any]:
        unable, novice = (
            [name for each in self.groups()[group] if (name := self.said(each.name))]
            for group in ("unable", "novice")
        )
        picks = {name: self.said(key, "") for key, name in self.tied.items()}
        forced = [name for name, pick in picks.items() if pick == "forced"]
        gifts = {name: int(pick) for name, pick in picks.items() if pick.isdigit()}
        trade, versed = self.said("trade", ""), self.said("versed", False)
        return {"choices": Choices(trade, versed, novice, unable, forced, gifts)}

    def outcome(self) -> Preview:
        choices, thief = self.choices()["choices"], self.said("thief", False)
        scores = self.scores() if self.is_bound else {}
        start = start_for(self.by.campaign, choices, thief, scores)
        preview = Preview(start.budget(), start.values())
        if thief and (levels := self.said("level", 1) - 1):
            preview.budget.append(f"{self.rules.waiting_label(levels)}, on the sheet")
        try:
            start.check()
        except Refusal as refusal:
            preview.problem = refusal if choices.background else None
        return preview


class PipsForm(CreationForm, PlaceForm):
    def __init__(self, data: QueryDict | None, by: Seat, rules: Pips) -> None:
        super().__init__(data, by)
        self.add_build(by)
        self.rules = rules
        listed = by.campaign.skills.filter(listed=True).order_by("folded")
        self.add_steppers(Row(skill.pk, skill.name, rules.untrained) for skill in listed)

    def choices(self) -> dict[str, Any]:
        return {"chosen": self.said("chosen", []), "pips": self.amounts() if self.is_bound else {}}

    def outcome(self) -> Preview:
        rules, slots = self.rules, self.said("slots", 0)
        chosen, pips = self.choices().values()
        levels = range(1, self.said("level", 1) + 1)
        awards = [rules.award(level, thief=False, slots=slots) for level in levels]
        waiting, placed = sum(award.waiting for award in awards), sum(pips.values())
        granted = rules.granted(rules.untrained, sum(award.on_chosen for award in awards))
        budget = [f"Pips: {placed} of {waiting} placed. Any left over wait on the sheet"]
        preview = Preview(budget, dict.fromkeys(chosen, granted))
        spelled = {fold(name): name for name in chosen}
        for key, row in self.rows.items():
            if fold(row.name) in spelled:
                self.rows[key] = row._replace(value=granted)
        preview.steppers = [*self.rows.values()]
        try:
            for skill, amount in pips.items():
                name = spelled.setdefault(fold(skill), skill)
                preview.values[name] = rules.placed(preview.values.get(name, 0), amount, name)
            check_chosen(rules, slots, chosen)
            if placed:
                rules.cost(placed, waiting)
        except Refusal as refusal:
            preview.problem = refusal
        return preview


def creation_form(data: QueryDict | None, by: Seat) -> CreationForm:
    rules = by.campaign.rules
    return LettersForm(data, by, rules) if isinstance(rules, Letters) else PipsForm(data, by, rules)
