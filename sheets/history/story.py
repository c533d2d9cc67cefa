"""Every letter remembers: which entry made each mark of a skill, and which were lost."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from campaign.models import Seat
from rules.system import System
from sheets.chronicle import timelines
from sheets.chronicle.timelines import Key, Timeline
from sheets.levels.events import AwardSpent
from sheets.log import lines
from sheets.log.lines import Line
from sheets.models import Character, Skill
from sheets.skills.words import Word, word


class Stretch(NamedTuple):
    """Some neighbouring letters or tallies, and the entry that made or took them."""

    text: str
    line: Line


class Chapter(NamedTuple):
    """The marks that stand towards one grade."""

    heading: str
    word: Word
    marks: list[Stretch]


class Story(NamedTuple):
    """Each list has the oldest first, so that a word reads as it is spelled."""

    value: int
    chapters: list[Chapter]
    lost: list[Stretch]
    other_spellings: list[Line]
    goal: int  # a round value to ask the pace chart about


def story(seat: Seat, character: Character, skill: Skill) -> Story:
    rules = seat.campaign.rules
    timeline = timelines.of_skills(seat.campaign, [character.pk], [skill.pk])[
        Key(character.pk, skill.pk)
    ]
    steps = [*timeline.steps, *timeline.losses, *timeline.merged_away]
    entries = seat.campaign.entries.filter(number__in={0, *(step.entry for step in steps)})
    told = {line.number: line for line in lines.read(seat, entries)}
    if rules.growth:  # each point is a grade, so each gain is told whole
        earned = (step for step in timeline.steps if step.kind in timelines.earning_kinds())
        gains = [Stretch(f"+{step.by}", told[step.entry]) for step in earned]
        chapters = [Chapter(rules.phrases.new_grades, [], gains)] if gains else []
    else:
        chapters = _chapters(rules, [told.get(number) for number in _makers(rules, timeline)])
    further = [value for value in rules.grades if value > timeline.now][:2]
    return Story(
        timeline.now,
        chapters,
        [
            Stretch(str(rules.between(step.after, step.before)), told[step.entry])
            for step in timeline.losses
            if not rules.growth  # where only typing lowers a skill
        ],
        [told[step.entry] for step in timeline.merged_away],
        max(further, default=rules.top),
    )


def _makers(rules: System, timeline: Timeline) -> list[int]:
    """For each mark, the number of the entry that made it, or 0 if everybody has it."""
    makers = [0] * timeline.untouched
    for step in timeline.steps:
        at = min(step.before, step.after)
        if step.kind == AwardSpent.kind and rules.between(at, step.after).pips:
            at = rules.grade_start(at)  # the tallies move up with it (P5)
        makers = (makers[:at] + [step.entry] * step.by + makers[at:])[: step.after]
    return makers


def _chapters(rules: System, makers: list[Line | None]) -> list[Chapter]:
    found: dict[int, list[Stretch]] = defaultdict(list)
    for (start, line), run in groupby(
        range(len(makers)), key=lambda at: (rules.grade_start(at), makers[at])
    ):
        places = list(run)
        if line:
            found[start].append(Stretch(str(rules.between(places[0], places[-1] + 1)), line))
    return [
        Chapter(
            rules.phrases.towards(rules.rank(rules.next_grade(start))),
            word(rules, start, len(makers)),
            marks,
        )
        for start, marks in found.items()
    ]
