"""Every page on a small phone, and a roll made without a pointer."""

import pytest
from django.db.models import Value
from django.db.models.functions import RPad
from django.urls import reverse
from playwright.sync_api import expect

from campaign import limits
from campaign.models import Account, Campaign, Seat
from sheets.models import Character, GameSession, Mentor, Skill
from tests.browser.pages import DOUBLE_TAP_MS, assert_accessible, button, die, link, result
from tests.table import Table
from tests.test_routes import ROUTES, furnish

PAGES = [name for name, (_, methods, _) in ROUTES.items() if "GET" in methods]

SMALL_TARGETS = """() => {
  const inSentence = (link) => getComputedStyle(link).display === "inline" &&
    [...link.parentNode.childNodes].some((node) => node.nodeName === "#text" && node.data.trim());
  return [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
    .filter((target) => !target.ariaHidden)
    .filter((target) => target.checkVisibility() && !(target.matches("a") && inSentence(target)))
    .map((target) => (target.matches("[type=checkbox], [type=radio]") ? target.labels[0] : target))
    .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map((target) => target.outerHTML);
}"""

IS_UNCOVERED = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [y + 2, y + height - 2].every((edge) =>
    element.contains(document.elementFromPoint(x + width / 2, edge)));
}"""


@pytest.mark.parametrize(
    ("system", "who", "names"),
    [
        ("letters", "gm", PAGES),
        ("letters", "owner", ["sheet", "party", "training", "edit-note", "settings"]),
        ("pips", "owner", ["sheet", "create", "rules", "print-sheet"]),
        ("letters", "stranger", ["home", "sign-in", "link", "join", "come-back", "party"]),
    ],
)
def test_every_page_suits_a_phone(phone, system, who, names):
    table = Table(system)
    things = furnish(table)
    Account.objects.filter(seats=table.gm).update(is_host=True, may_make_campaigns=True)
    for model in Account, Campaign, Character, Mentor, Seat, Skill:
        model.objects.update(name=RPad("name", limits.NAME, Value("m")))
    GameSession.objects.update(title="m" * limits.NAME)
    Character.objects.update(xp=9_999_999, coin=9_999_999)
    table.roll("Climb")  # an entry keeps the names that it was made with
    page = phone(getattr(table, who, None))
    faults = {}
    for name in names:
        path = reverse(name, args=[things[key] for key in ROUTES[name][2].split()])
        answer = page.request.get(path)
        assert answer.status < 500, name
        # Downloads are not pages, and neither are the pieces that htmx asks for.
        if "html" in answer.headers["content-type"] and "<html" in answer.text():
            page.goto(path)
            try:
                assert page.evaluate(SMALL_TARGETS) == []
                assert_accessible(page)
            except AssertionError as fault:
                faults[name] = str(fault)
    assert not faults, "\n".join(f"{name}: {fault}" for name, fault in faults.items())


def tab_to(target):
    """No stop on the way may be behind the tray or the navigation."""
    page = target.page
    for _ in range(60):
        page.keyboard.press("Tab")
        assert page.locator(":focus").evaluate(IS_UNCOVERED)
        if target.evaluate("(target) => target === document.activeElement"):
            return
    pytest.fail(f"Tab never reached {target}")


def enter(page):
    page.wait_for_timeout(DOUBLE_TAP_MS)
    page.keyboard.press("Enter")


def test_rolling_and_undoing_by_keyboard_alone(phone):
    table = Table(listed=[f"Skill {letter}" for letter in "ABCDEFGHIJ"])
    page = phone(table.owner, table.url("sheet", table.wren))
    tab_to(die(page, "Skill J"))
    enter(page)
    expect(result(page)).to_contain_text("Skill J")
    expect(die(page, "Skill J")).to_be_focused()

    undo = link(result(page), "Undo")
    tab_to(undo)
    enter(page)
    expect(button(page, "Undo it")).to_be_focused()
    page.keyboard.press("Escape")
    expect(undo).to_be_focused()
    enter(page)
    expect(button(page, "Undo it")).to_be_focused()
    enter(page)
    expect(result(page).locator(".struck")).to_contain_text("Skill J")
    page.keyboard.press("Tab")
    expect(page.get_by_role("region", name="Dice").locator(":focus")).to_be_visible()
