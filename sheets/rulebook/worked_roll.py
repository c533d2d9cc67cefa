"""One lucky roll, played by the campaign's own rules and told as the log would tell it."""

from typing import NamedTuple

from rules.dice import TypedDice
from rules.system import System
from sheets.log.facts import change_of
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
    counter, old, new = (Counter.TICK, 0, 1) if rules.growth else (Counter.SKILL, before, after)
    effect = Effect(character=Character(), counter=counter, before=old, after=new)
    changes = (change_of(rules, effect),) if attempt.earned else ()
    rolled = Rolled.of_attempt(rules, attempt, before, modifier)
    return WorkedRoll(before, rolled.model_copy(update={"changes": changes}).words(), after)
