"""A person's own pages: their campaigns, their sign-in and their other devices."""

from django.contrib import auth, messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign import access, rates
from campaign.accounts import hosting, links
from campaign.accounts.forms import PasswordForm, SignInForm
from campaign.accounts.sharing import show_link
from campaign.decorators import FORM
from campaign.models import Account, Seat
from campaign.pages import page, posted, prompt
from rules.names import by_name


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    seats = Seat.objects.filter(account__pk=request.user.pk or 0).select_related("campaign")
    return page(
        request,
        "accounts/home.html",
        seats=by_name(seats, lambda seat: seat.campaign.name),
        has_host=Account.objects.filter(is_host=True).exists(),
    )


@require_http_methods(FORM)
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(posted(request))
    if form.is_valid():
        if refusal := rates.limit_sign_in(request, form.cleaned_data["username"]):
            return refusal
        if account := auth.authenticate(request, **form.cleaned_data):
            auth.login(request, account)
            return redirect("home")
        form.add_error(
            "password",
            _("That name and password do not match. Try again, or ask your GM for a link."),
        )
    return prompt(request, form, _("Sign in"), _("Sign in"))


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("home")


@require_http_methods(FORM)
def account(request: HttpRequest) -> HttpResponse:
    me = access.account_of(request)
    form = PasswordForm(posted(request), initial={"username": me.username})
    if form.is_valid():
        me.username = form.cleaned_data["username"]
        me.set_password(form.cleaned_data["password"])
        try:
            with transaction.atomic():
                me.save()
        except IntegrityError:
            me.refresh_from_db()
            form.add_error("username", _("Somebody here has that sign-in name. Choose another."))
        else:
            me.links.all().delete()
            auth.update_session_auth_hash(request, me)
            messages.success(request, "Saved. Your other devices will need to sign in with it.")
            return redirect("account")
    others = Account.objects.filter(is_host=False, seats__isnull=False) if me.is_host else None
    return page(
        request,
        "accounts/account.html",
        form=form,
        others=others and by_name(others.distinct().prefetch_related("seats__campaign")),
    )


@require_POST
def second_device(request: HttpRequest) -> HttpResponse:
    path = links.for_account(access.account_of(request))
    advice = _("Open it on your other device. It signs in as you, so keep it to yourself.")
    return show_link(request, path, _("A link for your other device"), advice)


@require_POST
def allow_campaigns(request: HttpRequest, account_id: int) -> HttpResponse:
    host = access.host_of(request)
    other = get_object_or_404(Account, pk=account_id, is_host=False)
    hosting.allow_campaigns(host, other, allow=bool(request.POST.get("allow")))
    return redirect("account")
