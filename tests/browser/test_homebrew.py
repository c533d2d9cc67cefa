"""The longest words and the most circles on the smallest phone, and a new campaign's cards."""

import pytest
from playwright.sync_api import expect

from campaign.models import Account, Campaign
from sheets.levels.actions import set_level
from tests.browser.pages import assert_accessible, button, field, link
from tests.homebrew import LONGEST, rungs
from tests.table import Table

SMALL = {"viewport": {"width": 320, "height": 568}}
STICKING_OUT = """marks => marks.filter(mark => {
    const [own, room] = [mark, mark.closest(".about")].map(each => each.getBoundingClientRect());
    return own.width && (own.right > room.right + 1 || own.width < 11);
}).length"""


@pytest.mark.parametrize(
    ("system", "rules", "label"),
    [
        ("letters", {"rungs": rungs(LONGEST)}, "WAGHALSIGSTE+MAMMUTWOLL"),
        ("pips", {"pip_die": 20, "tallies_per_pip": 10}, "17+9"),
    ],
)
def test_they_fit_a_small_phone(phone, system, rules, label):
    table = Table(system, **rules)
    moss = table.character("Moss", {"Climb": label}, seat=table.owner, thief=system == "letters")
    table.act(set_level, moss, 2)
    page = phone(table.owner, **SMALL)
    for route in ("sheet", moss), ("spend", moss), ("create",), ("rules",):
        page.goto(table.url(*route))
        marks = page.locator(".about i")
        assert marks.count() >= 12
        assert marks.evaluate_all(STICKING_OUT) == 0, route
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, route


def test_a_gm_picks_a_card_and_changes_its_rules(phone, table):
    Account.objects.update(may_make_campaigns=True)
    page = phone(table.gm, "/campaigns/new/")
    field(page, "Campaign name").fill("Barrow")
    field(page, "Skill list").fill("Brewing")
    page.get_by_label("Classic thief skills").check()
    page.get_by_role("radio", name="Pips Natural 1s").check()
    page.get_by_text("Change the rules").click()
    field(page, "The die").select_option("d6")
    expect(page.get_by_text("gains a pip in about 30 rolls")).to_be_visible()
    expect(page.locator("#rules-fields .pips i")).to_have_count(6)
    assert_accessible(page)
    button(page, "Start the campaign").click()
    expect(page.get_by_role("heading", name="Invite your players")).to_be_visible()
    made = Campaign.objects.get(name="Barrow")
    assert (made.system, made.rules.house.pip_die) == ("pips", 6)
    assert {"Brewing", "Pick Pockets"} < set(made.skills.values_list("name", flat=True))


def test_enter_does_not_save_a_half_made_character(phone, table):
    page = phone(table.owner, table.url("create"))
    link(page, "Skills").click()
    field(page, "Background skill").fill("Climb")
    page.keyboard.press("Enter")
    link(page, "Who").click()
    field(page, "Name").fill("Moss")
    page.keyboard.press("Enter")
    field(page, "Class").fill("Cleric")
    link(page, "Done").click()
    button(page, "Save character").click()
    expect(page.get_by_role("heading", name="Moss", exact=True)).to_be_visible()
    assert table.campaign.characters.get(name="Moss").class_name == "Cleric"
