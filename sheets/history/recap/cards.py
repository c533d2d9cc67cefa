"""What a recap says of each character, and the moment that it leads with."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from sheets.history.recap.colour import long_shot
from sheets.history.recap.items import Item
from sheets.history.recap.news import improvements, levels_reached, new_grades
from sheets.history.recap.record import Growth, Record
from sheets.models import Character, Status
from sheets.skills.words import Word, finished, word

LUCKY = 1  # successes more than were to be expected


class Drawn(NamedTuple):
    """A skill as the game session left it. `text` says the same in sentences."""

    skill: str
    value: int
    words: list[Word]
    text: str
    entry: int | None
    remark: str


@dataclass
class CharacterCard:
    character: Character
    skills: list[Drawn]
    items: list[Item]
    is_luckiest: bool


class Best(NamedTuple):
    item: Item
    character: Character | None
    drawn: Drawn | None


def best(record: Record) -> Best | None:
    """The highest new rating, or else a level, a letter or a long shot."""
    grades = new_grades(record)
    candidates = [*grades, *levels_reached(record), *improvements(record), *long_shot(record)]
    has_death = any(event.status == Status.DEAD for _line, event in record.departures)
    if not candidates or (has_death and not grades):  # the evening is then remembered for that
        return None
    item = candidates[0]
    drawn = item.growth and _drawn(record, item.growth, [item])
    if drawn and drawn.words and grades:
        drawn = drawn._replace(words=[finished(record.rules, drawn.value)])
    return Best(item, record.reading.characters.get(item.character), drawn)


def cards(record: Record, items: Iterable[Item]) -> list[CharacterCard]:
    """One for each character who rolled and plays on, or of whom there is something to say."""
    told = defaultdict(list)
    for item in items:
        told[item.character].append(item)
    luckiest = _luckiest(record)
    gone = {line.character_id for line, _event in record.departures}  # they get no empty card
    return [
        CharacterCard(
            character,
            _skills(record, told[pk]),
            [item for item in told[pk] if not item.growth],
            pk == luckiest,
        )
        for pk, character in record.reading.characters.items()
        if told[pk] or (pk in record.rolls and pk not in gone)
    ]


def _luckiest(record: Record) -> int | None:
    luck = {
        character: sum(bool(line.success) - line.chance for line in own)
        for character, own in record.rolls.items()
    }
    if not record.seat.sees_odds or len(luck) < 2 or max(luck.values()) < LUCKY:
        return None
    return max(luck, key=luck.__getitem__)


def _skills(record: Record, items: list[Item]) -> list[Drawn]:
    by_skill = defaultdict(list)
    for item in items:
        if item.growth:
            by_skill[item.growth.key].append(item)
    return [_drawn(record, record.growth[key], own) for key, own in by_skill.items()]


def _drawn(record: Record, growth: Growth, items: list[Item]) -> Drawn:
    rules, value = record.rules, growth.left_at
    gains = growth.gains
    new = {at for step in gains for at in range(step.before, step.after)}
    starts = sorted({rules.grade_start(at) for at in new} or {rules.grade_start(value)})
    words = [each for start in starts if (each := word(rules, start, value, new))]
    text = ". ".join(item.text for item in items)
    remark = rules.to_go(value) if rules.is_one_short(value) else ""
    if not rules.growth and any(rules.rank(s.before) != rules.rank(s.after) for s in gains):
        remark = _("now {grade}").format(grade=rules.grade(value))
    elif gains and not words:
        remark = f"+{rules.between(gains[0].before, gains[0].before + len(new))}"
    return Drawn(growth.skill, value, words, text, items[0].entry, remark)
