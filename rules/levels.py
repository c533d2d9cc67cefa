"""What levels bring, and how it is spent (B4). As it is here, they bring nothing."""

from dataclasses import dataclass
from typing import NoReturn

from rules.improvement import Improvement
from rules.language import gettext as _
from rules.refusal import Refusal


@dataclass(frozen=True)
class Award:
    """What one level brings: something to spend, and pips on each of a Scoundrel's skills."""

    waiting: int = 0
    on_chosen: int = 0


class Levels:
    rule = "B4"
    has_thieves = False
    has_slots = False
    has_specialists = False  # the class with slots is called that, and not a Scoundrel (P6)
    chooses_skills = False  # a slot is given to a skill (P6)
    awards_marks = False  # a level brings what a roll earns, not whole grades
    improvement: Improvement | None = None

    def award(self, level: int, *, thief: bool, slots: int) -> Award:
        return Award()

    def granted(self, value: int, amount: int) -> int:
        """The value of a chosen skill, with an award's `on_chosen` added."""
        return value

    def given_back(self, start: int, value: int) -> int:
        """How much waits to be placed again, when a skill that grew so is merged away."""
        return 0

    def to_place(self, waiting: int) -> int:
        """The most that can be placed at once."""
        return waiting

    def placed(self, value: int, amount: int, skill: str) -> int:
        """The value with some of a level's letters or pips placed on it."""
        self._refuse()

    def cost(self, amount: int, waiting: int) -> int:
        """How much of what is waiting a placement of `amount` in all uses up."""
        self._refuse()

    def waiting_label(self, waiting: int) -> str:
        return ""

    def require_improvement(self, *, bought: bool = False) -> Improvement:
        """`improvement`, or a refusal that says why a level or XP buys no roll."""
        return self.improvement or self._refuse()

    def _refuse(self) -> NoReturn:
        raise Refusal(_("In this campaign, levels and XP do not raise skills."), self.rule)
