"""Making a character by the rules. Each form can preview itself while half filled in."""

from random import Random
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaign.forms import ShortText, tick
from campaign.guards import fingerprint
from campaign.models import Seat
from rules.abilities import ABILITIES, HIGHEST, LOWEST, Ability
from rules.creation import Choices, Newcomer, StartingSkills, thief_words
from rules.names import by_name, fold
from rules.refusal import Refusal
from sheets.characters.forms.details import NewCharacterForm
from sheets.characters.starting import roll_newcomer, start_for
from sheets.levels.forms import PlaceForm
from sheets.models import Character
from sheets.portraits.queries import least_used_colour
from sheets.skills.queries import SkillRow, blank_rows, listed_names, tied_skills
from sheets.skills.strays import strays

STEP_OF_RULE = {"B1": "skills", "C2": "skills", "P5": "skills", "C4": "stats"}


class SheetSoFar(NamedTuple):
    character: Character  # never saved
    marked: list[tuple[str, str]]  # the skills that are not untrained, with their labels
    budget: list[str]
    problem: Refusal | None
    rows: list[tuple[str, int]]
    steppers: list[SkillRow]
    values: list[tuple[str, str]]  # the GM's fields that are filled in


class CreationForm(NewCharacterForm):
    def __init__(self, data: QueryDict | None, by: Seat) -> None:
        super().__init__(data, by)
        self.add_build(by)
        self.fields["hp"].widget.attrs["inputmode"] = "numeric"
        if "thief" in self.fields:
            self.fields["class_name"].widget.attrs["data-thief"] = "|".join(thief_words())
        self.fields["background"].widget.attrs["placeholder"] = _("Once a sailor")
        self.fields["gear"].widget.attrs["placeholder"] = _("Short sword d20+1 d6\n6 torches")

    def opens_at(self) -> str:
        """The step to show when no field is at fault."""
        faults = (
            s for r, s in STEP_OF_RULE.items() if self.has_error(NON_FIELD_ERRORS, f"rule-{r}")
        )
        return next(faults, "done") if self.is_bound else "who"

    def said(self, name: str, otherwise: Any = None) -> Any:
        """A field's value so far, even though other fields are still empty or wrong."""
        if not self.is_bound:
            return otherwise
        return self.cleaned_data.get(name, self.questioned.get(name, otherwise))

    def choices(self) -> dict[str, Any]:
        """What `create` takes, beside the character's own fields."""
        raise NotImplementedError

    def as_typed(self, newcomer: Newcomer) -> dict[str, Any]:
        """The opposite of `choices`, for one that was rolled."""
        raise NotImplementedError

    def start_steppers_at(self, values: dict[str, int]) -> list[SkillRow]:
        return []

    def preview(self) -> SheetSoFar:
        self.is_valid()
        campaign = self.by.campaign
        newcomer = Newcomer(
            level=self.said("level", 1),
            thief=self.said("thief", False),
            slots=self.said("slots", 0),
            scores=self.scores() if self.is_bound else {},
            **self.choices(),
        )
        preview = start_for(campaign, newcomer).preview()
        rows = {fold(name): (name, campaign.rules.untrained) for name in listed_names(campaign)}
        for name, value in preview.values.items():
            rows[fold(name)] = (rows.get(fold(name), (name,))[0], value)
        steppers = self.start_steppers_at(preview.granted)
        skills = [rows[key] for key in by_name(rows)]
        marked = [
            (name, campaign.rules.label(value))
            for name, value in sorted(skills, key=lambda skill: -skill[1])
            if value != campaign.rules.untrained
        ]
        character = Character(
            **{name: self.said(name, "") for name in ("name", "class_name", "background")},
            level=newcomer.level,
            scores={campaign.ability_called(key): at for key, at in newcomer.scores.items()},
            hp=self.said("hp") or self.said("hp_max") or 0,
            coin=self.said("coin", 0),
            colour=least_used_colour(campaign),
        )
        fields = ((field.name, self.said(key)) for key, field in self.sheet_fields.items())
        values = [(name, text) for name, text in fields if text]
        return SheetSoFar(
            character, marked, preview.budget, preview.problem, skills, steppers, values
        )


def _skill_name(label: str, **kwargs: Any) -> ShortText:
    widget = forms.TextInput({"list": "skill-names", "autocomplete": "off"})
    return ShortText(label, required=False, widget=widget, **kwargs)


