"""Import. It always makes a new campaign."""

from collections.abc import Callable, Iterator

from django.db import transaction

from campaign.models import Campaign, Seat
from rules.names import fold, spelling
from sheets.files.audit import differences
from sheets.files.checking import damaged
from sheets.files.schema import LISTS, File, references

BATCH = 1000


@transaction.atomic
def create(file: File, progress: Callable[[int], None] = lambda done: None) -> Seat:
    """Returns the first GM's seat. Every seat is there to be claimed."""
    campaign = begin(file)
    for done in fill(campaign, file):
        progress(done)
    return first_gm(campaign)


def begin(file: File) -> Campaign:
    return Campaign.objects.create(**dict(file.campaign), last_entry=len(file.entries))


def first_gm(campaign: Campaign) -> Seat:
    return campaign.seats.filter(is_gm=True, retired=False).earliest("pk")


def fill(campaign: Campaign, file: File) -> Iterator[int]:
    """Yields how many entries are in so far. It may yet refuse, so run it in a transaction."""
    keys: dict[str, list[int]] = {}
    later = []  # references to rows that had no key yet
    for name, (_, model, _) in LISTS.items():
        rows, pointers, made = getattr(file, name), references(name), []
        fields = {field.name for field in model._meta.fields}
        for start in range(0, len(rows), BATCH):
            batch = []
            for row in rows[start : start + BATCH]:
                values = row.model_dump() | {"campaign": campaign}
                values["folded"] = (
                    fold(values["text"]) if name == "notes" else spelling(values.get("name", ""))
                )
                values = {field: value for field, value in values.items() if field in fields}
                for field, to in pointers.items():
                    if (number := values.pop(field)) and to in keys:
                        values[f"{field}_id"] = keys[to][number - 1]
                    elif number:
                        later.append((name, row.number, field, to, number))
                batch.append(model(**values))
            made += [saved.pk for saved in model._default_manager.bulk_create(batch)]
            if name == "entries":
                yield len(made)
        keys[name] = made
    for name, own, field, to, number in later:
        found = LISTS[name][1]._default_manager.filter(pk=keys[name][own - 1])
        found.update(**{field: keys[to][number - 1]})
    for difference in differences(campaign):
        raise damaged(difference.removesuffix("."))
