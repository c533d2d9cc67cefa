"""A deleted campaign is gone at once, can be brought back for a while, and is then purged."""

from datetime import timedelta

import pytest
import time_machine
from django.core.exceptions import PermissionDenied
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.accounts import links
from campaign.accounts.visitors import new_account
from campaign.models import Campaign, Seat
from campaign.seats import actions
from campaign.writing.stream import read_revisions
from sheets.campaigns import deleting
from tests.routes import furnish
from tests.table import Table, everything, form_data, text


@pytest.fixture
def host(db):
    client = Client()
    client.force_login(new_account("Hana", is_host=True))
    return client


def delete(table):
    page = form_data(table.get(table.gm, "delete-campaign"))
    return table.post(table.gm, "delete-campaign", **page | {"name": table.campaign.name})


def later(days):
    return time_machine.travel(timezone.now() + timedelta(days=days))


def test_only_the_owner_deletes(table):
    table.act(actions.set_role, table.other, is_gm=True)
    assert table.post(table.other, "delete-campaign", name="The Test Road").status_code == 403
    with pytest.raises(PermissionDenied):
        deleting.delete_campaign(table.other)
    assert Campaign.objects.exists()


def test_it_is_gone_for_everybody_at_once(table, client, host, tmp_path):
    link = links.for_seat(table.other)
    assert delete(table).url == "/"
    assert table.post(table.gm, "delete-campaign", name="The Test Road").url == "/"
    assert table.get(table.gm, "party").status_code == 404
    assert table.post(table.owner, "roll", table.wren, skill="Climb").status_code == 404
    for path in link, f"/join/{table.campaign.join_code}/":
        assert client.get(path).status_code == 404
    assert "Test Road" not in text(table.client(table.owner).get("/"))
    assert "Test Road" not in text(host.get("/account/"))
    assert read_revisions([table.campaign.pk]) == {}
    with pytest.raises(SystemExit):
        call_command("export_campaign", str(table.campaign.pk), tmp_path / "road.json")


def test_the_host_brings_it_back_whole(table, host):
    furnish(table)
    before, path = everything(), f"/deleted/{table.campaign.pk}/"
    delete(table)
    with later(29):
        deleting.purge_expired()
        assert table.client(table.gm).post(path).status_code == 403
        assert path in host.get("/").text
        assert "The Test Road is back" in text(host.post(path, follow=True))
    assert everything() | {"Campaign": []} == before | {"Campaign": []}
    assert table.get(table.owner, "party").status_code == 200


def test_after_thirty_days_it_is_purged_in_parts(table, host, monkeypatch):
    monkeypatch.setattr("sheets.unfinished.LARGE_ROWS", 1)
    spared, doomed = everything(), Table()
    furnish(doomed)
    entries = len(doomed.entries())
    delete(doomed)
    with later(31), CaptureQueriesContext(connection) as queries:
        deleting.purge_expired()
    assert sum('DELETE FROM "sheets_entry"' in query["sql"] for query in queries) == entries
    assert everything() == spared
    assert list(Campaign.with_deleted.all()) == [table.campaign]
    assert Seat.objects.count() == 3


def test_it_is_not_brought_back_once_its_purge_is_due(table, host):
    delete(table)
    with later(31):
        refused = host.post(f"/deleted/{table.campaign.pk}/", follow=True)
    assert "gone for good" in text(refused)
    assert "Test Road" not in text(refused)
