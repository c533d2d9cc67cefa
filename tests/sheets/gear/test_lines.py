import pytest
from django.core.exceptions import PermissionDenied

from campaign import limits
from rules.refusal import Refusal
from sheets.gear import actions, queries
from sheets.gear.packs import GM, Pack
from sheets.log.lines import line_of
from tests.table import everything, form_data, fresh, text

GEAR = "Short sword d20+1 d6\n6 torches\n\nOn the mule:\n12 torches\nSpells:\nSleep 0/2"


@pytest.fixture
def mags(table):
    return table.character("Mags", seat=table.owner, gear=GEAR, coin=20)


def said(table):
    return line_of(table.gm, table.entries()[-1]).text


def opened(table, character, name):
    """What the dialog of a line would send."""
    which = {"line": name, "mark": Pack(fresh(character)).find(name).mark}
    form = form_data(table.get(table.owner, "change-gear", character, **which))
    return which | {name: form[name] for name in ("text", "seen")}


def test_taps_from_one_page_all_count_and_a_resent_one_counts_once(table, mags):
    for key in "first-tap", "first-tap", "second-tap":
        table.post(table.owner, "count-gear", mags, less="torches", key=key)
    assert said(table) == "Mags: Torches 5 → 4"
    table.post(table.owner, "count-gear", mags, more="On the mule\ttorches", times=3)
    assert fresh(mags).gear == GEAR.replace("6 t", "4 t").replace("12 t", "15 t")


@pytest.mark.parametrize(
    ("gear", "by", "after"),
    [
        ("Rope\r\n - 2 Torches \r\n\r\nOil", -1, "Rope\r\n - 1 Torches \r\n\r\nOil"),
        ("2 torches\n", -5, "0 torches\n"),
        ("Torches 1/3", 5, "Torches 3/3"),
        ("Torches\n2 torches\n5 torches", -1, "Torches\n1 torches\n5 torches"),
        ("Sack:\nTorches (9)", -1, "Sack:\nTorches (8)"),
    ],
)
def test_a_tap_finds_its_line_by_its_words_and_rewrites_only_the_number(table, gear, by, after):
    mags = table.character("Mags", gear=gear)
    entry = table.act(actions.count, mags, "torches", by)
    assert fresh(mags).gear == after
    table.undo(entry)
    assert fresh(mags).gear == gear


def test_a_tap_on_a_line_that_has_gone_says_so(table, mags):
    answer = table.post(table.owner, "count-gear", mags, less="candles")
    assert "“candles” has been changed or removed meanwhile" in text(answer)


def test_an_undo_takes_back_its_own_change_and_leaves_later_ones(table, mags):
    first = table.act(actions.count, mags, "torches", 2, by=table.owner)
    table.act(actions.count, mags, "torches", -7)
    table.undo(first, by=table.owner)
    assert "\n0 torches\n" in fresh(mags).gear


def test_the_second_of_two_like_lines_can_be_changed_and_put_back(table):
    mags = table.character("Mags", gear="2 torches\n5 torches")
    second = Pack(mags).rows()[1]
    entry = table.act(actions.change, mags, second.name, "9 torches", second.mark)
    assert fresh(mags).gear == "2 torches\n9 torches"
    table.undo(entry)
    assert fresh(mags).gear == "2 torches\n5 torches"


@pytest.mark.parametrize(
    ("typed", "old", "new"),
    [
        ({"text": "Rope"}, "6 torches", "6 torches\nRope"),
        ({"text": "Torches x2"}, "6 torches", "8 torches"),
        ({"text": "Tent", "under": "On the mule"}, "12 torches", "12 torches\nTent"),
        ({"text": "At home:"}, "0/2", "0/2\nAt home:"),
    ],
)
def test_a_purchase_is_one_entry_and_its_undo_refunds_it(table, mags, typed, old, new):
    table.post(table.owner, "add-gear", mags, price="3 gp", **typed)
    assert (fresh(mags).gear, fresh(mags).coin) == (GEAR.replace(old, new), 17)
    assert said(table).endswith("(paid 3 coin)")
    table.undo(table.entries()[-1], by=table.owner)
    assert (fresh(mags).gear, fresh(mags).coin) == (GEAR, 20)


