from collections.abc import Sequence
from typing import TYPE_CHECKING

from rules.language import gettext as _
from rules.language import ngettext
from rules.marks import Marks, Rank, named
from rules.phrases import Phrases
from rules.words import listed

if TYPE_CHECKING:
    from rules.letters import Letters


class LettersPhrases(Phrases):
    def __init__(self, rules: "Letters") -> None:
        self.scale_is_fixed = _(
            "There is a character or a mentor already, so a rating’s word cannot change its "
            "length. Choose a word with as many letters as the old one."
        )
        self.how_to_write = _(
            "Write the rating and any letters of the next, like {example}."
        ).format(example=rules.example)
        self.new_grades = _("New ratings")
        self.new_marks = _("Letters")
        self.earns_a_mark = _("Earns a letter")
        self.earned_by_attempts = _("The letters earned by attempts.")
        self.nothing_yet = _(
            "Nothing is written here yet. "
            "Every letter that it earns will be remembered on this page."
        )

    def reached(self, name: str, rank: Rank, skill: str) -> str:
        message = _("{name} is now {rating} at {skill}")
        return message.format(name=name, rating=named(rank), skill=skill)

    def gained(self, name: str, marks: Sequence[Marks], skill: str, label: str) -> str:
        message = _("{name} wrote {letters} in {skill}: {label}")
        return message.format(name=name, letters=listed(map(str, marks)), skill=skill, label=label)

    def one_short(self, name: str, rank: Rank, skill: str) -> str:
        message = _("{name} is one letter short of {rating} at {skill}")
        return message.format(name=name, rating=named(rank), skill=skill)

    def towards(self, rank: Rank) -> str:
        return _("Spelling {rating}").format(rating=named(rank))

    def will_earn(self, count: int) -> str:
        message = ngettext("will earn {count} letter", "will earn {count} letters", count)
        return message.format(count=count)
