"""What somebody with the campaign's invitation can do."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from campaign import access
from campaign.accounts.arrivals import door
from campaign.accounts.visitors import visitor, welcome
from campaign.forms import Form
from campaign.models import Campaign, Knock, Seat
from campaign.pages import page, posted
from campaign.seats import seating
from campaign.seats.forms import NameForm
from campaign.seats.queries import seat_of
from campaign.web import rates
from campaign.web.decorators import FORM
from campaign.writing.writes import begin_write
from rules.names import by_name


@door
@require_http_methods(FORM)
def join(request: HttpRequest, code: str) -> HttpResponse:
    if refusal := rates.limit_join(request, code):
        return refusal
    campaign = get_object_or_404(Campaign, join_code=code)
    if seat := seat_of(request.user.pk, campaign):
        return redirect(seat)
    form = NameForm(posted(request), initial={"name": getattr(request.user, "name", "")})
    if form.is_valid():
        name = form.cleaned_data["name"]
        with form.showing_refusals("name"):
            # A newcomer has no seat yet, so the lock is taken through the founder's.
            with begin_write(campaign.seats.earliest("pk")) as write:
                account = visitor(request, name)
                seat = seat_of(account.pk, campaign) or seating.add(write, name, account)
            welcome(request, account)
            return redirect(seat)
    return page(request, "seats/join.html", form=form, table=campaign)


@door
@require_http_methods(FORM)
def come_back(request: HttpRequest, code: str) -> HttpResponse:
    """Take a seat that nobody has claimed, or ask the GM for one that somebody has."""
    if refusal := rates.limit_join(request, code):
        return refusal
    campaign = Campaign.objects.filter(join_code=code).first() or _knocked_at(request, code)
    if seat := seat_of(request.user.pk, campaign):
        polling = request.headers.get("HX-Request")
        return HttpResponseClientRedirect(seat.get_absolute_url()) if polling else redirect(seat)
    invited = campaign.join_code == code
    if request.POST.get("cancel"):
        with begin_write(campaign.seats.earliest("pk")) as write:
            seating.stop_knocking(write, access.account_of(request))
        return redirect("come-back", code) if invited else redirect("home")
    places = by_name(campaign.seats.filter(retired=False, is_gm=False)) if invited else []
    by_key, form = {str(place.pk): place for place in places}, Form(posted(request))
    if form.is_bound:
        if seat := by_key.get(request.POST.get("seat", "")):
            with form.showing_refusals():
                _ask_for(request, seat)
                request.session["knocked"] = {code: campaign.pk}
                return redirect("come-back", code)
        else:
            form.add_error(None, _("That seat is no longer there. Pick one of these."))
    knock = Knock.objects.filter(account=request.user.pk or 0, seat__campaign=campaign).first()
    context = {"table": campaign, "places": places, "knock": knock, "invited": invited}
    picked = by_key.get(request.GET.get("seat", ""))
    return page(request, "seats/come_back.html", form=form, picked=picked, **context)


def _knocked_at(request: HttpRequest, code: str) -> Campaign:
    """A replaced invitation still serves to wait for the answer, in the browser that asked."""
    if not (pk := request.session.get("knocked", {}).get(code)):
        raise Http404
    return get_object_or_404(Campaign, pk=pk)


def _ask_for(request: HttpRequest, seat: Seat) -> None:
    with begin_write(seat) as write:
        account, seat = visitor(request, seat.name), write.seat
        if not seat_of(account.pk, write.campaign):  # or this is a second try
            free = not (seat.account_id or seat.retired or seat.is_gm)
            (seating.hand_over if free else seating.knock)(write, seat, account)
    welcome(request, account)
