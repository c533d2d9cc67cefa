from django.contrib import auth
from django.http import HttpRequest

from campaign.accounts import arrivals
from campaign.models import Account


def new_account(name: str, *, is_host: bool = False) -> Account:
    account = Account(name=name, is_host=is_host, may_make_campaigns=is_host)
    account.set_unusable_password()
    account.save()
    return account


def visitor(request: HttpRequest, name: str) -> Account:
    """The account this browser is signed in to, or that its first try made, or else a new one."""
    if isinstance(request.user, Account):
        return request.user
    account = arrivals.find(request, name) or new_account(name)
    arrivals.remember(request, account, name)
    return account


def welcome(request: HttpRequest, account: Account) -> None:
    if request.user != account:
        auth.login(request, account)
