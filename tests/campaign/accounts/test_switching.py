"""A second sign-in on one device loses nobody a seat."""

import pytest

from campaign.accounts import links
from campaign.models import Account, Knock
from tests.campaign.accounts.test_accounts import who
from tests.campaign.seats.test_joining import is_in, knock
from tests.campaign.seats.test_spare_keys import PASSWORD, let_in, signed_in
from tests.table import Table, text


@pytest.fixture(params=["password", "link"])
def become_olive(request, table):
    table.client(table.owner).post("/account/", PASSWORD)
    if request.param == "password":
        return lambda phone, **more: phone.post("/sign-in/", PASSWORD | more)
    link = links.for_account(table.owner.account)
    return lambda phone, **more: phone.post(link, more)


def test_a_new_phone_keeps_its_second_seat_when_the_old_password_is_typed(table):
    table.client(table.owner).post("/account/", PASSWORD)
    phone, second = let_in(table), Table()
    phone.post(f"/join/{second.campaign.join_code}/", {"name": "Liv"})
    assert phone.post("/sign-in/", PASSWORD).status_code == 302
    for device in (phone, signed_in()):
        assert [is_in(device, each) for each in (table, second)] == [True, True]


def test_anybody_else_is_asked_and_both_accounts_then_have_the_seat(table, become_olive, client):
    second = Table()
    phone = second.client(second.other)
    client.force_login(second.other.account)
    asked = text(become_olive(phone))
    assert "I am Otto too: keep my seat in The Test Road" in asked
    assert "tick the box" in asked
    assert who(phone) == second.other.account
    become_olive(phone, keep="on")
    assert [is_in(phone, each) for each in (table, second)] == [True, True]
    assert [is_in(client, each) for each in (table, second)] == [False, True]


def test_a_friends_phone_or_the_hosts_is_not_taken_over(table, become_olive):
    elsewhere = Table()
    Account.objects.filter(seats=elsewhere.gm).update(is_host=True)
    for phone in (table.client(table.other), elsewhere.client(elsewhere.gm)):
        before = who(phone)
        assert "has no password to get back in" in text(become_olive(phone, keep="on"))
        assert who(phone) == before


def test_a_knock_ends_when_its_device_signs_in(table, become_olive):
    phone = knock(f"/join/{table.campaign.join_code}/", table.owner)
    become_olive(phone)
    assert is_in(phone, table)
    assert not Knock.objects.exists()
