"""Who is at the table tonight."""

from django.db.models import Exists, OuterRef, Q, Subquery

from campaign.models import Campaign, Seat
from sheets.log.events import kinds
from sheets.models import Character, Entry, Status
from sheets.models.characters import has_lapsed
from sheets.tonight.events import Picked

SMALL_CAMPAIGN = 8  # characters in play, all of whom are taken to be here


def in_play(campaign: Campaign) -> list[Character]:
    playing = campaign.characters.filter(status=Status.ACTIVE)
    return list(playing.defer("gear", "notes", "private_notes").order_by("pk"))


def here(campaign: Campaign, playing: list[Character], before: int = 0) -> list[Character]:
    """Those picked, or else those of the last game session, and any who are lent or have rolled.

    `before` leaves out the rolls from that entry on.
    """
    picked = [] if has_lapsed(campaign) else [each for each in playing if each.picked]
    if len(picked) == len(playing) or not (picked or len(playing) > SMALL_CAMPAIGN):
        return playing
    if picked:
        since = campaign.entries.filter(kind=Picked.kind).order_by("-number").values("number")[:1]
        rolled = _rolled_since(campaign, Subquery(since), before)
    else:
        over = campaign.game_sessions.exclude(Q(last_entry=None) if campaign.is_playing() else Q())
        began = over.order_by("-number").values("first_entry")[:1]
        rolled = _rolled_since(campaign, Subquery(began), before)
    joined = rolled | {each.pk for each in playing if each.lent_to_id and not has_lapsed(campaign)}
    return [each for each in playing if each in picked or each.pk in joined] or playing


def _rolled_since(campaign: Campaign, number: Subquery, before: int) -> set[int]:
    """A sealed roll would give itself away by counting, and practice is not play (B5)."""
    rolls = Entry.objects.filter(
        character=OuterRef("pk"),
        number__gte=number,
        number__lt=before or campaign.last_entry + 1,
        kind__in=kinds(lambda event: event.is_play),
        practice=False,
        seal=None,
        undo=None,
    )
    return set(campaign.characters.filter(Exists(rolls)).values_list("pk", flat=True))


def at_hand(seat: Seat) -> Q:
    """Filters for the characters that a seat owns or has borrowed."""
    return Q(seat=seat) if has_lapsed(seat.campaign) else Q(seat=seat) | Q(lent_to=seat)
