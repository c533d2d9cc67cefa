"""A Thief's levels, and the rolls that they buy (L5, L6)."""

from typing import TYPE_CHECKING

from rules.improvement import Improvement
from rules.language import gettext as _
from rules.language import ngettext
from rules.levels import Award, Levels
from rules.refusal import Refusal
from rules.words import figure

if TYPE_CHECKING:
    from rules.letters import Letters

LETTERS_PER_LEVEL = 3


class LettersLevels(Levels):
    rule = "L5"
    has_thieves = awards_marks = True

    def __init__(self, rules: "Letters") -> None:
        self.rules = rules
        self.improvement = Improvement(rules, rules.house.buy_rolls, rules.house.max_on_attempt)

    def award(self, level: int, *, thief: bool, slots: int) -> Award:
        return Award(waiting=int(thief and level > 1))

    def to_place(self, waiting: int) -> int:
        return LETTERS_PER_LEVEL

    def placed(self, value: int, amount: int, skill: str) -> int:
        if amount > (room := self.rules.top - value):
            message = ngettext(
                "{skill} has room for {count} letter before {top}, the top rating. "
                "Place the rest on another skill.",
                "{skill} has room for {count} letters before {top}, the top rating. "
                "Place the rest on another skill.",
                room,
            )
            raise Refusal(
                message.format(skill=skill, count=room, top=self.rules.grade(self.rules.top)), "L5"
            )
        return value + amount

    def cost(self, amount: int, waiting: int) -> int:
        if amount != LETTERS_PER_LEVEL:
            message = _("Place exactly three letters, all at once. You placed {placed}.")
            raise Refusal(message.format(placed=amount), "L5")
        return 1

    def waiting_label(self, waiting: int) -> str:
        message = ngettext("{count} level to spend", "{count} levels to spend", waiting)
        return message.format(count=figure(waiting))
