from typing import TYPE_CHECKING

from rules.language import gettext as _
from rules.marks import Rank
from rules.phrases import Phrases

if TYPE_CHECKING:
    from rules.ticks import Ticks


class TicksPhrases(Phrases):
    def __init__(self, rules: "Ticks") -> None:
        self.scale_is_fixed = _(
            "There is a character or a mentor already, so the die cannot change. "
            "Put it back as it was."
        )
        self.how_to_write = _("Write the number, like {example}, or {example}* if it is ticked.")
        self.how_to_write = self.how_to_write.format(example=rules.example)
        self.new_grades = self.new_marks = _("Growth")
        self.earns_a_mark = _("Earns a tick")
        self.earned_by_attempts = _("The ticks earned by attempts.")
        self.nothing_yet = _("It has not grown yet. Every gain will be remembered on this page.")

    def reached(self, name: str, rank: Rank, skill: str) -> str:
        return _("{name}’s {skill} grew to {number}").format(name=name, skill=skill, number=rank)

    def will_earn(self, count: int) -> str:
        return _("will earn a tick")
