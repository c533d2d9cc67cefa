"""A person's own pages: their campaigns, their sign-in and their other devices."""

import re
from functools import partial

from django.contrib import auth, messages
from django.db import transaction
from django.db.models import Exists, OuterRef, Prefetch, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign import access
from campaign.accounts import hosting, links, passwords, sessions
from campaign.accounts.arrivals import door
from campaign.accounts.sharing import show_link
from campaign.forms import Form
from campaign.home.forms import PasswordForm, SignInForm
from campaign.models import Account, Campaign, Receipt, Seat
from campaign.pages import page, posted, prompt
from campaign.seats import naming, switching
from campaign.seats.forms import NameForm
from campaign.web import rates
from campaign.web.decorators import FORM
from rules.names import by_name
from rules.refusal import Refusal

PASTED_LINK = re.compile(r"/(join|link)/([\w-]{1,64})", re.ASCII)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    seats = Seat.objects.open_to(request.user.pk).select_related("campaign")
    last_write = Receipt.objects.filter(seat=OuterRef("pk")).order_by("-pk").values("pk")[:1]
    others = Seat.objects.filter(campaign=OuterRef("campaign"), account__isnull=False)
    seats = seats.annotate(has_company=Exists(others.exclude(pk=OuterRef("pk"))))
    by_use = seats.order_by(Subquery(last_write).desc(nulls_last=True), "-pk")
    # A table that is playing now, or else the one where they last did something. An imported
    # copy may seem to be playing too, but nobody else is at it.
    likeliest = max(by_use, key=lambda s: s.has_company and s.campaign.is_playing(), default=None)
    return page(
        request,
        "accounts/home.html",
        likeliest=likeliest,
        seats=by_name(by_use, lambda seat: seat.campaign.name),
        shut_out=Campaign.objects.filter(
            seats__spare_key__account=request.user.pk or 0, seats__spare_key__in_use=False
        ),
        has_host=Account.objects.filter(is_host=True).exists(),
        deleted=hosting.deleted_campaigns() if getattr(request.user, "is_host", False) else [],
        days=hosting.KEPT_FOR.days,
    )


@door
@require_http_methods(FORM)
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(posted(request))
    switching.offer_to_keep(form, request)
    if form.is_valid():
        said = form.cleaned_data
        if refusal := rates.limit_sign_in(request, said["username"]):
            return refusal
        account = auth.authenticate(request, username=said["username"], password=said["password"])
        if account:
            with form.showing_refusals(), transaction.atomic():
                let_back = passwords.use_spare_keys(account, said["password"])
                switching.keep_seats(request, account, ticked=said.get("keep", False))
                if let_back:
                    messages.info(request, _("Welcome back. Your old devices must sign in again."))
                    auth.update_session_auth_hash(request, account)
                auth.login(request, account)
                return redirect("home")
        else:
            form.add_error(
                "password",
                _("That name and password do not match. Try again, or ask your GM for a link."),
            )
    return prompt(request, form, _("Sign in"), _("Sign in"), template="accounts/sign_in.html")


@require_http_methods(FORM)
def open_link(request: HttpRequest) -> HttpResponse:
    """Only its path counts, so a link that has the computer's last address still works."""
    pasted = request.POST.get("link", "")
    if found := PASTED_LINK.search(pasted):
        return redirect(found[1], code=found[2])
    advice = _("Paste all of the link that you were sent. It has /join/ or /link/ in it.")
    context = {"title": _("Open a link"), "advice": advice, "offers_ways_in": True}
    return page(request, "error.html", pasted=pasted, **context)


@require_http_methods(FORM)
def sign_out(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, Account):
        if request.method != "POST":
            title, template = _("Sign out on this device?"), "accounts/sign_out.html"
            return prompt(request, Form(), title, _("Sign out"), template=template)
        request.user.arrivals.all().delete()
        sessions.end(request.session)
    return redirect("home")


@require_http_methods(FORM)
def account(request: HttpRequest) -> HttpResponse:
    me = access.account_of(request)
    form = PasswordForm(posted(request), initial={"username": me.username})
    if form.is_valid():
        with form.showing_refusals("username"):
            passwords.choose(me, **form.cleaned_data)
            auth.update_session_auth_hash(request, me)
            saved = _("Saved. Your other devices must sign in with it, and any tokens have ended.")
            messages.success(request, saved)
            return redirect("account")
    return page(
        request,
        "accounts/account.html",
        form=form,
        others=_players() if me.is_host else [],
        has_spare_key=Seat.objects.filter(account=me, spare_key__isnull=False).exists(),
    )


def _players() -> list[Account]:
    seats = Seat.objects.filter(campaign__deleted_at=None).select_related("campaign")
    seated = Account.objects.filter(pk__in=seats.values("account"))
    with_key = Account.objects.filter(spare_keys__seat__in=seats)
    accounts = (seated | with_key).filter(is_host=False).distinct()
    return by_name(accounts.prefetch_related(Prefetch("seats", seats)))


@require_http_methods(FORM)
def rename(request: HttpRequest) -> HttpResponse:
    me = access.account_of(request)
    form = NameForm(posted(request), initial={"name": me.name})
    if form.is_valid():
        with form.showing_refusals("name"):
            naming.rename(me, form.cleaned_data["name"])
            return redirect("account")
    lead = _("It also changes at every table where you are {name}.").format(name=me)
    return prompt(request, form, _("Change your name"), _("Save"), lead=lead)


@require_http_methods(FORM)
def second_device(request: HttpRequest) -> HttpResponse:
    make = partial(links.for_account, access.account_of(request))
    advice = _("Open it on your other device. It signs in as you, so keep it to yourself.")
    return show_link(request, make, _("A link for your other device"), advice)


@require_POST
def allow_campaigns(request: HttpRequest, account_id: int) -> HttpResponse:
    host = access.host_of(request)
    other = get_object_or_404(Account, pk=account_id, is_host=False)
    hosting.allow_campaigns(host, other, allow=bool(request.POST.get("allow")))
    return redirect("account")


@require_POST
def bring_back(request: HttpRequest, campaign_id: int) -> HttpResponse:
    host = access.host_of(request)
    campaign = get_object_or_404(Campaign.with_deleted, pk=campaign_id)
    try:
        hosting.bring_back(host, campaign)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        done = _("{campaign} is back, and everyone has their seat.")
        messages.success(request, done.format(campaign=campaign))
    return redirect("home")
