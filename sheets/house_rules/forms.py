from collections.abc import Callable
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaign.forms import DiceText, Form, Number, ShortText, as_error
from campaign.guards import SharedForm
from campaign.models import Campaign
from rules.abilities import ABILITIES
from rules.dice import Dice
from rules.ladder import build_ladder, rating_word
from rules.names import by_name
from rules.refusal import Refusal
from rules.system import System
from sheets.skills.queries import all_skills
from sheets.skills.strays import strays

MOST_LISTED = 20  # of a switch's numbers. One with more is typed


class Checked(ShortText):
    """Text that one of the rules' own functions reads, and writes back in its usual form."""

    def __init__(self, label: str, read: Callable[[str], object], **kwargs: Any) -> None:
        super().__init__(label, **kwargs)
        self.read = read

    def clean(self, value: Any) -> str:
        try:
            return str(self.read(super().clean(value)))
        except Refusal as refusal:
            raise as_error(refusal) from None


class CheckedDice(Checked, DiceText):
    pass


def _worded(rules: System, name: str) -> dict[str, str]:
    house = rules.house
    return {str(each): house.worded(name, each) for each in house.switches()[name].choices}


class RulesFields(Form):
    """Made from the system's house rules, so a new switch appears here by itself."""

    def add_rules(self, rules: System) -> None:
        self.rules, self.switches, self.rungs = rules, rules.house.switches(), []
        for name, switch in self.switches.items():
            self.fields[name] = forms.TypedChoiceField(
                label=rules.house.label_of(name),
                choices=_worded(rules, name),
                coerce={str(each): each for each in switch.choices}.__getitem__,
                initial=getattr(rules.house, name),
            )
            if len(choices := list(switch.choices)) > MOST_LISTED:
                low, high, initial = int(choices[0]), int(choices[-1]), self.fields[name].initial
                self.fields[name] = Number(rules.house.label_of(name), low, high, initial=initial)
        for n, rung in enumerate(rules.ladder, 1):
            word, dice = f"word-{n}", f"dice-{n}"
            self.rungs.append((word, dice))
            label = _("Rating {number}").format(number=n)
            self.fields[word] = Checked(label, rating_word, initial=rung.word)
            label = _("Dice {number}").format(number=n)
            self.fields[dice] = CheckedDice(label, Dice.parse, initial=str(rung.dice))
        if self.is_bound:  # a rule that was not sent stays as it is
            self.data = data = cast(QueryDict, self.data).copy()
            for name in self.rule_names():
                data.setdefault(name, str(self.fields[name].initial))

    def rule_names(self) -> list[str]:
        return [*self.switches, *(name for pair in self.rungs for name in pair)]

    def settings(self, said: dict[str, Any]) -> dict[str, Any]:
        """The house rules that some of these fields set."""
        settings = {name: said[name] for name in self.switches if name in said}
        typed = {name: said.get(name, self[name].initial) for name in self.rule_names()}
        ladder = build_ladder((typed[word], typed[dice]) for word, dice in self.rungs)
        return settings | ({} if ladder == self.rules.ladder else {"rungs": ladder})

    def so_far(self) -> dict[str, Any]:
        """The fields, each saying what it does under the rules as they stand on the page."""
        rules, problem = self.rules, None
        try:
            if self.is_bound:
                self.is_valid()
                rules = rules.with_house(**self.settings(self.cleaned_data))
        except Refusal as refusal:
            problem = refusal
        effects = rules.effects()
        for name in self.switches:
            field = self[name]
            field.label, field.help_text = rules.house.label_of(name), effects.get(name, "")
            if isinstance(field.field, forms.ChoiceField):
                field.field.choices = _worded(rules, name)
        return {
            "rules": rules,
            "problem": problem,
            "switches": [self[name] for name in self.switches],
            "rungs": [self[name] for pair in self.rungs for name in pair],
        }


class HouseRulesForm(RulesFields, SharedForm):
    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data)
        self.add_rules(campaign.rules)
        if "ladder" in self.fields:
            self.fields["ladder"].disabled = True
        self.skills = {}
        if campaign.rules.creation.starting_skills:
            tied = {s.pk: s for s in by_name(all_skills(campaign.pk)) if s.listed or s.ability}
            for pk, skill in (tied | strays(self, "tie-", campaign, tied)).items():
                self.skills[f"tie-{pk}"] = skill
                self.fields[f"tie-{pk}"] = forms.ChoiceField(
                    label=skill.name,
                    choices={"": _("None")}
                    | {key: campaign.ability_called(key) for key in ABILITIES},
                    initial=skill.ability,
                    required=False,
                )
        self.watch()

    def tie_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.skills]

    def changed_rules(self) -> dict[str, Any]:
        changes = self.changes
        ties = {skill: changes[name] for name, skill in self.skills.items() if name in changes}
        return self.settings(changes) | {"ties": ties}
