"""What the scripts add to the htmx attributes in the templates."""

import re

import pytest
from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpResponse
from django.test import RequestFactory
from django.urls import reverse
from playwright.sync_api import expect

from campaign.models import Account
from sheets.models import Character
from tests.browser.pages import (
    button,
    die,
    field,
    link,
    menu,
    next_roll,
    on_top,
    press,
    result,
    tray,
    waiting,
)


@pytest.mark.parametrize("script", ["htmx.min", "skillbook", "table"])
def test_a_page_that_lost_a_script_works_as_it_does_without_any(phone, devices, table, script):
    page = phone(table.owner)
    page.route(re.compile(rf"/{script}\.js"), lambda route: route.abort())
    page.goto(table.url("sheet", table.wren))
    for skill in "Climb", "Search":
        die(page, skill).click()
        expect(result(page)).to_contain_text(skill)
    assert len(table.entries("roll")) == 2
    page.wait_for_load_state()
    devices.faults.clear()  # skillbook.js throws, which is how it stops


def test_a_wifi_sign_in_page_is_not_shown_as_a_dialog(phone, table):
    table.roll("Climb", 2, by=table.owner)
    page = phone(table.owner, table.url("sheet", table.wren))
    page.route("**/undo/*", lambda route: route.fulfill(body="<h1>Accept our terms</h1>"))
    link(tray(page), "Undo").click()
    expect(on_top(page)).to_contain_text("That did not open")
    expect(page.get_by_text("Accept our terms")).to_have_count(0)


def test_a_dialog_can_be_opened_as_a_tab(laptop, table):
    table.roll("Climb", 2, by=table.owner)
    page = laptop(table.owner, table.url("sheet", table.wren))
    with page.context.expect_page() as tab:
        link(result(page), "Undo").click(modifiers=["ControlOrMeta"])
    expect(button(tab.value, "Undo it")).to_be_visible()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_redrawn_link_leads_where_it_now_says(phone, table):
    first = table.roll("Climb", 2, by=table.owner)
    page = phone(table.owner, table.url("sheet", table.wren))
    table.undo(first)
    table.roll("Search", 2, by=table.owner)
    expect(result(page)).to_contain_text("Search")
    link(tray(page), "Undo").click()
    expect(page.get_by_role("dialog")).to_contain_text("Search")


def test_the_outbox_speaks_in_the_words_of_the_page(phone, table):
    def reword(route):
        answer = route.fetch()
        route.fulfill(
            response=answer, body=answer.text().replace("{label}, waiting", "Hold {label}")
        )

    page, sheet = phone(table.owner), table.url("sheet", table.wren)
    page.route(f"**{sheet}", reword, times=1)
    page.route("**/roll/", lambda route: route.abort())
    page.goto(sheet)
    die(page, "Climb").click()
    expect(waiting(page, "Hold Climb")).to_be_visible()


def test_real_dice_and_sealed_are_remembered_from_page_to_page(laptop, table):
    page = laptop(table.gm, table.url("sheet", table.wren))
    field(next_roll(page), "Real dice").check()
    field(page, "How to roll").select_option("sealed")
    link(menu(page), "Rules").click()
    page.goto(table.url("sheet", table.wren))
    expect(field(page, "Real dice")).to_be_checked()
    expect(field(page, "How to roll")).to_have_value("sealed")


def test_closing_the_real_dice_dialog_keeps_what_went_with_the_roll(laptop, table):
    page = laptop(table.owner, table.url("sheet", table.wren))
    field(next_roll(page), "Real dice").check()
    field(page, "Practice").check()
    field(page, "Modifier").fill("-2")
    die(page, "Climb").click()
    expect(page.get_by_role("dialog").get_by_label("Roll d6.")).to_be_focused()
    page.keyboard.press("Escape")
    expect(field(page, "Modifier")).to_have_value("-2")
    press(die(page, "Climb"))
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.type("3\n")
    expect(result(page)).to_contain_text("−2")
    expect(field(page, "Modifier")).to_have_value("0")
    expect(field(page, "Practice")).not_to_be_checked()
    assert table.entries("roll")[0].practice


