"""One-time links. Opening one uses nothing up, because chat apps open links to preview them."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from campaign import rates
from campaign.accounts import links
from campaign.accounts.visitors import visitor, welcome
from campaign.decorators import FORM
from campaign.errors import explain
from campaign.forms import Form, ShortText
from campaign.models import Account, Link
from campaign.pages import posted, prompt
from campaign.seats import seating
from campaign.writes import begin_write
from rules.refusal import Refusal


class HostForm(Form):
    name = ShortText(
        gettext_lazy("Your name"),
        required=False,
        help_text=gettext_lazy("What the table calls you."),
    )


@require_http_methods(FORM)
def link(request: HttpRequest, code: str) -> HttpResponse:
    if refusal := rates.limit_join(request, code):
        return refusal
    found = links.find(code)
    if not found:
        if request.method == "POST" and request.user.is_authenticated:
            return redirect("home")  # a second tap on Continue
        advice = _("It has been used, replaced, or is over a week old. Ask for a new one.")
        return explain(request, 404, _("This link no longer works"), advice)
    form = (Form if found.account or found.seat else HostForm)(posted(request))
    if form.is_valid():
        with form.showing_refusals():
            account = _redeem(request, found, form.cleaned_data.get("name") or _("Host"))
            welcome(request, account)
            places = [found.seat] if found.seat else list(account.seats.all())
            return redirect(places[0] if len(places) == 1 else "home")
    if found.seat:
        title, lead = (
            found.seat.campaign.name,
            _("Take your seat as {name}.").format(name=found.seat.name),
        )
    elif found.account:
        title, lead = (
            _("Welcome back"),
            _("Sign in on this device as {name}.").format(name=found.account.name),
        )
        if request.user.is_authenticated and request.user != found.account:
            lead = _(
                "Sign in on this device as {name}. That signs {user} out here: to keep "
                "both, use a private window."
            ).format(name=found.account.name, user=request.user)
    else:
        title, lead = (
            _("Welcome to Skillbook"),
            _("This link makes you the host, who starts campaigns."),
        )
    return prompt(request, form, title, _("Continue"), lead=lead)


@transaction.atomic
def _redeem(request: HttpRequest, link: Link, name: str) -> Account:
    if link.seat:
        with begin_write(link.seat) as write:
            _use(link)
            account = visitor(request, link.seat.name)
            seating.hand_over(write, write.seat, account)
        return account
    _use(link)
    if link.account:
        return link.account
    # Somebody who tried the sample campaigns first keeps their seats.
    host = visitor(request, name)
    host.is_host = host.may_make_campaigns = True
    host.name = name if request.POST.get("name") else host.name
    host.save()
    return host


def _use(link: Link) -> None:
    if not links.use(link):
        raise Refusal(_("This link has just been used. Ask for a new one."))
