"""Every page and dialog on a small phone."""

import pytest
from django.db.models import Value
from django.db.models.functions import RPad
from django.urls import reverse
from playwright.sync_api import expect

from campaign import limits
from campaign.models import Account, Campaign, Seat
from sheets.models import Character, GameSession, Mentor, Skill
from tests.browser.pages import CUT_OFF, SMALLEST, assert_accessible, assert_takes_large_text, tray
from tests.routes import ROUTES, furnish
from tests.table import Table

PAGES = [name for name, (_, methods, _) in ROUTES.items() if "GET" in methods]

OPENERS = "[role=tab], .head summary, .drawer > summary, .head ~ * .heading summary"
OPENERS += ", .sheet ~ * #tray-handle, #page:has(.sheet) #more > summary"

SMALL_TARGETS = """() => {
  const inSentence = (link) => getComputedStyle(link).display === "inline" &&
    [...link.parentNode.childNodes].some((node) => node.nodeName === "#text" && node.data.trim());
  return [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
    .filter((target) => !target.ariaHidden)
    .filter((target) => !target.matches("[data-tray=shut] #slips .slip:not([data-top])"))
    .filter((target) => target.checkVisibility() && !(target.matches("a") && inSentence(target)))
    .map((target) => (target.matches("[type=checkbox], [type=radio]") ? target.labels[0] : target))
    .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map((target) => target.outerHTML);
}"""

# A printed sheet is measured in points, and a chart is stretched.
ODD_SIZES = """() => [...document.querySelectorAll("body *:not(.paper *, svg *)")]
  .filter((each) => each.checkVisibility())
  .filter((each) => [...each.childNodes].some((at) => at.nodeName === "#text" && at.data.trim()))
  .filter((each) => ![0, 13, 16, 20, 28].includes(parseFloat(getComputedStyle(each).fontSize)))
  .slice(0, 3).map((each) => each.outerHTML.slice(0, 150))"""

OPEN_AS_DIALOG = """() => {
  document.querySelector("main").replaceChildren(); // or the form's ids would be there twice
  return htmx.ajax("GET", location.href, { target: "#prompt" });
}"""

CLIPPED_CHOICES = """() => [...document.querySelectorAll("select")].filter((select) => {
  const given = select.offsetWidth;
  Object.assign(select.style, { width: "max-content", maxWidth: "none", flex: "none" });
  return select.offsetWidth > given;
}).map((select) => select.name)"""


def visit(page, names, things, check):
    """Check each page, and then the dialog that it can be."""
    faults, seen = {}, set()
    for name in names:
        path = reverse(name, args=[things[key] for key in ROUTES[name][2].split()])
        answer = page.request.get(path)
        assert answer.status < 500, name
        # Downloads are not pages, and neither are the pieces that htmx asks for.
        is_html = "html" in answer.headers["content-type"] and "<html" in answer.text()
        if not is_html or "content-disposition" in answer.headers or answer.url in seen:
            continue
        seen.add(answer.url)
        page.goto(path)
        try:
            check(page)
            if page.locator("#page-title ~ * [hx-post], #page-title ~ [hx-post]").count():
                page.evaluate(OPEN_AS_DIALOG)
                expect(page.get_by_role("dialog")).to_be_visible()
                check(page, "#dialog")
        except AssertionError as fault:
            faults[name] = str(fault)
    assert not faults, "\n".join(f"{name}: {fault}" for name, fault in faults.items())


def check(page, within=None):
    """And then each of its tabs, and whatever opens over it."""
    check_as_it_is(page, within)
    for opener in [] if within else page.locator(OPENERS).all():
        if opener.is_visible():
            page.keyboard.press("Escape")
            opener.press("Enter")
            check_as_it_is(page)


def check_as_it_is(page, within=None):
    assert page.evaluate(SMALL_TARGETS) == []
    assert_accessible(page, within)
    if not page.locator("#stage").count():  # whose text is sized to fill the screen
        assert page.evaluate(ODD_SIZES) == []
        assert_takes_large_text(page)


@pytest.mark.parametrize(
    ("system", "who", "names"),
    [
        ("letters", "gm", PAGES[::2]),
        ("letters", "gm", PAGES[1::2]),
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
    table.undo(table.roll("Climb", note="Up the well"))
    success = (6, 1) if system == "letters" else (1,)
    table.roll("Climb", *success)  # an entry keeps the names that it was made with
    visit(phone(getattr(table, who, None)), names, things, check)


def test_the_fullest_pages_cut_no_german_off_on_the_smallest_phone(phone):
    table = Table()
    things = furnish(table)
    Account.objects.filter(seats=table.gm).update(is_host=True, may_make_campaigns=True)
    Campaign.objects.update(name="Die Höhlen des Schreckens")
    Character.objects.update(background="Rattenfängerin aus dem Düsterwald")

    def check_whole(page, _within=None):
        for tab in page.get_by_role("tab").all() or [None]:
            if tab:
                tab.click()
            assert page.evaluate(CUT_OFF) + page.evaluate(CLIPPED_CHOICES) == []

    names = ["sheet", "party", "party-skills", "create", "training", "recap", "history"]
    names += ["rules", "house-rules", "pass-time", "start-timer", "ask-mentor", "downtime"]
    visit(phone(table.gm, locale="de-DE", viewport=SMALLEST), names, things, check_whole)


def test_the_open_tray_squeezes_no_french_on_the_smallest_phone(phone, pips):
    pips.roll("Climb", 3, by=pips.owner)
    page = phone(pips.owner, pips.url("sheet", pips.wren), locale="fr-FR", viewport=SMALLEST)
    assert tray(page).locator(".stamp").bounding_box()["width"] > 100


def test_hit_points_stay_whole_on_a_narrow_card(phone):
    table = Table()
    table.character("Moss", seat=table.owner, hp=11, hp_max=16)
    page = phone(table.owner, table.url("party"))
    lines_of_16 = """amount => {
        const text = [...amount.querySelectorAll("*"), amount]
            .flatMap((each) => [...each.childNodes])
            .find((node) => node.nodeValue?.includes("16"));
        const range = new Range();
        range.selectNodeContents(text);
        return new Set([...range.getClientRects()].map((box) => box.top)).size;
    }"""
    assert page.locator(".member .amount", has_text="16").evaluate(lines_of_16) == 1
