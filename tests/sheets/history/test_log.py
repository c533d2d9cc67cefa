"""The log: its filters, its pages, its CSV, and entries that cannot be read."""

import csv
import io

import pytest

from sheets.characters.actions import editing
from sheets.history import actions as history
from sheets.levels import actions as levels
from sheets.log.actions import notes
from sheets.models import Counter, Entry
from sheets.party import actions as party
from sheets.party.tonight import actions as tonight
from sheets.rolling.actions import rolls
from tests.sheets.history.logs import (
    EVENING,
    FAILURE,
    LETTER,
    SUCCESS,
    correct,
    game_sessions,
    in_zone,
    later,
    numbers,
    reveal,
    shown,
    skill,
    study,
    wound,
)
from tests.table import Table, text


def spreadsheet(table, seat=None, **filters):
    content = table.get(seat or table.owner, "download-log", **filters).getvalue()
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_every_filter(table):
    bram = table.character("Bram")
    letter = table.roll("Climb", *LETTER, note="Über the wall", now=EVENING)
    miss = table.roll("Search", *FAILURE, character=bram, now=EVENING)
    gift = table.act(party.reward, [bram], xp=5, now=later(days=1))
    hit = table.roll("Search", *SUCCESS, now=later(days=7))
    undo = table.undo(miss, now=later(days=7))
    for filters, entries in [
        ({"character": bram.pk}, [table.entries("creation")[1], miss, gift, undo]),
        ({"skill": skill(table, "Search").pk}, [miss, hit, undo]),
        ({"session": 1}, [letter, miss]),
        ({"session": 2}, [hit, undo]),
        ({"session": 3}, []),
        ({"session": "Downtime"}, [*table.entries()[:3], gift]),
        ({"since": "2031-03-08", "until": "2031-03-08"}, [gift]),
        ({"kind": "roll"}, [letter, miss, hit]),
        ({"result": "success"}, [letter, hit]),
        ({"result": "failure"}, [miss]),
        ({"result": "earned"}, [letter]),
        ({"result": "undone"}, [miss]),
        ({"q": "üBER"}, [letter]),
        ({"q": "%"}, []),
        ({"kind": "roll", "character": table.wren.pk, "session": 2, "q": ""}, [hit]),
    ]:
        assert shown(table, **filters) == numbers(*entries), filters
        assert [int(row["Entry"]) for row in spreadsheet(table, **filters)] == numbers(*entries)[
            ::-1
        ]


def test_a_day_is_the_campaigns_own_even_when_it_has_23_hours(table):
    in_zone(table, "America/New_York")  # 9 March runs from 05:00 UTC to 04:00 UTC
    times = [later(hours=hours, minutes=m) for hours in (34, 57) for m in (-1, 0)]
    _, first, last, _ = (table.roll("Climb", *FAILURE, now=time) for time in times)
    assert shown(table, since="2031-03-09", until="2031-03-09") == numbers(first, last)


def test_a_search_finds_notes_on_game_sessions(table):
    table.roll("Climb", *FAILURE)
    table.act(notes.add_note, *game_sessions(table), "We owe the miller")
    assert "We owe the miller Session 1" in text(table.get(table.owner, "history", q="MILLER"))


def test_a_search_finds_who_was_lent_or_handed_a_character(table):
    table.act(tonight.lend, table.wren, table.other)
    table.act(editing.edit, table.wren, seat=table.other)
    found = shown(table, q=table.other.name.upper())
    assert found == numbers(*table.entries("loan"), *table.entries("edit"))
    assert len(found) >= 2


def test_no_filter_or_download_tells_a_player_how_a_sealed_roll_fell(table):
    sealed = table.roll("Search", *LETTER, sealed=True, note="a trap")
    for filters in {"result": "success"}, {"result": "earned"}, {"q": "trap"}:
        assert shown(table, **filters) == []
    assert shown(table, table.gm, q="trap") == [sealed.number]
    [row] = spreadsheet(table, kind="sealed")
    assert row["What happened"] == "Wren: Search rolled in secret"
    assert row["Result"] == row["Notes"] == row["Chance in %"] == ""


