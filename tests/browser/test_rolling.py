"""The dialogs of a roll, a call and a reward, on a phone."""

from playwright.sync_api import expect

from tests.browser.pages import (
    all_sent,
    assert_accessible,
    button,
    field,
    link,
    next_roll,
    pause,
    press,
    result,
    tab,
)
from tests.table import Table, fresh


def test_a_sealed_roll_stays_sealed_through_two_corrections(phone):
    table = Table()
    page = phone(table.gm, table.wren.get_absolute_url())
    field(next_roll(page), "How to roll").select_option("sealed")
    field(page, "Note for the next roll").fill("the false floor")
    field(page, "Modifier").fill("25")
    page.keyboard.press("Escape")
    field(page, "Try another skill").fill("Clmb")
    button(page, "Roll it").click()
    dialog = page.get_by_role("dialog")
    field(dialog, "Modifier").fill("2")
    pause(page)
    field(dialog, "Modifier").press("Enter")
    expect(dialog.get_by_role("heading")).to_have_text("Climb?")
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(result(page)).to_contain_text("the false floor")
    assert [(e.kind, e.skill.name) for e in table.entries()[-1:]] == [("sealed", "Climb")]
    assert not table.entries("roll")


def test_a_penalty_is_stepped_and_a_reward_is_summed(phone):
    table = Table()
    page = phone(table.gm, table.url("party"))
    tab(page, "Ask").tap()
    page.get_by_role("radio", name="Climb").check()
    link(page, "More ways").click()
    for _ in range(2):
        button(page, "Modifier: one less").click()
    press(button(page.get_by_role("dialog"), "Ask their phones"))
    expect(page.locator("#call")).to_contain_text("Climb at −2")
    tab(page, "Tonight").tap()
    press(link(page, "Reward"))
    field(page, "XP").fill("300+150")
    field(page, "Coin").fill("1,000")
    press(button(page, "Show who gets what"))
    expect(page.locator("#portions")).to_contain_text("450 XP 1,000 coin")
    assert_accessible(page)
    share = page.locator("#portions select")
    expect(share).to_be_hidden()
    field(page, "Split between them").check()
    press(button(page, "Work it out again"))
    all_sent(page)
    share.select_option(index=1)
    expect(page.get_by_text("450 XP")).to_be_hidden()  # it would no longer be true
    share.select_option(index=0)
    expect(page.get_by_text("450 XP")).to_be_visible()
    press(button(page, "Give"))
    expect(page.locator("#recent")).to_contain_text("450 XP")
    assert (fresh(table.wren).xp, fresh(table.wren).coin) == (450, 1000)
