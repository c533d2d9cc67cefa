"""A roll as a picture: the attempt, and then whatever it earned, each as a beat of its own."""

from collections.abc import Sequence
from math import isclose
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.abilities import ability_name
from rules.dice import Dice, as_written
from rules.marks import named
from rules.notation import Target
from rules.system import System
from rules.words import signed
from sheets.dice.events import DiceRolled
from sheets.log.events import Event
from sheets.log.facts import Thrown
from sheets.rolling.events import Bought, Rolled

MOST_DRAWN = 8  # of more dice, only the total is shown


class Die(NamedTuple):
    sides: int
    shows: int
    style: str = ""


class Beat(NamedTuple):
    dice: Sequence[Die]
    outcome: str
    style: str
    about: str = ""  # what was rolled
    needed: str = ""


def beats(event: Event, rules: System) -> list[Beat]:
    """None, for an event that has no dice to show."""
    match event:
        case Rolled():
            return [_attempt(event, rules), *_afterwards(event, rules)]
        case Bought():
            return [_improvement(event, event.throws[0], rules)._replace(about=event.skill)]
        case DiceRolled():
            return [_ordinary(event)]
        case Event(uses_ticks=True) if brief := event.brief():
            return [Beat([], brief.result[0].text, "earned" * event.is_milestone, brief.thing)]
    return []


def _attempt(roll: Rolled, rules: System) -> Beat:
    needed, rules = "", rules.on(roll.terms)
    # The entry keeps its chance but not its target, which a house rule may have moved since.
    if roll.value <= rules.highest and isclose(
        rules.chance(roll.value, roll.modifier), roll.chance
    ):
        needed = _needs(rules.target(roll.value, roll.modifier))
    first, (outcome, style, _boxes) = roll.throws[0], roll.verdict
    dice = _dice(first) + [Die(first.sides, result, "dropped") for result in roll.set_aside]
    return Beat(dice, outcome, style, roll.attempted, needed)


def _afterwards(roll: Rolled, rules: System) -> list[Beat]:
    first, *later = roll.throws
    if later and rules.levels.improvement:
        return [_improvement(roll, later[0], rules)]
    if later:
        again = _("a second {face} fails").format(face=sum(first.faces))
        return [Beat(_dice(later[0]), "", "", needed=again)]
    if roll.earned and rules.growth:
        ticked = _("Ticked") if roll.has_ticked else _("Held back")
        return [Beat([], ticked, "earned", _("it may grow"))]
    if roll.earned:
        return [Beat([], _gain(roll), "earned", _to_go(roll, rules), _("a 1 earns a tally"))]
    return []


def _improvement(event: Event, throw: Thrown, rules: System) -> Beat:
    dice = Dice.parse(throw.dice)
    best = dice.count * dice.sides
    if rules.levels.require_improvement().counts_attempt and isinstance(event, Rolled):
        needed = _("each {face} writes a letter")
    elif best in (11, 18) or str(best).startswith("8"):
        # Translators: for the numbers that take "an" in English.
        needed = _("an {face} writes a letter")
    else:
        needed = _("a {face} writes a letter")
    gain = _gain(event)
    outcome = (gain, "earned") if gain else (_("No letter"), "quiet")
    about = _to_go(event, rules)
    if gain and not throw.lucky:
        about = _("for the attempt’s {face}").format(face=best)
    return Beat(_dice(throw), *outcome, about, needed.format(face=best))


def _to_go(event: Event, rules: System) -> str:
    """How far the next grade still is, after a mark that did not reach one."""
    for change in event.skill_changes:
        if change.rank is None and change.value < rules.top:
            count = rules.next_grade(change.value) - change.value
            return ngettext("{count} to go", "{count} to go", count).format(count=count)
    return ""


def _gain(event: Event) -> str:
    for change in event.skill_changes:
        if change.rank is not None:
            return named(change.rank)
        if change.moved.letters:
            return _("Wrote {letters}").format(letters=change.moved.letters)
        return f"+{change.moved}"
    return _("Held back") if isinstance(event, Rolled) and event.earned else ""  # by a seal


def _ordinary(roll: DiceRolled) -> Beat:
    dice = [Die(sides, shows, "" if kept else "dropped") for sides, shows, kept in roll.faces]
    about = [ability_name(roll.purpose), as_written(roll.dice), roll.modified]
    outcome, style, needed = signed(roll.total).lstrip("+"), "total", ""
    if roll.aim:
        verdict, style = _verdict(roll.aim.is_met(roll.total))
        is_plain = [die.shows for die in dice] == [roll.total]
        outcome, needed = verdict if is_plain else f"{outcome} · {verdict}", _needs(roll.aim)
    drawn = dice if len(dice) <= MOST_DRAWN else []
    return Beat(drawn, outcome, style, " ".join(filter(None, about)), needed)


def _dice(throw: Thrown) -> list[Die]:
    return [Die(throw.sides, face, "lucky" if throw.lucky else "") for face in throw.faces]


def _verdict(success: bool) -> tuple[str, str]:
    return (_("Success"), "success") if success else (_("Failure"), "failure")


def _needs(target: Target) -> str:
    sentence = _("needs ≤ {number}") if target.under else _("needs {number}+")
    return sentence.format(number=signed(target.number).lstrip("+"))
