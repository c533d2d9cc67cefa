"""What a game session changed on the sheets."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.system import System
from rules.words import listed
from sheets.characters.events import Corrected, StatusChanged
from sheets.chronicle.timelines import Step, earning_kinds
from sheets.history.recap.items import Farewell, Item, Section, section
from sheets.history.recap.record import Growth, Record
from sheets.levels.events import LevelChanged
from sheets.log.lines import Line
from sheets.models import Character, Ending, Status
from sheets.rolling.events import Revealed, Rolled
from sheets.skills.words import Word, changed
from sheets.training.events import WeekStudied, why_it_ended


def news(record: Record) -> list[Section]:
    """The biggest first."""
    phrases = record.rules.phrases
    return [
        *section(phrases.new_grades, new_grades(record)),
        *section(phrases.new_marks, new_marks(record)),
        *section(_("Levels"), levels(record)),
        *section(_("Training"), (each.item for each in studies(record))),
        *section(
            _("Deaths and farewells"),
            (Item(each.in_full, each.entry) for each in farewells(record)),
        ),
        *section(_("Back in play"), returns(record)),
    ]


def _step_up(rules: System, growth: Growth) -> Step | None:
    """The one that earned the grade at which the game session left the skill."""
    start = rules.grade_reached(growth.left_at)
    return next((step for step in growth.gains if step.before < start <= step.after), None)


def new_grades(record: Record) -> list[Item]:
    """The highest first."""
    rules, found = record.rules, []
    for growth in sorted(record.growth.values(), key=lambda each: -each.left_at):
        if step := _step_up(rules, growth):
            text = rules.phrases.reached(growth.name, rules.rank(growth.left_at), growth.skill)
            found.append(Item(text, step.entry, character=growth.key.character, growth=growth))
    return found


def new_marks(record: Record) -> Iterator[Item]:
    """A skill is left out if its new rating or pip says it all. Training has its own section."""
    rules, kinds = record.rules, {Rolled.kind, Revealed.kind}
    if rules.levels.awards_marks:
        kinds = set(earning_kinds()) - {WeekStudied.kind}
    for growth in record.growth.values():
        gains = [step for step in growth.gains if step.kind in kinds]
        if gains and (gains != [_step_up(rules, growth)] or gains[0].by > 1):
            marks = [rules.between(step.before, step.after) for step in gains]
            left_at = rules.label(growth.left_at)
            text = rules.phrases.gained(growth.name, marks, growth.skill, left_at)
            yield Item(text, gains[-1].entry, character=growth.key.character, growth=growth)


def improvements(record: Record) -> Iterator[Item]:
    """The same skills in fewer words, and first the one that came furthest."""
    grown = [(item, item.growth) for item in new_marks(record) if item.growth]
    grown.sort(key=lambda each: -sum(step.by for step in each[1].gains))
    for item, growth in grown:
        text = _("{name} got better at {skill}").format(name=growth.name, skill=growth.skill)
        yield item._replace(text=text)


def level_changes(record: Record) -> Iterator[tuple[Line, int, int]]:
    """From where each character began to where it ended, whatever was typed between."""
    latest = {line.character_id or 0: line for line, _event in record.of_kind(LevelChanged)}
    changed = record.reading.levels
    for character, line in latest.items():
        steps = changed[character].during(record.period) if character in changed else []
        if steps and steps[0].before != (left_at := changed[character].left_by(record.period)):
            yield line, steps[0].before, left_at


def levels(record: Record) -> Iterator[Item]:
    for line, before, after in level_changes(record):
        rose, fell = _("{name} reached level {level}"), _("{name} dropped to level {level}")
        text = (rose if after > before else fell).format(name=record.name(line), level=after)
        yield Item(text, line.number, character=line.character_id)


def levels_reached(record: Record) -> Iterator[Item]:
    """Those who reached the same one share a sentence."""
    reached = defaultdict(list)
    for line, before, after in level_changes(record):
        if after > before:
            reached[after].append(line)
    for level, lines in reached.items():
        names = listed([record.name(line) for line in lines])
        if len(lines) == 1:
            text = _("{name} reached level {level}").format(name=names, level=level)
            yield Item(text, lines[0].number, character=lines[0].character_id)
        else:
            yield Item(_("{names} reached level {level}").format(names=names, level=level))


class Study(NamedTuple):
    """The weeks of one course."""

    item: Item
    character: Character
    skill: str
    weeks: int
    last: WeekStudied
    words: list[Word]  # with what those weeks wrote or struck out in all
    is_corrected: bool  # so that the sheet no longer shows where they led


Week = tuple[Line, WeekStudied, Step | None]


def _runs(record: Record) -> list[list[Week]]:
    """Each course's weeks. They are cut wherever something else changed the skill between two."""
    runs: dict[int | None, list[list[Week]]] = defaultdict(list)
    left_at: dict[int | None, int] = {}
    for line, week in record.of_kind(WeekStudied):
        growth, course = record.growth.get(record.key(line)), line.course_id
        step = next((s for s in growth.steps if s.entry == line.number), None) if growth else None
        if course not in runs or (step and step.before != left_at.get(course, step.before)):
            runs[course].append([])
        if step:
            left_at[course] = step.after
        elif any(change.by for change in week.skill_changes):  # which a merge has left behind
            left_at[course] = -1
        runs[course][-1].append((line, week, step))
    return [run for of_course in runs.values() for run in of_course]


