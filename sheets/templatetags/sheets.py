"""Drawing a skill. A value looks the same on every sheet, so each is drawn only once."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import NamedTuple
from urllib.parse import urlencode

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaign.models import Seat
from campaign.templatetags.table import address, thousands
from rules.abilities import ABILITIES
from rules.letters import Letters
from rules.pips import CIRCLES, PIP, Pips
from rules.words import percent
from sheets import queries
from sheets.models import Character

register = template.Library()
register.simple_tag(queries.alerts)


class Look(NamedTuple):
    marks: SafeString
    cell: SafeString
    label: str
    to_roll: str
    chance: str
    to_go: str


@register.filter
@lru_cache(maxsize=2048)
def look(value: int, rules: Letters | Pips) -> Look:
    context: dict[str, object] = {"grade": rules.grade(value), "to_go": rules.to_go(value)}
    if isinstance(rules, Letters):
        word, written = rules.next_word(value), value % rules.marks_per_grade
        context["boxes"] = [(letter, n < written) for n, letter in enumerate(word)]
        context["written"] = "".join(word[:written])
    else:
        context["circles"] = [n < rules.pips(value) for n in range(CIRCLES)]
        context["strokes"] = [n < rules.tallies(value) for n in range(PIP * (value < rules.top))]
        context |= {"pips": rules.pips(value), "tallies": rules.tallies(value)}
    marks, cell = (
        render_to_string(f"skills/marks.html#{rules.name}-{part}", context)
        for part in ("marks", "cell")
    )
    chance = percent(rules.chance(value))
    return Look(marks, cell, rules.label(value), rules.to_roll(value), chance, rules.to_go(value))


@register.filter
def waiting_label(waiting: int, rules: Letters | Pips) -> str:
    return rules.waiting_label(waiting)


@register.filter
def counters(character: Character) -> list[tuple[str, str, str, str]]:
    """Each counter's field, its label, how it is shown, and how a form remembers it."""
    hp = f"{character.hp}/{character.hp_max}"
    return [
        ("hp", "HP", hp if character.hp_max else thousands(character.hp), hp),
        ("xp", "XP", thousands(character.xp), str(character.xp)),
        ("coin", "Coin", thousands(character.coin), str(character.coin)),
    ]


@register.filter
def every_ability(scores: dict[str, int] | None) -> list[tuple[str, int | str]]:
    return [(ability, dict(scores or {}).get(ability, "")) for ability in ABILITIES]


@register.simple_tag
def cells(seat: Seat, party: list[Character], skill: str, values: list[int | None]) -> SafeString:
    """A row of the party's grid, built here because a template loop is much slower."""
    rules, table = seat.campaign.rules, address("party", seat.campaign_id)
    looks = [None if value is None else look(value, rules) for value in values]
    if not seat.is_gm:
        return mark_safe("".join(f"<td>{each.cell if each else ''}</td>" for each in looks))
    name, query = escape(skill), urlencode({"skill": skill})
    rolls = "".join(
        f'<td><a href="{table}characters/{character.pk}/roll/?{query}" data-prompt aria-label="'
        f'Roll {name} for {escape(character.name)}, {each.label if each else "untrained"}">'
        f"{each.cell if each else ''}</a></td>"
        for character, each in zip(party, looks, strict=True)
    )
    return mark_safe(
        f'{rolls}<td><a class="why" href="{table}everyone-rolls/?{query}" data-prompt '
        f'aria-label="Everyone rolls {name}">Everyone rolls</a></td>'
    )


@register.simple_tag
def options(choices: Iterable[tuple[object, str]], chosen: str) -> SafeString:
    """A filter's choices, after "Any". A form's own widget would draw a template for each."""
    return mark_safe(
        "".join(
            f'<option value="{key}"{" selected" * (str(key) == chosen)}>{escape(label)}</option>'
            for key, label in [("", "Any"), *choices]
        )
    )


@lru_cache(maxsize=8192)
def skill_row(row: queries.Row, character: int, **context: object) -> str:
    """Its arguments are all that a row depends on, so it is drawn again only when one changes."""
    return render_to_string("rolling/skill.html", {"row": row, "character": character, **context})


@register.simple_tag(takes_context=True)
def skill_rows(context: template.Context, rows: list[queries.Row]) -> SafeString:
    shared = {
        name: context.get(name) for name in ("here", "rules", "may_roll", "sees_odds", "alone")
    }
    return mark_safe("".join(skill_row(row, context["character"].pk, **shared) for row in rows))
