"""Both log first: that closes a lapsed game session, which clears its party and its loans."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign.access import require_gm
from campaign.models import Seat
from campaign.writing.writes import Write, action
from rules.refusal import Refusal
from sheets.access import require_in_play, require_owner_of
from sheets.log.record import record
from sheets.models import Character
from sheets.party.tonight.events import Lent, Picked


@action
def pick(write: Write, characters: Sequence[Character]) -> None:
    require_gm(write.seat)
    if not characters:
        raise Refusal(_("Tick at least one character."))
    record(write, Picked(names=tuple(each.name for each in characters)))
    write.campaign.characters.update(picked=False)
    write.campaign.characters.filter(pk__in=[each.pk for each in characters]).update(picked=True)


@action
def lend(write: Write, character: Character, to: Seat | None) -> None:
    """Until the game session ends. Lending to nobody takes the character back."""
    require_owner_of(write.seat, character)
    had = character.borrower
    if to == had:
        return
    if to:
        require_in_play(character)
        if to.retired or to == character.seat:
            raise Refusal(_("Pick somebody else who is at this table."))
    record(write, Lent(to=str(to or had), ended=not to), character)
    character.lent_to = to
    if not (character.player and character.player.account_id):
        character.called = None  # no phone is left to answer
    character.save(update_fields=["lent_to", "called"])
