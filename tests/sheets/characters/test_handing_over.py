"""What becomes of private notes when a character gets another player."""

import pytest

from sheets.characters.actions import editing
from tests.sheets.files.test_campaign_file import exported, imported
from tests.sheets.spreadsheets.samples import bring_in
from tests.table import form_data, fresh, text


@pytest.fixture
def table(table):
    table.act(editing.edit, table.wren, private_notes="A spy", by=table.owner)
    return table


def hand(table, to, by=None, **ticks):
    by = by or table.gm
    form = form_data(table.get(by, "edit-character", table.wren)) | {"seat": to.pk if to else ""}
    assert table.post(by, "edit-character", table.wren, **form | ticks).status_code == 302


def read_by(table, seat):
    pages = [
        table.get(seat, "sheet", table.wren),
        table.get(seat, "edit-notes", table.wren),
        table.get(seat, "print-sheet", table.wren, secrets="yes"),
        table.get(seat, "book", secrets="yes"),
        table.bot(seat).get(table.url("api:character", table.wren)),
    ]
    return " ".join(map(text, pages))


WAYS = {
    "by its player": lambda table: hand(table, table.other, by=table.owner),
    "by the GM": lambda table: hand(table, table.other),
    "by way of nobody": lambda table: [hand(table, to) for to in (None, table.other)],
    "by a spreadsheet": lambda table: bring_in(table, "Name,Player\nWren,Otto", existing="update"),
}


@pytest.mark.parametrize("way", WAYS)
def test_the_next_player_does_not_get_them_and_the_gm_still_reads_them(table, way):
    WAYS[way](table)
    assert fresh(table.wren).seat == table.other
    assert "A spy" not in read_by(table, table.other)
    assert "From when Olive played them A spy" in text(table.get(table.gm, "sheet", table.wren))


def test_each_player_gets_their_own_back(table):
    hand(table, table.other)
    table.act(editing.edit, table.wren, private_notes="Loyal", by=table.other)
    for seat, own, others in (table.owner, "A spy", "Loyal"), (table.other, "Loyal", "A spy"):
        hand(table, seat)
        assert fresh(table.wren).private_notes == own
        assert others not in read_by(table, seat)
        assert text(table.get(table.gm, "sheet", table.wren)).count(own) == 1


def test_what_the_gm_wrote_of_an_unplayed_character_stays_the_gms(table):
    hand(table, None)
    table.act(editing.edit, table.wren, private_notes="A traitor")
    hand(table, table.owner)
    assert "A traitor" not in read_by(table, table.owner)
    assert "From when nobody played them A traitor" in read_by(table, table.gm)


def test_a_tick_passes_them_on_and_overwrites_nothing(table):
    hand(table, table.other, by=table.owner, pass_on_notes="on")
    assert "A spy" in text(table.get(table.other, "sheet", table.wren))
    hand(table, table.owner)
    table.act(editing.edit, table.wren, private_notes="Loyal")
    hand(table, table.other, pass_on_notes="on")
    assert fresh(table.wren).private_notes == "Loyal"
    assert "A spy" in text(table.get(table.gm, "sheet", table.wren))


def test_the_same_player_keeps_them(table):
    hand(table, table.owner)
    table.act(editing.edit, table.wren, seat=table.owner)
    assert fresh(table.wren).private_notes == "A spy"


def test_they_go_through_the_campaign_file(table):
    hand(table, table.other)
    table.campaign = imported(exported(table.campaign)).campaign
    wren, seats = table.campaign.characters.get(), table.campaign.seats
    assert wren.private_notes == ""
    table.act(editing.edit, wren, seat=seats.get(name="Olive"), by=seats.get(name="Gail"))
    assert fresh(wren).private_notes == "A spy"
