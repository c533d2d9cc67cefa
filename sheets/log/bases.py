"""A skill follows its base on every sheet where it was never typed or raised (K1).

Once such a skill has a row, it keeps it, so that each move of the base is in its history.
"""

from collections.abc import Collection

from django.db.models import F, Q, QuerySet, Sum

from sheets.log.events import kinds
from sheets.models import Counter, Effect


def _moves() -> Q:
    return Q(entry__kind__in=kinds(lambda event: event.may_move_bases))


def _standing(effects: QuerySet[Effect]) -> QuerySet[Effect]:
    return effects.filter(counter=Counter.SKILL, entry__undo=None, entry__undoes=None)


def typed_or_raised(skills: Collection[int], without: Collection[int] = ()) -> set[tuple[int, int]]:
    """Each character and skill. `without` has the keys of entries that are being undone."""
    effects = _standing(Effect.objects.filter(skill__in=skills)).exclude(_moves())
    rows = effects.exclude(entry__in=without).order_by("pk")
    found, making = set(), kinds(lambda event: event.makes_a_character)
    for character, skill, kind, before, after, joined in rows.values_list(
        "character", "skill", "entry__kind", "before", "after", "joined"
    ):
        if before != after or kind in making:
            found.add((character, skill))
        elif not joined:  # see `Ledger.empty`
            found.discard((character, skill))
    return found


def moved_since(effect: Effect) -> int:
    """How far its skill has followed the base after it."""
    later = effect.character.effects.filter(_moves(), skill=effect.skill_id, pk__gt=effect.pk)
    return int(_standing(later).aggregate(by=Sum(F("after") - F("before"), default=0))["by"])
