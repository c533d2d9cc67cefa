"""One-time links. Opening one uses nothing up, because chat apps open links to preview them."""

from contextlib import nullcontext

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from campaign.accounts import arrivals, links
from campaign.accounts.visitors import new_account, welcome
from campaign.forms import Form, ShortText
from campaign.models import Account, Link, Seat
from campaign.pages import posted, prompt
from campaign.seats import seating, switching
from campaign.web import rates
from campaign.web.decorators import FORM
from campaign.writing.writes import begin_write


class HostForm(Form):
    name = ShortText(
        gettext_lazy("Your name"),
        required=False,
        help_text=gettext_lazy("What the table calls you."),
    )


@arrivals.door
@require_http_methods(FORM)
def link(request: HttpRequest, code: str) -> HttpResponse:
    if refusal := rates.limit_join(request, code):
        return refusal
    if not (found := links.find(code)):
        return _spent(request)
    form = (Form if found.account or found.seat else HostForm)(posted(request))
    if found.account:
        switching.offer_to_keep(form, request, found.account)
    if form.is_valid():
        with form.showing_refusals():
            account = _redeem(request, found, **form.cleaned_data)
            return _enter(request, account, found.seat) if account else _spent(request)
    if found.seat:
        title = found.seat.campaign.name
        lead = _("Take your seat as {name}.").format(name=found.seat.name)
    elif found.account:
        title = _("Welcome back")
        lead = _("Sign in on this device as {name}.").format(name=found.account.name)
        if getattr(request.user, "username", None) and request.user != found.account:
            lead = _(
                "Sign in on this device as {name}. That signs {user} out here: to keep "
                "both, use a private window."
            ).format(name=found.account.name, user=request.user)
    else:
        title = _("Welcome to Skillbook")
        lead = _("This link makes you the host, who starts campaigns.")
    return prompt(request, form, title, _("Continue"), lead=lead)


def _spent(request: HttpRequest) -> HttpResponse:
    """A spent link still lets in the browser that spent it, in case the answer was lost."""
    if account := arrivals.find(request):
        if request.method == "POST":
            return _enter(request, account)
        lead = _("Sign in on this device as {name}.").format(name=account.name)
        return prompt(request, Form(), _("Welcome back"), _("Continue"), lead=lead)
    if request.method == "POST" and request.user.is_authenticated:
        return redirect("home")  # a second tap on Continue
    raise Http404


def _enter(request: HttpRequest, account: Account, seat: Seat | None = None) -> HttpResponse:
    welcome(request, account)
    places = [seat] if seat else list(Seat.objects.open_to(account.pk))
    return redirect(places[0] if len(places) == 1 else "home")


@transaction.atomic
def _redeem(request: HttpRequest, link: Link, name: str = "", keep: bool = False) -> Account | None:
    """Returns whom the link lets in, or None if another request has just used it."""
    with begin_write(link.seat) if link.seat else nullcontext() as write:
        if not links.use(link):
            return None
        here = request.user if isinstance(request.user, Account) else None
        account = link.account or here or new_account(str(link.seat or _("Host")))
        switching.keep_seats(request, account, ticked=keep)
        if write:
            seating.hand_over(write, write.seat, account)
        elif not link.account:
            # Somebody who tried the sample campaigns first keeps their seats.
            account.is_host = account.may_make_campaigns = True
            account.name = name or account.name
            account.save()
        arrivals.remember(request, account)
    return account
