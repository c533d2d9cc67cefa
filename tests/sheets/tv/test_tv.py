"""The TV's link, and what is and is not shown through it."""

import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign.models import Campaign
from sheets.gear import actions as gear
from sheets.gear.packs import GM
from sheets.models import Character
from sheets.portraits import actions as portraits
from sheets.tv import actions
from tests.table import Table, everything, form_data, fresh, text


def address(table, route="tv", *args):
    table.act(actions.switch_on)
    return reverse(route, args=[fresh(table.campaign).tv_code, *args])


def shown(table):
    return text(Client().get(address(table)))


def test_the_gm_makes_one_link_however_often_it_is_asked_for(table):
    assert "Make a link" in text(table.get(table.gm, "tv-link"))
    assert table.post(table.owner, "tv-link").status_code == 403
    table.post(table.gm, "tv-link")
    code = fresh(table.campaign).tv_code
    table.post(table.gm, "tv-link")
    assert re.fullmatch(r"\w{4}-\w{4}-\w{4}", code)
    assert f"/tv/{code}/overlay/" in table.get(table.gm, "tv-link").text


def test_it_needs_no_seat_sets_no_cookie_and_changes_nothing(table, client):
    path = address(table)
    before = everything()
    response = client.get(path)
    assert "Wren 9 HP" in text(response)
    assert (response.cookies, response["Referrer-Policy"]) == ({}, "no-referrer")
    assert not table.client(table.gm).get(path).cookies
    assert client.post(path).status_code == 405
    assert everything() == before


def test_capitals_and_dashes_do_not_matter(table, client):
    typed = address(table).split("/")[2].upper().replace("-", "")
    assert "Wren" in text(client.get(f"/tv/{typed}", follow=True))
    assert client.get("/tv/-/").status_code == 404


@pytest.mark.parametrize("route", ["replace-tv-link", "switch-tv-off"])
def test_an_old_link_says_so_and_an_old_question_spares_the_new_link(table, client, route):
    old = address(table)
    asked = form_data(table.get(table.gm, route))
    assert client.get(old).status_code == 200
    table.post(table.gm, route, **asked)
    assert "This link shows no table" in text(client.get(old))
    new = address(table)
    assert "changed since you saw it" in text(table.post(table.gm, route, **asked))
    assert (client.get(old).status_code, client.get(new).status_code) == (404, 200)


def test_it_dies_with_its_campaign(table, client):
    path = address(table)
    Campaign.objects.update(deleted_at=timezone.now())
    assert client.get(path).status_code == 404


def test_portraits_come_by_its_own_link(table, client):
    elsewhere = Table()
    for each in table, elsewhere:
        each.act(portraits.set_picture, each.wren, b"a picture")
    path = address(table, "tv-picture", table.wren.pk)
    assert path in client.get(address(table)).text
    assert client.get(path).content == b"a picture"
    assert client.get(address(table, "tv-picture", elsewhere.wren.pk)).status_code == 404
    table.act(actions.switch_off)
    assert client.get(path).status_code == 404


def test_the_latest_roll_is_the_last_that_stands(table):
    table.roll("Search", 1)
    table.undo(table.roll("Climb", 1))
    assert Client().get(address(table)).context["roll"].event.skill == "Search"


def test_it_says_who_is_one_short(table, pips):
    table.character("Moss", {"Climb": "NOVICE+VERSE", "Search": "VERSED+EXP"})
    pips.character("Moss", {"Climb": "3+4", "Search": "4+3"})
    assert "Wren 9 HP M Moss One letter from VERSED at Climb" in shown(table)
    assert "Wren 9 HP M Moss One tally from 4 pips at Climb" in shown(pips)


@pytest.mark.parametrize("route", ["tv", "tv-overlay"])
def test_no_secret_reaches_it_even_in_the_gms_browser(db, route):
    table = Table(show_odds=False)
    moss = table.character("Moss", {"Climb": "NOVICE+VERSE"})
    Character.objects.update(private_notes="a changeling")
    path = address(table, route)
    table.roll("Search", 1)
    table.act(gear.add, GM, "Ogre 31")
    sealed = table.roll("Climb", 8, 8, character=moss, sealed=True)
    secret = {"dice": "d997 ambush", "real": "on", "faces": "773", "note": "behind the door"}
    table.post(table.gm, "gm-dice", **secret)
    table.post(table.gm, "roll", table.wren, how="sealed", **secret)
    assert len(table.entries("dice-sealed")) == 2

    response = table.client(table.gm).get(path)
    for word in "changeling", "Ogre", "d997", "ambush", "behind the door", "Success", "<template":
        assert word not in response.text
    assert not re.search("773|%", text(response))
    assert text(response) == text(Client().get(path))

    table.post(table.gm, "reveal", sealed)
    assert "<template" in Client().get(path).text


def test_an_unannounced_sealed_roll_changes_nothing_on_it(db):
    table = Table(announce_sealed=False)
    before = shown(table)
    sealed = table.roll("Climb", 1, sealed=True)
    table.post(table.gm, "gm-dice", dice="d6")
    assert shown(table) == before
    table.undo(sealed)
    assert shown(table) == before
