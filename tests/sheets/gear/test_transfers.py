from collections import Counter

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from rules.gear import read_line
from rules.gear_words import pattern
from rules.names import fold, tidy
from rules.refusal import Refusal
from sheets.characters.actions import editing
from sheets.gear import actions, queries
from sheets.gear.packs import PARTY, Pack
from sheets.log.lines import line_of
from sheets.models import Status
from tests.rules.lines import ANY_LINE
from tests.sheets.files.test_campaign_file import exported, imported
from tests.sheets.gear.test_lines import opened
from tests.table import everything, form_data, fresh, text

HERS, HIS = "Dagger d4\n6 torches\nArrows 12/20", "Axe\nOn the mule:\nTorches (2)"


@pytest.fixture
def mags(table):
    return table.character("Mags", seat=table.owner, gear=HERS, coin=20)


@pytest.fixture
def borin(table):
    return table.character("Borin", seat=table.other, gear=HIS, coin=5)


def said(table):
    return line_of(table.gm, table.entries()[-1]).text


def purse(table):
    coin = Pack.of_party(table.campaign).owner.coin
    assert coin == queries.logged_purse(table.campaign)
    return coin


@pytest.mark.parametrize(
    ("line", "amount", "hers", "his"),
    [
        ("torches", "2", HERS.replace("6", "4"), HIS.replace("2", "4")),
        ("torches", "6", HERS.replace("6", "0"), HIS.replace("2", "8")),
        ("torches", "", HERS.replace("6 torches\n", ""), HIS.replace("2", "8")),
        ("Dagger d4", "", "6 torches\nArrows 12/20", HIS.replace("Axe", "Axe\nDagger d4")),
        ("Arrows", "5", HERS.replace("12", "7"), HIS.replace("Axe", "Axe\nArrows x5")),
    ],
)
def test_a_gift_is_one_entry_that_can_be_undone(table, mags, borin, line, amount, hers, his):
    table.post(table.owner, "give-gear", mags, line=line, to=borin.pk, amount=amount)
    assert (fresh(mags).gear, fresh(borin).gear) == (hers, his)
    table.act(editing.edit, borin, name="Borin the Bald")
    [gift] = table.entries("handover")
    table.undo(gift, by=table.owner)
    assert (fresh(mags).gear, fresh(borin).gear) == (HERS, HIS)


def test_a_gift_is_undone_only_while_the_receiver_has_it(table, mags, borin):
    gift = table.act(actions.give, mags, "torches", borin, 4)
    assert said(table) == "Mags: gave “4 torches” to Borin"
    table.act(actions.count, borin, "Torches", -3)
    before = everything()
    with pytest.raises(Refusal, match="Borin no longer has “Torches \\(4\\)”"):
        table.undo(gift)
    assert everything() == before


def test_nobody_gives_more_than_they_have(table, mags, borin):
    answer = table.post(table.owner, "give-gear", mags, line="torches", to=borin.pk, amount=7)
    assert "Mags has only “6 torches”" in text(answer)


def test_the_dead_can_give_but_not_receive(table, mags, borin):
    table.act(editing.set_status, borin, Status.DEAD)
    table.act(actions.give, borin, "Axe", PARTY)
    assert Pack.of_party(table.campaign).text == "Axe"
    with pytest.raises(Refusal, match="Borin is dead"):
        table.act(actions.pay, mags, borin, 1)


def test_any_member_uses_the_partys_gear(table, mags, borin):
    table.post(table.owner, "add-gear", PARTY, text="10 rations")
    table.post(table.other, "count-gear", PARTY, less="rations")
    assert said(table) == "The party: Rations 10 → 9"
    table.post(table.other, "give-gear", PARTY, line="rations", to=borin.pk, amount=4)
    assert said(table) == "Borin: got “4 rations” from the party"
    table.undo(table.entries()[-1], by=table.other)
    assert (Pack.of_party(table.campaign).text, fresh(borin).gear) == ("9 rations", HIS)


