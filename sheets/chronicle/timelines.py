"""How a skill, or a level, came to stand where it does.

A timeline is worked out from effects, by key, and not from what entries said at the time. It
leaves out what was undone, however much later, and ends where the sheet stands.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When
from django.db.models.functions import Coalesce

from campaign import limits
from campaign.models import Campaign
from sheets.characters.events import Corrected, Created
from sheets.chronicle.periods import NO_END, Period
from sheets.levels.events import LevelChanged
from sheets.log.events import KINDS, Event, Undone, event_of, kinds
from sheets.models import Counter, Effect, Entry, SheetSkill

MENDING = (Corrected.kind, LevelChanged.kind)  # the kinds of entry that correct a wrong value


class Key(NamedTuple):
    character: int
    skill: int


class Step(NamedTuple):
    entry: int  # its number
    kind: str
    before: int
    after: int
    at: datetime
    undone: int | None = None  # the number of its undo

    @property
    def by(self) -> int:
        return self.after - self.before


class Rise(NamedTuple):
    """A new rating, pip or level."""

    grade: int  # the value at which it starts
    step: Step
    since: int  # the entry that last changed the grade before it, or 0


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
        """The value at the period's end, less what was corrected away in the downtime after it."""
        value = self.start
        for step in self.steps:
            is_mended = step.kind in MENDING and step.after < value <= step.before
            if _is_by(step, period) or (is_mended and step.entry <= period.until):
                value = step.after
        return value

    def gains(self, period: Period) -> list[Step]:
        """The steps that earned what a game session left it better off by, cut to just that."""
        steps, earning, found = self.during(period), earning_kinds(), []
        began = [step.before for step in steps[:1]]
        lowest = min(began + [s.after for s in steps if s.kind == Corrected.kind], default=0)
        unclaimed = set(range(lowest, self.left_by(period)))
        for step in (step for step in reversed(steps) if step.kind in earning):
            if marks := unclaimed.intersection(range(step.before, step.after)):
                unclaimed -= marks
                found.append(step._replace(before=min(marks), after=max(marks) + 1))
        return found[::-1]

    def rises(self, grade_of: Callable[[int], int] = int) -> list[Rise]:
        """Those that were earned and still stand, oldest first. By default each value is one."""
        found: dict[int, Rise] = {}
        lost: dict[int, Rise] = {}
        since, earning = 0, earning_kinds()
        for _tap, run in groupby(self.steps, key=lambda step: (step.at, step.kind)):
            steps = list(run)
            for step in (s for s in steps if grade_of(s.before) != grade_of(s.after)):
                grade = grade_of(step.after)
                if step.by < 0:
                    for rise in [found.pop(each) for each in list(found) if each > grade]:
                        lost[rise.grade] = rise
                        if grade > grade_of(rise.step.before):  # some of a leap stands
                            cut = rise.step._replace(after=step.after)
                            found[grade] = Rise(grade, cut, rise.since)
                elif step.kind in earning and grade > grade_of(steps[0].before):
                    found[grade] = Rise(grade, step, since)
                elif grade in lost:  # a slip was mended, or one tap lost it and won it back
                    found |= {each: lost.pop(each) for each in list(lost) if each <= grade}
                since = step.entry
        return sorted(found.values(), key=lambda rise: rise.step.entry)


def earning_kinds() -> list[str]:
    """The kinds of entry whose gains are earned, as opposed to typed in as a correction."""
    return kinds(lambda event: event.is_earned or event is LevelChanged)


def of_skills(
    campaign: Campaign,
    characters: Collection[int],
    skills: Collection[int],
    *,
    after: int = 0,
    up_to: int = NO_END,
) -> dict[Key, Timeline]:
    """Under the key of the spelling that stands. One that is missing is untrained.

    `after` leaves out the steps up to an entry, and `up_to` gives each as it stood at one.
    """
    spellings = campaign.skills.filter(Q(pk__in=skills) | Q(merged_into__in=skills))
    names, current = {}, {}
    for pk, name, merged_into in spellings.values_list("pk", "name", "merged_into"):
        names[pk], current[pk] = name, merged_into or pk
    effects = Effect.objects.filter(
        character__in=characters, counter=Counter.SKILL, skill__in=spellings
    )
    if after:
        effects = effects.filter(entry__campaign=campaign, entry__number__gt=after)
    merges = _merges(campaign, effects) if len(current) > len(skills) else {}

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
    if rules.has_bases:
        found |= _unmoved(campaign, characters, skills)
    for key, spelled in made.items():
        if steps := _as_of(spelled.pop(key.skill, []), up_to):
            found[key] = _as_it_stands(steps, rules.highest)
        others = [*gave_way[key], *(step for past in spelled.values() for step in past)]
        found[key].merged_away = sorted(others, key=lambda step: step.entry)
    return found


