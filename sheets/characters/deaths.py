"""How characters died. The log alone holds that: a death, and any epitaphs written since."""

from datetime import datetime
from typing import NamedTuple

from campaign.models import Campaign
from sheets.characters.events import Remembered, StatusChanged
from sheets.log.events import event_of
from sheets.models import Character, Status


class Death(NamedTuple):
    number: int  # of its entry
    character_id: int
    at: datetime
    cause: str
    last_words: str


def deaths(campaign: Campaign) -> list[Death]:
    """Oldest first, in their latest words. Those of characters who came back are among them."""
    entries = campaign.entries.filter(kind__in=[StatusChanged.kind, Remembered.kind], undo=None)
    found: dict[int, list[Death]] = {}
    # Sorted here, or SQLite would walk the whole log for the sake of its order.
    for entry in sorted(entries, key=lambda entry: entry.number):
        who = entry.character_id or 0
        own = found.setdefault(who, [])
        match event_of(entry):
            case StatusChanged(status=Status.DEAD) as told:
                own.append(Death(entry.number, who, entry.at, told.cause, told.last_words))
            case Remembered() as told if own:
                own[-1] = own[-1]._replace(cause=told.cause, last_words=told.last_words)
    return sorted(death for own in found.values() for death in own)


def latest_deaths(campaign: Campaign) -> dict[int, Death]:
    return {death.character_id: death for death in deaths(campaign)}


def epitaph_of(character: Character) -> dict[str, str]:
    """Empty words for the living, whatever an earlier death had."""
    if character.status == Status.DEAD and (
        death := latest_deaths(character.campaign).get(character.pk)
    ):
        return {"cause": death.cause, "last_words": death.last_words}
    return {"cause": "", "last_words": ""}
