"""One tap on a spell's dice rolls them and uses it up."""

import re

import pytest

from sheets.files.audit import differences
from sheets.gear import actions
from sheets.gear.packs import GM, PARTY, Pack
from sheets.log.lines import line_of
from sheets.models import Entry
from sheets.rolling.actions import rolls
from tests.forms import Page
from tests.sheets.files.test_campaign_file import exported, imported
from tests.table import Table, everything, form_data, fresh, text

GEAR = "Bow d6 12/20\nScrolls:\nSleep 2d8 1/1\nSpells:\nSleep 2d8 1/1\nBolt d20 d6 2/2"
CAST = GEAR.replace("1/1\nBolt", "0/1\nBolt")
SLEEP = "Spells\tSleep 2d8"


@pytest.fixture
def ulla(table):
    return table.character("Ulla", seat=table.owner, gear=GEAR)


def test_only_the_first_dice_of_a_line_with_a_low_ceiling_spend(table, ulla):
    html = table.get(table.owner, "sheet", ulla).text
    assert re.findall('name="use" value="(.*?)  @', html) == [
        "Scrolls\tSleep 2d8",
        SLEEP,
        "Spells\tBolt d20 d6",
    ]
    for button in "Bow: d6", "Bolt: d6":
        assert html.count(f'name="throw" value="{button}"') == 1


def test_one_entry_rolls_and_spends_and_one_undo_takes_both_back(table, ulla):
    before = len(table.entries())
    for _resent in range(2):
        table.post(
            table.owner, "roll", ulla, use=SLEEP, dice="d4 left in the box", key="the-one-tap"
        )
    [entry] = table.entries()[before:]
    assert (fresh(ulla).gear, entry.facts["dice"], entry.facts["purpose"]) == (CAST, "2d8", "Sleep")
    assert line_of(table.other, entry).text.endswith("(0 left)")
    undone = table.undo(entry, by=table.owner)
    assert fresh(ulla).gear == GEAR
    assert "Sleep 0 → 1" in line_of(table.other, undone).text


def test_with_none_left_it_is_refused_and_can_only_be_practised(table, ulla):
    table.post(table.owner, "roll", ulla, use=SLEEP)
    before = everything()
    refused = table.post(table.owner, "roll", ulla, use=SLEEP, real="on")
    assert "“Sleep” is used up" in text(refused)
    again = form_data(refused) | {"real": ""}
    assert "“Sleep” is used up" in text(table.post(table.owner, "roll", ulla, **again))
    assert everything() == before
    table.post(table.owner, "roll", ulla, **again | {"how": "practice"})
    assert table.entries()[-1].practice


def test_practice_spends_nothing(table, ulla):
    table.post(table.owner, "roll", ulla, use=SLEEP, how="practice")
    assert (fresh(ulla).gear, table.entries()[-1].kind) == (GEAR, "dice")


def test_real_dice_spend_once_their_faces_are_typed(table, ulla):
    asked = table.post(table.owner, "roll", ulla, use=SLEEP, real="on")
    assert fresh(ulla).gear == GEAR
    [form] = (each for each in Page("/", asked.text).forms() if "faces" in each.inputs)
    table.post(table.owner, "roll", ulla, **form.values | {"faces": "3 4"})
    assert (fresh(ulla).gear, table.entries()[-1].facts["total"]) == (CAST, 7)


@pytest.mark.parametrize("revealed", [True, False])
@pytest.mark.parametrize("announced", [True, False])
def test_a_sealed_roll_spends_once_players_know_of_it(db, announced, revealed):
    table = Table(announce_sealed=announced)
    ulla = table.character("Ulla", gear=GEAR)
    table.post(table.gm, "roll", ulla, use=SLEEP, how="sealed")
    sealed = table.entries()[-1]
    assert fresh(ulla).gear == (CAST if announced else GEAR)
    if revealed:
        table.act(rolls.reveal, sealed)
        assert fresh(ulla).gear == CAST
    gm = imported(exported(table.campaign))
    table.undo(Entry.visible_to(gm).get(number=sealed.number), by=gm)
    assert gm.campaign.characters.get(name="Ulla").gear == GEAR
    table.undo(sealed)
    assert fresh(ulla).gear == GEAR
    assert not list(differences(fresh(table.campaign)))


