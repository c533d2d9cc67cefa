"""Getting a seat, getting it back, and losing it."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from campaign.accounts import links
from campaign.models import Account, Knock
from campaign.seats import seating
from campaign.web import addresses
from tests.campaign.visitors import link_on
from tests.table import Table, form_data, fresh, text


@pytest.fixture
def invitation(table):
    return f"/join/{table.campaign.join_code}/"


def knock(invitation, seat):
    phone = Client()
    assert "Waiting" in text(phone.post(f"{invitation}again/", {"seat": seat.pk}, follow=True))
    return phone


def is_in(client, table):
    return client.get(table.url("party")).status_code == 200


def test_a_name_is_all_it_takes(table, invitation, client):
    assert client.post(invitation, {"name": "  Nia  "}).url == table.url("my-sheet")
    assert is_in(client, table)
    assert not table.campaign.seats.get(name="Nia").is_gm


def test_joining_twice_makes_one_seat(table, invitation, client):
    for name in ("Nia", "Nia again"):
        assert client.post(invitation, {"name": name}).url == table.url("my-sheet")
    assert table.campaign.seats.count() == 4


@pytest.mark.parametrize(
    ("name", "says"),
    [("oLIVE", "has a seat called Olive"), (" ", "Fill this in"), ("x" * 61, "at most 60")],
)
def test_a_refused_name_leaves_no_account(table, invitation, client, name, says):
    response = client.post(invitation, {"name": name})
    assert says in response.context["form"].errors["name"][0]
    assert Account.objects.count() == 3


def test_one_account_sits_at_many_tables(table, invitation):
    elsewhere = Table()
    phone = elsewhere.client(elsewhere.owner)
    phone.post(invitation, {"name": "Liv"})
    assert is_in(phone, table)
    assert is_in(phone, elsewhere)


def test_the_gm_lets_a_player_back_in_with_one_tap(table, invitation):
    old, new = table.client(table.owner), knock(invitation, table.owner)
    assert not is_in(new, table)
    assert "Let Olive in" in text(table.get(table.gm, "party"))
    assert "Let Olive in" not in text(table.get(table.other, "party"))
    table.post(table.gm, "answer-knock", Knock.objects.get(), admit="yes")
    landed = new.get(f"{invitation}again/", follow=True)
    assert landed.request["PATH_INFO"] == table.wren.get_absolute_url()
    assert not is_in(old, table)


def test_a_knock_turned_away_changes_nothing(table, invitation):
    phone = knock(invitation, table.owner)
    table.post(table.gm, "answer-knock", Knock.objects.get())
    assert not is_in(phone, table)
    assert is_in(table.client(table.owner), table)
    assert not Knock.objects.exists()


def test_a_knock_ends_when_the_knocker_sits_elsewhere(table, invitation):
    knock(invitation, table.owner).post(invitation, {"name": "Nia"})
    knock(invitation, table.owner).post(links.for_seat(table.other))
    assert not Knock.objects.exists()


def test_the_waiting_page_has_cancel(table, invitation):
    phone = knock(invitation, table.owner)
    assert "Cancel" in text(phone.get(f"{invitation}again/"))
    assert "Who are you" in text(phone.post(f"{invitation}again/", {"cancel": "yes"}, follow=True))
    assert "Let Olive in" not in text(table.get(table.gm, "people"))


def test_the_waiting_page_outlives_its_invitation(table, invitation, client):
    waiting = f"{invitation}again/"
    olive, otto = knock(invitation, table.owner), knock(invitation, table.other)
    table.post(table.gm, "replace-invitation")
    assert "Waiting" in text(olive.get(waiting))
    assert client.get(waiting).status_code == 404
    table.post(table.gm, "answer-knock", table.owner.knocks.get(), admit="yes")
    assert olive.get(waiting).url == table.url("my-sheet")

    table.post(table.gm, "answer-knock", table.other.knocks.get())
    refused = otto.post(waiting, {"seat": table.other.pk})
    assert "ask for the new invitation" in text(refused)
    assert fresh(table.campaign).join_code not in refused.text
    assert not Knock.objects.exists()


def test_nobody_knocks_for_a_gms_seat(table, invitation, client):
    assert client.post(f"{invitation}again/", {"seat": table.gm.pk}).status_code == 422
    assert not Knock.objects.exists()


def test_an_unclaimed_seat_needs_no_gm_but_asks_whoever_taps_it(table, invitation, client):
    table.owner.account.delete()
    again = f"{invitation}again/"
    listed = client.get(again).text
    assert f'value="{table.owner.pk}"' not in listed
    assert f'href="{again}?seat={table.owner.pk}"' in listed
    assert "Are you Olive? Olive plays Wren." in text(client.get(again, {"seat": table.owner.pk}))
    assert not is_in(client, table)
    client.post(again, {"seat": table.owner.pk})
    assert is_in(client, table)


@pytest.mark.parametrize("then", ["knock", "join"])
def test_a_wrong_first_tap_does_not_name_the_account(table, invitation, then):
    phone = knock(invitation, table.other)
    phone.post(f"{invitation}again/", {"cancel": "yes"})
    if then == "knock":
        phone.post(f"{invitation}again/", {"seat": table.owner.pk})
        table.post(table.gm, "answer-knock", Knock.objects.get(), admit="yes")
    else:
        phone.post(invitation, {"name": "Nia"})
    assert phone.get("/").wsgi_request.user.name == {"knock": "Olive", "join": "Nia"}[then]


def test_the_link_command_goes_by_the_name_at_the_table(table, client):
    Account.objects.filter(seats=table.owner).update(name="Otto")  # as a wrong tap once left it
    for name, seat in {"Otto": table.other, "Olive": table.owner}.items():
        call_command("link", name, stdout=(printed := StringIO()))
        (line,) = printed.getvalue().splitlines()
        (phone := Client()).post(line.split()[-1])
        assert phone.get(table.url("party")).context["seat"] == seat


def test_a_replaced_invitation_stops_working(table, invitation, client):
    table.post(table.gm, "replace-invitation")
    assert client.get(invitation).status_code == 404
    assert client.get(link_on(table.get(table.gm, "people"))).status_code == 200
    assert fresh(table.campaign).join_code not in table.get(table.owner, "people").text


def test_removal_offers_to_replace_the_invitation(table, invitation, client):
    table.post(table.gm, "remove-seat", table.other)
    assert client.get(invitation).status_code == 200
    offered = form_data(table.get(table.gm, "remove-seat", table.owner))
    table.post(table.gm, "remove-seat", table.owner, **offered)
    assert client.get(invitation).status_code == 404


def test_leaving_ends_at_home_however_often_it_is_tapped(table):
    for _ in range(2):
        assert table.post(table.owner, "remove-seat", table.owner).url == "/"
    assert "You have left The Test Road" in text(table.client(table.owner).get("/"))
    assert table.get(table.owner, "party").status_code == 404


def test_making_a_gm_asks_first(table):
    assert f'href="{table.url("set-role", table.other)}"' in table.get(table.gm, "people").text
    asked = table.get(table.gm, "set-role", table.other)
    assert "will see every secret" in text(asked)
    assert not fresh(table.other).is_gm
    table.post(table.gm, "set-role", table.other, **form_data(asked))
    assert fresh(table.other).is_gm


def test_removal_keeps_the_character_and_a_link_gives_the_seat_back(table, invitation, client):
    earlier = links.for_seat(table.owner)
    table.post(table.gm, "remove-seat", table.owner)
    assert not is_in(table.client(table.owner), table)
    assert client.get(earlier).status_code == 404
    assert "Ask the GM for a link" in text(client.post(invitation, {"name": "Olive"}))
    landed = client.post(link_on(table.post(table.gm, "seat-link", table.owner)), follow=True)
    assert landed.request["PATH_INFO"] == table.wren.get_absolute_url()


@pytest.mark.parametrize("route", ["remove-seat", "set-role"])
def test_the_last_gm_stays_until_there_is_another(table, route):
    assert "needs a GM" in text(table.post(table.gm, route, table.gm))
    assert fresh(table.gm).is_gm
    table.post(table.gm, "set-role", table.other, gm="yes")
    table.post(table.gm, route, table.gm)
    assert not fresh(table.gm).is_gm
    assert table.get(table.other, "settings").status_code == 200


@pytest.mark.parametrize("route", ["remove-seat", "set-role"])
def test_a_former_gms_links_stop_working(table, client, route):
    for seat in table.owner, table.other:
        table.post(table.gm, "set-role", seat, gm="yes")
    kept = link_on(table.post(table.other, "seat-link", table.owner))
    table.post(table.gm, route, table.other)
    assert client.post(kept).status_code == 404


@pytest.mark.parametrize(
    ("lan", "public", "address"),
    [
        (["192.168.1.20", "laptop"], "", "http://192.168.1.20:8123"),
        (["192.168.1.20"], "https://dice.example.org", "https://dice.example.org"),
        ([], "https://dice.example.org", "https://dice.example.org"),
        ([], "", None),
        (["172.18.0.2"], "http://localhost:8123", None),
    ],
)
def test_the_invitation_is_for_phones(table, invitation, settings, lan, public, address):
    settings.LAN_HOSTS, settings.PUBLIC_URL = lan, public
    gm = table.client(table.gm)
    page = gm.get(table.url("people"), HTTP_HOST="localhost:8123", SERVER_PORT="8123")
    assert link_on(page) == (address or "http://localhost:8123") + invitation
    assert ("QR code of the link" in page.text) == bool(address)
    assert ("Phones cannot connect" in text(page)) == (not address)


def test_the_wifi_address_comes_before_containers_and_tunnels(monkeypatch):
    def having(**ips):
        ifaddr = addresses.ifaddr
        found = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in ips.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        return addresses.lan_hosts()

    assert having(lo="127.0.0.1", eth0="169.254.3.4") == []
    assert having(virbr0="192.168.122.1", tun0="10.0.0.2", wlan0="10.1.1.7")[0] == "10.1.1.7"


def test_a_name_without_its_accents_makes_no_second_seat(table):
    table.act(seating.add, "Íñigo")
    refused = Client().post(
        f"/join/{table.campaign.join_code}/", {"name": "inigo", "key": "k" * 16}
    )
    assert "has a seat called Íñigo" in text(refused)
