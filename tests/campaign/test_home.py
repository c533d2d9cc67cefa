"""The home page leads with the campaign that its visitor most likely came for."""

import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from campaign.models import Account, Campaign, Seat
from tests.table import Table, text


@pytest.fixture
def tables(table):
    """Olive plays at both, and came to the second later."""
    second = Table()
    Campaign.objects.filter(pk=second.campaign.pk).update(name="A Second Road")
    Seat.objects.filter(pk=second.owner.pk).update(account=table.owner.account)
    second.owner.account = table.owner.account
    return table, second


def lead(table, seat):
    page = table.client(seat).get("/").text
    return re.search(r'class="card lead" href="([^"]*)"', page)[1]


def write_notes(table):
    assert table.post(table.owner, "edit-notes", table.wren, notes="Wet").status_code == 302


def test_it_is_the_newest_seat_until_they_do_something_at_another(tables):
    first, second = tables
    assert lead(first, first.owner) == second.owner.get_absolute_url()
    for table in first, second:
        write_notes(table)
        assert lead(first, first.owner) == table.owner.get_absolute_url()


def test_a_game_under_way_comes_first_while_it_lasts(tables, time_machine):
    first, second = tables
    first.roll("Climb", 1)
    write_notes(second)
    assert lead(first, first.owner) == first.owner.get_absolute_url()
    assert "under way" in text(first.client(first.owner).get("/"))
    time_machine.move_to(timezone.now() + timedelta(hours=7))
    assert lead(first, first.owner) == second.owner.get_absolute_url()


def test_each_campaign_is_named_once_and_the_button_suits_the_seat(tables):
    first, _second = tables
    said = text(first.client(first.owner).get("/"))
    assert [said.count(n) for n in ("The Test Road", "A Second Road", "Open your sheet")] == [1] * 3
    assert "Go to the table" in text(first.client(first.gm).get("/"))


def test_a_deleted_campaign_never_leads(tables):
    first, second = tables
    second.roll("Climb", 1)
    Campaign.objects.filter(pk=second.campaign.pk).update(deleted_at=timezone.now())
    assert lead(first, first.owner) == first.owner.get_absolute_url()


def test_an_imported_copy_is_told_from_the_table_where_the_players_are(table):
    table.roll("Climb", 1)
    Account.objects.filter(seats=table.gm).update(may_make_campaigns=True)
    file = SimpleUploadedFile("a.json", table.get(table.gm, "export-campaign").getvalue())
    table.client(table.gm).post(reverse("import-campaign"), {"file": file, "key": "a-one-time-key"})
    assert Campaign.objects.count() == 2
    assert lead(table, table.gm) == table.gm.get_absolute_url()
    assert text(table.client(table.gm).get("/")).count("nobody has joined yet") == 1
