"""A waiting write can be seen, added to and taken back."""

import re

import pytest
from playwright.sync_api import expect

from sheets.gear.actions import pay, retype
from sheets.models import Character
from tests.browser.bad_wifi.proxy import reconnect
from tests.browser.pages import (
    all_sent,
    assert_accessible,
    button,
    die,
    field,
    link,
    next_roll,
    on_top,
    open_notes,
    press,
    result,
    rolled,
    stored,
    tab,
    tray,
    waiting,
)
from tests.server import eventually
from tests.table import fresh


def change_hp(page, amount):
    page.locator("summary", has_text="HP").tap()
    field(page, "Change HP").fill(amount)
    if amount.isdigit():
        button(page, "New total").tap()
    else:
        page.keyboard.press("Enter")
    expect(waiting(page, re.compile(f"HP =?{re.escape(amount)}, waiting")).last).to_be_visible()


def test_a_roll_waits_in_words_and_cannot_be_made_twice(sheet, wifi, table):
    wifi.cut = True
    for _ in "12":
        field(next_roll(sheet), "Modifier").fill("+2")
        die(sheet, "Climb").tap(force=True)
        expect(waiting(sheet.locator("#tray"), "Climb at +2, waiting")).to_have_count(1)
    expect(die(sheet, "Climb").locator(".shape")).not_to_have_css("rotate", "none")
    field(next_roll(sheet), "Modifier").fill("0")
    for _ in "12":
        field(sheet, "Try another skill").fill("Juggle")
        sheet.keyboard.press("Enter")
    expect(waiting(sheet, "waiting")).to_have_count(2)
    reconnect(wifi, sheet)
    expect(result(sheet)).to_contain_text("Juggle")
    all_sent(sheet)
    assert rolled(table) == ["Climb", "Juggle"]


def test_changes_add_up_in_plain_sight(sheet, wifi, table):
    wifi.cut = True
    for amount in "+1", "+1", "-3":
        change_hp(sheet, amount)
    press(button(waiting(tray(sheet), "HP -3"), "Cancel"))
    change_hp(sheet, "-2")
    expect(sheet.locator(".waits b")).to_have_text([f"HP {n:+}, waiting" for n in (1, 1, -2)])
    expect(on_top(sheet)).to_contain_text("HP +1, waiting")
    expect(sheet.locator("#tray-handle")).to_have_text("2 more")
    sheet.get_by_text("HP 9/11").tap(trial=True)  # nothing covers it
    assert_accessible(sheet)
    change_hp(sheet, "4")
    reconnect(wifi, sheet)
    expect(sheet.get_by_text("HP 4/11")).to_be_visible()
    hp = [entry.effects.get().after for entry in table.entries()[-4:]]
    assert hp == [10, 11, 9, 4]


def test_a_line_that_is_typed_twice_is_added_twice_and_damage_has_one_sign(sheet, wifi, table):
    tab(sheet, "Gear").click()
    wifi.cut = True
    for _ in "12":
        field(sheet, "New line").fill("Potion")
        sheet.keyboard.press("Enter")
    sheet.locator("summary", has_text="HP").tap()
    field(sheet, "Change HP").fill("-2")
    sheet.locator("#counter-hp [name=way][value='-']").tap()
    expect(waiting(sheet, "HP -2, waiting")).to_be_visible()
    expect(waiting(sheet, "Potion, waiting")).to_have_count(2)
    reconnect(wifi, sheet)
    expect(sheet.get_by_text("HP 7/11")).to_be_visible()
    assert len(table.entries("gear")) == 2


@pytest.mark.parametrize("trouble", ["cut", "loses_replies"])
def test_a_later_edit_builds_on_the_earlier(phone, wifi, table, trouble):
    page = phone(table.owner, table.url("edit-character", table.wren))
    setattr(wifi, trouble, True)
    for gear in "Sword", "Sword, Ruby ring":
        field(page, "Gear").fill(gear)
        button(page, "Save").tap()
        expect(waiting(page, f"Edit Wren: {gear}, waiting")).to_be_visible()
    reconnect(wifi, page)
    expect(page.locator("#gear")).to_contain_text("Sword, Ruby ring")