def studies(record: Record) -> Iterator[Study]:
    for weeks in _runs(record):
        line, last, _step = weeks[-1]
        steps = [step for _line, _week, step in weeks if step]
        moved = steps[-1].after - steps[0].before if steps else 0
        if is_corrected := bool(moved) and _was_corrected_away(record, line, moved):
            steps = []
        names = {"name": record.name(line), "skill": record.skill(line), "teacher": last.teacher}
        text = _studied(record.rules, len(weeks), steps, **names)
        if last.ending != Ending.WEEKS_DONE:
            text = ". ".join([text, *(piece.text for piece in why_it_ended(last.ending))])
        item = Item(text.removesuffix("."), line.number, character=line.character_id)
        words = changed(record.rules, steps[0].before, steps[-1].after) if steps else []
        character = record.reading.characters[line.character_id]
        yield Study(item, character, names["skill"], len(weeks), last, words, is_corrected)


def _was_corrected_away(record: Record, last_week: Line, moved: int) -> bool:
    return any(
        step.kind == Corrected.kind and step.by * moved < 0
        for step in record.reading.timelines[record.key(last_week)].steps
        if last_week.number < step.entry <= record.period.until
    )


def _studied(rules: System, weeks: int, steps: list[Step], **names: str) -> str:
    if not steps:
        return ngettext(
            "{name} studied {skill} with {teacher} for {weeks} week",
            "{name} studied {skill} with {teacher} for {weeks} weeks",
            weeks,
        ).format(**names, weeks=weeks)
    before, after = rules.label(steps[0].before), rules.label(steps[-1].after)
    return ngettext(
        "{name} studied {skill} with {teacher} for {weeks} week, from {before} to {after}",
        "{name} studied {skill} with {teacher} for {weeks} weeks, from {before} to {after}",
        weeks,
    ).format(**names, weeks=weeks, before=before, after=after)


def farewells(record: Record) -> Iterator[Farewell]:
    for line, event in record.departures:
        said = _("{name} died") if event.status == Status.DEAD else _("{name} retired")
        death = record.reading.deaths.get(line.number)
        epitaph = (death.cause, death.last_words) if death else ("", "")
        yield Farewell(said.format(name=record.name(line)), line.number, *epitaph)


def returns(record: Record) -> Iterator[Item]:
    """Of those who began it dead or retired."""
    changes = defaultdict(list)
    for line, event in record.of_kind(StatusChanged):
        changes[line.character_id].append((line, event.status))
    for character, own in changes.items():
        (line, first), (_last_line, last) = own[0], own[-1]
        if first == last == Status.ACTIVE:
            text = _("{name} is back in play").format(name=record.name(line))
            yield Item(text, line.number, character=character)
