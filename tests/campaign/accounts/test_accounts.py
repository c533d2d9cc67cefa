"""The host, one-time links, passwords and staying signed in."""

from datetime import timedelta
from io import StringIO

import pytest
import time_machine
from django.core.exceptions import PermissionDenied
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from campaign.accounts import links
from campaign.accounts.visitors import new_account
from campaign.models import Account, Campaign, Link
from campaign.seats import seating
from campaign.seats.founding import start_campaign
from tests.campaign.visitors import link_on
from tests.table import Table, fresh, text

pytestmark = pytest.mark.django_db
PASSWORD = {"username": "Ólive", "password": "a wet rope at dusk"}
CAMPAIGN = {"name": "Fen", "system": "pips", "time_zone": "london", "skills": "Swim\nSneak"}


@pytest.fixture
def host():
    client = Client()
    client.post(links.for_first_host(), {"name": "Hana"})
    return client


def who(client):
    return client.get("/").wsgi_request.user


def later(**delta):
    return time_machine.travel(timezone.now() + timedelta(**delta))


def test_the_host_makes_a_campaign_once(host):
    assert "Add the sample campaigns" in text(host.get("/"))
    assert "Invite your players" in text(host.post("/campaigns/new/", CAMPAIGN, follow=True))
    assert host.post("/campaigns/new/", CAMPAIGN).status_code == 422
    made = Campaign.objects.get()
    assert (made.time_zone, made.skills.count()) == ("Europe/London", 2)
    assert made.seats.get(is_gm=True).name == "Hana"


def test_the_host_says_who_makes_campaigns(table, host):
    player, url = table.client(table.owner), f"/accounts/{table.owner.account_id}/campaigns/"
    host.post(url, {"allow": "yes"})
    assert player.post("/campaigns/new/", CAMPAIGN).status_code == 302
    host.post(url)
    assert player.get("/campaigns/new/").status_code == 403


def test_a_player_who_becomes_the_host_keeps_their_seat(table):
    table.client(table.owner).post(links.for_first_host())
    assert Account.objects.get(is_host=True) == table.owner.account


@pytest.mark.parametrize("kind", ["host", "account", "seat"])
def test_a_link_is_used_up_by_continue_and_not_by_a_preview(table, client, kind):
    make = {
        "host": links.for_first_host,
        "account": lambda: links.for_account(table.owner.account),
        "seat": lambda: links.for_seat(table.owner),
    }[kind]
    replaced, link = make(), make()
    assert link.split("/")[2] not in str(Link.objects.values().get())
    assert client.post(replaced).status_code == 404
    with later(days=8):
        assert client.post(link).status_code == 404
    assert client.head(link).status_code == 200
    assert "Continue" in text(client.get(link))
    assert who(client).is_anonymous
    assert client.post(link).status_code == 302
    assert who(client).is_authenticated
    assert "no longer works" in text(Client().post(link))


def test_a_link_lands_a_player_on_their_sheet_and_a_gm_on_the_party(table):
    for seat, url in {table.owner: table.wren, table.gm: table.campaign}.items():
        landed = Client().post(links.for_seat(seat), follow=True)
        assert landed.request["PATH_INFO"] == url.get_absolute_url()


def test_a_seat_link_hands_over_that_seat_and_nothing_else(table, client):
    elsewhere, olive = Table(), table.owner.account
    elsewhere.act(seating.add, "Liv", olive)
    Account.objects.filter(pk=olive.pk).update(is_host=True, may_make_campaigns=True)
    old = table.client(table.owner)
    client.post(link_on(table.post(table.gm, "seat-link", table.owner)))
    urls = [table.url("party"), elsewhere.url("party"), "/campaigns/new/"]
    assert [client.get(url).status_code for url in urls] == [200, 404, 403]
    assert [old.get(url).status_code for url in urls] == [404, 200, 200]


def test_a_gm_who_tries_a_players_link_does_not_spoil_it(table, client):
    link = links.for_seat(table.owner)
    assert "already at the table as Gail" in text(table.client(table.gm).post(link))
    assert client.post(link).status_code == 302


def test_a_second_device_leaves_the_first_signed_in(table, client):
    first = table.client(table.owner)
    link = link_on(first.post("/account/device/"))
    table.client(table.other).post("/account/", PASSWORD)
    assert "signs Otto out" in text(table.client(table.other).get(link))
    client.post(link)
    assert who(client) == who(first) == table.owner.account


