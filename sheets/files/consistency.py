"""Whether the rows of a file agree with each other."""

import json
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from itertools import pairwise
from typing import Any

from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.zones import time_zones
from rules.abilities import ABILITIES
from rules.names import fold, spelling
from rules.refusal import Refusal
from rules.systems import every_switch, rules_of
from sheets.files import schema
from sheets.files.schema import LISTS, File, references
from sheets.log.events import Who, kinds
from sheets.portraits import pictures

ON_ONE_SKILL = ("roll", "sealed", "reveal", "bought", "week")
ON_ONE_SHEET = (*ON_ONE_SKILL, "field", "xp_mark", "tick", "growth")
SEALED = {"reveal": "sealed", "dice-reveal": "dice-sealed"}  # by the kind that reveals it

# What no two rows of a list may share. A row whose key is None is exempt.
UNIQUE: list[tuple[str, str | Promise, Callable[[Any], Hashable]]] = [
    ("seats", gettext_lazy("name"), lambda row: spelling(row.name)),
    ("skills", gettext_lazy("name"), lambda row: None if row.merged_into else spelling(row.name)),
    ("characters", gettext_lazy("name"), lambda row: None if row.undone else spelling(row.name)),
    ("sheet_skills", gettext_lazy("character and skill"), lambda row: (row.character, row.skill)),
    ("portraits", gettext_lazy("character"), lambda row: row.character),
    ("sheet_fields", gettext_lazy("name"), lambda row: fold(row.name)),
    ("field_values", gettext_lazy("character and field"), lambda row: (row.character, row.field)),
    ("mentor_skills", gettext_lazy("mentor and skill"), lambda row: (row.mentor, row.skill)),
    (
        "courses",
        gettext_lazy("student, and are open"),
        lambda row: row.student if row.stage == "open" else None,
    ),
    ("entries", gettext_lazy("entry to undo"), lambda row: row.undoes),
    ("entries", gettext_lazy("entry to reveal"), lambda row: row.reveals),
    ("seals", gettext_lazy("entry"), lambda row: row.entry),
]


def faults(file: File) -> Iterator[str]:
    """Take only the first: each check relies on those before it."""
    for check in (_structure, _table, _sheets, _courses, _clock, _log, _sessions, _portraits):
        yield from check(file)


def _structure(file: File) -> Iterator[str]:
    for name in LISTS:
        sizes = {field: len(getattr(file, to)) for field, to in references(name).items()}
        for number, row in enumerate(getattr(file, name), 1):
            for field, size in sizes.items():
                if (getattr(row, field) or 0) > size:
                    yield _("{name} {number} names a {field} that is not in the file").format(
                        name=name, number=number, field=field
                    )
    for name, what, key in UNIQUE:
        keys = [found for row in getattr(file, name) if (found := key(row)) is not None]
        if len(set(keys)) < len(keys):
            yield _("two {name} have the same {what}").format(name=name, what=what)


def _table(file: File) -> Iterator[str]:
    for name, count, most in [
        ("seats", len(file.seats), limits.SEATS),
        ("characters", sum(not each.undone for each in file.characters), limits.CHARACTERS),
        ("mentors", len(file.mentors), limits.MENTORS),
        ("sheet_fields", len(file.sheet_fields), limits.FIELDS),
        ("party_sheets", len(file.party_sheets), 1),
    ]:
        if count > most:
            yield _("it has over {most} {name}").format(most=most, name=name)
    if file.campaign.time_zone not in time_zones():
        yield _("“{time_zone}” is not a time zone").format(time_zone=file.campaign.time_zone)
    if not any(seat.is_gm and not seat.retired for seat in file.seats):
        yield _("it has no GM")
    owners = [seat for seat in file.seats if seat.is_owner]
    if len(owners) > 1 or any(seat.retired or not seat.is_gm for seat in owners):
        yield _("its owner must be one of its GMs")
    keys = [each.key for each in file.campaign.own_abilities] or [*ABILITIES]
    if keys[: len(ABILITIES)] != [*ABILITIES] or len(set(map(fold, keys))) < len(keys):
        yield _("its ability scores must begin with the usual six, and differ from one another")
    if any(character.scores.keys() - keys for character in file.characters):
        yield _("a character has scores that the campaign does not")
    try:
        every_switch(file.campaign.house_rules)
    except (Refusal, TypeError, ValueError) as error:
        yield _("the house rules cannot be read ({error})").format(error=error)


