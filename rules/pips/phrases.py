from collections.abc import Sequence
from typing import TYPE_CHECKING

from rules.language import gettext as _
from rules.language import ngettext
from rules.marks import Marks, Rank, named
from rules.phrases import Phrases

if TYPE_CHECKING:
    from rules.pips import Pips


class PipsPhrases(Phrases):
    def __init__(self, rules: "Pips") -> None:
        self.rules = rules
        self.scale_is_fixed = _(
            "There is a character already, so the die and the tallies to a pip cannot change. "
            "Put them back as they were."
        )
        self.how_to_write = (
            _("Write the pips and any tallies, like {example}.")
            if rules.house.tallies
            else _("Write the pips, like {example}.")
        ).format(example=rules.example)
        self.new_grades = _("New pips")
        self.new_marks = _("Tallies")
        self.earns_a_mark = _("Earns a tally")
        self.earned_by_attempts = _("The tallies earned by attempts.")
        self.nothing_yet = _(
            "Nothing is written here yet. "
            "Every tally that it earns will be remembered on this page."
        )

    def reached(self, name: str, rank: Rank, skill: str) -> str:
        # Translators: {pips} is like "4 pips".
        message = _("{name} now has {pips} at {skill}")
        return message.format(name=name, pips=named(rank), skill=skill)

    def gained(self, name: str, marks: Sequence[Marks], skill: str, label: str) -> str:
        count = sum(map(self.rules.in_tallies, marks))
        return ngettext(
            "{name} earned {count} tally in {skill}: {label}",
            "{name} earned {count} tallies in {skill}: {label}",
            count,
        ).format(name=name, count=count, skill=skill, label=label)

    def one_short(self, name: str, rank: Rank, skill: str) -> str:
        # Translators: {pips} is like "4 pips".
        message = _("{name} is one tally short of {pips} at {skill}")
        return message.format(name=name, pips=named(rank), skill=skill)

    def towards(self, rank: Rank) -> str:
        # Translators: {pips} is like "4 pips".
        return _("Towards {pips}").format(pips=named(rank))

    def will_earn(self, count: int) -> str:
        message = ngettext("will earn {count} tally", "will earn {count} tallies", count)
        return message.format(count=count)
