"""Every page that turns somebody away says what will work for them."""

import pytest

from campaign.accounts import links
from campaign.seats import actions
from sheets.campaigns.deleting import delete_campaign
from tests.campaign.seats.test_spare_keys import PASSWORD, let_in
from tests.table import text

PASTE = "Paste an invitation or a link"


def said(client, path):
    response = client.get(path)
    assert response.status_code == 404
    return text(response)


def test_a_replaced_invitation(table, client):
    table.act(actions.replace_invitation)
    for end in ("", "again/"):
        page = said(client, f"/join/{table.campaign.join_code}/{end}")
        assert "Ask your GM for the new one" in page
        assert "I already play here" not in page


def test_a_signed_out_sheet_tells_a_stranger_nothing(table, client):
    page = said(client, table.url("sheet", table.wren))
    assert "not signed in" in page
    assert PASTE in page
    assert "Sign in with a password" in page
    assert page == said(client, "/campaigns/999999/characters/1/")


def test_a_deleted_campaign(table, client):
    delete_campaign(table.gm)
    invitation = f"/join/{table.campaign.join_code}/"
    for page in (said(table.client(table.owner), table.url("party")), said(client, invitation)):
        assert "The Test Road has been deleted" in page
        assert "ask the host" in page
        assert "invitation" not in page


def test_a_removed_player_a_moved_seat_and_a_missing_page(table):
    table.client(table.owner).post("/account/", PASSWORD)
    let_in(table)
    table.act(actions.retire, table.other)
    for seat, advice in {
        table.other: "ask a GM for a one-time link",
        table.owner: "sign in with your password",
        table.gm: "There is no such page",
    }.items():
        assert advice in said(table.client(seat), table.url("sheet", 999_999))


@pytest.mark.parametrize("around", ["{}", " Join us! http://192.168.1.9:8000{}?utm=chat "])
def test_a_link_can_be_pasted_on_the_home_page(table, around):
    phone = table.client(table.other)
    assert PASTE in text(phone.get("/"))
    for path in (f"/join/{table.campaign.join_code}/", links.for_seat(table.owner)):
        assert phone.post("/open/", {"link": around.format(path)}).url == path
    refused = phone.post("/open/", {"link": "//example.org/jion"})
    assert "Paste all of the link" in text(refused)
    assert 'value="//example.org/jion"' in refused.text


def test_opening_a_forms_address_is_explained(table):
    response = table.get(table.gm, "pass-week")
    assert (response.status_code, response["Allow"]) == (405, "POST")
    assert "Nothing was changed" in text(response)