@pytest.mark.parametrize(
    ("typed", "stepped"), [("−2", "-1"), ("1 + 2", "4"), ("", "1"), ("99", "20"), ("two", "two")]
)
def test_a_stepper_goes_on_from_what_was_typed(phone, table, typed, stepped):
    page = phone(table.owner, table.url("sheet", table.wren))
    field(next_roll(page), "Modifier").fill(typed)
    button(page, "Raise the modifier").tap()
    expect(field(page, "Modifier")).to_have_value(stepped)


def test_enter_does_not_save_a_half_made_character(laptop, table):
    page = laptop(table.owner, table.url("create"))
    field(page, "Name").fill("Moss")
    page.keyboard.press("Enter")
    expect(field(page, "Class")).to_be_focused()
    assert page.evaluate("queue.writes.length") == 0
    assert not Character.objects.filter(name="Moss")


def test_back_brings_a_form_that_is_used_up_and_offers_a_new_one(phone, table):
    page = phone(table.owner, table.url("copy-from-paper"))
    field(page, "Name").fill("Mos")
    button(page, "Save character").tap()
    expect(page.get_by_role("heading", name="Mos", exact=True)).to_be_visible()
    page.go_back()
    expect(link(waiting(page, "Mos, sent already"), "See what it saved")).to_be_visible()
    expect(button(page, "Save character")).to_be_disabled()
    press(link(page, "Start another"))
    expect(field(page, "Name")).to_be_editable()
    expect(field(page, "Name")).to_be_empty()


def test_another_file_is_another_request(laptop, table):
    Account.objects.update(may_make_campaigns=True)
    page = laptop(table.gm, reverse("import-campaign"))
    key = page.locator("[name=key]")
    first = key.input_value()
    upload = {"name": "other.json", "mimeType": "application/json", "buffer": b"{}"}
    page.locator("[type=file]").set_input_files(upload)
    expect(key).not_to_have_value(first)


def test_an_error_goes_once_it_is_mended(phone, table):
    page = phone(table.owner, table.url("copy-from-paper"))
    button(page, "Save character").click()
    expect(page.get_by_text("Fill this in.")).to_be_visible()
    field(page, "Name").fill("Moss")
    expect(page.get_by_text("Fill this in.")).to_be_hidden()
    expect(field(page, "Name")).not_to_have_attribute("aria-invalid", "true")


def test_a_discarded_refresh_keeps_its_messages_and_a_long_one_waits_to_be_read(phone, table):
    short, long = "Saved.", "Wren could not pay for this week. " * 3
    page, held = phone(table.owner, table.url("sheet", table.wren)), []
    store = CookieStorage(RequestFactory().get("/"))
    for words in short, long:
        store.add(messages.INFO, words)
    store.update(answer := HttpResponse())
    cookie = {"name": "messages", "value": answer.cookies["messages"].value}
    page.context.add_cookies([cookie | {"domain": "127.0.0.1", "path": "/"}])

    page.route(page.url, lambda route: held.append(route), times=1)
    with page.expect_request(page.url):
        table.roll("Search", 2)
    die(page, "Climb").tap()
    expect(result(page)).to_contain_text("Climb")
    held[0].continue_()
    expect(page.get_by_text(short)).to_be_visible()
    page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    expect(page.get_by_text(short)).to_be_hidden()
    expect(page.get_by_text(long)).to_be_visible()
    button(page, "Close this message").tap()
    expect(page.get_by_text(long)).to_be_hidden()


def test_forms_work_without_javascript(phone, table):
    page = phone(table.owner, table.url("sheet", table.wren), java_script_enabled=False)
    field(next_roll(page), "Modifier").fill("2")
    die(page, "Search").click()
    expect(result(page)).to_contain_text("+2")
    field(next_roll(page), "Real dice").check()
    die(page, "Climb").click()
    button(page, "5").click()
    expect(page.get_by_role("heading", name="improvement roll")).to_be_visible()
    button(page, "6").click()
    expect(result(page)).to_contain_text("wrote N")
    link(result(page), "Undo").click()
    button(page, "Undo it").click()
    expect(result(page).locator("p.struck")).to_contain_text("Climb")
    page.get_by_text("HP 9/11").click()
    field(page, "Change HP").fill("-3")
    page.keyboard.press("Enter")
    expect(page.get_by_text("HP 6/11")).to_be_visible()
    assert table.sheet()["Climb"] == "ROOKIE"
