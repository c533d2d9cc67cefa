"""What signs a device in, and what must not."""

import hashlib
from copy import deepcopy

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.test import Client

from campaign.accounts import links
from tests.campaign.accounts.test_accounts import who
from tests.table import Table

KEY = "an0ld0key0that0a0backup0holds000"


@pytest.fixture
def table(transactional_db, settings, tmp_path):
    settings.DATA = tmp_path
    return Table()


def device(**cookies):
    client = Client()
    client.cookies.load(cookies)
    return client


@pytest.fixture
def old_phone(table):
    """Signed in by version 2, whose database has been migrated."""
    store = SessionStore()
    store.update(table.client(table.owner).session)
    store.save()
    Session.objects.update(session_key=hashlib.sha256(KEY.encode()).hexdigest()[:40])
    return device(skillbook_session=KEY, skillbook_csrf="c" * 32)


def test_an_old_key_serves_only_the_browser_that_had_it(table, old_phone):
    unanswered = deepcopy(old_phone.cookies)
    assert who(old_phone) == table.owner.account
    assert who(device(skillbook_session=KEY)).is_anonymous
    assert who(device(skillbook_session=KEY, skillbook_csrf="d" * 32)).is_anonymous
    old_phone.cookies = unanswered
    assert who(old_phone) == table.owner.account
    Session.objects.all().delete()
    assert who(old_phone) == table.owner.account


def test_the_key_in_the_database_opens_nothing(old_phone):
    assert who(device(skillbook_session=Session.objects.get().pk)).is_anonymous


def test_no_copy_of_a_cookie_outlasts_signing_out(table, old_phone):
    old_cookies = deepcopy(old_phone.cookies)
    who(old_phone)
    (new_phone := Client()).post(links.for_account(table.owner.account))
    for phone, earlier in ((old_phone, [old_cookies]), (new_phone, [])):
        copies = [*earlier, deepcopy(phone.cookies)]
        assert who(phone) == table.owner.account
        phone.post("/sign-out/")
        for phone.cookies in (phone.cookies, *copies):  # noqa: B020
            assert who(phone).is_anonymous


def test_a_cookie_that_this_database_does_not_know_is_left_alone(table):
    phone, account = table.client(table.owner), table.owner.account
    phone.cookies["skillbook_session"] = "of0another0skillbook"
    password, account.password = account.password, "!somebody else's"
    account.save()
    assert not [name for name in phone.get("/").cookies if "session" in name]
    assert who(phone).is_anonymous
    account.password = password
    account.save()
    assert who(phone) == account


def test_an_old_key_serves_a_device_whose_newer_cookie_is_of_no_account(table, old_phone, settings):
    name = settings.SESSION_COOKIE_NAME
    old_phone.cookies[name] = table.client(table.other).cookies[name].value
    table.other.account.delete()  # as by going back a version
    assert who(old_phone) == table.owner.account
