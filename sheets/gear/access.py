"""Any member may use what the party has."""

from django.http import Http404

from campaign.access import require_gm
from campaign.models import Seat
from sheets import access
from sheets.gear.packs import GM, PARTY, Holder, Pack
from sheets.models import Character


def own_pack(seat: Seat, key: str) -> Pack:
    if key in (PARTY, GM):
        return usable(seat, key)
    if not key.isdecimal() or len(key) > 9:
        raise Http404
    return usable(seat, access.character(seat, int(key)))


def usable(seat: Seat, holder: Holder) -> Pack:
    if isinstance(holder, Character):
        access.require_player_of(seat, holder)
    elif holder == GM:
        require_gm(seat)
    return Pack.of(seat.campaign, holder)
