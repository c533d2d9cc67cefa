"""The recap of a game session. It is the same for the GM and the players, but for the odds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.models import Seat
from rules.system import System
from rules.words import percent
from sheets.characters.events import StatusChanged
from sheets.history.steps import Key, Step, steps_in
from sheets.levels.events import AwardSpent, LevelChanged
from sheets.log import lines
from sheets.log.events import Event, Undone, Unreadable
from sheets.log.facts import SkillChange
from sheets.log.lines import Line
from sheets.log.wording import Words
from sheets.models import Ending, GameSession, Status
from sheets.rolling.events import Bought, Rolled, Sealed
from sheets.training.events.courses import why_it_ended
from sheets.training.events.weeks import WeekStudied

EARNING = (Rolled, Bought, AwardSpent, LevelChanged)
SHORTEST_BAD_RUN = 3

Kind = TypeVar("Kind", bound=Event)


class Item(NamedTuple):
    text: str
    entry: int | None = None  # the number of the entry that it tells of
    odds: str = ""  # follows the text, for those who may see it


class Section(NamedTuple):
    heading: str
    items: list[Item]
    style: str = ""  # a class in the stylesheet


class Score(NamedTuple):
    name: str
    rolls: int
    successes: int
    expected: float


@dataclass
class Recap:
    seat: Seat
    session: GameSession

    @property
    def rules(self) -> System:
        return self.seat.campaign.rules

    @cached_property
    def log(self) -> list[Line]:
        """Less what cannot be read, and less sealed rolls: a reveal is an entry of its own."""
        entries = self.session.entries().order_by("number")
        found = lines.read(self.seat, entries.exclude(kind=Sealed.kind))
        return [line for line in found if not isinstance(line.event, Unreadable)]

    @cached_property
    def steps(self) -> dict[Line, list[Step]]:
        return steps_in(self.session, self.log)

    @cached_property
    def standing(self) -> list[Line]:
        return [line for line in self.log if not line.undone]

    @cached_property
    def rolls(self) -> dict[int | None, list[Line]]:
        """Each character's rolls that count."""
        by_character = defaultdict(list)
        for line in self.standing:
            if line.success is not None and not line.practice:
                by_character[line.character_id].append(line)
        return by_character

    @cached_property
    def settled(self) -> list[Line]:
        """What tells where skills were left: what stands, and what was undone on the spot."""
        undone_here = [undo.of for _line, undo in self.of_kind(Undone)]
        return [line for line in self.log if not line.undone or line.undo_number in undone_here]

    @cached_property
    def last_changes(self) -> dict[Key, SkillChange]:
        return {step.key: step.change for line in self.settled for step in self.steps[line]}

    def of_kind(self, kind: type[Kind]) -> list[tuple[Line, Kind]]:
        return [(line, line.event) for line in self.standing if isinstance(line.event, kind)]

    def gains(self, *kinds: type[Event]) -> list[Step]:
        wanted = [line for line in self.standing if isinstance(line.event, kinds)]
        return [step for line in wanted for step in self.steps[line] if step.change.by > 0]

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(line.event.who for line in self.log))

    @cached_property
    def scores(self) -> list[Score]:
        return [
            Score(
                own[-1].event.name,
                len(own),
                sum(bool(line.success) for line in own),
                sum(line.chance for line in own),
            )
            for own in sorted(self.rolls.values(), key=len, reverse=True)
        ]

    @cached_property
    def news(self) -> list[Section]:
        """What changed, the biggest first."""
        phrases = self.rules.phrases
        levels = {line.character_id: (line, e.headline()) for line, e in self.of_kind(LevelChanged)}
        return [
            *section(phrases.new_grades, self.new_grades(), "new-grades"),
            *section(phrases.new_marks, self.new_marks()),
            *section(_("Levels"), (told(*level) for level in levels.values())),
            *section(_("Training"), self.training()),
            *section(_("Deaths and farewells"), (told(go, go.pieces) for go in self.departures)),
        ]

    @cached_property
    def colour(self) -> list[Section]:
        return [
            *section(_("Moments"), self.moments()),
            *section(_("Notes on the rolls"), self.notes(), "notes-on-the-rolls"),
        ]

    def new_grades(self) -> Iterator[Item]:
        """The highest that each skill reached, unless it was lost again."""
        reached = {step.key: step for step in self.gains(*EARNING, WeekStudied) if step.change.rank}
        for line, key, change in reached.values():
            if change.rank and self.last_changes[key].value >= self.rules.grade_start(change.value):
                text = self.rules.phrases.reached(change.name, change.rank, change.skill)
                yield Item(text, line.number)

    def new_marks(self) -> Iterator[Item]:
        """A skill is left out if its new rating or pip says it all."""
        by_skill, found = defaultdict(list), []
        for step in self.gains(*EARNING if self.rules.awards_marks else (Rolled,)):
            by_skill[step.key].append(step)
        for steps in by_skill.values():
            line, key, last = steps[-1]
            if sum(step.change.by for step in steps) > 1 or not last.rank:
                marks, left_at = [step.change.moved for step in steps], self.last_changes[key].after
                text = self.rules.phrases.gained(last.name, marks, last.skill, left_at)
                found.append(((last.name, last.skill), Item(text, line.number)))
        return (item for _order, item in sorted(found))

    def training(self) -> Iterator[Item]:
        by_course = defaultdict(list)
        for line, week in self.of_kind(WeekStudied):
            by_course[line.course_id].append((line, week))
        for weeks in by_course.values():
            line, last = weeks[-1]
            changes = [change for _line, week in weeks for change in week.skill_changes]
            text = studied(last, len(weeks), changes)
            if last.ending != Ending.WEEKS_DONE:
                text = ". ".join([text, *(piece.text for piece in why_it_ended(last.ending))])
            yield Item(text.removesuffix("."), line.number)

    @property
    def departures(self) -> list[Line]:
        latest = {line.character_id: (line, now) for line, now in self.of_kind(StatusChanged)}
        return [line for line, now in latest.values() if now.status != Status.ACTIVE]

    def moments(self) -> Iterator[Item]:
        successes = [line for own in self.rolls.values() for line in own if line.success]
        if long_shots := [line for line in successes if line.chance < 0.5]:
            best = min(long_shots, key=lambda line: (line.chance, line.number))
            text = _("The least likely success: {name} at {skill}")
            odds = _("{chance} chance").format(chance=percent(best.chance))
            yield Item(
                text.format(name=best.event.name, skill=best.event.skill),
                best.number,
                f" ({odds})" if self.seat.sees_odds else "",
            )
        runs = [
            list(run)
            for own in self.rolls.values()
            for success, run in groupby(own, key=lambda line: line.success)
            if not success
        ]
        if len(worst := max(runs, key=len, default=[])) >= SHORTEST_BAD_RUN:
            text = ngettext(
                "The worst run: {name} failed {count} time in a row",
                "The worst run: {name} failed {count} times in a row",
                len(worst),
            )
            yield Item(text.format(name=worst[0].event.name, count=len(worst)), worst[0].number)
        yield from self.nearly_there()

    def nearly_there(self) -> Iterator[Item]:
        """Of the skills used in this game session, those that it left one mark short."""
        values: dict[Key, int] = {}
        used: dict[Key, Event | SkillChange] = {
            step.key: step.change for step in self.gains(*EARNING, WeekStudied)
        }
        for line in self.settled:
            if type(line.event) is Rolled:
                values[key := (line.character_id, line.skill_id)] = line.event.value
                if not (line.undone or line.practice):
                    used[key] = line.event
            values |= {step.key: step.change.value for step in self.steps[line]}
        gone = {line.character_id for line in self.departures}
        for key, last in used.items():
            if self.rules.is_one_short(values[key]) and key[0] not in gone:
                rank = self.rules.rank(values[key] + 1)
                yield Item(self.rules.phrases.one_short(last.name, rank, last.skill))

    def notes(self) -> Iterator[Item]:
        sentences = {
            True: _("“{note}” ({about}, success)"),
            False: _("“{note}” ({about}, failure)"),
            None: _("“{note}” ({about})"),
        }
        for line in self.standing:
            about = ", ".join(filter(None, [line.event.name, line.event.skill]))
            for note in line.notes:
                text = sentences[line.success].format(note=note.text, about=about or note.who)
                yield Item(text, line.number)


def section(heading: str, items: Iterable[Item], style: str = "") -> list[Section]:
    """A heading with nothing under it is left out."""
    return [Section(heading, found, style)] if (found := list(items)) else []


def told(line: Line, words: Words) -> Item:
    return Item(" ".join(piece.text for piece in words), line.number)


def studied(last: WeekStudied, weeks: int, changes: list[SkillChange]) -> str:
    parts = {"name": last.name, "skill": last.skill, "teacher": last.teacher, "weeks": weeks}
    if not changes:
        return ngettext(
            "{name} studied {skill} with {teacher} for {weeks} week",
            "{name} studied {skill} with {teacher} for {weeks} weeks",
            weeks,
        ).format(**parts)
    return ngettext(
        "{name} studied {skill} with {teacher} for {weeks} week, from {before} to {after}",
        "{name} studied {skill} with {teacher} for {weeks} weeks, from {before} to {after}",
        weeks,
    ).format(**parts, before=changes[0].before, after=changes[-1].after)
