"""A write stamps each part of its campaign that it touched with the new revision.

A part is a name, such as "gear". Touching "gear:7", one character's, also touches "gear".
"""

from collections.abc import Collection, Iterable

from campaign.models import Campaign, Seat

EVERYTHING = "everything"  # all stands on this, and a write touches it unless it says otherwise
ANYTHING = "anything"  # touched with every part that the whole table may know of
GM = "private:gm"

_STAMPED_AT = "revision"


def private(seat_id: int | None) -> str:
    """Touching it redraws that seat's pages, and nobody else's. `GM` is that for every GM."""
    return f"private:{seat_id}"


def only_for(seat: Seat) -> list[str]:
    return [private(seat.pk), GM] if seat.is_gm else [private(seat.pk)]


def all_but(campaign: Campaign, part: str) -> list[str]:
    """For "gear:7", everybody else's gear, as far as any has been touched."""
    kind = part.partition(":")[0]
    return [each for each in _current(campaign) if each.startswith(f"{kind}:") and each != part]


def latest(campaign: Campaign, parts: Iterable[str]) -> int:
    """The revision at which any of these was last touched."""
    stamps = _current(campaign)
    return max(stamps.get(part, 0) for part in (EVERYTHING, *parts))


def raise_revision(campaign: Campaign, touched: Collection[str]) -> None:
    """The stamps are on the campaign's own row, so they cost no query to write or to read."""
    parts = {_STAMPED_AT, *touched}
    if public := [part.partition(":")[0] for part in touched if not part.startswith("private:")]:
        parts |= {ANYTHING, *public}
    before = {} if EVERYTHING in touched else _current(campaign)
    campaign.revision += 1
    campaign.stamps = before | dict.fromkeys(parts, campaign.revision)


def _current(campaign: Campaign) -> dict[str, int]:
    """A revision that was raised outside a write, as by a restore, has touched everything."""
    is_stamped = campaign.stamps.get(_STAMPED_AT) == campaign.revision
    return campaign.stamps if is_stamped else {EVERYTHING: campaign.revision}