def test_an_answer_does_not_take_away_what_was_typed_since(phone, wifi, table):
    page = phone(table.owner, table.url("edit-character", table.wren))
    with wifi.lagging():
        field(page, "Gear").fill("Sword")
        button(page, "Save").tap()
        expect(waiting(page, "Sword")).to_be_visible()
        field(page, "Gear").fill("Sword, Ruby ring")
    expect(page.get_by_text("“Edit Wren: Sword” is saved.")).to_be_visible()
    button(page, "Save").tap()
    expect(page.locator("#gear")).to_contain_text("Sword, Ruby ring")


def test_words_typed_while_the_answer_is_late_stay_on_screen_and_in_the_draft(sheet, wifi, table):
    box = open_notes(sheet)
    box.fill("The key")
    wifi.cut = True
    button(sheet, "Save").tap()
    expect(waiting(sheet, "sent again")).to_be_visible()
    box.fill("The key is brass")
    reconnect(wifi, sheet)
    expect(sheet.get_by_text("The key” is saved.")).to_be_visible()
    expect(box).to_have_value("The key is brass")
    sheet.keyboard.press("Escape")
    sheet.reload()
    expect(open_notes(sheet)).to_have_value("The key is brass")
    assert_accessible(sheet)
    press(button(sheet, "Save"))
    expect(sheet.get_by_role("dialog")).to_be_hidden()
    assert fresh(table.wren).notes == "The key is brass"
    assert "brass" not in stored(sheet)


def test_a_new_character_is_locked_until_it_is_answered_or_cancelled(phone, wifi, table):
    page = phone(table.owner, table.url("copy-from-paper"))
    wifi.cut = True
    field(page, "Name").fill("Mos")
    button(page, "Save character").tap()
    expect(waiting(page, "Mos, waiting")).to_be_visible()
    expect(field(page, "Name")).not_to_be_editable()
    press(button(page, "Cancel"))
    field(page, "Name").fill("Moss")
    button(page, "Save character").tap()
    reconnect(wifi, page)
    expect(page.get_by_role("heading", name="Moss", exact=True)).to_be_visible()
    *request, headers = wifi.dropped[0]
    with wifi.forward(*request, headers | {"Accept-Encoding": "identity"}) as late:
        assert b"was cancelled" in late.read()
    assert sorted(Character.objects.values_list("name", flat=True)) == ["Moss", "Wren"]


def test_cancel_undoes_a_write_whose_reply_was_lost(sheet, wifi, table):
    wifi.loses_replies = True
    change_hp(sheet, "-3")
    eventually(lambda: fresh(table.wren).hp == 6)
    press(button(tray(sheet), "Cancel"))
    expect(waiting(sheet, "HP -3, being cancelled")).to_be_visible()
    reconnect(wifi, sheet)
    expect(on_top(sheet)).to_have_text("“HP -3” is cancelled.")
    expect(sheet.get_by_text("HP 9/11")).to_be_visible()
    assert len(table.entries("undo")) == 1


def test_cancel_says_when_it_is_too_late(phone, wifi, table):
    page = phone(table.owner, table.url("edit-character", table.wren))
    wifi.loses_replies = True
    field(page, "Name").fill("Sword")
    button(page, "Save").tap()
    expect(waiting(page, "sent again")).to_be_visible()
    press(button(page, "Cancel"))
    reconnect(wifi, page)
    expect(page.get_by_role("dialog", name="Too late to cancel")).to_contain_text("Sword")


def test_a_late_cancel_is_said_in_its_dialog_and_never_as_not_done(sheet, wifi, table):
    moss = table.character("Moss", seat=table.other)
    table.act(pay, None, table.wren, 20)
    tab(sheet, "Gear").click()
    press(link(sheet, "Move coin"))
    field(sheet, "How much").fill("10")
    field(sheet, "To").select_option(label="Moss")
    wifi.loses_replies = True
    press(button(sheet, "Move it"))
    expect(waiting(sheet, "sent again")).to_be_visible()
    table.act(pay, moss, None, 10)
    press(button(waiting(sheet, "sent again"), "Cancel"))
    reconnect(wifi, sheet)
    expect(sheet.get_by_role("dialog", name="Too late to cancel")).to_be_visible()
    sheet.reload()
    all_sent(sheet)
    expect(sheet.get_by_text("” was not done.")).to_have_count(0)
    assert "draft" not in stored(sheet)


