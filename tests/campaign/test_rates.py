"""Every client here has the same address, as a table has."""

from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from campaign import limits
from campaign.accounts import links
from tests.table import everything, text

PASSWORD = "a long rope"


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    for name in ("WRITES", "SIGN_INS", "JOINS"):
        monkeypatch.setattr(limits, name, limits.Rate(3, 10))
    for name in ("SIGN_INS_BY_NAME", "JOINS_BY_LINK"):
        monkeypatch.setattr(limits, name, limits.Rate(5, 10))


@pytest.fixture
def olives_phone(table):
    """She chose her password on it, and has signed out."""
    phone = table.client(table.owner)
    phone.post("/account/", {"username": "olive", "password": PASSWORD})
    phone.post("/sign-out/")
    return phone


def stranger():
    client = Client()
    client.get("/sign-in/")
    return client


def sign_in(client, password=PASSWORD, name="olive"):
    return client.post("/sign-in/", {"username": name, "password": password}).status_code


def later():
    return time_machine.travel(timezone.now() + timedelta(minutes=11))


def test_too_many_writes_hold_up_one_account_for_a_while(table):
    def roll(seat, **data):
        return table.post(seat, "roll", table.wren, skill="Climb", **data)

    assert [roll(table.owner).status_code for _ in range(3)] == [302] * 3
    before = everything()
    refused = roll(table.owner, key="the-same-key")
    assert (refused.status_code, refused["Retry-After"]) == (429, "600")
    assert "Give it 10 minutes" in text(refused)
    assert everything() == before
    assert table.get(table.owner, "party").status_code == 200
    assert roll(table.gm).status_code == 302
    with later():
        assert roll(table.owner, key="the-same-key").status_code == 302


def test_mistyped_passwords_hold_up_only_that_browser(olives_phone):
    clumsy = stranger()
    assert [sign_in(clumsy, "wrong") for _ in range(8)] == [422] * 3 + [429] * 5
    assert sign_in(clumsy) == 429
    assert sign_in(stranger()) == 302
    with later():
        assert sign_in(clumsy) == 302


def test_guesses_from_many_browsers_are_stopped_but_her_own_phone_is_not(table, olives_phone):
    assert [sign_in(stranger(), "wrong", "OLIVE") for _ in range(6)] == [422] * 5 + [429]
    assert sign_in(stranger(), name="otto") == 422
    assert sign_in(olives_phone) == 302


def test_a_device_is_trusted_only_for_its_own_account(table, olives_phone):
    for _ in range(5):
        sign_in(stranger(), "wrong")
    ottos = table.client(table.other)
    ottos.get("/")
    own = ottos.cookies[f"skillbook_device_{table.other.account_id}"].value
    ottos.cookies[f"skillbook_device_{table.owner.account_id}"] = own
    assert sign_in(ottos) == 429


def test_her_own_phone_cannot_guess_for_ever(olives_phone):
    assert [sign_in(olives_phone, "wrong") for _ in range(4)] == [422] * 3 + [429]


@pytest.mark.parametrize("door", ["join", "knock", "link"])
def test_trying_a_door_again_and_again_holds_up_only_that_browser(table, door):
    invitation = f"/join/{table.campaign.join_code}/"
    path, data = {
        "join": (invitation, {"name": "Nia"}),
        "knock": (f"{invitation}again/", {"seat": table.owner.pk}),
        "link": (links.for_seat(table.owner), {}),
    }[door]
    clumsy = stranger()
    for _ in range(3):
        clumsy.post("/link/mistyped/")
    for _ in range(6):
        refused = clumsy.post(path, data)
        assert refused.status_code == 429
    assert "Wait 10 minutes and try again" in text(refused)
    assert clumsy.get(path).status_code == 200
    assert stranger().post(path, data).status_code == 302


def test_a_leaked_invitation_cannot_be_used_without_end(table):
    path = f"/join/{table.campaign.join_code}/"
    answers = [stranger().post(path, {"name": f"Bot {n}"}).status_code for n in range(6)]
    assert answers == [302] * 5 + [429]
    assert stranger().post(links.for_seat(table.owner)).status_code == 302