def test_what_cannot_be_paid_for_is_not_added(table, mags):
    answer = table.post(table.owner, "add-gear", mags, text="Plate mail", price=60)
    assert "Mags has 20 coin, which is not enough for 60" in text(answer)
    assert (fresh(mags).gear, form_data(answer)["text"]) == (GEAR, "Plate mail")


def test_what_was_used_up_is_not_refunded(table, mags):
    bought = table.act(actions.add, mags, "3 candles", 3)
    table.act(actions.count, mags, "candles", -1)
    with pytest.raises(Refusal, match="Mags no longer has “3 candles”"):
        table.undo(bought)


def test_a_line_is_changed_and_removed_and_both_are_undone(table, mags):
    form = opened(table, mags, "Short sword d20+1 d6")
    table.post(table.owner, "change-gear", mags, **form | {"text": "Axe d20 d8"})
    assert said(table) == "Mags: “Short sword d20+1 d6” is now “Axe d20 d8”"
    table.post(table.owner, "remove-gear", mags, **opened(table, mags, "Axe d20 d8"))
    assert fresh(mags).gear == GEAR.partition("\n")[2]
    for entry in reversed(table.entries("gear")):
        table.undo(entry)
    assert fresh(mags).gear == GEAR


def test_a_line_that_changed_under_an_open_dialog_is_not_overwritten(table, mags):
    form = opened(table, mags, "torches") | {"text": "6 wet torches"}
    table.act(actions.count, mags, "torches", -1)
    assert "It now says: “5 torches”" in text(table.post(table.owner, "change-gear", mags, **form))
    assert "changed or removed" in text(table.post(table.owner, "remove-gear", mags, **form))
    table.act(actions.remove, mags, "torches")
    answer = table.post(table.owner, "change-gear", mags, **form)
    assert form_data(answer)["text"] == "6 wet torches"


def test_lines_past_the_limit_are_shown_as_text_and_kept(table):
    gear = "\n".join(f"Gem {n} x1" for n in range(limits.GEAR_LINES + 2))
    mags = table.character("Mags", gear=gear)
    table.act(actions.count, mags, "Gem 0", 1)
    assert fresh(mags).gear == gear.replace("x1", "x2", 1)
    html = table.get(table.other, "sheet", mags).text
    assert "Only the first 200 lines" in html
    assert "Gem 200 x1\nGem 201 x1" in html
    assert "the most that a list can hold" in text(table.post(table.gm, "add-gear", mags, text="A"))


def test_the_gms_lines_are_not_logged_and_no_player_reaches_them(table):
    entries = table.entries()
    table.post(table.gm, "add-gear", GM, text="Ogres 2d6 x3")
    table.post(table.gm, "count-gear", GM, less="Ogres 2d6")
    table.post(table.gm, "retype-gear", GM, **form_data(table.get(table.gm, "retype-gear", GM)))
    assert queries.on_party_page(table.gm)["gm_lines"].pack.text == "Ogres 2d6 x2"
    assert table.entries() == entries
    assert "gm_lines" not in queries.on_party_page(table.owner)
    before = everything()
    for route in "retype", "count", "refill", "add", "change", "remove", "give":
        assert table.post(table.owner, f"{route}-gear", GM, line="Ogres 2d6").status_code == 403
    with pytest.raises(PermissionDenied):
        table.act(actions.give, GM, "Ogres 2d6", table.wren)
    assert everything() == before


def test_a_wiped_list_comes_back_until_it_is_changed_again(table, mags):
    table.act(actions.retype, mags, "")
    table.undo(table.entries()[-1])
    assert fresh(mags).gear == GEAR
    table.act(actions.retype, fresh(mags), "Rope")
    retyped = table.entries()[-1]
    table.act(actions.add, fresh(mags), "Chalk")
    with pytest.raises(Refusal, match="changed since"):
        table.undo(retyped)


def test_a_removed_line_comes_back_under_its_heading(table):
    ulla = table.character("Ulla", gear="Sword\nMule:\nRope")
    removed = table.act(actions.remove, ulla, "Mule\tRope")
    for line in "Axe", "Bow":
        table.act(actions.add, fresh(ulla), line)
    table.undo(removed)
    assert fresh(ulla).gear == "Sword\nAxe\nBow\nMule:\nRope"