def test_cancel_gives_up_only_the_text_that_its_write_carried(sheet, wifi):
    notes = open_notes(sheet)
    wifi.drops_writes = True
    notes.fill("A slip")
    press(button(sheet, "Save"))
    expect(waiting(sheet, "sent again")).to_be_visible()
    field(sheet, "Private notes").fill("A long confession")
    sheet.keyboard.press("Escape")
    press(button(tray(sheet), "Cancel"))
    reconnect(wifi, sheet)
    all_sent(sheet)
    expect(open_notes(sheet)).to_have_value("")
    expect(field(sheet, "Private notes")).to_have_value("A long confession")


def test_a_run_of_taps_does_not_count_again_what_the_number_shows(sheet, wifi, table):
    sheet.route("**/hp/**", lambda route: (route.fetch(), route.abort()))
    less = sheet.locator("#hp [data-run='-1']")
    less.tap()
    expect(sheet.get_by_text("HP 8/11")).to_be_visible()
    less.tap()
    expect(sheet.locator("#hp .run")).to_have_text("−1")


def test_a_die_is_not_taken_before_it_is_asked_for(sheet, wifi, table):
    field(next_roll(sheet), "Real dice").check()
    die(sheet, "Climb").tap()
    expect(button(sheet, "6")).to_be_visible()
    with wifi.lagging():
        press(button(sheet, "6"))
        expect(waiting(sheet.get_by_role("dialog"), "Climb: 6, waiting")).to_be_visible()
        button(sheet, "3").tap(force=True)
    expect(sheet.get_by_role("heading", name="improvement roll")).to_be_visible()
    press(button(sheet, "3"))
    expect(result(sheet)).to_contain_text("Success")
    assert rolled(table) == ["Climb"]


def test_real_dice_are_asked_for_one_skill_after_another(sheet, wifi, table):
    field(next_roll(sheet), "Real dice").check()
    wifi.cut = True
    die(sheet, "Climb").tap()
    press(die(sheet, "Search"))
    reconnect(wifi, sheet)
    for skill in "Climb", "Search":
        expect(sheet.get_by_role("dialog")).to_contain_text(skill)
        press(button(sheet, "2"))
    expect(result(sheet)).to_contain_text("Search")
    assert rolled(table) == ["Climb", "Search"]


def test_a_second_tap_on_join_sends_nothing(phone, wifi, table):
    page = phone(None, f"/join/{table.campaign.join_code}/")
    page.get_by_role("textbox").fill("Nia")
    with wifi.lagging():
        page.locator("main .primary").evaluate(
            "join => [0, 700].forEach((ms) => setTimeout(() => join.click(), ms))"
        )
        page.wait_for_timeout(1500)
    expect(link(page, "Make a character")).to_be_visible()
    assert len(wifi.posts) == 1


def test_a_waiting_gift_says_who_gets_it(sheet, wifi, table):
    table.character("Moss", seat=table.other)
    table.act(pay, None, table.wren, 20)
    table.act(retype, table.wren, "6 torches")
    tab(sheet, "Gear").tap()

    def waits(opener, to, amount, action, label):
        press(link(sheet, opener))
        sheet.get_by_role("dialog").get_by_label(to, exact=True).select_option(label="Moss")
        field(sheet.get_by_role("dialog"), amount).fill("2")
        wifi.cut = True
        press(button(sheet, action))
        expect(waiting(sheet, f"{label}, waiting")).to_be_visible()
        reconnect(wifi, sheet)
        all_sent(sheet)

    waits("Torches", "Give it to", "How many", "Give", "2 Torches → Moss")
    waits("Move coin", "To", "How much", "Move it", "Coin 2: Wren → Moss")


def test_the_badge_gives_no_sum_that_leaves_out_a_typed_change(sheet, wifi):
    wifi.cut = True
    change_hp(sheet, "-3")
    button(sheet, "Gain 1 HP").tap()
    expect(sheet.locator("#hp .run")).to_have_text("…")
