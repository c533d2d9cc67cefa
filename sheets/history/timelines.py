"""How a skill came to stand where it does. Recaps, charts and stories all read it from here.

A timeline is worked out from effects, by key, and not from what entries said at the time. It
leaves out what was undone, however much later, and ends where the sheet stands.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, Value, When
from django.db.models.functions import Coalesce

from campaign import limits
from campaign.models import Campaign
from sheets.characters.events import Corrected, Created
from sheets.history.queries import Period
from sheets.levels.events import AwardSpent, LevelChanged
from sheets.log.events import Undone, event_of, kinds
from sheets.models import Counter, Effect, Entry
from sheets.rolling.events import Revealed


class Key(NamedTuple):
    character: int
    skill: int


class Step(NamedTuple):
    entry: int  # its number
    kind: str
    before: int
    after: int
    undone: int | None = None  # the number of its undo

    @property
    def by(self) -> int:
        return self.after - self.before


@dataclass
class Timeline:
    untouched: int
    steps: list[Step] = field(default_factory=list)  # with the values they would have had
    losses: list[Step] = field(default_factory=list)  # as they were made, an undo's too
    merged_away: list[Step] = field(default_factory=list)  # of a spelling whose value gave way

    @property
    def now(self) -> int:
        return self.steps[-1].after if self.steps else self.untouched

    @property
    def start(self) -> int:
        """What the character came with."""
        made = (step.after for step in reversed(self.steps) if step.kind == Created.kind)
        return next(made, self.untouched)

    def during(self, period: Period) -> list[Step]:
        since = (s for s in self.steps if s.entry >= period.first and s.kind != Created.kind)
        return [step for step in since if _is_by(step, period)]

    def left_by(self, period: Period) -> int:
        return next((s.after for s in reversed(self.steps) if _is_by(s, period)), self.start)


def earning_kinds() -> list[str]:
    """Those in which a gain is earned, and not written in."""
    return kinds(lambda event: event.is_earned or event is LevelChanged)


def of_skills(
    campaign: Campaign, characters: Collection[int], skills: Collection[int]
) -> dict[Key, Timeline]:
    """Under the key of the spelling that stands. One that is missing is untrained."""
    spellings = campaign.skills.filter(Q(pk__in=skills) | Q(merged_into__in=skills))
    names, current = {}, {}
    for pk, name, merged_into in spellings.values_list("pk", "name", "merged_into"):
        names[pk], current[pk] = name, merged_into or pk
    effects = Effect.objects.filter(
        character__in=characters, counter=Counter.SKILL, skill__in=spellings
    )
    merges = _merges(effects) if len(current) > len(skills) else {}

    made: dict[Key, dict[int, list[Step]]] = defaultdict(lambda: defaultdict(list))
    gave_way: dict[Key, list[Step]] = defaultdict(list)
    for character, skill, step in _steps(effects):
        key = Key(character, current[skill])
        spelled = made[key]
        # A merge that changes a sheet hands it the other spelling's value, and so its past.
        for other, past in list(spelled.items()):
            if names[other] == merges.get(step.entry) and past[-1].after == step.after:
                gave_way[key] += spelled.pop(skill, [])
                spelled[skill] = spelled.pop(other, past)
                break
        else:
            spelled[skill].append(step)

    rules = campaign.rules
    found: dict[Key, Timeline] = defaultdict(lambda: Timeline(rules.untrained))
    for key, spelled in made.items():
        if steps := spelled.pop(key.skill, None):
            found[key] = _as_it_stands(steps, rules.highest)
        others = [*gave_way[key], *(step for past in spelled.values() for step in past)]
        found[key].merged_away = sorted(others, key=lambda step: step.entry)
    return found


def of_levels(characters: Collection[int]) -> dict[int, Timeline]:
    made = defaultdict(list)
    effects = Effect.objects.filter(character__in=characters, counter=Counter.LEVEL)
    for character, _skill, step in _steps(effects):
        made[character].append(step)
    return {character: _as_it_stands(steps, limits.LEVEL) for character, steps in made.items()}


def _is_by(step: Step, period: Period) -> bool:
    """What a reveal earns counts in the latest game session, even in the downtime after it (B6)."""
    return step.entry <= (period.until if step.kind == Revealed.kind else period.last)


def _steps(effects: QuerySet[Effect]) -> Iterable[tuple[int, int, Step]]:
    """Pips that were placed in making a character count as part of its creation."""
    placed = Q(entry__kind=AwardSpent.kind, entry__facts__has_key="in_making")
    kind = Case(When(placed, then=Value(Created.kind)), default="entry__kind")
    undone = Coalesce("entry__undo__number", "entry__reveals__undo__number")
    rows = effects.order_by("entry__number", "pk").values_list(
        "character", "skill", "entry__number", kind, "before", "after", undone
    )
    steps = ((character, skill, Step(*rest)) for character, skill, *rest in rows)
    return (each for each in steps if each[-1].by)


def _merges(effects: QuerySet[Effect]) -> dict[int, str]:
    """The name that was merged away, by the number of each entry that changed a sheet for it."""
    entries = Entry.objects.filter(pk__in=effects.values("entry"), kind=Corrected.kind, undo=None)
    events = {entry.number: event_of(entry) for entry in entries}
    return {n: e.merged[0] for n, e in events.items() if isinstance(e, Corrected) and e.merged}


def _as_it_stands(made: list[Step], highest: int) -> Timeline:
    """A change and its undo cancel out. If an end of the scale kept a part, that is the undo's."""
    moves: dict[tuple[int, str], int] = defaultdict(int)
    for step in made:
        moves[(step.undone, Undone.kind) if step.undone else (step.entry, step.kind)] += step.by
    now = made[-1].after

    def on_scale(value: int) -> int:
        return min(max(value, 0), max(highest, now))

    value = now - sum(moves.values())
    losses = [step for step in made if step.by < 0 and not step.undone]
    timeline = Timeline(on_scale(value), losses=losses)
    for (entry, kind), by in sorted(moves.items()):
        value += by
        if on_scale(value) != timeline.now:
            timeline.steps.append(Step(entry, kind, timeline.now, on_scale(value)))
    return timeline
