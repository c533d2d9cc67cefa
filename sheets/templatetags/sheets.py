"""What the templates of several features ask of a skill or a character."""

from functools import lru_cache
from typing import NamedTuple

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from campaign.models import Seat
from rules.creation import looks_like_thief
from rules.dice import as_written
from rules.system import System
from rules.words import percent
from sheets.characters.counters import Amount
from sheets.log.events import event_of
from sheets.log.wording import as_html
from sheets.models import Character, Counter
from sheets.rolling.calls import asked_for, terms_mark
from sheets.screens.frame import clock_control, on_every_page
from sheets.skills.queries import SkillRow
from sheets.training.events import WeekStudied

register = template.Library()
register.filter(asked_for)
register.filter(terms_mark)
register.filter(as_html)
register.simple_tag(on_every_page)
register.simple_tag(clock_control)
register.filter(WeekStudied.spelled)
register.filter(looks_like_thief)
register.filter("event", event_of)


class Look(NamedTuple):
    marks: SafeString
    cell: SafeString
    label: str
    to_roll: str
    chance: str
    to_go: str
    die: SafeString
    standing: str
    dice: str


@register.filter
def look(value: int, rules: System) -> Look:
    return _look(value, rules, get_language())


@lru_cache(maxsize=2048)
def _look(value: int, rules: System, language: str) -> Look:
    """A value looks the same on every sheet, so each is drawn only once."""
    marks, cell = (
        render_to_string(f"skills/marks.html#{rules.name}-{part}", rules.drawing(value))
        for part in ("marks", "cell")
    )
    chance = percent(rules.chance(value))
    if rules.has_bases and 100 * rules.chance(value) == value:
        chance = ""  # its number says it
    to_roll, to_go = rules.to_roll(value), rules.to_go(value)
    die = render_to_string("dice/shape.html", {"sides": rules.dice(value).sides, "shown": to_roll})
    label, dice = rules.label(value), as_written(rules.dice(value))
    return Look(marks, cell, label, to_roll, chance, to_go, die, standing(rules, value), dice)


def standing(rules: System, value: int) -> str:
    if rules.has_bases:  # each has a number of its own to show
        return "trained"
    if value <= rules.untrained:
        return "untouched" if value == rules.untrained else "unable"
    return "trained" if rules.grade_start(value) > rules.untrained else "begun"


@register.filter
def counter(character: Character, name: str) -> Amount:
    return Amount(character, Counter(name))


@register.filter
def waiting_label(waiting: int, rules: System) -> str:
    return rules.levels.waiting_label(waiting)


@register.filter
def will_earn(marks: int, rules: System) -> str:
    return rules.phrases.will_earn(marks)


@register.filter
def chosen(rows: list[SkillRow]) -> list[str]:
    return [row.name for row in rows if row.chosen]


@register.filter
def owned_by(character: Character, seat: Seat) -> bool:
    return character.is_owned_by(seat)
