"""After "I already play here", a password still leads to the seat."""

import pytest
from django.test import Client

from campaign.accounts import links
from campaign.seats import seating
from tests.campaign.seats.test_joining import is_in, knock
from tests.table import Table, text

PASSWORD = {"username": "olive", "password": "a wet rope at dusk"}


@pytest.fixture
def old(table):
    table.client(table.owner).post("/account/", PASSWORD)
    return table.client(table.owner)


def let_in(table):
    phone = knock(f"/join/{table.campaign.join_code}/", table.owner)
    table.post(table.gm, "answer-knock", table.owner.knocks.get(), admit="yes")
    return phone


def signed_in(**changed):
    laptop = Client()
    assert laptop.post("/sign-in/", PASSWORD | changed).status_code == 302
    return laptop


def test_the_password_and_the_new_phone_both_lead_to_the_seat(table, old):
    phone = let_in(table)
    assert not is_in(old, table)
    assert "still lead to your seat" in text(phone.get("/account/"))
    laptop = signed_in()
    assert "you play as Olive" in text(laptop.get("/"))
    rolled = laptop.post(table.url("roll", table.wren), {"key": "a-one-time-key", "skill": "Climb"})
    assert rolled.status_code == 302
    assert table.entries()[-1].seat == table.owner
    assert [is_in(each, table) for each in (phone, laptop, old)] == [True, True, False]


def test_an_old_device_gets_back_in_by_typing_the_password(table, old):
    let_in(table)
    assert "Type your password" in text(old.get("/"))
    old.post("/sign-in/", PASSWORD)
    assert is_in(old, table)


def test_a_lost_device_cannot_choose_a_password_to_get_back_in(table, old):
    let_in(table)
    old.post("/account/", PASSWORD | {"password": "finders keepers"})
    assert not is_in(signed_in(password="finders keepers"), table)


def test_neither_gets_the_others_campaigns(table, old):
    hers, theirs = Table(), Table()
    hers.act(seating.add, "Liv", table.owner.account)
    phone = let_in(table)
    phone.post(f"/join/{theirs.campaign.join_code}/", {"name": "Nia"})
    assert is_in(old, hers)
    laptop = signed_in()
    assert [is_in(phone, each) for each in (hers, theirs)] == [False, True]
    assert [is_in(laptop, each) for each in (hers, theirs)] == [True, False]


def test_it_lasts_through_a_second_new_phone(table, old):
    first, laptop, second = let_in(table), signed_in(), let_in(table)
    assert [is_in(each, table) for each in (first, laptop, second)] == [False, False, True]
    assert is_in(signed_in(), table)


@pytest.mark.parametrize("way", ["removal", "link"])
def test_the_gm_can_still_shut_the_password_out(table, old, way):
    let_in(table)
    laptop = signed_in()
    if way == "removal":
        table.post(table.gm, "remove-seat", table.owner)
    else:
        Client().post(links.for_seat(table.owner))
    assert not is_in(laptop, table)
    assert not is_in(signed_in(), table)


def test_nobody_comes_to_have_two_seats_at_a_table(table, old):
    let_in(table)
    old.post(f"/join/{table.campaign.join_code}/", {"name": "Liv"})
    assert signed_in().get(table.url("party")).context["seat"].name == "Liv"
