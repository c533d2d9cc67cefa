"""One lucky roll, played by the campaign's own rules and told as the log would tell it."""

from typing import NamedTuple

from rules.dice import TypedDice
from rules.system import System
from sheets.log.facts import Thrown, change_of
from sheets.log.wording import Words
from sheets.models import Character, Counter, Effect
from sheets.rolling.events import Rolled


class WorkedRoll(NamedTuple):
    before: int
    words: Words
    after: int


def worked_roll(rules: System) -> WorkedRoll:
    before = rules.sample
    faces, modifier = rules.lucky_roll(before)
    attempt = rules.attempt(before, TypedDice(map(str, faces)), skill="", modifier=modifier)
    after = rules.gain(before, attempt.earned)
    effect = Effect(character=Character(), counter=Counter.SKILL, before=before, after=after)
    rolled = Rolled(
        rating=rules.label(before),
        value=before,
        throws=tuple(Thrown.of(rules, each) for each in (attempt.first, attempt.second) if each),
        modifier=modifier,
        real=False,
        success=attempt.success,
        chance=float(rules.chance(before, modifier)),
        expected=float(rules.expected(before, modifier)),
        earned=attempt.earned,
        changes=(change_of(rules, effect),) if attempt.earned else (),
    )
    return WorkedRoll(before, rolled.words(), after)