def test_coin_moves_between_purses_and_the_log_adds_up(table, mags, borin):
    table.post(table.owner, "move-coin", mags, holder=mags.pk, to=PARTY, amount=15)
    assert said(table) == "Mags: put 15 coin in the party’s purse"
    table.post(table.other, "move-coin", PARTY, holder="outside", to=PARTY, amount=100)
    table.post(table.other, "move-coin", PARTY, holder=PARTY, to=borin.pk, amount=10)
    table.post(table.other, "move-coin", borin, holder=borin.pk, to=mags.pk, amount=1)
    table.post(table.other, "move-coin", PARTY, holder=PARTY, to="outside", amount=5, why="Toll")
    assert said(table) == "The party: spent 5 coin (Toll)"
    table.post(table.other, "add-gear", PARTY, text="Mule", price=30)
    assert (fresh(mags).coin, fresh(borin).coin, purse(table)) == (6, 14, 70)
    for entry in reversed(table.entries()[-6:]):
        table.undo(entry)
    assert (fresh(mags).coin, fresh(borin).coin, purse(table)) == (20, 5, 0)


@pytest.mark.parametrize("to_party", [True, False])
def test_a_payment_that_was_spent_cannot_be_undone(table, mags, borin, to_party):
    receiver = PARTY if to_party else borin
    paid = table.act(actions.pay, mags, receiver, 10)
    table.act(actions.pay, receiver, None, 6)
    with pytest.raises(Refusal, match="no longer has the 10 coin"):
        table.undo(paid)


def test_nobody_reaches_into_anothers_purse(table, mags, borin):
    for holder, to in (borin, mags), (None, borin):
        with pytest.raises(PermissionDenied):
            table.act(actions.pay, holder, to, 1, by=table.owner)
    answer = table.post(table.owner, "move-coin", PARTY, holder=PARTY, to=mags.pk, amount=1)
    assert "The party has 0 coin" in text(answer)


def test_a_player_undoes_their_own_change_to_the_partys_gear(table):
    added = table.act(actions.add, PARTY, "Tent", by=table.owner)
    with pytest.raises(PermissionDenied):
        table.undo(added, by=table.other)
    table.undo(added, by=table.owner)
    assert Pack.of_party(table.campaign).text == ""


def test_a_character_who_was_given_something_cannot_be_unmade(table, mags, borin):
    table.act(actions.give, mags, "Dagger d4", borin)
    with pytest.raises(Refusal, match="Borin has been in the log since"):
        table.undo(table.entries("creation")[-1])


def test_a_gift_can_be_undone_in_a_copy_of_the_campaign(table, mags, borin):
    table.act(actions.give, mags, "torches", borin, 2)
    gm = imported(exported(table.campaign))
    table.undo(gm.campaign.entries.get(kind="handover"), by=gm)
    assert set(gm.campaign.characters.values_list("gear", flat=True)) == {"", HERS, HIS}
    assert fresh(borin).gear == HIS.replace("2", "4")


@pytest.mark.parametrize("route", ["give-gear", "change-gear"])  # Enter presses Save
@pytest.mark.parametrize(("amount", "hers", "his"), [("", "", "6"), ("2", "4 wet torches\n", "2")])
def test_a_line_that_is_edited_and_then_given_goes_with_its_new_text(
    table, mags, borin, route, amount, hers, his
):
    form = opened(table, mags, "torches") | {"text": "6 wet torches"}
    table.post(table.owner, route, mags, **form, to=borin.pk, amount=amount)
    assert fresh(mags).gear == HERS.replace("6 torches\n", hers)
    assert fresh(borin).gear == HIS.replace("Axe", f"Axe\n{his} wet torches")
    table.undo(table.entries()[-1])
    assert (fresh(mags).gear, fresh(borin).gear) == (HERS, HIS)


def test_a_refused_gift_keeps_what_was_typed_and_saves_none_of_it(table, mags, borin):
    form = opened(table, mags, "torches") | {"text": "6 wet torches"}
    answer = table.post(table.owner, "give-gear", mags, **form, to=borin.pk, amount=7)
    assert (form_data(answer)["text"], fresh(mags).gear) == ("6 wet torches", HERS)


def test_refill_gives_nothing_away_though_somebody_is_picked(table, mags, borin):
    form = opened(table, mags, "Arrows")
    table.post(table.owner, "change-gear", mags, **form, to=borin.pk, refill="on")
    assert (fresh(mags).gear, fresh(borin).gear) == (HERS.replace("12/20", "20/20"), HIS)


