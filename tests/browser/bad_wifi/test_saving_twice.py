"""A second Save carries what the first one did, which must count once."""

import pytest
from playwright.sync_api import expect

from sheets.fields import actions
from tests.browser.bad_wifi.proxy import reconnect
from tests.browser.pages import all_sent, button, field, link, press, tab, waiting
from tests.server import eventually
from tests.sheets.fields.test_values import held


@pytest.fixture
def fields(server, table):
    with table.write() as write:
        mana = actions.add_field(write, "Mana", kind="pool")
        mood = actions.add_field(write, "Mood", kind="text")
    table.act(actions.set_values, table.wren, {mana: "12/12", mood: "Calm"})
    return mana, mood


@pytest.fixture
def page(phone, table, fields):
    page = phone(table.owner, table.wren.get_absolute_url())
    tab(page, "Stats").click()
    press(link(page, "Mana 12/12"))
    expect(field(page, "Mana")).to_be_visible()
    return page


def save(page, box, text):
    field(page.get_by_role("dialog"), box).fill(text)
    press(button(page, "Save"))


@pytest.mark.parametrize("trouble", ["cut", "loses_replies"])
def test_a_pools_change_is_taken_once(page, wifi, table, trouble):
    setattr(wifi, trouble, True)
    save(page, "Mana", "-3")
    save(page, "Mood", "Grim")
    expect(waiting(page, "waiting")).to_have_count(2)
    reconnect(wifi, page)
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert held(table) == {"Mana": "9/12", "Mood": "Grim"}


def test_it_is_not_typed_again_into_a_form_that_has_it_already(page, wifi, table):
    wifi.loses_replies = True
    save(page, "Mana", "-3")
    eventually(lambda: held(table)["Mana"] == "9/12")
    page.goto(table.url("set-values", table.wren))
    expect(waiting(page, "waiting")).to_have_count(1)
    expect(field(page, "Mana")).to_have_value("9/12")


def test_the_same_change_counts_again_after_a_rest(page, table, fields):
    for _ in range(2):
        save(page, "Mana", "-3")
        expect(link(page, "Mana 9/12")).to_be_visible()
        table.act(actions.set_values, table.wren, {fields[0]: "12/12"})
        press(link(page, "Mana 12/12"))


def test_what_was_put_back_meanwhile_is_asked_about_once(page, wifi, table, fields):
    wifi.loses_replies = True
    save(page, "Mood", "Grim")
    eventually(lambda: held(table)["Mood"] == "Grim")
    table.act(actions.set_values, table.wren, {fields[1]: "Calm"})
    save(page, "Mana", "-3")
    reconnect(wifi, page)
    expect(page.get_by_text("It now says: “Calm”")).to_be_visible()
    assert held(table) == {"Mana": "12/12", "Mood": "Calm"}
    press(button(page, "Save"))
    all_sent(page)
    assert held(table) == {"Mana": "9/12", "Mood": "Grim"}


def test_a_second_hit_that_is_typed_anew_is_not_taken_for_the_first(page, wifi, table):
    wifi.cut = True
    save(page, "Mana", "-3")
    field(page, "Mana").clear()
    save(page, "Mana", "-3")
    reconnect(wifi, page)
    expect(page.get_by_text("It now says: “9/12”")).to_be_visible()
    press(button(page, "Save"))
    expect(link(page, "Mana 6/12")).to_be_visible()


def test_what_is_typed_while_a_refusal_is_on_its_way_replaces_nothing_unseen(
    page, wifi, table, fields
):
    wifi.cut = True
    save(page, "Mana", "-30")
    table.act(actions.set_values, table.wren, {fields[1]: "Theirs"})
    field(page, "Mood").fill("Mine")
    reconnect(wifi, page)
    expect(page.get_by_text("so that is too much")).to_be_visible()
    save(page, "Mana", "-3")
    expect(page.get_by_text("It now says: “Theirs”")).to_be_visible()
    expect(field(page, "Mood")).to_have_value("Mine")


def test_the_first_value_can_be_typed_back_after_a_refusal(page, wifi, table):
    wifi.cut = True
    save(page, "Mood", "Grim")
    save(page, "Mana", "-30")
    reconnect(wifi, page)
    expect(page.get_by_text("so that is too much")).to_be_visible()
    field(page, "Mood").fill("Calm")
    save(page, "Mana", "-3")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert held(table) == {"Mana": "9/12", "Mood": "Calm"}
