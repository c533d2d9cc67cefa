"""A restore lets nobody back. Here a rolled-back savepoint is the older database."""

import random
from contextlib import contextmanager

import pytest
from django.db import transaction
from django.test import Client, TestCase

from campaign.accounts import hosting, links
from campaign.accounts.visitors import new_account
from campaign.backups import keeping_out
from campaign.models import Account, Campaign, Knock, Seat
from campaign.seats import actions, seating
from sheets.discord import actions as discord
from sheets.models import Webhook
from sheets.tv import actions as tv
from tests.campaign.seats.test_joining import is_in
from tests.campaign.seats.test_spare_keys import PASSWORD, let_in, signed_in
from tests.table import Table, fresh


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.DATA = tmp_path


def committed():
    return TestCase.captureOnCommitCallbacks(execute=True)


@contextmanager
def since_the_backup():
    with transaction.atomic():
        with committed():
            yield
        transaction.set_rollback(True)
    with committed():
        keeping_out.close_again()
    assert keeping_out.close_again() == []


def test_a_removed_player_and_all_that_was_replaced_stay_out(table, client):
    table.act(tv.switch_on)
    table.act(discord.connect, "1" * 18, "a-webhook-token")
    before, link = fresh(table.campaign), links.for_seat(table.owner)
    phone, bot = table.client(table.other), table.bot(table.other)
    with since_the_backup():
        table.post(table.gm, "remove-seat", table.other, replace="on")
        table.act(tv.replace_link)
        table.act(discord.disconnect)
        links.for_seat(table.owner)
    assert not is_in(phone, table)
    assert fresh(table.other).retired
    assert bot.get(table.url("api:campaign")).status_code == 401
    for path in (f"/join/{before.join_code}/", f"/tv/{before.tv_code}/", link):
        assert client.get(path).status_code == 404
    assert not Webhook.objects.exists()
    assert is_in(table.client(table.owner), table)


def test_what_was_given_back_or_refused_is_not_closed(table):
    phone = table.client(table.other)
    table.act(discord.connect, "1" * 18, "a-webhook-token")
    with since_the_backup():
        table.act(actions.retire, table.other)
        phone.post(links.for_seat(table.other))
        table.act(discord.disconnect)
        table.act(discord.connect, "1" * 18, "a-webhook-token")
        assert table.post(table.gm, "remove-seat", table.gm).status_code == 422
    assert is_in(phone, table)
    assert fresh(table.gm).is_owner
    assert Webhook.objects.exists()


def test_a_lost_phone_stays_out_and_its_seat_is_not_up_for_grabs(table, client):
    (lost := table.client(table.owner)).post("/account/", PASSWORD)
    with since_the_backup():
        new = let_in(table)
    assert [is_in(each, table) for each in (lost, new)] == [False, True]
    client.post(f"/join/{table.campaign.join_code}/again/", {"seat": table.owner.pk})
    assert not is_in(client, table)
    assert is_in(signed_in(), table)


def test_a_seat_that_was_claimed_since_is_not_free_again(table, client):
    table.owner.account.delete()
    with since_the_backup():
        client.post(links.for_seat(fresh(table.owner)))
    assert is_in(client, table)


def test_a_new_phone_that_has_typed_the_password_since_stays_in(table):
    lost = table.client(table.owner)
    with committed():
        lost.post("/account/", PASSWORD)
        phone = let_in(table)
    with since_the_backup():
        assert phone.post("/sign-in/", PASSWORD).status_code == 302
    assert [is_in(each, table) for each in (phone, lost)] == [True, False]


def test_the_newest_password_stands_and_keeps_its_device(table):
    phone, lost = table.client(table.owner), Client()
    phone.post("/account/", PASSWORD)
    lost.post("/sign-in/", PASSWORD)
    with since_the_backup():
        for password in ("a second thought", "third time lucky"):
            phone.post("/account/", PASSWORD | {"password": password})
    assert [is_in(each, table) for each in (phone, lost)] == [True, False]
    assert Client().post("/sign-in/", PASSWORD).status_code == 422
    assert is_in(signed_in(password="third time lucky"), table)


def test_a_former_gm_is_no_gm_and_the_heir_owns_the_campaign(table):
    with since_the_backup():
        table.act(actions.set_role, table.other, is_gm=True)
        table.act(actions.set_role, table.gm, is_gm=False)
    assert table.get(table.gm, "settings").status_code == 403
    assert fresh(table.other).is_owner