def test_a_filter_that_cannot_be_read_says_so(table):
    unreadable = {"since": "soon", "until": "9999-12-31", "session": "x", "character": "9" * 30}
    for name, value in (unreadable | {"kind": "x", "result": "x", "before": "x"}).items():
        page = table.get(table.owner, "history", **{name: value})
        assert (list(page.context["form"].errors), page.context["lines"]) == ([name], [])
        assert '<details id="filters" open>' in page.text
        assert "Set them again" in text(table.get(table.owner, "download-log", **{name: value}))


def test_nothing_repeats_or_goes_missing_while_rolls_arrive(table, monkeypatch):
    monkeypatch.setattr("sheets.history.views.log.PAGE", 2)
    rolls = [table.roll("Climb", *FAILURE) for _ in range(6)]
    seen, before = [], ""
    while before is not None:
        page = table.get(table.owner, "history", kind="roll", before=before)
        seen += [line.number for line in page.context["lines"]]
        if before := page.context["older"]:
            assert f'href="?kind=roll&amp;before={before}"' in page.text
        table.roll("Climb", *FAILURE)
    assert seen == numbers(*rolls)


def test_the_csv_opens_in_excel(table):
    in_zone(table, "Asia/Tokyo")
    note = '=1+1, "señor"\nand more'
    table.act(history.start, now=EVENING)
    entry = table.roll("Climb", *LETTER, note=note, by=table.owner, now=EVENING)
    table.undo(entry, why="cocked die", now=EVENING)
    response = table.get(table.owner, "download-log")
    assert response["Content-Disposition"] == 'attachment; filename="the-test-road-log.csv"'
    assert response.getvalue().startswith(b"\xef\xbb\xbfEntry,Time,")
    assert spreadsheet(table)[0]["Game session"] == "downtime"
    [row] = spreadsheet(table, kind="roll")
    assert list(row.values()) == [
        *(str(entry.number), "2031-03-08 04:00:00", "1", "Roll", "Olive", "Wren", "Climb"),
        *("Wren: Climb [6] Success rolled again [6] wrote N in NOVICE", "Success", "yes", ""),
        *("Undone by Gail: cocked die", f"'{note}", "33"),
    ]


