"""Changes to skills, each tied to its skill by key, so that a rename splits no story."""

from collections import defaultdict
from typing import NamedTuple

from sheets.log.facts import SkillChange
from sheets.log.lines import Line
from sheets.models import Counter, Effect, GameSession

Key = tuple[int | None, int | None]  # a character and a skill


class Step(NamedTuple):
    line: Line
    key: Key
    change: SkillChange


def steps_in(session: GameSession, lines: list[Line]) -> dict[Line, list[Step]]:
    """An event's changes have the names of the time, and the entry's effects have the keys."""
    effects = Effect.objects.filter(entry__in=session.entries(), counter=Counter.SKILL)
    keys = defaultdict(list)
    for entry, character, skill, before, after in effects.order_by("pk").values_list(
        "entry", "character", "skill", "before", "after"
    ):
        if before != after:
            keys[entry].append((character, skill))
    return {
        line: [
            Step(line, *pair) for pair in zip(keys[line.pk], line.event.skill_changes, strict=False)
        ]
        for line in lines
    }
