"""Every letter remembers: which entry made each mark of a skill, and which were lost."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from django.db.models import Q

from campaign.models import Seat
from rules.system import System
from sheets.log import lines
from sheets.log.events import Undone
from sheets.log.lines import Line
from sheets.models import Character, Counter, Entry, Skill


class Stretch(NamedTuple):
    """Some neighbouring letters or tallies, and the entry that made or took them."""

    text: str
    line: Line


@dataclass
class Story:
    rules: System
    made_by: list[Line | None]  # one for each mark, so as many as the skill's value
    lost: list[Stretch] = field(default_factory=list)
    other_spellings: list[Line] = field(default_factory=list)
    taken_by: dict[int, list[Line | None]] = field(default_factory=dict)

    def gain(self, line: Line, count: int) -> None:
        """Undoing a loss gives back the marks that were lost, each with its own story."""
        returned = self.taken_by.pop(undone_by(line), [])[:count]
        self.made_by += returned + [line] * (count - len(returned))

    def lose(self, line: Line, before: int, after: int) -> None:
        """An undo takes the undone entry's own marks, and later ones slide into their place."""
        undone = undone_by(line)

        def order(at: int) -> tuple[bool, int]:
            maker = self.made_by[at]
            return bool(undone and maker and maker.undo_number == undone), at

        going = sorted(range(len(self.made_by)), key=order, reverse=True)[: before - after]
        self.taken_by[line.number] = [self.made_by.pop(at) for at in sorted(going, reverse=True)][
            ::-1
        ]
        self.lost.insert(0, Stretch(str(self.rules.between(after, before)), line))

    def chapters(self) -> list[tuple[str, list[Stretch]]]:
        """The marks that stand, under the rating or pip that they go to make, newest first."""
        found: dict[str, list[Stretch]] = {}
        for (grade, line), run in groupby(
            range(len(self.made_by)), key=lambda at: (self.rules.next_grade(at), self.made_by[at])
        ):
            places = list(run)
            if line:
                marks = Stretch(str(self.rules.between(places[0], places[-1] + 1)), line)
                heading = self.rules.phrases.towards(self.rules.rank(grade))
                found.setdefault(heading, []).insert(0, marks)
        return list(reversed(found.items()))


def undone_by(line: Line) -> int:
    """The number of the entry that this one undoes, or 0."""
    return line.event.of if isinstance(line.event, Undone) else 0


def story(seat: Seat, character: Character, skill: Skill) -> Story:
    rules = seat.campaign.rules
    effects = character.effects.filter(
        Q(skill=skill) | Q(skill__merged_into=skill), counter=Counter.SKILL
    )
    entries = Entry.objects.filter(pk__in=effects.values("entry"))
    told = {line.pk: line for line in lines.read(seat, entries)}
    result = Story(rules, [None] * rules.untrained)
    for entry, spelling, before, after in effects.order_by("entry__number", "pk").values_list(
        "entry", "skill", "before", "after"
    ):
        if entry not in told or before == after:
            continue
        if spelling != skill.pk:
            result.other_spellings.insert(0, told[entry])
        elif after > before:
            result.gain(told[entry], after - before)
        else:
            result.lose(told[entry], before, after)
    return result