def test_the_partys_lines_spend_and_the_gms_own_do_not(table):
    for holder in PARTY, GM:
        table.act(actions.add, holder, "Salve d6 2/3")
    assert table.get(table.gm, "party").text.count('name="use"') == 1
    table.post(table.gm, "gm-dice", use="Salve d6")
    assert Pack.of_party(table.campaign).text == "Salve d6 1/3"
    table.undo(table.entries()[-1])
    assert Pack.of_party(table.campaign).text == "Salve d6 2/3"


def test_a_roll_can_be_undone_after_its_line_has_gone(table, ulla):
    table.post(table.owner, "roll", ulla, use="Spells\tBolt d20 d6")
    rolled = table.entries()[-1]
    table.act(actions.retype, ulla, "Rope")
    table.undo(rolled)
    assert fresh(ulla).gear == "Rope"
    assert "“Bolt” was not found, so it got nothing back" in text(table.get(table.gm, "history"))
    assert "changed or removed" in text(table.post(table.owner, "roll", ulla, use=SLEEP))


def test_again_offers_no_free_casting(table, ulla):
    table.post(table.owner, "roll", ulla, use=SLEEP)
    assert 'value="Sleep: 2d8"' not in table.get(table.owner, "sheet", ulla).text


def test_a_recap_tells_of_what_was_cast_though_a_rest_gave_it_back(table):
    ulla = table.character("Ulla", gear="Mule 9 hp\nSpells:\nSleep 2d8 1/1")
    table.roll("Climb", 1)
    for how in "open", "practice", "open":
        table.post(table.gm, "roll", ulla, use=SLEEP, how=how)
        table.act(actions.refill, ulla, "Spells:")
    table.act(actions.count, ulla, "Mule hp", -4)
    recap = text(table.get(table.gm, "recap", table.campaign.game_sessions.get()))
    assert "Used Sleep (×2)" in recap
    assert "Mule (×4)" not in recap


def test_an_undo_gives_back_to_the_very_line_that_was_spent(table):
    ash = table.character("Ash", seat=table.owner, gear="Wand 2d6 3/3\nWand 2d6 3/3\nWand 2d6 1/3")
    first, second, third = Pack(ash).rows()
    for row in first, first, second:
        table.post(table.owner, "roll", ash, use=row.handle)
    table.undo(table.entries("dice")[0])
    assert fresh(ash).gear == "Wand 2d6 2/3\nWand 2d6 2/3\nWand 2d6 1/3"
    table.post(table.owner, "count-gear", ash, less=third.handle)
    table.post(table.owner, "remove-gear", ash, line=third.handle)
    for entry in reversed(table.entries("gear")):
        table.undo(entry)
    assert fresh(ash).gear == "Wand 2d6 2/3\nWand 2d6 2/3\nWand 2d6 1/3"


def test_a_reveal_spends_the_very_line_that_was_rolled(db):
    table = Table(announce_sealed=False)
    ash = table.character("Ash", seat=table.owner, gear="Wand 2d6 1/3\nWand 2d6 3/3\nWand 2d6 2/3")
    first, second, _third = Pack(ash).rows()
    table.post(table.gm, "roll", ash, use=second.handle, how="sealed")
    table.post(table.owner, "remove-gear", ash, line=first.handle)
    table.act(rolls.reveal_all, up_to=fresh(table.campaign).last_entry)
    assert fresh(ash).gear == "Wand 2d6 2/3\nWand 2d6 2/3"


def test_an_undo_finds_its_line_after_the_rest_was_retyped_and_its_words_mended(table):
    gear = "Scrolls:\nSleep 2d8 1/1\nSpells:\nSleep 2d8 1/1\nSleep 2d8 1/1\nMisile d6 2/2"
    ash = table.character("Ash", seat=table.owner, gear=gear)
    spells = [row for row in Pack(ash).rows() if row.line.dice]
    for row in spells[0], spells[2], spells[3]:
        table.post(table.owner, "roll", ash, use=row.handle)
    table.act(actions.change, fresh(ash), "Spells\tMisile d6", "Missile d6 1/2")
    table.act(actions.retype, fresh(ash), f"Chalk\n{fresh(ash).gear}")
    for entry in table.entries("dice"):
        table.undo(entry)
    assert fresh(ash).gear == f"Chalk\n{gear}".replace("Misile", "Missile")
