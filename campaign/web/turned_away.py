"""Why a page was not found, and what will work for this reader. A stranger learns nothing by it."""

from typing import NamedTuple

from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaign.models import Account, Campaign, Seat


class Reason(NamedTuple):
    title: str
    advice: str
    offers_ways_in: bool = False


def reason(request: HttpRequest) -> Reason:
    route = request.resolver_match
    if route and route.url_name in ("join", "come-back"):
        return _about_invitation(route.kwargs["code"])
    if route and route.url_name == "link":
        advice = _("It has been used, replaced, or is over a week old. Ask for a new one.")
        return Reason(_("This link no longer works"), advice, True)
    if route and not isinstance(request.user, Account):
        advice = _(
            "If you play here, scan or paste your GM’s invitation and pick “I already play here”. "
            "A GM needs their password, or a link from another GM or the host."
        )
        return Reason(_("This device is not signed in"), advice, True)
    if route and (pk := route.kwargs.get("campaign_id")):
        return _about_campaign(request.user.pk, pk)
    return _no_such_page()


def _no_such_page() -> Reason:
    advice = _("There is no such page, or it is gone. Your campaigns are on the home page.")
    return Reason(_("Nothing here"), advice)


def _about_invitation(code: str) -> Reason:
    if deleted := Campaign.with_deleted.filter(join_code=code).exclude(deleted_at=None).first():
        return _deleted(deleted)
    advice = _(
        "It has been replaced, or was mistyped. Ask your GM for the new one. "
        "If you have a seat already, it is on the home page."
    )
    return Reason(_("This invitation no longer works"), advice, True)


def _about_campaign(account_id: int | None, pk: int) -> Reason:
    if Seat.objects.open_to(account_id).filter(campaign=pk).exists():
        return _no_such_page()
    own = Q(account=account_id) | Q(spare_key__account=account_id)
    if seat := Seat.objects.filter(own, campaign=pk).first():
        if seat.campaign.deleted_at:
            return _deleted(seat.campaign)
        advice = _("To use it on this one too, sign in with your password.")
        return Reason(_("Your seat has moved to a new device"), advice, True)
    advice = _(
        "If your seat has moved to another device, scan or paste your GM’s invitation and pick "
        "“I already play here”. If you were removed, or are a GM, ask a GM for a one-time link."
    )
    return Reason(_("This device has no seat at that table"), advice, True)


def _deleted(campaign: Campaign) -> Reason:
    advice = _("If that was a mistake, ask the host soon. Their home page can bring it back.")
    return Reason(_("{campaign} has been deleted").format(campaign=campaign), advice)