def test_a_password_signs_in_from_anywhere(table, client):
    phone = table.client(table.owner)
    stray = link_on(phone.post("/account/device/"))
    phone.post("/account/", PASSWORD)
    assert client.post(stray).status_code == 404
    assert "do not match" in text(client.post("/sign-in/", PASSWORD | {"password": "wrong"}))
    client.post("/sign-in/", PASSWORD | {"username": " óLIVE"})
    assert who(client) == who(phone) == table.owner.account
    client.post("/sign-out/")
    assert who(client).is_anonymous


@pytest.mark.parametrize(
    ("field", "typed"), [("username", "óLIVE"), ("username", "a\0"), ("password", "password")]
)
def test_a_bad_sign_in_name_or_password_is_refused(table, field, typed):
    table.client(table.owner).post("/account/", PASSWORD)
    phone = table.client(table.other)
    response = phone.post("/account/", PASSWORD | {"username": "otto", field: typed})
    assert list(response.context["form"].errors) == [field]
    assert who(phone).username is None
    assert not fresh(table.other.account).has_usable_password()


def test_a_sign_in_lasts_a_year_from_the_last_visit(table, settings):
    phone = table.client(table.owner)
    for days in (300, 600):
        with later(days=days):
            cookie = phone.get(table.url("party")).cookies[settings.SESSION_COOKIE_NAME]
            assert cookie["max-age"] == 365 * 24 * 3600
    with later(days=970):
        assert who(phone).is_anonymous


def test_a_clock_set_back_for_a_while_signs_nobody_out(table):
    phone = table.client(table.owner)
    who(phone)
    with later(days=-400):
        assert phone.get(table.url("party")).status_code == 200
        phone.post("/account/device/", {"key": "a-one-time-key"})
    assert who(phone) == table.owner.account


def test_signing_out_with_no_password_asks_first(table):
    phone = table.client(table.owner)
    assert 'action="/sign-out/"' not in phone.get("/account/").text
    assert "You have no password" in text(phone.get("/sign-out/"))
    assert who(phone) == table.owner.account


@pytest.mark.parametrize("path", ["/", "/sign-in/"])
def test_a_signed_out_host_is_told_the_way_back(host, client, path):
    assert "skillbook link" in text(client.get(path))


@pytest.mark.parametrize("kind", ["account", "seat"])
def test_reloading_a_links_page_shows_the_same_link_until_it_is_spent(table, client, kind):
    path = "/account/device/" if kind == "account" else table.url("seat-link", table.owner)

    def load(key="a-one-time-key"):
        return table.client(table.gm).post(path, {"key": key})

    link = link_on(load())
    assert link_on(load()) == link_on(table.client(table.gm).get(path)) == link
    assert link.split("/")[-2] not in str(dict(table.client(table.gm).session))
    assert client.post(link).status_code == 302
    newer = link_on(load("another-key"))
    assert "Make a new link" in text(load())
    assert [Client().get(each).status_code for each in (link, newer)] == [404, 200]


def test_founding_checks_who_may_without_a_view(table):
    with pytest.raises(PermissionDenied):
        start_campaign(table.owner.account, Campaign(name="Fen", system="pips"))
    assert start_campaign(new_account("Hana", is_host=True), Campaign(system="pips")).is_owner


def test_the_link_command_prefers_the_host_to_a_namesake(table, client):
    table.act(seating.add, "Hana", new_account("Hana"))
    host, printed = new_account("Hana", is_host=True), StringIO()
    call_command("link", "hana", stdout=printed)
    _, link = printed.getvalue().split()
    client.post(link)
    assert who(client) == host


def test_the_link_command_names_the_host_when_it_finds_nobody(host, capsys):
    with pytest.raises(SystemExit):
        call_command("link", "Zed")
    assert capsys.readouterr().err == "Nobody here is called “Zed”. The host is Hana.\n"


def test_the_link_command_reaches_a_campaign_that_the_host_runs_from_another_device(table):
    new_account("Gail", is_host=True)
    call_command("link", "Gail", stdout=(printed := StringIO()))
    host, owner = printed.getvalue().splitlines()
    assert host.startswith("Gail (no table): ")
    assert owner.startswith("Gail (Gail in The Test Road): ")
