"""The GM's say over who is at the table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign import access
from campaign.accounts import links
from campaign.accounts.sharing import link_context, show_link
from campaign.decorators import FORM, READ, WRITE, at_table
from campaign.forms import Form
from campaign.models import Knock, Seat
from campaign.pages import TableRequest, back, page, posted, prompt
from campaign.seats import actions, queries
from rules.names import by_name


def _seat_at(request: TableRequest, seat_id: int) -> Seat:
    return get_object_or_404(request.campaign.seats, pk=seat_id)


@at_table(READ)
def people(request: TableRequest) -> HttpResponse:
    campaign = request.campaign
    invitation = reverse("join", args=[campaign.join_code])
    return page(
        request,
        "seats/people.html",
        places=sorted(by_name(campaign.seats.all()), key=lambda s: (s.retired, not s.is_gm)),
        knocks=queries.knocks_for(request.seat),
        **(link_context(request, invitation) if request.seat.is_gm else {}),
    )


@at_table(FORM, gm=True)
def replace_invitation(request: TableRequest) -> HttpResponse:
    form = Form(posted(request))
    if form.is_valid():
        actions.replace_invitation(request.write)
        return redirect("people", request.campaign.pk)
    lead = _("The old link and QR code will stop working. Everyone at the table keeps their seat.")
    return prompt(request, form, _("Replace the invitation?"), _("Replace it"), lead=lead)


@at_table(WRITE, gm=True)
def set_role(request: TableRequest, seat_id: int) -> HttpResponse:
    seat = get_object_or_404(request.campaign.seats, pk=seat_id, retired=False)
    actions.set_role(request.write, seat, is_gm=bool(request.POST.get("gm")))
    return back(request)


@at_table(FORM)
def remove(request: TableRequest, seat_id: int) -> HttpResponse:
    seat = _seat_at(request, seat_id)
    leaving = seat == request.seat
    if not leaving:
        access.require_gm(request.seat)
    form = Form(posted(request))
    if form.is_valid():
        actions.retire(request.write, seat)
        return redirect("home") if leaving else redirect("people", request.campaign.pk)
    title, button = (
        (_("Leave this campaign?"), _("Leave"))
        if leaving
        else (_("Remove {seat}?").format(seat=seat), _("Remove"))
    )
    lead = _("The characters and their history stay. The GM can give the seat back with a link.")
    return prompt(request, form, title, button, lead=lead)


@require_POST
def seat_link(request: HttpRequest, campaign_id: int, seat_id: int) -> HttpResponse:
    """Not a write: a receipt would keep the link, which is shown once and never stored."""
    access.require_gm(access.own_seat(request, campaign_id))
    seat = get_object_or_404(Seat, campaign=campaign_id, pk=seat_id)
    advice = _(
        "Whoever uses it takes {seat}’s seat in {campaign}, and nothing else of theirs."
    ).format(seat=seat, campaign=seat.campaign)
    return show_link(
        request, links.for_seat(seat), _("A link for {seat}").format(seat=seat), advice
    )


@at_table(WRITE, gm=True)
def answer_knock(request: TableRequest, knock_id: int) -> HttpResponse:
    knock = get_object_or_404(Knock, pk=knock_id, seat__campaign=request.campaign)
    actions.answer_knock(request.write, knock, admit=bool(request.POST.get("admit")))
    return back(request)
