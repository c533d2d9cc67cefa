"""A new character's skills in Pips (P5, P6)."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TYPE_CHECKING

from rules.creation import Newcomer, Preview, Start, check_distinct
from rules.language import gettext as _
from rules.language import ngettext
from rules.names import fold
from rules.refusal import Refusal

if TYPE_CHECKING:
    from rules.pips import Pips


@dataclass(frozen=True)
class PipsStart(Start):
    rules: "Pips"

    @property
    def chosen(self) -> Collection[str]:
        return self.newcomer.chosen

    def check(self) -> None:
        slots = self.newcomer.slots
        check_distinct(self.chosen, "P6")
        if len(self.chosen) == (slots if self.rules.levels.chooses_skills else 0):
            return
        if self.rules.levels.chooses_skills:
            message = ngettext(
                "With {count} slot, a character here has {count} chosen skill. "
                "You have named {named}. Name {count}, or change the slots.",
                "With {count} slots, a character here has {count} chosen skills. "
                "You have named {named}. Name {count}, or change the slots.",
                slots,
            )
        else:
            message = ngettext(
                "With {count} slot, a character here has 0 chosen skills. "
                "You have named {named}. Name 0, or change the slots.",
                "With {count} slots, a character here has 0 chosen skills. "
                "You have named {named}. Name 0, or change the slots.",
                slots,
            )
        raise Refusal(message.format(count=slots, named=len(self.chosen)), "P6")

    def at_random(self, random: Random, skills: Sequence[str]) -> Newcomer:
        """Every other pip goes on the background skill. One that finds no room waits."""
        rules, background = self.rules, self.newcomer.choices.background
        room = rules.circles - rules.pips(rules.untrained)
        placed: Counter[str] = Counter()
        for pip in range(rules.levels.award(1, thief=False, slots=0).waiting):
            skill = random.choice(skills) if pip % 2 and skills else background
            if placed[skill] < room:
                placed[skill] += 1
        return replace(self.newcomer, placed=placed)

    def preview(self) -> Preview:
        rules, newcomer = self.rules, self.newcomer
        levels = range(1, newcomer.level + 1)
        awards = [rules.levels.award(level, thief=False, slots=newcomer.slots) for level in levels]
        waiting, placed = sum(award.waiting for award in awards), sum(newcomer.placed.values())
        on_chosen = rules.levels.granted(rules.untrained, sum(award.on_chosen for award in awards))
        granted = dict.fromkeys(self.chosen, on_chosen)
        values, problem = dict(granted), None
        spelled = {fold(name): name for name in self.chosen}
        try:
            for skill, amount in newcomer.placed.items():
                name = spelled.setdefault(fold(skill), skill)
                values[name] = rules.levels.placed(values.get(name, rules.untrained), amount, name)
            self.check()
            if placed:
                rules.levels.cost(placed, waiting)
        except Refusal as refusal:
            problem = refusal
        budget = _("Pips: {placed} of {waiting} placed. Any left over wait on the sheet")
        if placed > waiting:
            budget = _("Pips: {placed} of {waiting} placed")
        return Preview([budget.format(placed=placed, waiting=waiting)], values, problem, granted)
