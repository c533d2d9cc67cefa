"""The GM's say over who sits where, and each person's over their own seat."""

from django.utils.translation import gettext as _

from campaign import revoked, ways
from campaign.access import require_gm, require_may_give_away, require_owner, require_say_over
from campaign.features import shut_out
from campaign.models import Knock, Link, Seat, new_code
from campaign.seats import seating
from campaign.seats.queries import heir_to
from campaign.writing import stamps
from campaign.writing.writes import Write, action
from rules.names import pick, spelling, tidy
from rules.refusal import Refusal


@action
def set_role(write: Write, seat: Seat, *, is_gm: bool) -> None:
    require_say_over(write.seat, seat)
    if seat.is_gm and not is_gm:
        _step_down(write, seat)
    seat.is_gm = is_gm
    seat.save()
    if is_gm:
        revoked.discard(ways.gm(seat))


@action
def retire(write: Write, seat: Seat) -> None:
    if seat != write.seat:
        require_say_over(write.seat, seat)
    if seat.is_gm:
        _step_down(write, seat)
    seating.vacate(seat)
    seat.account, seat.retired, seat.is_gm = None, True, False
    seat.save()
    ways.note_holders(seat)
    shut_out([seat])


@action
def hand_on(write: Write, heir: Seat) -> None:
    """Make somebody else the owner. The old one stays a GM."""
    require_owner(write.seat)
    if not heir.account_id:
        raise Refusal(_("{name} must take their seat first. Send them a link.").format(name=heir))
    _pass_ownership(write.seat, heir)


@action
def rename(write: Write, seat: Seat, name: str) -> None:
    """A seat whose name is already a twin of another's may keep its spelling."""
    if seat != write.seat:
        require_say_over(write.seat, seat)
    taken = pick(name, write.campaign.seats.exclude(pk=seat.pk))
    if taken and spelling(name) != seat.folded:
        refusal = _("{campaign} has a seat called {name}. Choose another name.")
        raise Refusal(refusal.format(campaign=write.campaign, name=taken))
    seat.name, seat.folded = tidy(name), spelling(name)
    seat.save(update_fields=["name", "folded"])


def _step_down(write: Write, leaving: Seat) -> None:
    if not (heir := heir_to(leaving)):
        raise Refusal(_("A campaign needs a GM. Make somebody else a GM first."))
    if leaving.is_owner:
        _pass_ownership(leaving, heir)
    # They may have kept a link to anybody's seat, another GM's included.
    Link.objects.filter(seat__campaign=write.campaign).delete()
    revoked.add(ways.gm(leaving))
    for owner in write.campaign.seats.filter(is_owner=True):
        ways.note_holders(owner)


def _pass_ownership(owner: Seat, heir: Seat) -> None:
    owner.is_owner = False
    owner.save(update_fields=["is_owner"])
    heir.is_owner = heir.is_gm = True
    heir.save(update_fields=["is_owner", "is_gm"])
    revoked.discard(ways.gm(heir))
    ways.note_holders(heir)
    seating.close_ways_in(heir)  # or another GM could still take the seat


@action
def replace_invitation(write: Write) -> None:
    require_gm(write.seat)
    old, write.campaign.join_code = write.campaign.join_code, new_code()
    revoked.add(ways.code(old), write.campaign.join_code)
    write.campaign.save(update_fields=["join_code"])


@action
def finish_checking_people(write: Write) -> None:
    require_gm(write.seat)
    write.touch_only(stamps.GM)
    write.seat.must_check_people = False
    write.seat.save(update_fields=["must_check_people"])


@action
def answer_knock(write: Write, knock: Knock, *, admit: bool) -> None:
    require_gm(write.seat)
    if admit:
        require_may_give_away(write.seat, knock.seat)
        seating.admit(write, knock.seat, knock.account)
    else:
        knock.delete()