def test_the_csv_is_read_as_it_is_sent(table, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr("sheets.history.rows.BATCH", 2)
    monkeypatch.setattr("sheets.downloads.ROWS_AT_A_TIME", 1)
    rolls = [table.roll("Climb", *FAILURE) for _ in range(5)]
    chunks = iter(table.get(table.gm, "download-log", kind="roll").streaming_content)
    with django_assert_num_queries(3):  # the game sessions, one batch, and its notes
        _, _, *sent = (next(chunks) for _ in range(4))
    table.roll("Climb", *FAILURE)
    assert [int(row.split(b",")[0]) for row in (*sent, *chunks)] == numbers(*rolls)[::-1]


ODDITIES = {
    "an unknown kind": lambda facts: {"kind": "omen"},
    "no facts": lambda facts: {"facts": {}},
    "a list for facts": lambda facts: {"facts": ["odd"]},
    "odd values": lambda facts: {"facts": {key: [{"odd": None}] for key in facts}},
    "odd names": lambda facts: {
        "facts": facts | {"name": ["odd"], "skill": {}, "of": [], "who": 7}
    },
    "odd changes": lambda facts: {
        "facts": facts | {"changes": [{"counter": "skill"}], "value": 999}
    },
}


@pytest.mark.parametrize("oddity", ODDITIES)
def test_unreadable_entries_break_no_page(table, oddity):
    table.undo(table.roll("Climb", *LETTER, by=table.owner))
    reveal(table, table.roll("Climb", *LETTER, sealed=True))
    table.roll("Climb", *LETTER, sealed=True)
    study(table, 6, 6, 6)
    correct(table, "Climb", "ROOKIE+N")
    wound(table, 3)
    table.act(levels.set_level, table.wren, 2)
    for status in "retired", "active":
        table.act(editing.set_status, table.wren, status)
    table.roll("Search", *FAILURE, note="still here")
    roll = table.roll("Climb", *LETTER, by=table.owner, note="odd")
    for entry in table.entries():
        if entry.number != roll.number - 1:
            Entry.objects.filter(pk=entry.pk).update(**ODDITIES[oddity](entry.facts))

    for seat in table.gm, table.owner:
        for page in ("history",), ("download-log",), ("recap", *game_sessions(table)):
            assert "still here" in text(table.get(seat, *page)), page
        for page in [
            *[(name,) for name in ("party", "training", "rules", "game-sessions", "charts")],
            ("sheet", table.wren),
            ("story", table.wren, skill(table, "Climb")),
            *[("entry", entry) for entry in (roll, *table.entries("undo"))],
        ]:
            assert table.get(seat, *page).status_code == 200, page
    if oddity != "odd names":
        assert "This entry cannot be read" in text(table.get(table.owner, "entry", roll))


@pytest.mark.parametrize("written", ["the “Miller’s” well—dry", 'the "Miller\'s" well-dry'])
def test_a_search_ignores_the_shape_of_quotes_and_dashes(table, written):
    entry = table.roll("Climb", *FAILURE, note=written)
    for typed in "“miller’s” well–dry", '"miller\'s" well-dry':
        assert shown(table, q=typed) == [entry.number]


def test_earned_something_is_every_way_of_earning_and_no_correction(db):
    table = Table(buy_rolls=True)
    table.act(editing.edit, table.wren, thief=True)
    table.act(editing.set_counters, table.wren, {Counter.XP: 100})
    table.act(levels.set_level, table.wren, 2)
    correct(table, "Search", "NOVICE")
    table.roll("Climb", *SUCCESS)
    earned = [
        table.act(rolls.buy_roll, table.wren, dice=[6]),
        table.roll("Climb", *LETTER),
        table.act(levels.place, table.wren, {"Search": 3}),
        study(table, 6, 6, 6),
    ]
    assert shown(table, result="earned") == numbers(*earned)


def test_the_csv_has_semicolons_for_an_excel_that_wants_them(table):
    assert "Entry;Time;" in text(table.get(table.owner, "download-log", separator="semicolon"))


def test_the_csv_keeps_the_words_that_a_formula_looks_for_in_any_language(table):
    table.roll("Climb", 1)
    response = table.client(table.gm).get(
        table.url("download-log"), headers={"Accept-Language": "fr"}
    )
    *_, row = csv.DictReader(response.getvalue().decode("utf-8-sig").splitlines())
    assert (row["Kind"], row["Result"]) == ("Roll", "Failure")
    assert "Failure" not in row["What happened"]


@pytest.mark.parametrize("announced", [True, False])
def test_the_csv_is_the_same_for_everybody_until_the_gm_ticks_its_secrets(db, announced):
    table = Table(show_odds=False, announce_sealed=announced)
    table.roll("Climb", *FAILURE)
    table.roll("Search", *LETTER, sealed=True, note="a trap")
    for filters in {}, {"q": "trap"}, {"kind": "sealed"}:
        public = spreadsheet(table, table.other, **filters)
        assert spreadsheet(table, table.gm, secrets="no", **filters) == public
        assert spreadsheet(table, table.other, secrets="yes", **filters) == public
    *_, rolled, sealed = spreadsheet(table, table.gm, secrets=["no", "yes"])
    assert sealed == spreadsheet(table, table.gm)[-1]
    assert (rolled["Chance in %"], sealed["Notes"]) == ("33", "a trap")
    assert "Success" in sealed["What happened"]
