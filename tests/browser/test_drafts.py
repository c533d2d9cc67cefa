"""What was typed stays until it is saved or given up."""

import time

from django.urls import reverse
from playwright.sync_api import expect

from campaign.config import epoch
from campaign.models import Account, Campaign
from sheets.gear import actions as gear
from sheets.models import Character
from tests.browser.pages import (
    button,
    cookie_of,
    die,
    field,
    link,
    next_roll,
    open_notes,
    press,
    result,
    stored,
    tab,
)
from tests.routes import ROUTES, furnish
from tests.table import Table

NOTICE = "You typed this before"
NEVER_KEPT = {"password", "link", "url", "amount", "to", "modifier"}
FOR_ONE_TAP = {"dice", "note", "price", "pick", "skill"}  # on a sheet or the party page

# Changes every control of every form that saves, and says what each then holds.
CONTROLS = """(change) => Object.fromEntries([...document.querySelectorAll("form[method=post]")]
  .flatMap((form) => [...form.elements].map((control) => [form, control]))
  .filter(([, control]) => control.name && !control.disabled)
  .filter(([, { type }]) => !/hidden|submit|file/.test(type))
  .filter(([, control]) => !control.matches("[form=roll][name=how], [name=real]"))
  .map(([form, control], n) => {
    const isTick = /checkbox|radio/.test(control.type);
    if (change) {
      if (isTick) control.checked = !control.checked;
      else if (control.options) control.selectedIndex = control.options.length - 1;
      else control.value = `Typed ${control.name}.`;
      control.dispatchEvent(new Event("input", { bubbles: true }));
    }
    return [`${n} ${control.name}`, isTick ? control.checked : control.value];
  }))"""


def test_every_form_comes_back_as_it_was_left_but_for_secrets_and_one_roll_s_numbers(phone):
    table = Table()
    things = furnish(table)
    Account.objects.filter(seats=table.gm).update(is_host=True, may_make_campaigns=True)
    page, tried, lost = phone(table.gm), set(), {}
    for name, (_, methods, arguments) in ROUTES.items():
        if methods != "GET POST" and name not in ("sheet", "party"):
            continue
        page.goto(reverse(name, args=[things[key] for key in arguments.split()]))
        drawn = page.evaluate(CONTROLS, False)
        # A new campaign's choices bring other fields, and nothing about a token is kept.
        if not drawn or name in ("new-campaign", "tokens"):
            continue
        page.evaluate(CONTROLS, True)
        typed = page.evaluate(CONTROLS, False)
        page.reload()
        back = page.evaluate(CONTROLS, False)
        dropped = NEVER_KEPT | (FOR_ONE_TAP if page.locator("#roll").count() else set())
        for control, value in typed.items():
            if back[control] != (drawn[control] if control.split()[1] in dropped else value):
                lost[name, control] = back[control]
        secrets = ["Typed password", "Typed url", "Typed link", things["code"], things["link"]]
        assert not [each for each in secrets if each in stored(page)], name
        page.evaluate("localStorage.clear()")
        tried.add(name)
    assert lost == {}
    assert {"create", "edit-notes", "house-rules", "reward", "discord", "account"} < tried


def test_a_draft_is_its_writer_s_alone_and_never_overrides_newer_text_unasked(sheet, server, table):
    open_notes(sheet).fill("Mine")
    sheet.keyboard.press("Escape")
    sheet.context.add_cookies([cookie_of(table.gm) | {"url": server.url}])
    sheet.reload()
    expect(open_notes(sheet)).to_have_value("")
    sheet.get_by_role("dialog").get_by_role("textbox").first.fill("The GM’s")
    press(button(sheet, "Save"))
    expect(sheet.get_by_role("dialog")).to_be_hidden()

    sheet.context.add_cookies([cookie_of(table.owner) | {"url": server.url}])
    sheet.reload()
    expect(open_notes(sheet)).to_have_value("Mine")
    press(button(sheet, "Save"))
    expect(sheet.get_by_text("It now says: “The GM’s”")).to_be_visible()
    sheet.keyboard.press("Escape")
    expect(box := open_notes(sheet)).to_have_value("Mine")
    press(button(sheet, "Discard it"))
    expect(box).to_have_value("The GM’s")
    assert "Mine" not in stored(sheet)


def test_each_line_has_its_own_draft_and_cancel_gives_one_up(sheet, table):
    table.act(gear.retype, table.wren, "Rope\nLamp")
    tab(sheet, "Gear").click()
    for line, shown in ("Rope", "Rope"), ("Lamp", "Lamp"), ("Rope", "Rope, wet"):
        press(link(sheet, line))
        expect(field(sheet, "The line")).to_have_value(shown)
        field(sheet, "The line").fill(f"{line}, wet")
        sheet.keyboard.press("Escape")

    sheet.goto(table.url("edit-character", table.wren))
    field(sheet, "Gear").fill("Nothing")
    press(link(sheet, "Cancel"))
    expect(die(sheet, "Climb")).to_be_visible()
    sheet.goto(table.url("edit-character", table.wren))
    expect(field(sheet, "Gear")).to_have_value("Rope\nLamp")


def test_a_line_s_draft_outlasts_its_count_and_a_dropped_gift_is_never_made(sheet, table):
    table.act(gear.retype, table.wren, "Darts x10")
    tab(sheet, "Gear").click()
    press(link(sheet, "Darts"))
    field(sheet, "The line").fill("Silver darts x10")
    field(sheet, "Give it to").select_option(label="The party")
    field(sheet, "How many").fill("3")
    sheet.keyboard.press("Escape")
    table.act(gear.count, table.wren, "Darts", -1)
    expect(sheet.locator(".tally-of summary")).to_have_text("9")

    press(link(sheet, "Darts"))
    expect(field(sheet, "The line")).to_have_value("Silver darts x10")
    expect(field(sheet, "Give it to")).to_have_value("")
    press(button(sheet.get_by_role("dialog"), "Save"))
    expect(sheet.get_by_text("It now says: “Darts x9”")).to_be_visible()


