"""The GM's say over who is at the table."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign import access
from campaign.accounts import links
from campaign.accounts.sharing import link_context, show_link
from campaign.forms import Form
from campaign.guards import AsShownForm
from campaign.models import Knock, Seat
from campaign.pages import TableRequest, back, page, posted, prompt
from campaign.seats import actions, queries
from campaign.seats.forms import RemoveForm, RoleForm, SeatNameForm
from campaign.seats.leaving import farewell, once_gone
from campaign.web.decorators import FORM, READ, WRITE, at_table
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


@at_table(WRITE, gm=True)
def finish_checking(request: TableRequest) -> HttpResponse:
    actions.finish_checking_people(request.write)
    return redirect("people", request.campaign.pk)


@at_table(FORM, gm=True)
def replace_invitation(request: TableRequest) -> HttpResponse:
    form = Form(posted(request))
    if form.is_valid():
        actions.replace_invitation(request.write)
        return redirect("people", request.campaign.pk)
    lead = _("The old link and QR code will stop working. Everyone at the table keeps their seat.")
    return prompt(request, form, _("Replace the invitation?"), _("Replace it"), lead=lead)


@at_table(FORM)
def rename(request: TableRequest, seat_id: int) -> HttpResponse:
    seat = _seat_at(request, seat_id)
    if seat != request.seat:
        access.require_say_over(request.seat, seat)
    form = SeatNameForm(posted(request), seat)
    if form.is_valid():
        with form.showing_refusals("name"):
            actions.rename(request.write, seat, form.changes.get("name", seat.name))
            return redirect("people", request.campaign.pk)
    return prompt(request, form, _("Rename {seat} at this table").format(seat=seat), _("Save"))


@at_table(FORM, gm=True)
def set_role(request: TableRequest, seat_id: int) -> HttpResponse:
    seat = get_object_or_404(request.campaign.seats, pk=seat_id, retired=False)
    access.require_say_over(request.seat, seat)
    if request.method == "POST":
        actions.set_role(request.write, seat, is_gm=bool(request.POST.get("gm")))
        return back(request)
    if seat.is_gm:
        title, button = _("Make {seat} a player?"), _("Make a player")
        lead = _("Only a GM can change that back. Unused links to seats stop working.")
    else:
        title, button = _("Make {seat} a GM?"), _("Make a GM")
        lead = _("They will see every secret: sealed rolls, hidden mentors and your notes on them.")
    form = RoleForm(initial={"gm": "" if seat.is_gm else "yes"})
    context = {"lead": lead, "template": "seats/role.html", "heir": _heir(seat)}
    return prompt(request, form, title.format(seat=seat), button, **context)


def _heir(seat: Seat) -> Seat | None:
    return queries.heir_to(seat) if seat.is_owner else None


@at_table(FORM, gm=True)
def hand_on(request: TableRequest, seat_id: int) -> HttpResponse:
    access.require_owner(request.seat)
    seat = get_object_or_404(request.campaign.seats, pk=seat_id, retired=False)
    form = AsShownForm(posted(request), about=seat.is_gm)
    if form.is_valid():
        actions.hand_on(request.write, seat)
        return redirect("people", request.campaign.pk)
    lead = _(
        "The owner is a GM whom nobody can remove, and the only one who can delete the campaign. "
        "You stay a GM, and cannot take it back."
    )
    title = _("Hand the campaign on to {seat}?").format(seat=seat)
    return prompt(request, form, title, _("Hand it on"), lead=lead)


@once_gone
@at_table(FORM)
def remove(request: TableRequest, seat_id: int) -> HttpResponse:
    seat = _seat_at(request, seat_id)
    if seat == request.seat:
        return _leave(request, seat)
    access.require_say_over(request.seat, seat)
    form = RemoveForm(posted(request))
    if form.is_valid():
        actions.retire(request.write, seat)
        if form.cleaned_data["replace"]:
            actions.replace_invitation(request.write)
        return redirect("people", request.campaign.pk)
    lead = _("The characters and their history stay. You can give the seat back with a link.")
    return prompt(request, form, _("Remove {seat}?").format(seat=seat), _("Remove"), lead=lead)


def _leave(request: TableRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        title = _("Leave this campaign?")
        return page(request, "seats/leave.html", title=title, heir=_heir(seat))
    actions.retire(request.write, seat)
    messages.success(request, _("You have left {campaign}.").format(campaign=request.campaign))
    farewell(request)
    return redirect("home")


@require_http_methods(FORM)
def seat_link(request: HttpRequest, campaign_id: int, seat_id: int) -> HttpResponse:
    """Not a write: a receipt would keep the link, which is never stored."""
    gm = access.own_seat(request, campaign_id)
    access.require_gm(gm)
    seat = get_object_or_404(Seat, campaign=campaign_id, pk=seat_id)
    access.require_may_give_away(gm, seat)
    advice = _(
        "It is for {seat} alone. It opens their seat in {campaign}, with their private notes, "
        "and their old devices and password then no longer do."
    ).format(seat=seat, campaign=seat.campaign)
    title = _("A link for {seat}").format(seat=seat)
    return show_link(request, partial(links.for_seat, seat), title, advice)


@at_table(WRITE, gm=True)
def answer_knock(request: TableRequest, knock_id: int) -> HttpResponse:
    knock = get_object_or_404(Knock, pk=knock_id, seat__campaign=request.campaign)
    actions.answer_knock(request.write, knock, admit=bool(request.POST.get("admit")))
    return back(request)
