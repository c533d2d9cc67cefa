from collections.abc import Callable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaign.forms import SharedForm, ShortText, as_error
from campaign.models import Campaign
from rules.abilities import ABILITIES
from rules.dice import Dice
from rules.house import switches_of
from rules.ladder import build_ladder, rating_word
from rules.names import by_name
from rules.refusal import Refusal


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


class HouseRulesForm(SharedForm):
    """Made from the HouseRules dataclass, so a new switch appears here by itself."""

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data)
        rules, said = campaign.rules, campaign.rules.effects()
        self.switches = switches_of(rules.name)
        for name, switch in self.switches.items():
            self.fields[name] = forms.TypedChoiceField(
                label=switch.label,
                choices={str(value): label for value, label in switch.choices.items()},
                coerce={str(value): value for value in switch.choices}.__getitem__,
                initial=getattr(rules.house, name),
                help_text=said.get(name, ""),
                disabled=name == "ladder",
            )
        self.rungs, self.skills = [], {}
        if rules.ladder:
            for n, rung in enumerate(rules.ladder, 1):
                self.rungs.append((f"word-{n}", f"dice-{n}"))
                self.fields[f"word-{n}"] = Checked(
                    _("Rating {number}").format(number=n), rating_word, initial=rung.word
                )
                self.fields[f"dice-{n}"] = Checked(
                    _("Dice {number}").format(number=n), Dice.parse, initial=str(rung.dice)
                )
        if rules.starting_skills:
            for skill in by_name(campaign.skills.filter(merged_into=None)):
                if skill.listed or skill.ability:
                    self.skills[f"tie-{skill.pk}"] = skill
                    self.fields[f"tie-{skill.pk}"] = forms.ChoiceField(
                        label=skill.name,
                        choices={"": _("None")} | {ability: ability for ability in ABILITIES},
                        initial=skill.ability,
                        required=False,
                    )
        self.watch()

    def switch_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.switches]

    def rung_fields(self) -> list[forms.BoundField]:
        return [self[name] for pair in self.rungs for name in pair]

    def tie_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.skills]

    def settings(self) -> dict[str, Any]:
        changes, merged = self.changes, self.current | self.changes
        settings = {name: changes[name] for name in self.switches if name in changes}
        if any(name in changes for pair in self.rungs for name in pair):
            settings["rungs"] = build_ladder((merged[w], merged[d]) for w, d in self.rungs)
        ties = {skill: changes[name] for name, skill in self.skills.items() if name in changes}
        return settings | {"ties": ties}
