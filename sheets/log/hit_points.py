"""What an entry's change of HP still counts for. A wound that was healed since has none (B10)."""

from itertools import dropwhile
from typing import NamedTuple

from rules.healing import hp_after
from sheets.models import Character, Counter


class Change(NamedTuple):
    entry: int
    counter: str
    before: int
    after: int
    undone_by: int | None
    undoes: int | None


def worth_now(character: Character, entry: int) -> int:
    """The changes that stand are played again, with that entry and without it."""
    effects = character.effects.filter(counter__in=[Counter.HP, Counter.HP_MAX]).order_by("pk")
    rows = effects.values_list(
        "entry", "counter", "before", "after", "entry__undo", "entry__undoes"
    )
    changes = map(Change._make, rows)
    since = list(dropwhile(lambda each: each.entry != entry and not each.undone_by, changes))
    return _played(since, character.hp_max) - _played(since, character.hp_max, without=entry)


def _played(changes: list[Change], full_now: int, without: int | None = None) -> int:
    began: dict[str, int] = {each.counter: each.before for each in reversed(changes)}
    hp = began[Counter.HP]
    full = full_then = began.get(Counter.HP_MAX, full_now)
    for change in changes:
        stands = not (change.undone_by or change.undoes or change.entry == without)
        by = change.after - change.before if stands else 0
        if change.counter == Counter.HP_MAX:
            full, full_then = max(full + by, 0), change.after
        else:
            is_new_total = change.after > full_then > 0  # which alone goes higher
            hp = hp_after(hp, max(full, change.after) if is_new_total else full, by)
    return hp
