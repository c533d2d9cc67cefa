"""Fetching is the permission check: 404 for another campaign's, 403 for somebody else's."""

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils.translation import gettext as _

from campaign.models import Campaign, Seat
from rules.refusal import Refusal
from sheets.models import Character, Status


def character(seat: Seat, pk: int) -> Character:
    """In plain SQL: every roll begins here, and naming thirty columns would be most of the work."""
    sql = "SELECT * FROM sheets_character WHERE id = %s AND campaign_id = %s AND NOT undone"
    for found in Character.objects.raw(sql, [pk, seat.campaign_id]):
        found.campaign = seat.campaign
        return found
    raise Http404


def played_character(seat: Seat, pk: int) -> Character:
    found = character(seat, pk)
    require_player_of(seat, found)
    return found


def owned_character(seat: Seat, pk: int) -> Character:
    """As `played_character`, but not one that is only borrowed."""
    found = character(seat, pk)
    require_owner_of(seat, found)
    return found


def require_owner_of(seat: Seat, character: Character) -> None:
    require_player_of(seat, character)
    if not character.is_owned_by(seat):
        lent = _("{name} is only lent to you. Ask their player or the GM to do that.")
        raise PermissionDenied(lent.format(name=character))


def require_player_of(seat: Seat, character: Character) -> None:
    if character.is_played_by(seat):
        return
    why = _("Only {name}’s player or the GM can do that. Ask them.")
    if character.entries.filter(kind="loan").saying(to=seat.name).exists():
        why = _(
            "{name} is no longer lent to you, so that was not done. Ask their player or the GM."
        )
    raise PermissionDenied(why.format(name=character))


def require_levels(campaign: Campaign) -> None:
    """In a system that has none, there is no page about them."""
    if not campaign.rules.has_levels:
        raise Http404


def require_in_play(character: Character) -> None:
    if not character.in_play:
        gone = (
            _("{name} is dead. Bring them back first, on their sheet.")
            if character.status == Status.DEAD
            else _("{name} is retired. Bring them back first, on their sheet.")
        )
        raise Refusal(gone.format(name=character))


def in_play(campaign: Campaign) -> list[Character]:
    playing = campaign.characters.filter(status=Status.ACTIVE)
    return list(playing.defer("gear", "notes", "private_notes").order_by("pk"))
