"""A second Save carries what the first one did, and a refusal may come between them."""

import pytest
from playwright.sync_api import expect

from sheets.fields import actions
from tests.browser.bad_wifi.proxy import reconnect
from tests.browser.pages import all_sent, button, field, link, press, tab
from tests.server import eventually
from tests.sheets.fields.test_values import held


@pytest.fixture
def mood(server, table):
    with table.write() as write:
        mana = actions.add_field(write, "Mana", kind="pool")
        mood = actions.add_field(write, "Mood", kind="text")
    table.act(actions.set_values, table.wren, {mana: "12/12", mood: "Calm"})
    return mood


@pytest.fixture
def stats(phone, table, mood):
    page = phone(table.owner, table.wren.get_absolute_url())
    tab(page, "Stats").click()
    return page


@pytest.fixture
def page(stats):
    press(link(stats, "Change stats"))
    expect(field(stats, "Mana")).to_be_visible()
    return stats


def save(page, box, text):
    field(page.get_by_role("dialog"), box).fill(text)
    press(button(page, "Save"))


def test_a_pools_typed_change_counts_once_beside_somebody_elses(stats, wifi, table):
    press(link(stats, "Mana 12/12"))
    box = stats.get_by_role("dialog").get_by_role("textbox")
    box.fill("-3")
    wifi.loses_replies = True
    table.act(actions.step_pool, table.wren, table.campaign.sheet_fields.get(name="Mana"), -4)
    box.press("Enter")
    expect(button(stats, "Lose")).to_be_disabled()
    reconnect(wifi, stats)
    expect(link(stats, "Mana 5/12")).to_be_visible()


def test_what_was_put_back_meanwhile_is_asked_about_once(page, wifi, table, mood):
    wifi.loses_replies = True
    save(page, "Mood", "Grim")
    eventually(lambda: held(table)["Mood"] == "Grim")
    table.act(actions.set_values, table.wren, {mood: "Calm"})
    save(page, "Mana", "9")
    reconnect(wifi, page)
    expect(page.get_by_text("It now says: “Calm”")).to_be_visible()
    assert held(table) == {"Mana": "12/12", "Mood": "Calm"}
    press(button(page, "Save"))
    all_sent(page)
    assert held(table) == {"Mana": "9/12", "Mood": "Grim"}


def test_what_is_typed_while_a_refusal_is_on_its_way_replaces_nothing_unseen(
    page, wifi, table, mood
):
    wifi.cut = True
    save(page, "Mana", "30")
    table.act(actions.set_values, table.wren, {mood: "Theirs"})
    field(page, "Mood").fill("Mine")
    reconnect(wifi, page)
    expect(page.get_by_text("cannot be 30 of 12")).to_be_visible()
    save(page, "Mana", "9")
    expect(page.get_by_text("It now says: “Theirs”")).to_be_visible()
    expect(field(page, "Mood")).to_have_value("Mine")


def test_the_first_value_can_be_typed_back_after_a_refusal(page, wifi, table):
    wifi.cut = True
    save(page, "Mood", "Grim")
    save(page, "Mana", "30")
    reconnect(wifi, page)
    expect(page.get_by_text("cannot be 30 of 12")).to_be_visible()
    field(page, "Mood").fill("Calm")
    save(page, "Mana", "9")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert held(table) == {"Mana": "9/12", "Mood": "Calm"}
