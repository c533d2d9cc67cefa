"""No page asks the database more often as the log grows, or outgrows what is on it."""

import tracemalloc
from copy import copy

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Campaign
from sheets.files.importing import refresh_statistics
from sheets.history import actions as history
from sheets.log.actions import notes
from sheets.models import Effect, Entry, GameSession, Note, SheetSkill, Skill
from tests.sheets.history.logs import correct, game_sessions, reveal, skill, study
from tests.table import Table, fresh

pytestmark = pytest.mark.slow


def copied(row, **changes):
    twin = copy(row)
    vars(twin).update(changes, id=None)
    return twin


def grow(table, evening, size):
    """Repeat an evening, with its effects and notes, until the log has `size` entries."""
    entries = list(evening.entries().order_by("number"))
    starts = range(fresh(table.campaign).last_entry + 1, size + 1, len(entries))
    GameSession.objects.bulk_create(
        copied(evening, number=number, first_entry=start, last_entry=start + len(entries) - 1)
        for number, start in enumerate(starts, len(game_sessions(table)) + 1)
    )
    twins = {}
    for referring in False, True:  # an undo or a reveal needs the key of an earlier twin
        made = {
            (start, entry.pk): copied(
                entry,
                number=start + at,
                undoes_id=entry.undoes_id and twins[start, entry.undoes_id],
                reveals_id=entry.reveals_id and twins[start, entry.reveals_id],
            )
            for start in starts
            for at, entry in enumerate(entries)
            if bool(entry.undoes_id or entry.reveals_id) == referring
        }
        Entry.objects.bulk_create(made.values(), batch_size=1000)
        twins |= {key: twin.pk for key, twin in made.items()}
    for model in Effect, Note:
        model.objects.bulk_create(
            copied(row, entry_id=twins[start, row.entry_id])
            for row in model.objects.filter(entry__in=entries)
            for start in starts
        )
    Campaign.objects.filter(pk=table.campaign.pk).update(last_entry=starts[-1] + len(entries) - 1)
    assert table.campaign.entries.count() >= size


@pytest.mark.parametrize(
    "system", [pytest.param("letters", marks=pytest.mark.on_postgresql), "pips", "ticks"]
)
def test_every_page_makes_as_many_queries_at_10_000_entries_as_at_200(db, system):
    table = Table(system)
    lucky, untrained = {
        "letters": ((6, 6), "ROOKIE"),
        "pips": ((1,), "1"),
        "ticks": ((2,), "20"),
    }[system]
    roll = table.roll("Climb", *lucky, by=table.owner, note="the mill wheel")
    table.undo(table.roll("Search", *lucky))
    reveal(table, table.roll("Search", 4, sealed=True))
    if system == "letters":
        study(table, 6, 6, 6)
    correct(table, "Climb", untrained)  # so that each evening starts where the last one did
    for _ in range(40):
        table.roll("Search", 4, by=table.owner)
    table.act(history.end)
    [evening] = game_sessions(table)
    table.act(notes.add_note, evening, "We owe the mill")
    pages = [(name,) for name in ("party", "rules", "history", "game-sessions", "charts")]
    pages += [("records",), ("fallen",)]
    pages += [("sheet", table.wren), ("story", table.wren, skill(table, "Climb"))]
    pages += [("recap", evening), ("entry", roll), *[("training",)] * (system == "letters")]
    urls = [table.url(*page) for page in pages]
    urls += [f"{table.url('history')}?{query}" for query in ("q=mill", "session=1&result=undone")]

    def queries(seat, url):
        client = table.client(seat)
        with CaptureQueriesContext(connection) as made:
            assert client.get(url).status_code == 200
        return len(made)

    for seat in table.gm, table.owner:
        table.get(seat, "party")  # a first visit also renews the sign-in
    counts = []
    for size in 200, 10_000:  # at either size, a later game session follows the one that is read
        grow(table, evening, size)
        refresh_statistics()
        table.act(history.merge, game_sessions(table)[1])  # the recap grows too
        cache.clear()
        counts.append({(s, url): queries(s, url) for s in (table.gm, table.owner) for url in urls})
    assert counts[0] == counts[1]


def test_a_party_ten_times_the_size_takes_no_more_than_twelve_times_the_memory(db):
    """Each character has 30 skills of their own, so a grid of them all would take 100 times."""

    def peaks(size):
        table = Table()
        for n in range(size):
            character = table.character(f"Extra {n}")
            names = [f"{n} {i}" for i in range(30)]
            skills = Skill.objects.bulk_create(
                Skill(campaign=table.campaign, name=name, folded=name) for name in names
            )
            SheetSkill.objects.bulk_create(
                SheetSkill(character=character, skill=each, value=6) for each in skills
            )
            table.roll(names[0], 6, 6, character=character)
        pages = [("history",), ("game-sessions",), ("charts",), ("recap", *game_sessions(table))]
        for page in *pages, ("story", character, skills[0]):
            table.get(table.gm, *page)  # templates and sort keys are kept from the first time
            tracemalloc.start()
            table.get(table.gm, *page)
            yield page[0], tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()

    small, large = dict(peaks(6)), dict(peaks(60))
    assert [page for page in small if large[page] > 12 * small[page]] == []
