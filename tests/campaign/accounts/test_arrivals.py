"""A second tap, or a lost answer, on the forms that sign a browser in."""

from copy import deepcopy
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from campaign.accounts import links
from campaign.models import Account
from tests.table import text


class Phone(Client):
    """It has a form open."""

    def __init__(self, path, **fields):
        super().__init__(enforce_csrf_checks=True)
        self.path = path
        self.fields = fields | {"csrfmiddlewaretoken": str(self.get(path).context["csrf_token"])}

    def tap(self):
        return self.post(self.path, self.fields)

    def tap_unanswered(self):
        before = deepcopy(self.cookies)
        answer = self.tap()
        self.cookies = before
        return answer

    def who(self):
        return self.get("/").wsgi_request.user


@pytest.fixture(params=["join", "knock", "free seat", "seat link", "account link", "host link"])
def phone(request, table):
    invitation = f"/join/{table.campaign.join_code}/"
    if request.param == "free seat":
        table.owner.account.delete()
    return {
        "join": lambda: Phone(invitation, name="Nia"),
        "knock": lambda: Phone(f"{invitation}again/", seat=table.owner.pk),
        "free seat": lambda: Phone(f"{invitation}again/", seat=table.owner.pk),
        "seat link": lambda: Phone(links.for_seat(table.owner)),
        "account link": lambda: Phone(links.for_account(table.owner.account)),
        "host link": lambda: Phone(links.for_first_host()),
    }[request.param]()


def people():
    return list(Account.objects.order_by("pk", "seats").values("pk", "seats", "knocks"))


def test_a_retry_after_a_lost_answer_gets_what_the_first_try_got(phone):
    lost = phone.tap_unanswered()
    before = people()
    assert phone.get(phone.path).status_code == 200
    assert phone.tap().url == lost.url
    assert phone.who() == lost.wsgi_request.user
    assert people() == before


def test_a_second_tap_after_the_answer_leads_the_same_way(phone):
    first = phone.tap()
    before = people()
    assert phone.tap().url == first.url
    assert people() == before


def test_a_form_without_its_token_is_still_refused(phone):
    before = people()
    assert phone.post(phone.path, phone.fields | {"csrfmiddlewaretoken": ""}).status_code == 403
    assert people() == before


def test_no_other_browser_can_repeat_it(phone):
    other = Phone(phone.path, **phone.fields)
    account = phone.tap_unanswered().wsgi_request.user
    other.tap()
    assert other.who() != account


def test_the_retry_ends_with_signing_out_or_after_a_day(table):
    late = Phone(links.for_seat(table.other))
    late.tap_unanswered()
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        assert "no longer works" in text(late.tap())

    phone = Phone(links.for_seat(table.owner))
    before = deepcopy(phone.cookies)
    phone.tap()
    phone.post("/sign-out/", {"csrfmiddlewaretoken": phone.cookies["skillbook_csrf"].value})
    phone.cookies = before
    assert "no longer works" in text(phone.tap())
