"""A long job leaves other tables playing, and never shows or leaves half a campaign."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta

import pytest
import time_machine
from django.core.management import call_command
from django.db import connection, transaction
from django.urls import reverse
from django.utils import timezone

from campaign.accounts import hosting
from campaign.models import Account, Campaign
from rules.refusal import Refusal
from sheets.campaigns import deleting
from sheets.demo import samples
from sheets.files import checking, importing
from sheets.models import Effect
from tests.sheets.files.test_campaign_file import FIXTURE, exported, imported
from tests.table import Table, everything


@pytest.fixture
def beside(transactional_db):
    """Runs something on another connection, as another request would."""
    with ThreadPoolExecutor(1) as other:
        yield lambda job: other.submit(job).result()
        other.submit(lambda: connection.close()).result()


@contextmanager
def on_first(words, job):
    """Does the job just before the first query that has these words."""
    done = []

    def watch(execute, sql, *rest):
        if words in sql and not done:
            done.append(job())
        return execute(sql, *rest)

    with connection.execute_wrapper(watch):
        yield
    assert done


def later(**time):
    return time_machine.travel(timezone.now() + timedelta(**time))


def test_an_import_is_unseen_until_it_is_whole_and_others_roll_meanwhile(beside, monkeypatch):
    monkeypatch.setattr(importing, "BATCH", 5)
    table, seen = Table(), []

    def look():
        table.roll("Climb")
        deleting.purge_expired()
        return [*Campaign.objects.all(), *hosting.deleted_campaigns()]

    gm = importing.create(checking.read(FIXTURE.read_bytes()), lambda _: seen.append(beside(look)))
    assert seen == [[table.campaign]] * len(table.entries("roll")) != []
    assert Campaign.objects.get(pk=gm.campaign_id).entries.count() == gm.campaign.last_entry


def test_the_samples_are_unseen_until_all_are_whole_and_others_roll_meanwhile(beside, monkeypatch):
    table, seen, add = Table(), [], samples.add_samples
    Account.objects.update(may_make_campaigns=True)

    def look():
        table.roll("Climb")
        return list(Campaign.objects.all())

    monkeypatch.setattr(
        samples, "add_samples", lambda gm: add(gm, 10, lambda _: seen.append(beside(look)))
    )
    table.client(table.gm).post(reverse("add-samples"))
    assert seen == [[table.campaign]]
    assert Campaign.objects.count() == 4


def test_two_taps_at_once_add_the_samples_once(table):
    Account.objects.update(may_make_campaigns=True)
    founder = table.gm.account
    samples.add_samples(founder, 0, lambda _: samples.add_samples(founder, 0))
    assert Campaign.with_deleted.count() == 4


def test_a_refused_import_leaves_nothing(table):
    before, file = everything(), json.loads(FIXTURE.read_bytes())
    file["characters"][0]["coin"] = 5
    with pytest.raises(Refusal, match="the sheet says 5"):
        imported(json.dumps(file).encode())
    assert (everything(), Campaign.with_deleted.count()) == (before, 1)


def test_what_a_killed_import_left_is_never_offered_and_is_purged(table, monkeypatch):
    before = everything()
    with monkeypatch.context() as killed, pytest.raises(ZeroDivisionError):  # noqa: PT012
        killed.setattr("sheets.unfinished.purge", lambda campaign: None)
        importing.create(checking.read(FIXTURE.read_bytes()), lambda _: 1 / 0)
    assert Campaign.with_deleted.count() == 2
    with later(days=-400):
        assert not hosting.deleted_campaigns()
    with later(hours=2):
        deleting.purge_expired()
    assert (everything(), Campaign.with_deleted.count()) == (before, 1)


def test_an_import_that_slept_through_its_purge_stops(db):
    def sleep(_done):
        with later(hours=2):
            deleting.purge_expired()

    with pytest.raises(Refusal, match="Try again"):
        importing.create(checking.read(FIXTURE.read_bytes()), sleep)
    assert not Campaign.with_deleted.exists()


def test_an_export_is_of_one_moment_and_holds_up_no_roll(beside):
    table = Table()
    before = exported(table.campaign)
    with on_first('FROM "sheets_sheetskill"', lambda: beside(lambda: table.roll("Climb", 5, 6))):
        assert exported(table.campaign) == before


def test_an_audit_is_of_one_moment_and_holds_up_no_roll(beside, monkeypatch, capsys):
    monkeypatch.setattr("campaign.backups.upgrading.prepare", lambda: None)
    table = Table()
    with on_first('FROM "sheets_sheetskill"', lambda: beside(lambda: table.roll("Climb", 5, 6))):
        call_command("audit")
    assert "every sheet adds up" in capsys.readouterr().out


def test_a_purge_takes_the_effects_of_large_entries_in_parts(table, monkeypatch):
    monkeypatch.setattr("sheets.unfinished.SMALL_ROWS", 4)
    table.character("Ash", {f"Skill {n}": "d8" for n in range(10)})
    total, deleted = Effect.objects.count(), Counter()

    def count(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith('DELETE FROM "sheets_effect"'):
            deleted[connection.savepoint_ids[depth]] += context["cursor"].rowcount
        return result

    deleting.delete_campaign(table.gm)
    with later(days=31), transaction.atomic(), connection.execute_wrapper(count):
        depth = len(connection.savepoint_ids)
        deleting.purge_expired()
    assert (max(deleted.values()), deleted.total()) == (4, total)
