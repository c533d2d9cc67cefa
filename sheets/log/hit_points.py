"""What an entry still counts for in HP. A wound that was healed since has no worth (B10)."""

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
    rows = (
        character.effects.filter(counter__in=[Counter.HP, Counter.HP_MAX])
        .order_by("entry_id", "-counter")  # an entry's full HP first
        .values_list("entry", "counter", "before", "after", "entry__undo", "entry__undoes")
    )
    since = _since(entry, [Change(*row) for row in rows])
    with_it = _played(since, character)
    without = _played(since, character, without=entry)
    worth = with_it - without
    own = (each for each in since if (each.entry, each.counter) == (entry, Counter.HP))
    healed = sum(each.after - each.before for each in own)
    # Version 2 gave a wound back whatever had been healed, so the sheet may be ahead of the replay.
    # Then healing that is cut short here is on it all the same, and a wound has less room.
    left_over = min(healed - worth, character.hp - with_it) if healed > 0 else 0
    room = max(character.hp_max, without, character.hp) - character.hp
    return max(worth + max(left_over, 0), -room)


def _since(entry: int, changes: list[Change]) -> list[Change]:
    """From that entry on, or from an earlier one that still stood then and is undone now."""
    first = entry
    for each in reversed(changes):
        if each.entry < first < (each.undone_by or 0):
            first = each.entry
    return [each for each in changes if each.entry >= first]


def _played(changes: list[Change], now: Character, without: int | None = None) -> int:
    began = {each.counter: each.before for each in reversed(changes)}
    hp = began.get(Counter.HP, now.hp)
    full = full_then = began.get(Counter.HP_MAX, now.hp_max)
    # HP that comes with as much full HP, as a level's does, always fits.
    raised: dict[int, int] = {}
    for change in changes:
        stands = not (change.undone_by or change.undoes or change.entry == without)
        by = change.after - change.before if stands else 0
        if change.counter == Counter.HP_MAX:
            full, full_then = max(full + by, 0), change.after
            raised[change.entry] = by
        else:
            is_new_total = change.after > full_then > 0  # which alone goes higher
            fits = max(min(raised.get(change.entry, 0), by), 0)
            hp = hp_after(hp + fits, max(full, change.after) if is_new_total else full, by - fits)
    return hp