def test_enter_with_a_number_and_nobody_asks_whom(table, mags):
    said = opened(table, mags, "Arrows") | {"amount": "3"}
    assert "Pick" in text(table.post(table.owner, "change-gear", mags, **said))
    assert fresh(mags).gear == HERS


def test_a_second_wand_is_a_line_of_its_own(table):
    ulla, borin = (table.character(name, gear="Wand (3 charges)") for name in ("Ulla", "Borin"))
    table.act(actions.give, ulla, "Wand (charges)", borin)
    assert fresh(borin).gear == "Wand (3 charges)\nWand (3 charges)"


def holdings(*characters):
    """How many there are of each thing, which is its words and its buttons."""
    held = Counter()
    for line in (row.line for each in characters for row in Pack(fresh(each)).rows()):
        held[fold(line.words), line.dice] += 1 if line.count is None else line.count
    return +held


@pytest.mark.slow
@settings(max_examples=60)
@given(ANY_LINE.map(tidy), st.none() | st.integers(1, 3), st.booleans())
@example("Arrows d8 (crit x3) 12/20", 1, False)
@example("Arrows d8 x3 12/20", 1, True)
@example("Sling d4 - 20 stones", 1, False)
def test_what_arrives_reads_as_what_left(table, typed, amount, has_the_like):
    line = read_line(typed)
    assume(not line.is_heading and (amount or 0) <= (line.count or 0))
    with transaction.atomic():
        giver = table.character("Giver", gear=typed)
        taker = table.character("Taker", gear=typed if has_the_like else "")
        own, both = holdings(taker), holdings(giver, taker)
        gift = table.act(actions.give, giver, line.words, taker, amount)
        whole = 1 if line.count is None else line.count
        sent = whole if line.is_hit_points else amount or whole
        left = arrived = Counter({(fold(line.words), line.dice): sent})
        if amount and pattern("MISSILE").match(part := read_line(line.part(amount)).words):
            assert part in line.words
            arrived = left if part == line.words else Counter({(fold(part), ()): sent})  # no bow
        assert holdings(taker) - own == +arrived
        assert holdings(giver, taker) == both - left + arrived
        table.undo(gift)
        assert (fresh(giver).gear, fresh(taker).gear) == (giver.gear, taker.gear)
        transaction.set_rollback(True)


def test_what_has_hit_points_is_given_whole(table):
    ash = table.character("Ash", seat=table.owner, gear="Dog 6 hp")
    assert "How many" not in text(table.get(table.owner, "change-gear", ash, line="Dog hp"))
    table.act(actions.give, ash, "Dog hp", table.wren, 1)
    assert (fresh(ash).gear, fresh(table.wren).gear) == ("", "Dog 6 hp")


@pytest.mark.parametrize("line", ["Potion 2d4+2 hp x3", "Potion 1d8 hp (3)"])
def test_potions_that_heal_hit_points_are_given_one_by_one(table, line):
    ash = table.character("Ash", gear=line)
    table.act(actions.give, ash, Pack(ash).rows()[0].name, table.wren, 1)
    assert (fresh(ash).gear, fresh(table.wren).gear) == (
        line.replace("3", "2"),
        line.replace("3", "1"),
    )


@pytest.mark.parametrize(
    ("line", "arrives", "stays"),
    [
        ("Bow d6, 20 arrows", "5 arrows", "Bow d6, 15 arrows"),
        ("Sling d4 - 20 stones", "5 stones", "Sling d4 - 15 stones"),
        ("Quiver (12/20 arrows +1)", "5 arrows +1", "Quiver (7/20 arrows +1)"),
        ("Holy water d8 (6 vials)", "Holy water d8 (5 vials)", "Holy water d8 (1 vials)"),
    ],
)
def test_arrows_are_given_without_their_bow(table, line, arrives, stays):
    archer = table.character("Ulla", gear=line)
    table.act(actions.give, archer, Pack(archer).rows()[0].handle, PARTY, 5)
    assert (fresh(archer).gear, Pack.of_party(table.campaign).text) == (stays, arrives)
    table.undo(table.entries()[-1])
    assert (fresh(archer).gear, Pack.of_party(table.campaign).text) == (line, "")
