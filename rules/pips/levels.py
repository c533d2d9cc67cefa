"""The pips that levels and slots bring (P5, P6)."""

from typing import TYPE_CHECKING

from rules.improvement import Improvement
from rules.language import gettext as _
from rules.language import ngettext
from rules.levels import Award, Levels
from rules.refusal import Refusal
from rules.words import figure

if TYPE_CHECKING:
    from rules.pips import Pips

SPECIALIST = (4, 2)  # a slot's pips at level 1, and at each later one


class PipsLevels(Levels):
    rule = "P5"
    has_slots = True

    def __init__(self, rules: "Pips") -> None:
        self.rules = rules
        self.has_specialists = rules.house.scoundrel == "specialist"
        self.chooses_skills = rules.house.scoundrel in ("fixed", "head_start")
        self.head_start = rules.circles // 2 - 1

    def award(self, level: int, *, thief: bool, slots: int) -> Award:
        free = self.rules.house.first_level_pips if level == 1 else self.rules.house.level_pips
        match self.rules.house.scoundrel:
            case "extra":
                return Award(free + slots)
            case "specialist":
                return Award(free + slots * SPECIALIST[level > 1])
            case "fixed":
                return Award(free, on_chosen=int(level > 1))
            case _:
                return Award(free, on_chosen=self.head_start * (level == 1))

    def granted(self, value: int, amount: int) -> int:
        """Any pips that pass the last circle are lost (P6)."""
        return value + self.rules.per_pip * min(amount, self.rules.circles - self.rules.pips(value))

    def given_back(self, start: int, value: int) -> int:
        return max(self.rules.pips(value) - self.rules.pips(start), 0)

    def placed(self, value: int, amount: int, skill: str) -> int:
        if amount > (room := self.rules.circles - self.rules.pips(value)):
            message = ngettext(
                "{skill} has room for {count} more pip: {most} is the most. "
                "Place the rest on another skill.",
                "{skill} has room for {count} more pips: {most} is the most. "
                "Place the rest on another skill.",
                room,
            )
            raise Refusal(message.format(skill=skill, count=room, most=self.rules.circles), "P5")
        return value + self.rules.per_pip * amount

    def cost(self, amount: int, waiting: int) -> int:
        if not waiting:
            advice = (
                _("There are no pips to place at this level. Place none.")
                if self.chooses_skills
                else _("Only a character with slots has pips to place. Add a slot, or place none.")
            )
            raise Refusal(advice, "P5")
        if not 0 < amount <= waiting:
            message = ngettext(
                "You have {count} pip to place, and placed {placed}. Place from 1 to {most}.",
                "You have {count} pips to place, and placed {placed}. Place from 1 to {most}.",
                waiting,
            )
            raise Refusal(message.format(count=figure(waiting), placed=amount, most=waiting), "P5")
        return amount

    def waiting_label(self, waiting: int) -> str:
        message = ngettext("{count} pip to place", "{count} pips to place", waiting)
        return message.format(count=figure(waiting))

    def require_improvement(self, *, bought: bool = False) -> Improvement:
        if bought:
            raise Refusal(_("Rolls cannot be bought in Pips. Tallies come from natural 1s."), "P3")
        raise Refusal(_("Pips are placed, not rolled for."), "P5")