def test_a_gift_is_not_undone_into_a_full_quiver(table, mags):
    ulla = table.character("Ulla", gear="Arrows 12/20")
    given = table.act(actions.give, ulla, "Arrows", mags, 5)
    table.act(actions.count, ulla, "Arrows", 13)
    with pytest.raises(Refusal, match="no room"):
        table.undo(given)


def test_a_lines_dialog_is_locked_while_it_waits_so_that_nothing_is_given_twice(table, mags):
    dialog = table.get(table.owner, "change-gear", mags, line="torches").text
    assert 'name="seen"' in dialog
    assert "data-amends" not in dialog


def test_a_gm_can_roll_the_dice_in_the_partys_gear(table):
    table.post(table.owner, "add-gear", "party", text="Healing potion d6+1")
    button = 'name="throw" value="Healing potion: d6+1"'
    assert button in table.get(table.gm, "party").content.decode()
    assert button not in table.get(table.owner, "party").content.decode()


def test_rest_refills_only_the_lines_under_its_heading(table):
    gear = "Wand 4/10\nSpells:\nSleep 0/2\nLight 1/1\nRay d6 range 80/320\nWeb 0/1"
    ulla = table.character("Ulla", gear=gear + "\nSpells:\nFly 0/1\nMule:\n2 torches")
    assert table.get(table.gm, "sheet", ulla).text.count(">Rest<") == 2
    table.post(table.gm, "refill-gear", ulla, under="Spells:")
    assert said(table) == "Ulla: Sleep 0 → 2; Web 0 → 1"
    table.post(table.gm, "refill-gear", ulla, under=Pack(ulla).rows()[6].name)
    assert said(table) == "Ulla: Fly 0 → 1"
    assert "Tap Rest beside a heading" in text(table.post(table.gm, "refill-gear", ulla))
    assert fresh(ulla).gear.startswith("Wand 4/10\n")


@pytest.mark.parametrize(("typed", "full"), [("Wand 4/10", "Wand 10/10"), ("Rod 4/5", "Rod 5/5")])
def test_one_line_is_refilled_from_its_dialog_as_it_is_typed_there(table, typed, full):
    ulla = table.character("Ulla", seat=table.owner, gear="Wand 4/10\nSleep 0/1")
    form = opened(table, ulla, "Wand") | {"text": typed}
    table.post(table.owner, "change-gear", ulla, **form, refill="on")
    assert fresh(ulla).gear == f"{full}\nSleep 0/1"


@pytest.mark.parametrize(
    ("amount", "way", "left"),
    [
        ("-14", "", 5),
        ("+3", "", 22),
        ("14", "-", 5),
        ("7", "=", 7),
        ("-40", "", 0),
        ("+40", "", 26),
    ],
)
def test_a_count_takes_a_typed_change(table, amount, way, left):
    table.act(actions.add, GM, "Ogre AC 5, 19/26 hp, club d10")
    [row] = Pack.of_party(table.campaign, secret=True).rows()
    table.post(table.gm, "type-count", GM, line=row.name, amount=amount, way=way, seen="19")
    assert Pack.of_party(table.campaign, secret=True).text == f"Ogre AC 5, {left}/26 hp, club d10"


@pytest.mark.parametrize(
    ("amount", "way", "seen", "why"),
    [
        ("1", "", "0", "Is 1 a change, or the new total?"),
        ("3", "=", "0", "from 0 to 2"),
        ("lots", "+", "0", "is not a number"),
        ("2", "=", "1", "It has just become 0/2"),
    ],
)
def test_a_typed_change_that_is_in_doubt_is_asked_about(table, mags, amount, way, seen, why):
    typed = {"line": "Spells\tSleep", "amount": amount, "way": way, "seen": seen}
    answer = table.post(table.owner, "type-count", mags, **typed)
    assert why in text(answer)
    assert fresh(mags).gear == GEAR
    table.post(table.owner, "type-count", mags, **form_data(answer) | {"amount": "2", "way": "="})
    assert said(table) == "Mags: Sleep 0 → 2"