def _sheets(file: File) -> Iterator[str]:
    rules = rules_of(file.campaign.system, file.campaign.house_rules)
    if not rules.training and (file.mentors or file.courses or file.seekings):
        yield _("a {system} campaign has no training").format(system=rules.name.title())
    of_ticks = [each.base is not None or each.never_ticks for each in file.skills]
    if not rules.has_bases and any(of_ticks + [row.ticked for row in file.sheet_skills]):
        yield _("a {system} campaign has no bases or ticks").format(system=rules.name.title())
    for character in file.characters:
        if bool(character.level) != rules.has_levels:
            yield _("characters {number} has a level that its system does not allow").format(
                number=character.number
            )
    # The scale may have changed since a creation was undone.
    undone = {character.number for character in file.characters if character.undone}
    shown = [row for row in file.sheet_skills if row.character not in undone]
    values = [row.value for row in shown] + [row.value for row in file.mentor_skills]
    values += [mentor.teaching or 0 for mentor in file.mentors]
    values += [skill.base or 0 for skill in file.skills]
    for effect in file.effects:
        if (effect.counter in ("skill", "bar", "tick")) != bool(effect.skill):
            yield _("effects {number} and its skill do not go together").format(
                number=effect.number
            )
        if effect.counter == "skill" and effect.character not in undone:
            values += [effect.before, effect.after]
    if not all(0 <= value <= rules.highest for value in values):
        yield _("a skill’s value is off the scale")
    merged = {skill.number for skill in file.skills if skill.merged_into}
    listed = {skill.number for skill in file.skills if skill.listed}
    in_use = {row.skill for row in file.sheet_skills} | {skill.merged_into for skill in file.skills}
    if merged & (in_use | listed):
        yield _("a skill that was merged away is still in use")
    own = Counter(row.character for row in shown if row.skill not in listed)
    if len(listed) + max(own.values(), default=0) > limits.SKILLS_ON_SHEET:
        yield _("a sheet has over {most_skills} skills").format(most_skills=limits.SKILLS_ON_SHEET)
    for character in file.characters:
        if character.called and file.entries[character.called - 1].kind != "call":
            yield _("{name} is waiting to answer an entry that asks nothing").format(
                name=character.name
            )


def _courses(file: File) -> Iterator[str]:
    weeks = [entry for entry in file.entries if entry.kind == "week"]
    undone = {entry.undoes for entry in file.entries}
    done = Counter(week.course for week in weeks if week.number not in undone)
    for course in file.courses:
        if bool(course.mentor) == bool(course.tutor):
            yield _("courses {number} must have one teacher").format(number=course.number)
        if bool(course.ending) != (course.stage == "ended"):
            yield _("courses {number} has an ending but has not ended, or the reverse").format(
                number=course.number
            )
        if not done[course.number] == course.weeks_done <= course.weeks - (course.stage != "ended"):
            yield _("courses {number} does not have the weeks that the log gives it").format(
                number=course.number
            )


def _clock(file: File) -> Iterator[str]:
    now = file.campaign.day, file.campaign.turn
    starts = [(timer.day, timer.turn) for timer in file.timers]
    if any(start > now for start in starts + [(each.began or 0, 0) for each in file.courses]):
        yield _("a timer or a course begins later than the clock has got")
    for timer in file.timers:
        if (timer.is_secret and timer.character) or (timer.repeats and not timer.is_secret):
            yield _("timers {number} must be the GM’s alone, to be secret or to repeat").format(
                number=timer.number
            )


def _log(file: File) -> Iterator[str]:
    def points_back(entry: schema.Entry, to: int | None, *wanted: str) -> bool:
        return to is not None and to < entry.number and file.entries[to - 1].kind in wanted

    most = rules_of(file.campaign.system, file.campaign.house_rules).options.most_modifier
    undoable = kinds(lambda event: event.undone_by != Who.NOBODY)
    for entry in file.entries:
        kind = entry.kind
        facts = json.loads(entry.facts) if kind in ("level", "call") else {}
        awarded, modifier = facts.get("awarded"), facts.get("modifier")
        sound = {
            "undoes": points_back(entry, entry.undoes, *undoable)
            if kind == "undo"
            else not entry.undoes,
            "reveals": points_back(entry, entry.reveals, SEALED[kind])
            if kind in SEALED
            else not entry.reveals,
            "call": not entry.call or points_back(entry, entry.call, "call"),
            "character": kind not in ON_ONE_SHEET or entry.character,
            "skill": kind not in ON_ONE_SKILL or entry.skill,
            "success": (entry.success is not None) == (kind in ("roll", "reveal")),
            "course": kind == "course" or bool(entry.course) == (kind == "week"),
            "awarded": kind != "level"
            or (isinstance(awarded, list) and all(isinstance(level, int) for level in awarded)),
            "modifier": kind != "call" or (isinstance(modifier, int) and abs(modifier) <= most),
        }
        for field, is_sound in sound.items():
            if not is_sound:
                wrong = _("entry {number} is wrong in its field “{field}”")
                yield wrong.format(number=entry.number, field=field)
    sealed = {entry.number for entry in file.entries if entry.kind in SEALED.values()}
    if {seal.entry for seal in file.seals} != sealed - {entry.reveals for entry in file.entries}:
        yield _("the seals are not those of the rolls that are still sealed")
    for seal in file.seals:
        outcome, of_skill = seal.outcome, file.entries[seal.entry - 1].kind == "sealed"
        figures = (outcome.success, outcome.chance, outcome.expected, outcome.earned)
        if any((figure is not None) != of_skill for figure in figures):
            yield _("seals {number} does not fit its kind of roll").format(number=seal.number)
    for note in file.notes:
        if bool(note.entry) == bool(note.game_session):
            yield _("notes {number} must be about one entry or one game session").format(
                number=note.number
            )


def _sessions(file: File) -> Iterator[str]:
    last = len(file.entries)
    spans = [(each.first_entry, each.last_entry or last) for each in file.game_sessions]
    apart = all(a[1] < b[0] for a, b in pairwise(spans))
    if not (apart and all(low <= high <= last for low, high in spans)):
        yield _("the game sessions overlap, or run past the log")
    is_open = bool(spans) and file.game_sessions[-1].last_entry is None
    if is_open != bool(file.campaign.playing_until):
        yield _("it does not agree with itself on whether a game session is open")


def _portraits(file: File) -> Iterator[str]:
    for portrait in file.portraits:
        if not pictures.is_clean(portrait.image):
            yield _("portraits {number} is not a picture as Skillbook keeps one").format(
                number=portrait.number
            )