def test_an_heir_who_came_after_the_backup_has_the_campaign(table, client):
    with since_the_backup():
        client.post(f"/join/{table.campaign.join_code}/", {"name": "Nia"})
        table.act(actions.set_role, table.campaign.seats.get(name="Nia"), is_gm=True)
        table.act(actions.set_role, table.gm, is_gm=False)
    assert client.get(table.url("settings")).context["seat"].is_owner
    assert table.get(table.gm, "settings").status_code == 403
    assert new_account("Zed").pk > Account.objects.get(name="Nia").pk


def test_a_seat_that_was_kept_at_a_sign_in_is_still_kept(table):
    table.client(table.owner).post("/account/", PASSWORD)
    second = Table()
    with since_the_backup():
        (phone := second.client(second.other)).post("/sign-in/", PASSWORD | {"keep": "on"})
    assert is_in(phone, second)


def test_a_new_seat_is_not_taken_for_the_one_that_had_its_id(table):
    ann = new_account("Ann")
    with since_the_backup():
        table.act(actions.retire, gone := table.act(seating.add, "Ann", ann))
    seat = Seat.objects.create(pk=gone.pk, campaign=table.campaign, name="Ann", account=ann)
    assert keeping_out.close_again() == []
    assert fresh(seat).account == ann


def test_what_is_closed_after_one_restore_is_closed_after_the_next(table, client):
    with since_the_backup():
        phone = let_in(table)
        table.act(actions.replace_invitation)
        invitation = f"/join/{fresh(table.campaign).join_code}/"
    assert client.get(invitation).status_code == 200
    with since_the_backup():
        table.post(table.gm, "remove-seat", table.owner, replace="on")
    assert not is_in(phone, table)
    assert client.get(invitation).status_code == 404


def test_leave_to_make_campaigns_stays_withdrawn(table):
    host, olive = new_account("Hana", is_host=True), table.owner.account
    hosting.allow_campaigns(host, olive, allow=True)
    with since_the_backup():
        hosting.allow_campaigns(host, olive, allow=False)
    assert not fresh(olive).may_make_campaigns


def test_a_device_that_signed_in_since_stays_and_never_becomes_somebody_else(table):
    laptop, newcomer = Client(), Client()
    with since_the_backup():
        laptop.post(links.for_account(table.owner.account))
        newcomer.post(f"/join/{table.campaign.join_code}/", {"name": "Nia"})
        taken = Account.objects.get(name="Nia").pk
    assert is_in(laptop, table)
    table.act(seating.add, "Zed", Account.objects.create(pk=taken, name="Zed", password="!z"))
    assert not is_in(newcomer, table)


def rights():
    """Who may open which seat, and who of those is a GM."""
    return {
        (account.identity, seat.identity, role)
        for account in Account.objects.all()
        for seat in Seat.objects.open_to(account.pk)
        for role in {False, seat.is_gm}
    }


def change_something(table, chance):
    seats = list(Seat.objects.filter(campaign=table.campaign).order_by("pk"))
    owner, seat = next(each for each in seats if each.is_owner), chance.choice(seats)
    accounts = list(Account.objects.order_by("pk"))
    anyone = chance.choice([*accounts, None]) or new_account("Somebody")
    (device := Client()).force_login(anyone)

    def knock():
        asking = Knock.objects.create(seat=seat, account=anyone)
        table.post(owner, "answer-knock", asking, admit="yes")

    password = PASSWORD | {"username": f"name{anyone.pk}"}
    table.clients.clear()
    chance.choice(
        [
            lambda: table.post(owner, "remove-seat", seat),
            lambda: table.post(owner, "set-role", seat, gm=chance.choice(["yes", ""])),
            lambda: table.post(owner, "hand-on", seat),
            lambda: device.post(links.for_seat(seat)),
            lambda: seat.retired or seat.is_gm or knock(),
            lambda: device.post("/account/", password),
            lambda: Client().post("/sign-in/", password),
            lambda: device.post(f"/join/{table.campaign.join_code}/", {"name": anyone.identity}),
        ]
    )()


@pytest.mark.parametrize("seed", range(12))
def test_whatever_happened_a_restore_gives_nobody_a_right_that_they_had_lost(db, seed):
    table, chance = Table(wren=False), random.Random(seed)
    with committed():
        for _ in range(10):
            change_something(table, chance)
        assert keeping_out.close_again() == []
    backed_up = rights()
    with since_the_backup():
        for _ in range(15):
            change_something(table, chance)
        latest = rights()
    restored = rights()
    assert restored <= latest
    assert {right for right in backed_up & latest if not right[2]} <= restored
    assert Campaign.objects.get().seats.filter(is_owner=True, is_gm=True).exclude(account=None)
