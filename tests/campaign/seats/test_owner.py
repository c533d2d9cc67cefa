"""One GM owns the campaign. Here that is `table.gm`, and `table.other` is a co-GM."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.db import connection

from campaign.accounts import links
from campaign.models import Seat
from campaign.seats import actions, seating
from tests.table import Table, fresh, text


@pytest.fixture(autouse=True)
def _co_gm(table):
    table.act(actions.set_role, table.other, is_gm=True)


def owner_of(table):
    return table.campaign.seats.get(is_owner=True)


@pytest.mark.parametrize(
    "route", ["remove-seat", "set-role", "seat-link", "hand-on", "rename-seat"]
)
def test_a_co_gm_has_no_say_over_the_owner(table, route):
    assert table.url(route, table.gm) not in table.get(table.other, "people").text
    assert table.post(table.other, route, table.gm).status_code == 403
    assert owner_of(table) == table.gm
    assert fresh(table.gm).is_gm


def test_the_actions_check_that_too(table):
    with pytest.raises(PermissionDenied):
        table.act(actions.retire, table.gm, by=table.other)
    with pytest.raises(PermissionDenied):
        table.act(actions.set_role, table.gm, is_gm=False, by=table.other)
    with pytest.raises(PermissionDenied):
        table.act(actions.hand_on, table.other, by=table.other)


def test_ownership_is_handed_on(table, client):
    kept = links.for_seat(table.other)
    assert "cannot take it back" in text(table.get(table.gm, "hand-on", table.other))
    table.post(table.gm, "hand-on", table.other)
    assert owner_of(table) == table.other
    assert fresh(table.gm).is_gm
    assert client.post(kept).status_code == 404
    assert table.post(table.other, "remove-seat", table.gm).status_code == 302


def test_an_empty_seat_is_not_made_the_owner(table):
    empty = table.act(seating.add, "Nia")
    assert "must take their seat first" in text(table.post(table.gm, "hand-on", empty))
    assert owner_of(table) == table.gm


@pytest.mark.parametrize("route", ["remove-seat", "set-role"])
def test_an_owner_who_steps_down_is_told_who_follows(table, route):
    assert "Otto will own the campaign" in text(table.get(table.gm, route, table.gm))
    table.post(table.gm, route, table.gm)
    assert owner_of(table) == table.other


def test_a_stored_campaign_goes_to_the_earliest_gm_still_seated(table):
    plain, unclaimed = Table(), Table()
    table.gm.account.delete()
    unclaimed.gm.account.delete()
    Seat.objects.update(is_owner=False)
    migration = import_module("campaign.migrations.0004_name_owners")
    migration.name_owners(apps, SimpleNamespace(connection=connection))
    assert set(Seat.objects.filter(is_owner=True)) == {table.other, plain.gm, unclaimed.gm}
