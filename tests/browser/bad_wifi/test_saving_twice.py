"""A second Save carries what the first one did, and a refusal may come between them."""

import pytest
from playwright.sync_api import expect

from sheets.fields import actions
from tests.browser.bad_wifi.proxy import reconnect
from tests.browser.pages import all_sent, button, field, link, press, tab, unfold, waiting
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


def lose_saves(page, table, route="set-values"):
    lost = table.url(route, table.wren)
    page.route(f"**{lost}", lambda way: way.abort() if way.request.post_data else way.fallback())


def save(page, box, text):
    field(page.get_by_role("dialog"), box).fill(text)
    press(button(page, "Save"))


@pytest.mark.parametrize("trouble", ["cut", "loses_replies"])
def test_each_typed_change_to_a_pool_counts_once_beside_anothers(stats, wifi, table, trouble):
    setattr(wifi, trouble, True)
    for count in 1, 2:
        field(unfold(stats.locator(".pool details")), "Change Mana").fill("-3")
        field(stats, "Change Mana").press("Enter")
        expect(waiting(stats, "Mana -3, waiting")).to_have_count(count)
    table.act(actions.step_pool, table.wren, table.campaign.sheet_fields.get(name="Mana"), -4)
    reconnect(wifi, stats)
    expect(stats.locator(".pool summary")).to_have_text("Mana 2/12")


def test_what_was_put_back_meanwhile_stays(page, wifi, table, mood):
    wifi.loses_replies = True
    save(page, "Mood", "Grim")
    eventually(lambda: held(table)["Mood"] == "Grim")
    table.act(actions.set_values, table.wren, {mood: "Calm"})
    save(page, "Mana", "9")
    reconnect(wifi, page)
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert held(table) == {"Mana": "9/12", "Mood": "Calm"}


def test_the_answer_to_a_question_is_not_undone_by_an_older_save(page, wifi, table, mood):
    wifi.cut = True
    save(page, "Mood", "Grim")
    save(page, "Mana", "9")
    table.act(actions.set_values, table.wren, {mood: "Theirs"})
    reconnect(wifi, page)
    expect(page.get_by_text("It now says: “Theirs”")).to_be_visible()
    expect(field(page, "Mana")).to_have_value("9")
    save(page, "Mana", "12/12")
    all_sent(page)
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert held(table) == {"Mana": "12/12", "Mood": "Grim"}


def test_a_slip_that_was_mended_while_it_waited_is_not_asked_about(page, wifi, table):
    wifi.cut = True
    save(page, "Mana", "30")
    save(page, "Mana", "3")
    reconnect(wifi, page)
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert held(table)["Mana"] == "3/12"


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


@pytest.mark.parametrize("second", ["Calm", "Glad"])
def test_a_form_that_is_opened_again_builds_on_the_save_that_waits(page, table, second):
    lose_saves(page, table)
    save(page, "Mood", "Grim")
    page.keyboard.press("Escape")
    table.act(actions.step_pool, table.wren, table.campaign.sheet_fields.get(name="Mana"), -4)
    press(link(page, "Change stats"))
    expect(field(page, "Mana")).to_have_value("8/12")
    field(page, "Mana").fill("12/12")
    save(page, "Mood", second)
    page.unroute_all()
    all_sent(page)
    assert held(table) == {"Mana": "12/12", "Mood": second}


def test_a_form_has_its_waiting_save_from_whichever_tile_it_is_opened(page, table):
    lose_saves(page, table)
    save(page, "Mana", "9")
    page.keyboard.press("Escape")
    press(link(page, "Mood Calm"))
    expect(field(page, "Mana")).to_have_value("9")
    save(page, "Mood", "Grim")
    page.unroute_all()
    all_sent(page)
    assert held(table) == {"Mana": "9/12", "Mood": "Grim"}


def test_a_form_has_its_waiting_save_after_it_was_left_by_cancel(phone, table):
    page = phone(table.owner, table.url("edit-character", table.wren))
    lose_saves(page, table, "edit-character")
    field(page, "Gear").fill("Sword")
    press(button(page, "Save"))
    press(link(page, "Cancel"))
    page.wait_for_url(f"**{table.wren.get_absolute_url()}")
    page.goto(table.url("edit-character", table.wren))
    expect(field(page, "Gear")).to_have_value("Sword")


def test_a_form_has_a_waiting_save_that_types_the_first_value_back(page, wifi, table):
    wifi.loses_replies = True
    save(page, "Mood", "Grim")
    eventually(lambda: held(table)["Mood"] == "Grim")
    save(page, "Mood", "Calm")
    page.goto(table.url("set-values", table.wren))
    expect(field(page, "Mood")).to_have_value("Calm")
    field(page, "Mana").fill("9")
    press(button(page, "Save"))
    reconnect(wifi, page)
    eventually(lambda: held(table)["Mana"] == "9/12")
    assert held(table)["Mood"] == "Calm"


def test_a_slip_that_is_taken_back_in_another_box_leaves_no_draft(page, table):
    lose_saves(page, table)
    save(page, "Mood", "Grim")
    for text in "1", "12/12":
        field(page, "Mana").fill(text)
    table.act(actions.step_pool, table.wren, table.campaign.sheet_fields.get(name="Mana"), -4)
    page.goto(table.url("set-values", table.wren))
    expect(field(page, "Mood")).to_have_value("Grim")
    expect(field(page, "Mana")).to_have_value("8/12")