def _unmoved(
    campaign: Campaign, characters: Collection[int], skills: Collection[int]
) -> dict[Key, Timeline]:
    """Each as it would be if it had always stood where it does."""
    bases = campaign.skills.filter(pk__in=skills).exclude(base=None).values_list("pk", "base")
    values = {Key(who, skill): base or 0 for skill, base in bases for who in characters}
    rows = SheetSkill.objects.filter(character__in=characters, skill__in=skills)
    values |= {Key(*key): value for *key, value in rows.values_list("character", "skill", "value")}
    return {key: Timeline(value) for key, value in values.items()}


def of_levels(characters: Collection[int], *, up_to: int = NO_END) -> dict[int, Timeline]:
    made = defaultdict(list)
    effects = Effect.objects.filter(character__in=characters, counter=Counter.LEVEL)
    for character, _skill, step in _steps(effects):
        made[character].append(step)
    known = {character: _as_of(steps, up_to) for character, steps in made.items()}
    return {who: _as_it_stands(steps, limits.LEVEL) for who, steps in known.items() if steps}


def _is_by(step: Step, period: Period) -> bool:
    """A reveal or a growth counts in the latest game session, even in the downtime after it."""
    return step.entry <= (
        period.until if KINDS.get(step.kind, Event).is_of_the_evening else period.last
    )


def _steps(effects: QuerySet[Effect]) -> Iterable[tuple[int, int, Step]]:
    """Pips that were placed in making a character count as part of its creation."""
    placed = Exists(Entry.objects.filter(pk=OuterRef("entry")).having("in_making"))
    kind = Case(When(placed, then=Value(Created.kind)), default="entry__kind")
    undone = Coalesce("entry__undo__number", "entry__reveals__undo__number")
    rows = effects.order_by("entry__number", "pk").values_list(
        "character", "skill", "entry__number", kind, "before", "after", "entry__at", undone
    )
    steps = ((character, skill, Step(*rest)) for character, skill, *rest in rows)
    return (each for each in steps if each[-1].by)


def _as_of(steps: list[Step], entry: int) -> list[Step]:
    known = (step for step in steps if step.entry <= entry)
    return [step._replace(undone=None) if (step.undone or 0) > entry else step for step in known]


def _merges(campaign: Campaign, effects: QuerySet[Effect]) -> dict[int, str]:
    """The name that was merged away, by the number of each entry that changed a sheet for it."""
    entries = campaign.entries.of(Corrected).filter(pk__in=effects.values("entry"))
    events = {entry.number: event_of(entry) for entry in entries}
    return {n: e.merged[0] for n, e in events.items() if isinstance(e, Corrected) and e.merged}


def _as_it_stands(made: list[Step], highest: int) -> Timeline:
    """A change and its undo cancel out. If an end of the scale kept a part, that is the undo's."""
    moves: dict[tuple[int, str], int] = defaultdict(int)
    for step in made:
        moves[(step.undone, Undone.kind) if step.undone else (step.entry, step.kind)] += step.by
    now, times = made[-1].after, {step.undone or step.entry: step.at for step in made}

    def on_scale(value: int) -> int:
        return min(max(value, 0), max(highest, now))

    value = now - sum(moves.values())
    losses = [step for step in made if step.by < 0 and not step.undone]
    timeline = Timeline(on_scale(value), losses=losses)
    for (entry, kind), by in sorted(moves.items()):
        value += by
        if on_scale(value) != timeline.now:
            timeline.steps.append(Step(entry, kind, timeline.now, on_scale(value), times[entry]))
    return timeline
