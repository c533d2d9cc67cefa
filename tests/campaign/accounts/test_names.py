"""The names of people: at a table, on an account, and for signing in."""

import unicodedata
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from campaign.seats import seating
from rules.refusal import Refusal
from tests.campaign.accounts.test_accounts import who
from tests.table import Table, fresh, text

PASSWORD = "a wet rope at dusk"
ACCENTS = "a" + "\u0301" * 30_000 + "\u0316" * 30_000


def choose(client, username):
    return client.post("/account/", {"username": username, "password": PASSWORD})


def signs_in(username):
    client = Client()
    client.post("/sign-in/", {"username": username, "password": PASSWORD})
    return who(client)


def test_a_sign_in_name_matches_whatever_its_quotes_and_dashes(table):
    choose(table.client(table.owner), "O’Neil–Ash")
    assert signs_in("o'neil-ash") == table.owner.account
    assert "has that sign-in name" in text(choose(table.client(table.other), "O'Neil-Ash"))
    call_command("link", "o'neil-ash", stdout=(printed := StringIO()))
    assert printed.getvalue().startswith("Olive: ")


def test_stored_twins_each_sign_in_and_keep_their_spelling(table):
    twins = {"o'neil": table.owner, "o’neil": table.other}
    for username, seat in twins.items():
        seat.account.username = username
        seat.account.save()
    for username, seat in twins.items():
        assert choose(table.client(seat), username).status_code == 302
        assert signs_in(username.upper()) == seat.account


def test_a_seat_matches_whatever_its_quotes_unless_a_twin_is_meant(table):
    table.act(seating.add, "O'Neil")
    with pytest.raises(Refusal, match="called O'Neil"):
        table.act(seating.add, "O’Neil")
    assert table.act(seating.add, "O’Neil", twin=True).name == "O’Neil"
    with pytest.raises(Refusal, match="called O’Neil"):
        table.act(seating.add, "o’neil", twin=True)


def test_a_seat_is_renamed_unless_the_name_is_taken(table):
    def rename(by, name):
        return table.post(by, "rename-seat", table.owner, name=name)

    assert "has a seat called Otto" in text(rename(table.owner, "otto"))
    assert rename(table.other, "Ha").status_code == 403
    for by, name in (table.owner, "OLIVE"), (table.gm, "Liv"):
        rename(by, name)
        assert fresh(table.owner).name == name
    assert table.act(seating.add, "Olive").name == "Olive"


def test_an_account_is_renamed_with_the_seats_that_bore_its_name(table):
    olive, phone = table.owner.account, table.client(table.owner)
    nickname, second = Table().act(seating.add, "Ol", olive), Table()
    second.post(second.owner, "rename-seat", second.owner, name="Nia")
    same = second.act(seating.add, "Olive", olive)

    def names():
        return [fresh(each).name for each in (olive, table.owner, same, nickname)]

    assert "has a seat called Nia" in text(phone.post("/account/name/", {"name": "Nia"}))
    assert names() == ["Olive", "Olive", "Olive", "Ol"]
    phone.post("/account/name/", {"name": "Liv"})
    assert names() == ["Liv", "Liv", "Liv", "Ol"]


def test_a_flood_of_accents_is_refused_without_being_normalised(table, client, monkeypatch):
    lengths, normalize = [0], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, it: lengths.append(len(it)) or normalize(form, it)
    )
    phone, said = table.client(table.owner), {"username": ACCENTS, "name": ACCENTS}
    for sender, path in [
        (client, "/sign-in/"),
        (client, f"/join/{table.campaign.join_code}/"),
        (phone, "/account/"),
        (phone, "/account/name/"),
        (phone, table.url("rename-seat", table.owner)),
    ]:
        assert "at most 60" in text(sender.post(path, said | {"password": ACCENTS})), path
    with pytest.raises(SystemExit):
        call_command("link", ACCENTS)
    assert max(lengths) < 1000
