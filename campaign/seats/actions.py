"""The GM's say over who sits where, and leaving."""

from django.utils.translation import gettext as _

from campaign.access import require_gm
from campaign.models import Knock, Link, Seat, new_code
from campaign.seats.seating import hand_over
from campaign.writes import Write, action
from rules.refusal import Refusal


@action
def set_role(write: Write, seat: Seat, *, is_gm: bool) -> None:
    require_gm(write.seat)
    if seat.is_gm and not is_gm:
        _step_down(write, seat)
    seat.is_gm = is_gm
    seat.save()


@action
def retire(write: Write, seat: Seat) -> None:
    if seat != write.seat:
        require_gm(write.seat)
    if seat.is_gm:
        _step_down(write, seat)
    seat.account, seat.retired, seat.is_gm = None, True, False
    seat.save()
    seat.links.all().delete()
    seat.knocks.all().delete()


def _step_down(write: Write, leaving: Seat) -> None:
    others = write.campaign.seats.filter(is_gm=True, account__isnull=False).exclude(pk=leaving.pk)
    if not others.exists():
        raise Refusal(_("A campaign needs a GM. Make somebody else a GM first."))
    # They may have kept a link to anybody's seat, another GM's included.
    Link.objects.filter(seat__campaign=write.campaign).delete()


@action
def replace_invitation(write: Write) -> None:
    require_gm(write.seat)
    write.campaign.join_code = new_code()
    write.campaign.save(update_fields=["join_code"])


@action
def answer_knock(write: Write, knock: Knock, *, admit: bool) -> None:
    require_gm(write.seat)
    if admit:
        hand_over(write, knock.seat, knock.account)
    else:
        knock.delete()
