"""What the templates of several features ask of a skill or a character."""

from functools import lru_cache
from typing import NamedTuple

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from campaign.templatetags.common import thousands
from rules.abilities import ABILITIES
from rules.creation import looks_like_thief
from rules.system import System
from rules.words import percent
from sheets.alerts import alerts
from sheets.log.events import event_of
from sheets.models import Character, Counter
from sheets.skills.queries import Row

register = template.Library()
register.simple_tag(alerts)
register.filter(looks_like_thief)
register.filter("event", event_of)


class Look(NamedTuple):
    marks: SafeString
    cell: SafeString
    label: str
    to_roll: str
    chance: str
    to_go: str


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
    return Look(marks, cell, rules.label(value), rules.to_roll(value), chance, rules.to_go(value))


@register.filter
def waiting_label(waiting: int, rules: System) -> str:
    return rules.waiting_label(waiting)


@register.filter
def will_earn(marks: int, rules: System) -> str:
    return rules.phrases.will_earn(marks)


@register.filter
def counters(character: Character) -> list[tuple[Counter, str, str]]:
    """Each counter, how it is shown, and how a form remembers it."""
    hp = f"{character.hp}/{character.hp_max}"
    return [
        (Counter.HP, hp if character.hp_max else thousands(character.hp), hp),
        (Counter.XP, thousands(character.xp), str(character.xp)),
        (Counter.COIN, thousands(character.coin), str(character.coin)),
    ]


@register.filter
def every_ability(scores: dict[str, int] | None) -> list[tuple[str, int | str]]:
    return [(ability, dict(scores or {}).get(ability, "")) for ability in ABILITIES]


@register.filter
def chosen(rows: list[Row]) -> list[str]:
    return [row.name for row in rows if row.chosen]
