"""What a tick or a bar on training rests on, so that an undo clears or returns it rightly (K7)."""

from collections.abc import Collection
from math import inf
from typing import NamedTuple

from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from rules.refusal import Refusal
from sheets.log.events import kinds
from sheets.models import Counter, Effect, Entry


class Supports(NamedTuple):
    """The numbers of the standing entries that set it, or found it set and earned it again."""

    now: set[int]
    spent: dict[int, set[int]]  # by the standing entry that cleared it


def supports(effect: Effect, without: Collection[int] = ()) -> Supports:
    """Of what that effect changed. `without` has the numbers of entries that are being undone."""
    assert effect.skill
    same = Effect.objects.filter(
        character=effect.character_id, skill=effect.skill.current, counter=effect.counter
    )
    undo = Coalesce("entry__undo__number", "entry__reveals__undo__number")
    made = same.filter(entry__undoes=None).values_list("entry__number", "before", "after", undo)
    steps: list[tuple[float, int, int, int]] = []
    for number, before, after, undone in made:
        steps.append((number, number, before, after))
        if undone or number in without:
            steps.append((undone or inf, number, before, after))
    now, spent = set[int](), dict[int, set[int]]()
    for at, number, before, after in sorted(steps):
        if at != number:  # its undo
            now |= spent.pop(number, set())
            for each in (now, *spent.values()):
                each.discard(number)
        elif after:
            now = (now if before else set()) | {number}
        else:
            now, spent[number] = set(), now
    return Supports(now, spent)


def require_tick_unspent(roll: Entry) -> None:
    """A growth that stands must keep one of the rolls that earned each of its ticks."""
    landed = roll.reveal if hasattr(roll, "reveal") else roll
    for tick in landed.effects.filter(counter=Counter.TICK):
        users = [by for by, rolls in supports(tick).spent.items() if rolls == {landed.number}]
        growths = roll.campaign.entries.filter(kind__in=kinds(lambda event: event.uses_ticks))
        if growths.filter(number__in=users).exists():
            used = _("{name} has rolled for growth with that tick. Undo the growth first.")
            raise Refusal(used.format(name=roll.character), "K7")