def test_a_half_made_character_comes_back_with_its_preview_and_only_once(phone, table):
    page = phone(table.owner, table.url("create"))
    field(page, "Name").fill("Moss")
    field(page, "Class").fill("Thief")
    field(page, "Thief").uncheck()
    link(page, "Next").tap()
    button(page, "Climb").tap()
    page.goto(table.url("rules"))
    page.goto(table.url("create"))
    expect(page.get_by_text(NOTICE)).to_be_visible()
    expect(page.locator("#glance")).to_contain_text("Climb NOVICE")
    expect(field(page, "Thief")).not_to_be_checked()
    field(page, "Thief").check()
    link(page, "Done").tap()
    button(page, "Save character").tap()
    expect(page.get_by_role("heading", name="Moss", exact=True)).to_be_visible()
    page.goto(table.url("create"))
    expect(field(page, "Name")).to_be_empty()


def test_a_new_campaign_keeps_its_rating_words_on_another_ladder(phone, table):
    Account.objects.update(may_make_campaigns=True)
    page = phone(table.gm, reverse("new-campaign"))
    page.get_by_text("Change the rules").click()
    field(page, "Rating 3").fill("HANDY")
    field(page, "The ladder").select_option("long")
    expect(field(page, "Rating 12")).to_be_visible()
    expect(field(page, "Rating 3")).to_have_value("HANDY")
    press(button(page, "Start the campaign"))
    expect(page.get_by_text("Fill this in.")).to_be_visible()
    page.goto(reverse("new-campaign"))
    expect(field(page, "Rating 12")).to_be_attached()
    field(page, "Campaign name").fill("Barrow")
    press(button(page, "Start the campaign"))
    expect(page.get_by_role("heading", name="Invite your players")).to_be_visible()
    ladder = Campaign.objects.get(name="Barrow").rules.ladder
    assert (len(ladder), ladder[2].word) == (12, "HANDY")
    assert "HANDY" not in stored(page)


def test_a_roll_takes_its_modifier_and_leaves_a_skill_that_is_half_typed(sheet, table):
    field(sheet, "Try another skill").fill("Jug")
    field(next_roll(sheet), "Modifier").fill("2")
    die(sheet, "Climb").tap()
    expect(result(sheet)).to_contain_text("Climb")
    expect(field(sheet, "Modifier")).to_have_value("0")
    field(next_roll(sheet), "Dice to roll").fill("3d4")
    press(button(sheet, "Roll the dice"))
    expect(result(sheet)).to_contain_text("3d4")
    expect(field(sheet, "Dice to roll")).to_be_empty()
    sheet.reload()
    expect(field(sheet, "Try another skill")).to_have_value("Jug")
    field(sheet, "Try another skill").fill("Juggle")
    sheet.keyboard.press("Enter")
    expect(result(sheet)).to_contain_text("Juggle")
    sheet.reload()
    expect(field(sheet, "Try another skill")).to_be_empty()


def test_a_reward_that_was_dropped_is_not_offered_at_the_next_game(phone, table):
    page = phone(table.gm)
    for seconds, shown in (0, ""), (3000, "Ogre"), (7000, ""):
        page.clock.set_system_time(time.time() + seconds)
        page.goto(table.url("party"))
        link(page, "Reward").click()
        expect(why := page.locator("dialog [name=why]")).to_have_value(shown)
        why.fill("Ogre")


def test_after_a_restore_a_draft_is_only_offered_as_it_may_be_anothers(sheet, table):
    open_notes(sheet).fill("Wren is the traitor")
    Character.objects.filter(pk=table.wren.pk).update(name="Zed")
    epoch.begin()
    for _visit in range(2):
        sheet.reload()
        expect(box := open_notes(sheet)).to_have_value("")
    expect(sheet.get_by_role("dialog")).to_contain_text("typed something for “Wren’s notes”")
    press(button(sheet, "Put it here"))
    expect(box).to_have_value("Wren is the traitor")
    sheet.reload()
    expect(open_notes(sheet)).to_have_value("Wren is the traitor")
    expect(button(sheet, "Put it here")).to_have_count(0)


def test_pasted_cells_are_there_after_back_from_their_preview(phone, table):
    page = phone(table.gm, table.url("import-party"))
    page.get_by_role("textbox").fill("Name,XP\nNewt,50")
    press(button(page, "Read it"))
    expect(button(page, "Import 1 character")).to_be_visible()
    expect(button(page, "Put it here")).to_have_count(0)
    page.go_back()
    expect(page.get_by_role("textbox")).to_have_value("Name,XP\nNewt,50")


def test_a_rewards_shares_come_back_with_its_preview(laptop, table):
    page = laptop(table.gm, table.url("party"))
    link(page, "Reward").click()
    field(page.get_by_role("dialog"), "XP").fill("300")
    press(button(page, "Show who gets what"))
    field(page, "Wren’s XP bonus in per cent").fill("20")
    press(button(page, "Work it out again"))
    expect(page.get_by_role("table")).to_contain_text("360 XP")
    page.reload()
    link(page, "Reward").click()
    press(button(page, "Show who gets what"))
    expect(field(page, "Wren’s XP bonus in per cent")).to_have_value("20")
    press(button(page, "Give"))
    expect(page.get_by_role("table")).to_contain_text("360 XP")
    assert Character.objects.get().xp == 0
