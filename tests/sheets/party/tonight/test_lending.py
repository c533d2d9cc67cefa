import pytest
from django.core.exceptions import PermissionDenied

from campaign.accounts.visitors import new_account
from campaign.seats import seating
from rules.shares import Claim
from sheets.access import in_play
from sheets.characters.actions import editing
from sheets.levels.actions import set_level
from sheets.moments.notices import notices_for, wounds_for
from sheets.party.actions import reward
from sheets.party.tonight.actions import lend, pick
from sheets.party.tonight.queries import here
from tests.sheets.files.test_round_trip import assert_comes_back
from tests.sheets.party.tonight.test_party import end, lapse
from tests.table import form_data, fresh, text

CLIMB = {"skill": "Climb", "how": "open", "ask": "yes"}


@pytest.fixture
def lent(table):
    table.act(editing.edit, table.wren, private_notes="Owes the guild")
    table.post(table.owner, "lend", table.wren, to=table.other.pk)
    return fresh(table.wren)


def wound(table, seat):
    return table.post(seat, "step-hp", table.wren, amount=-1).status_code


def test_a_borrower_rolls_undoes_and_keeps_count_and_so_does_the_owner(table, lent):
    roll = table.roll("Climb", by=table.other)
    assert table.url("undo", roll) in table.get(table.other, "history").text
    table.undo(roll, by=table.other)
    assert wound(table, table.other) == wound(table, table.owner) == 302
    assert (fresh(lent).hp, fresh(lent).seat) == (7, table.owner)
    assert "is lent to Otto" in text(table.get(table.gm, "history"))


def test_a_borrower_finds_the_sheet_and_is_called_though_it_has_no_player(table):
    own, hireling = table.character("Bram", seat=table.other), table.character("Pike")
    table.act(lend, hireling, table.other)
    assert b"Switch to Pike" in table.get(table.other, "sheet", own).content
    table.post(table.gm, "everyone-rolls", characters=[hireling.pk], **CLIMB)
    assert "The GM asks Pike to roll Climb" in text(table.get(table.other, "sheet", own))


def test_seats_are_offered_in_order_of_name(table):
    with table.write() as write:
        seating.add(write, "Élise", new_account("Élise"))
    assert "Nobody Élise Gail Otto" in text(table.get(table.owner, "lend", table.wren))


def test_what_is_private_or_lasting_stays_the_owners(table, lent):
    assert "Lent to Otto" in text(table.get(table.other, "sheet", lent))
    for route in ("sheet", "print-sheet"):
        assert "Owes the guild" in text(table.get(table.owner, route, lent, secrets="yes"))
        assert "Owes the guild" not in text(table.get(table.other, route, lent, secrets="yes"))
    for route in ("edit-character", "edit-notes", "set-status", "lend", "set-level", "portrait"):
        refused = table.get(table.other, route, lent)
        assert refused.status_code == 403
        assert "only lent to you" in text(refused)
    assert table.get(table.other, "ask-tutor", lent, 1, 1).status_code == 403
    for action, argument in [(lend, table.gm), (set_level, 2), (editing.set_status, "dead")]:
        with pytest.raises(PermissionDenied):
            table.act(action, lent, argument, by=table.other)


def take_back(table):
    table.post(table.owner, "lend", table.wren, to="")


def hand_on(table):
    table.act(editing.edit, table.wren, seat=table.gm)


@pytest.mark.parametrize("finish", [end, lapse, take_back, hand_on])
def test_a_loan_ends_and_does_not_come_back(table, lent, finish):
    table.roll("Climb", by=table.other)
    finish(table)
    assert wound(table, table.other) == 403
    table.roll("Climb")
    refused = table.post(table.other, "step-hp", table.wren, amount=-1)
    assert (refused.status_code, "no longer lent to you" in text(refused)) == (403, True)


def test_a_dialog_left_open_does_not_undo_somebody_elses_loan(table):
    stale = form_data(table.get(table.owner, "lend", table.wren)) | {"to": ""}
    table.act(lend, table.wren, table.other)
    table.post(table.owner, "lend", table.wren, **stale)
    assert fresh(table.wren).borrower == table.other


def test_a_loan_a_pick_and_a_share_come_back_from_a_campaign_file(table, lent):
    table.act(pick, [lent])
    table.act(reward, [lent], xp=10, claims=[Claim("half", 10)])
    wren = assert_comes_back(table.campaign).characters.get()
    assert (wren.borrower.name, wren.picked) == ("Otto", True)
    assert (wren.share, wren.xp_bonus) == ("half", 10)


def test_a_lapsed_loan_is_not_asked_by_the_next_evenings_first_call(table):
    pike = table.character("Pike", seat=None)
    table.roll("Climb", 2)
    table.act(lend, pike, table.other)
    lapse(table)
    table.post(table.gm, "everyone-rolls", characters=[pike.pk], **CLIMB)
    assert not fresh(pike).called
    assert table.entries("roll")[-1].character == pike


def test_a_loan_joins_the_party_and_takes_its_call_with_it(table):
    pike = table.character("Pike", seat=None)
    table.act(pick, [table.wren])
    table.act(lend, fresh(pike), table.other)
    campaign = fresh(table.campaign)
    assert here(campaign, in_play(campaign)) == [table.wren, pike]
    table.post(table.gm, "everyone-rolls", characters=[pike.pk], **CLIMB)
    assert fresh(pike).called
    table.act(lend, fresh(pike), None)
    assert not fresh(pike).called


def test_a_borrower_is_told_only_of_wounds_since_the_loan(table):
    wound(table, table.gm)
    table.act(lend, fresh(table.wren), table.other)
    wound(table, table.gm)
    assert [len(wounds_for(fresh(seat))) for seat in (table.owner, table.other)] == [2, 1]


def test_a_borrower_is_told_of_the_loan_while_it_lasts(table):
    table.post(table.owner, "lend", table.wren, to=table.other.pk)
    [notice] = notices_for(fresh(table.other))
    assert notice.text.startswith("Wren is lent to you")
    assert notices_for(fresh(table.owner)) == []
    for status, told in ("dead", 0), ("active", 1):
        table.act(editing.set_status, table.wren, status)
        assert len(notices_for(fresh(table.other))) == told
    table.post(table.owner, "lend", table.wren, to="")
    assert notices_for(fresh(table.other)) == []
