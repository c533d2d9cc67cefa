"""A file that is over its limit."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaign import limits
from campaign.models import Account
from tests.browser.pages import button, field, link, tab
from tests.table import Table


@pytest.fixture
def huge(tmp_path):
    with (path := tmp_path / "huge").open("wb") as file:
        file.truncate(limits.CAMPAIGN_FILE_BYTES + limits.MB)
    return path


def test_it_is_refused_beside_its_box_without_being_sent(phone, huge):
    table = Table()
    Account.objects.update(may_make_campaigns=True)
    gm = phone(table.gm, table.url("party"))
    for path, label, words in [
        (table.url("portrait", table.wren), "A new picture", "That picture is over 40 MB"),
        (reverse("import-campaign"), "Campaign file", "may be 100 MB at most"),
        (table.url("import-party"), "A file", "That is over 50 MB"),
    ]:
        gm.goto(path)
        field(gm, label).set_input_files(huge)
        expect(gm.get_by_role("alert").filter(has_text=words)).to_be_visible()
    field(gm, "Or paste the cells, with their headings").fill("Name\nAsh")
    button(gm, "Read it").click()
    expect(button(gm, "Import 1 character")).to_be_visible()


def test_without_scripts_the_refusal_is_a_page_of_the_campaign(phone, huge):
    table = Table()
    gm = phone(table.gm, table.url("import-party"), java_script_enabled=False, locale="de")
    gm.locator("textarea").fill("Name\nAsh")
    gm.locator("[type=file]").set_input_files(huge)
    gm.locator(".finish button").click()
    expect(gm.get_by_role("heading", name="Das ist zu groß")).to_be_visible()
    expect(link(gm, "Gruppe")).to_have_attribute("href", table.url("party"))
    gm.go_back()
    expect(gm.locator("textarea")).to_have_value("Name\nAsh")


def test_a_dialog_that_is_too_large_keeps_its_text(phone):
    table = Table()
    gm = phone(table.gm, table.url("sheet", table.wren))
    tab(gm, "Gear").click()
    link(gm, "Edit as text").click()
    box = gm.locator("dialog textarea")
    box.evaluate("box => { box.value = '€'.repeat(800000); box.hidden = true }")
    button(gm.locator("dialog"), "Save").click()
    expect(gm.get_by_text("The most is 2 MB")).to_be_visible()
    assert box.evaluate("box => [box.value.length, box.readOnly]") == [800_000, False]
