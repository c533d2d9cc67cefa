from django.contrib import auth
from django.http import HttpRequest

from campaign.models import Account


def new_account(name: str, *, is_host: bool = False) -> Account:
    account = Account(name=name, is_host=is_host, may_make_campaigns=is_host)
    account.set_unusable_password()
    account.save()
    return account


def visitor(request: HttpRequest, name: str) -> Account:
    """The account this browser is signed in to, or else a new one."""
    user = request.user
    return user if isinstance(user, Account) else new_account(name)


def welcome(request: HttpRequest, account: Account) -> None:
    if request.user != account:
        auth.login(request, account)
