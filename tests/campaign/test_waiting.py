"""What the server does for a write that has waited in a browser."""

from urllib.parse import urlencode

import pytest

from sheets.characters.actions import editing
from sheets.models import Counter
from tests.table import everything, form_data, fresh, text


@pytest.fixture
def save(table):
    """Saves one drawing of the edit form, again and again, as the outbox does."""
    drawn, sent = form_data(table.get(table.owner, "edit-character", table.wren)), []

    def save(**typed):
        said = drawn | typed | {"key": f"one-time-key-{len(sent)}"}
        answer = table.post(table.owner, "edit-character", table.wren, earlier=sent, **said)
        sent.append(urlencode(said))
        return answer

    return save


@pytest.mark.parametrize("second", ["Sword\nRuby ring", ""])
def test_a_later_edit_builds_on_the_earlier(table, save, second):
    save(gear="Sword")
    assert save(gear=second).status_code == 302
    assert fresh(table.wren).gear == second


def test_a_later_edit_still_notices_somebody_else(table, save):
    save(gear="Sword")
    table.act(editing.edit, table.wren, gear="Axe")
    assert "Somebody else changed this" in text(save(gear="Sword\nRuby ring"))
    assert fresh(table.wren).gear == "Axe"


@pytest.mark.parametrize("theirs", ["", "Axe"])
def test_a_later_edit_leaves_alone_what_the_earlier_has_saved(table, save, theirs):
    save(gear="Sword")
    table.act(editing.edit, table.wren, gear=theirs)
    save(gear="Sword", background="Tinker")
    assert (fresh(table.wren).gear, fresh(table.wren).background) == (theirs, "Tinker")


def test_a_later_edit_saves_what_a_refused_one_did_not(table, save):
    assert save(gear="Sword", name="").status_code == 422
    save(gear="Sword")
    assert fresh(table.wren).gear == "Sword"


def test_an_ability_that_two_waiting_saves_add_is_added_once(table):
    first = form_data(table.get(table.gm, "abilities")) | {"added": "Wits", "key": "the-first-key"}
    table.post(table.gm, "abilities", **first)
    second = first | {"key": "the-second-key", "earlier": urlencode(first), "out-0": "on"}
    assert table.post(table.gm, "abilities", **second).status_code == 302
    labels = [each.label for each in fresh(table.campaign).abilities]
    assert (labels.count("Wits"), "STR" in labels) == (1, False)


@pytest.mark.parametrize(("meanwhile", "hp"), [(6, 7), (5, 5)])
def test_a_total_may_follow_only_ones_own_changes(table, meanwhile, hp):
    table.act(editing.set_counters, table.wren, {Counter.HP: meanwhile})
    said = {"seen": "9/11", "earlier": ["amount=-1", "amount=oops", "amount=-2"], "amount": "7"}
    table.post(table.owner, "change-counter", table.wren, "hp", way="=", **said)
    assert fresh(table.wren).hp == hp


def test_a_write_does_not_count_as_whoever_signed_in_next(table):
    before, headers = everything(), {"Skillbook-Account": str(table.owner.account_id)}
    answer = table.post(table.gm, "roll", table.wren, skill="Climb", headers=headers)
    assert answer.status_code == 409
    assert everything() == before


@pytest.mark.parametrize(
    ("typed", "coin"),
    [("+30 gp", 130), ("+10+5", 115), ("1,000", 1000), ("2 840", 2840), ("−٣", 97), ("90+5", 95)],
)
def test_a_counter_reads_numbers_as_every_form_does(table, typed, coin):
    table.act(editing.set_counters, table.wren, {Counter.COIN: 100})
    way = "" if typed[0] in "+−" else "="
    table.post(table.owner, "change-counter", table.wren, "coin", amount=typed, way=way)
    assert fresh(table.wren).coin == coin


@pytest.mark.parametrize(
    ("typed", "cause"), [("2,5", "fraction"), ("-3/11", "not both"), ("9/", "not a number")]
)
def test_a_counter_says_why_it_cannot_read_something(table, typed, cause):
    assert cause in text(table.post(table.owner, "change-counter", table.wren, "hp", amount=typed))
    assert fresh(table.wren).hp == 9
