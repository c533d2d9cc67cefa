"""What somebody with the campaign's invitation can do."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from campaign import rates
from campaign.accounts.visitors import visitor, welcome
from campaign.decorators import FORM
from campaign.forms import Form, ShortText
from campaign.models import Campaign, Knock, Seat
from campaign.pages import page, posted
from campaign.seats import seating
from campaign.writes import begin_write
from rules.names import by_name


class JoinForm(Form):
    name = ShortText(
        gettext_lazy("Your name"), help_text=gettext_lazy("Yours, not your character’s.")
    )


def _seated(request: HttpRequest, campaign: Campaign) -> Seat | None:
    return campaign.seats.filter(account__pk=request.user.pk or 0).first()


@require_http_methods(FORM)
def join(request: HttpRequest, code: str) -> HttpResponse:
    if refusal := rates.limit_join(request, code):
        return refusal
    campaign = get_object_or_404(Campaign, join_code=code)
    if seat := _seated(request, campaign):
        return redirect(seat)
    form = JoinForm(posted(request), initial={"name": getattr(request.user, "name", "")})
    if form.is_valid():
        name = form.cleaned_data["name"]
        with form.showing_refusals("name"):
            # A newcomer has no seat yet, so the lock is taken through the founder's.
            with begin_write(campaign.seats.earliest("pk")) as write:
                account = visitor(request, name)
                seat = _seated(request, campaign) or seating.add(write, name, account)
            welcome(request, account)
            return redirect(seat)
    return page(request, "seats/join.html", form=form, table=campaign)


@require_http_methods(FORM)
def come_back(request: HttpRequest, code: str) -> HttpResponse:
    """Take a seat that nobody has claimed, or ask the GM for one that somebody has."""
    if refusal := rates.limit_join(request, code):
        return refusal
    campaign = get_object_or_404(Campaign, join_code=code)
    if seat := _seated(request, campaign):
        polling = request.headers.get("HX-Request")
        return HttpResponseClientRedirect(seat.get_absolute_url()) if polling else redirect(seat)
    places = by_name(campaign.seats.filter(retired=False, is_gm=False))
    form = Form(posted(request))
    if form.is_bound:
        seat = {str(place.pk): place for place in places}.get(request.POST.get("seat", ""))
        if seat:
            with form.showing_refusals():
                with begin_write(seat) as write:
                    account = visitor(request, seat.name)
                    free = not (write.seat.account_id or write.seat.retired or write.seat.is_gm)
                    (seating.hand_over if free else seating.knock)(write, write.seat, account)
                welcome(request, account)
                return redirect("come-back", code)
        else:
            form.add_error(None, _("That seat is no longer there. Pick one of these."))
    knock = Knock.objects.filter(account__pk=request.user.pk or 0, seat__in=places).first()
    return page(
        request, "seats/come_back.html", form=form, table=campaign, places=places, knock=knock
    )
