import pytest

from campaign import limits
from sheets.characters.actions import editing
from sheets.characters.deaths import deaths, epitaph_of
from sheets.history import actions as history
from tests.sheets.history.logs import EVENING, FAILURE, game_sessions, later
from tests.table import Table, everything, form_data, fresh, text

TOLD = {"cause": "A <b>mimic</b>", "last_words": "It looks safe"}
UNTOLD = {"cause": "", "last_words": ""}


def mark(table, status="dead", by=None, **words):
    return table.post(by or table.owner, "set-status", table.wren, status=status, **words)


def epitaph(table):
    return epitaph_of(fresh(table.wren))


def fallen(table):
    return text(table.get(table.other, "fallen"))


def test_a_death_is_told_in_the_log_and_among_the_fallen(table):
    assert "Nobody has died yet" in fallen(table)
    mark(table, cause=TOLD["cause"], last_words="“It looks safe”")
    log = text(table.get(table.other, "history"))
    assert "Wren died (A <b>mimic</b>) Last words: “It looks safe”" in log
    assert "Played by Olive A <b>mimic</b> It looks safe Last words" in fallen(table)
    assert "Before the first game session" in fallen(table)
    assert "epitaph" not in fallen(table)


def test_an_epitaph_is_mended_and_undone_without_a_second_death(table):
    mark(table, **TOLD)
    for _ in range(2):
        table.post(table.owner, "epitaph", table.wren, **TOLD | {"cause": "A chest"})
    assert epitaph(table) == TOLD | {"cause": "A chest"}
    [mended] = table.entries("epitaph")
    table.undo(mended, by=table.owner)
    assert (epitaph(table), len(deaths(table.campaign))) == (TOLD, 1)


def test_two_who_tell_the_same_death_lose_nothing(table):
    opened = form_data(table.get(table.gm, "set-status", table.wren)) | {"status": "dead"}
    mark(table, cause=TOLD["cause"])
    clash = mark(table, by=table.gm, **opened | {"cause": "Greed"})
    assert "It now says: “A <b>mimic</b>”" in text(clash)
    mark(table, by=table.gm, **opened | {"last_words": TOLD["last_words"]})
    assert epitaph(table) == TOLD


def test_whoever_comes_back_leaves_the_fallen_and_dies_afresh(table):
    mark(table, **TOLD)
    mark(table, "active", cause="x" * 999)
    assert "Nobody has died yet" in fallen(table)
    assert "Wren is not dead" in text(table.post(table.owner, "epitaph", table.wren, **TOLD))
    mark(table)
    assert [death.cause for death in deaths(table.campaign)] == [TOLD["cause"], ""]
    assert epitaph(table) == UNTOLD


def test_words_that_are_too_long_kill_nobody(table):
    before = everything()
    assert mark(table, last_words="a" * (limits.LINE + 1)).status_code == 422
    assert everything() == before


@pytest.mark.parametrize(
    ("system", "labels", "grades"),
    [
        ("letters", ["NOVICE+V", "MASTER", "ROOKIE+N"], ["MASTER", "NOVICE"]),
        ("pips", ["3+1", "5", "1"], ["5 pips", "3 pips"]),
    ],
)
def test_a_grave_has_its_game_session_and_best_ratings(db, system, labels, grades):
    table = Table(system)
    bram = table.character("Bram", dict(zip(["Climb", "Ride", "Swim"], labels, strict=True)))
    table.roll("Climb", 4 if system == "pips" else FAILURE[0], now=EVENING)
    table.act(history.set_title, game_sessions(table)[0], "The mill", now=EVENING)
    table.act(editing.set_status, bram, "dead", now=EVENING)
    table.act(editing.set_status, table.wren, "dead", now=later(days=2))
    last, first = table.get(table.other, "fallen").context["graves"]
    assert (str(first.when), first.when.day) == ("Session 1: The mill", EVENING.date())
    assert (str(last.when), last.best) == ("In the downtime after Session 1: The mill", [])
    assert [rating.grade for rating in first.best] == grades
    assert first.best[0].marks == (list("MASTER") if system == "letters" else [""] * 5)
