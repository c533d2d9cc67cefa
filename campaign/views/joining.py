"""What somebody with the campaign's invitation can do."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from campaign import rates, seats
from campaign.forms import Form, Line
from campaign.models import Campaign, Knock, Seat
from campaign.pages import page, posted
from campaign.table import FORM
from campaign.turns import take_turn
from campaign.views.links import visitor, welcome


class JoinForm(Form):
    name = Line("Your name", help_text="Yours, not your character’s.")


def seated(request: HttpRequest, campaign: Campaign) -> Seat | None:
    return campaign.seats.filter(account__pk=request.user.pk or 0).first()


@require_http_methods(FORM)
def join(request: HttpRequest, code: str) -> HttpResponse:
    if refusal := rates.limit_join(request, code):
        return refusal
    campaign = get_object_or_404(Campaign, join_code=code)
    if seat := seated(request, campaign):
        return redirect(seat)
    form = JoinForm(posted(request), initial={"name": getattr(request.user, "name", "")})
    if form.is_valid():
        name = form.cleaned_data["name"]
        with form.showing_refusals("name"):
            # A newcomer has no seat yet, so the lock is taken through the founder's.
            with take_turn(campaign.seats.earliest("pk")) as turn:
                account = visitor(request, name)
                seat = seated(request, campaign) or seats.add(turn, name, account)
            welcome(request, account)
            return redirect(seat)
    return page(request, "seats/join.html", form=form, table=campaign)


@require_http_methods(FORM)
def come_back(request: HttpRequest, code: str) -> HttpResponse:
    """Take a seat that nobody has claimed, or ask the GM for one that somebody has."""
    if refusal := rates.limit_join(request, code):
        return refusal
    campaign = get_object_or_404(Campaign, join_code=code)
    if seat := seated(request, campaign):
        polling = request.headers.get("HX-Request")
        return HttpResponseClientRedirect(seat.get_absolute_url()) if polling else redirect(seat)
    places = campaign.seats.filter(retired=False, is_gm=False).order_by("folded")
    form = Form(posted(request))
    if form.is_bound:
        seat = {str(place.pk): place for place in places}.get(request.POST.get("seat", ""))
        if seat:
            with form.showing_refusals():
                with take_turn(seat) as turn:
                    account = visitor(request, seat.name)
                    free = not (turn.seat.account_id or turn.seat.retired or turn.seat.is_gm)
                    (seats.hand_over if free else seats.knock)(turn, turn.seat, account)
                welcome(request, account)
                return redirect("come-back", code)
        else:
            form.add_error(None, "That seat is no longer there. Pick one of these.")
    knock = Knock.objects.filter(account__pk=request.user.pk or 0, seat__in=places).first()
    return page(
        request, "seats/come_back.html", form=form, table=campaign, places=places, knock=knock
    )