class PickingForm(CreationForm):
    """Where a player picks a background skill and weaknesses (C1 to C4)."""

    def __init__(self, data: QueryDict | None, by: Seat, offered: StartingSkills) -> None:
        super().__init__(data, by)
        self.words = by.campaign.rules.rating_words
        unable, novice, versed = (self.words[word] for word in ("UNABLE", "NOVICE", "VERSED"))
        self.fields["trade"] = _skill_name(
            _("Background skill"),
            help_text=_("Any skill at all. It starts at {rating}.").format(rating=novice),
        )
        self.fields["versed"] = tick(_("Background skill at {rating}").format(rating=versed))
        for n in range(1, offered.most_unable + 1):
            self.fields[f"unable-{n}"] = _skill_name(_("Weakness {number}").format(number=n))
        for n in range(1, offered.most_novice + 1):
            label = _("{rating} skill {number}").format(rating=novice, number=n)
            self.fields[f"novice-{n}"] = _skill_name(label)
        self.tied = {}
        if offered.gifts:
            options = {"": _("As it is"), "forced": _("Forced to {rating}").format(rating=unable)}
            options |= {str(points): label for points, label in offered.gifts.items()}
            skills = tied_skills(by.campaign)
            tied = {s.pk: s for s in sorted(by_name(skills), key=lambda skill: skill.ability)}
            for pk, skill in (tied | strays(self, "tied-", by.campaign, tied)).items():
                self.tied[f"tied-{pk}"] = skill.name
                self.fields[f"tied-{pk}"] = forms.ChoiceField(
                    label=f"{skill} ({by.campaign.ability_called(skill.ability)})"
                    if skill.ability
                    else skill.name,
                    choices=options,
                    required=False,
                )

    def score_range(self, ability: Ability) -> tuple[int, int]:
        """A score that shapes skills must have a modifier (C4)."""
        offered = self.by.campaign.rules.creation.starting_skills
        if offered and offered.gifts and ability.key in ABILITIES:
            return LOWEST, HIGHEST
        return super().score_range(ability)

    def clean(self) -> None:
        super().clean()
        picks = [each.name for group in ("unable", "novice") for each in self.groups()[group]]
        self.ask_about_slips("trade", *picks)

    def groups(self) -> dict[str, list[forms.BoundField]]:
        return {
            group: [self[name] for name in self.fields if name.startswith(f"{group}-")]
            for group in ("unable", "novice", "tied")
        }

    def has_bargained(self) -> bool:
        groups = self.groups()
        return any(each.value() for each in [self["versed"], *groups["unable"], *groups["novice"]])

    def as_typed(self, newcomer: Newcomer) -> dict[str, Any]:
        choices = newcomer.choices
        picks = {**choices.gifts, **dict.fromkeys(choices.forced, "forced")}
        tied = {key: picks.get(name, "") for key, name in self.tied.items()}
        return {"trade": choices.background, **tied}

    def choices(self) -> dict[str, Any]:
        unable, novice = (
            [name for each in self.groups()[group] if (name := self.said(each.name))]
            for group in ("unable", "novice")
        )
        picks = {name: pick for key, name in self.tied.items() if (pick := self.said(key))}
        forced = [name for name, pick in picks.items() if pick == "forced"]
        gifts = {name: int(pick) for name, pick in picks.items() if pick.isdigit()}
        trade, versed = self.said("trade", ""), self.said("versed", False)
        return {"choices": Choices(trade, versed, novice, unable, forced, gifts)}


class PlacingForm(CreationForm, PlaceForm):
    """Where a character starts with an award to place (P5, P6)."""

    def __init__(self, data: QueryDict | None, by: Seat) -> None:
        super().__init__(data, by)
        self.add_steppers(by.campaign, blank_rows(by.campaign))

    def choices(self) -> dict[str, Any]:
        placed = self.amounts() if self.is_bound else {}
        return {"chosen": self.said("chosen", []), "placed": placed}

    def as_typed(self, newcomer: Newcomer) -> dict[str, Any]:
        left = dict(newcomer.placed)
        typed: dict[str, Any] = {key: left.pop(row.name, 0) for key, row in self.rows.items()}
        for name, amount in left.items():  # the background skill, when it is not on the list
            typed |= {"other": name, "place-other": amount}
        return typed

    def start_steppers_at(self, values: dict[str, int]) -> list[SkillRow]:
        folded = {fold(name): value for name, value in values.items()}
        for key, row in self.rows.items():
            self.rows[key] = row._replace(value=folded.get(fold(row.name), row.value))
        return [*self.rows.values()]


def creation_form(data: QueryDict | None, by: Seat) -> CreationForm:
    offered = by.campaign.rules.creation.starting_skills
    return PickingForm(data, by, offered) if offered else PlacingForm(data, by)


def rolled_form(seed: str, by: Seat) -> CreationForm:
    """The form as the dice fill it in. A seed gives the same one again, for Back and Reload."""
    stranger, newcomer = roll_newcomer(by.campaign, Random(seed))
    blank = creation_form(None, by)
    typed: dict[str, Any] = {name: stranger.scores[key] for name, key in blank.score_keys.items()}
    typed |= blank.as_typed(newcomer)
    typed |= {name: getattr(stranger, name) for name in ("name", "background", "hp", "coin")}
    # Nobody typed the skill, so it is no slip to be asked about.
    asked = f"{blank['questions'].initial} {fingerprint(newcomer.choices.background)}"
    data = QueryDict(mutable=True)
    data.update(
        {name: str(value) for name, value in typed.items()} | {"level": "1", "questions": asked}
    )
    return creation_form(data, by)
