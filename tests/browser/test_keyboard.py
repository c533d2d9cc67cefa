"""An evening by keyboard alone, as a player and as the GM."""

import re

import pytest
from playwright.sync_api import expect

from sheets.characters.actions import editing
from sheets.models import Character, Counter
from tests.browser.pages import button, die, field, link, on_top, pause, result, tab
from tests.table import Table, fresh

# The key that leads towards the target, and the focused element if something covers it.
LOOK = """(target) => {
  const at = document.activeElement;
  const { x, y, width, height } = at.getClientRects()[0];
  const own = at.closest("#recent") ?? at; // whose lines overlap a little
  const isOnTop = (edge) => own.contains(document.elementFromPoint(x + width / 2, edge));
  const isAhead = target.compareDocumentPosition(at) & Node.DOCUMENT_POSITION_PRECEDING;
  return [
    target === at ? null : isAhead ? "Tab" : "Shift+Tab",
    [y + 2, y + height - 2].every(isOnTop) ? null : at.outerHTML,
  ];
}"""


def tab_to(target):
    """No stop on the way may be behind the tray or the navigation."""
    expect(target).to_be_visible()
    page, element = target.page, target.element_handle()
    key, _ = element.evaluate(LOOK)
    for _ in range(80):
        if not key:
            return
        page.keyboard.press(key)
        key, covered = element.evaluate(LOOK)
        assert not covered
    pytest.fail(f"Tab never reached {target}")


def use(target, key="Enter"):
    tab_to(target)
    pause(target.page)
    target.page.keyboard.press(key)


def write(target, text):
    tab_to(target)
    target.page.keyboard.type(text)


def has_focus(within):
    expect(within.and_(within.page.locator(":focus-within"))).to_have_count(1)


def test_a_player(phone):
    table = Table(listed=["Climb", *(f"Skill {letter}" for letter in "ABCDEFGHIJ")], wren=False)
    page = phone(path=f"/join/{table.campaign.join_code}/")
    write(field(page, "Your name"), "Nell\n")
    use(link(page, "Make a character"))
    write(field(page, "Name"), "Moss")
    use(link(page, "Next"))
    use(button(page, "Climb"))
    use(link(page, "Done"))
    use(button(page, "Save character"))

    use(die(page, "Skill J"))
    expect(result(page)).to_contain_text("Skill J")
    expect(die(page, "Skill J")).to_be_focused()
    moss = Character.objects.get()
    table.act(editing.set_counters, moss, {Counter.HP: 9})
    expect(page.locator("#hp")).to_contain_text("HP 9")
    expect(die(page, "Skill J")).to_be_focused()

    use(button(page, "Everything in the tray"))
    undo = link(result(page), "Undo")
    use(undo)
    expect(button(page, "Undo it")).to_be_focused()
    page.keyboard.press("Escape")
    expect(undo).to_be_focused()
    use(undo)
    expect(button(page, "Undo it")).to_be_focused()
    use(button(page, "Undo it"))
    expect(result(page).locator(".struck")).to_contain_text("Skill J")
    has_focus(page.get_by_role("region", name="For you"))

    for _letter in "VERSE":
        table.roll("Climb", 6, 8, character=moss)
    expect(result(page)).to_contain_text("1 more letter")
    page.keyboard.press("Escape")
    use(page.locator("#dice-panel summary"))
    use(field(page, "Real dice"), "Space")
    use(die(page, "Climb"))
    use(button(page, "6"))
    expect(page.get_by_role("dialog")).to_contain_text("improvement roll")
    use(button(page, "8"))
    use(button(page, "Play on"))
    expect(die(page, "Climb")).to_be_focused()

    use(button(page, "Lose 1 HP"))
    expect(page.locator("#hp")).to_contain_text("HP 8")
    expect(button(page, "Lose 1 HP")).to_be_focused()
    use(tab(page, "Skills"), "ArrowRight")
    page.keyboard.press("ArrowRight")
    write(field(page, "New line"), "6 torches\n")
    expect(link(page, "Torches")).to_be_visible()
    write(field(page, "New line"), "Rope\n")
    use(button(page, "Torches: one less"))
    expect(page.locator("#gear .tally-of b")).to_have_text("5")
    expect(button(page, "Torches: one less")).to_be_focused()
    use(link(page, "Torches"))
    use(button(page, "Remove"))
    expect(link(page, "Torches")).to_have_count(0)
    has_focus(page.locator("#gear li"))

    table.act(editing.set_counters, moss, {Counter.HP: 4})
    use(button(page, "Got it"))
    has_focus(page.locator("#page"))
    assert fresh(moss).gear == "Rope"


def test_the_gm(laptop, table):
    page = laptop(table.gm, table.url("party"))
    newest = page.locator("#recent li").first
    use(page.locator("#dice-panel summary"))
    write(field(page, "Dice to roll"), "2d6 morale\n")
    expect(page.locator("#gm-result")).to_contain_text("morale")
    expect(field(page, "Dice to roll")).to_be_focused()
    use(link(page.locator("#gm-result"), "Show the players"))
    use(button(page, "Show it"))
    expect(link(page, "Show the players")).to_have_count(0)
    has_focus(page.locator("#dice"))

    use(button(page, "Wren loses 1 HP"))
    expect(page.locator(".member")).to_contain_text("HP 8/11")
    table.roll("Search", 2, by=table.owner)
    expect(newest).to_contain_text("Search")
    expect(button(page, "Wren loses 1 HP")).to_be_focused()

    use(page.get_by_role("radio", name="Climb"), "Space")
    use(ask := button(page, "Ask their phones"))
    expect(page.locator("#call")).to_contain_text("Wren")
    expect(ask).to_be_focused()

    use(link(page, "Skills"))
    cell = page.get_by_role("link", name=re.compile("^Roll Search for Wren"))
    use(cell)
    use(button(page, "Roll sealed"))
    expect(on_top(page)).to_contain_text("Search")
    expect(cell).to_be_focused()
    use(link(page, "Party"))
    expect(page.locator("#sealed")).to_contain_text("Search")

    use(link(page, "Reward"))
    write(page.locator("[name=xp]"), "300\n")
    use(page.locator(".actions:has([name=again]) .primary"))
    expect(newest).to_contain_text("300")
    assert fresh(table.wren).xp == 300
