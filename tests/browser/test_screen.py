"""The party page on the GM's laptop and on a phone."""

import pytest
from playwright.sync_api import expect

from sheets.models import FieldValue, PartySheet, SheetField
from tests.browser.pages import assert_accessible, button, link, press
from tests.table import Table, fresh
from tests.test_sizes import crowd

SKILLS = "Climb Forage Haggle Hide Listen Locks Lore Ride Sail Search Swim Track".split()  # noqa: SIM905
NAMES = ["Brother Io", "Hild", "Fenn of the Marsh", "Moss", "Juno"]
VALUES = {"letters": ["NOVICE+VERS", "EXPERT", "UNABLE+RO"], "pips": ["2+3", "4", "1+2"]}

pytestmark = pytest.mark.slow


def party_of_six(system="letters"):
    table = Table(system, listed=SKILLS)
    scores = dict.fromkeys(["STR", "DEX", "CON", "INT", "WIS", "CHA"], 11)
    table.party = [table.wren]
    for at, name in enumerate(NAMES):
        skills = dict(zip(SKILLS[at::2], VALUES[system], strict=False))
        details = {"hp": 2 + 3 * at, "hp_max": 14, "scores": scores, "class_name": "Fighter"}
        table.party.append(table.character(name, skills, **details))
    for name in "Death", "Wands", "Paralysis", "Breath", "Spells":
        SheetField.objects.create(campaign=table.campaign, name=name, kind="over", dice="d20")
    for name, text in ("AC", "6"), ("Move", "120"):
        pinned = SheetField.objects.create(campaign=table.campaign, name=name, pinned=True)
        for each in table.party:
            FieldValue.objects.create(field=pinned, character=each, text=text)
    lines = "Reaction 2d6\nMorale 2d6\nWandering d6"
    PartySheet.objects.create(campaign=table.campaign, gm_lines=lines)
    return table


def in_view(*parts):
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)


def test_six_characters_fit_a_laptop_and_every_result_is_in_view(laptop):
    table = party_of_six()
    page = laptop(table.gm, table.url("party"))
    newest, cards = page.locator("#recent li").first, page.locator(".member")
    press(button(page.locator("#own-dice"), "Roll Morale, 2d6"))
    expect(page.locator("#gm-result")).to_contain_text("Morale")
    button(page, "Hild loses 1 HP").click(click_count=3)
    expect(cards.filter(has_text="Hild")).to_contain_text("HP 2/14")
    assert [fresh(each).hp for each in table.party] == [9, 2, 2, 8, 11, 14]

    expect(cards).to_have_count(6)
    in_view(*cards.all(), page.locator("#gm-dice"), newest, link(page, "Everyone rolls Death"))
    in_view(*page.locator("#grid tbody tr").all()[:5])
    assert page.evaluate("scrollY") == 0
    assert_accessible(page)

    page.locator("#shared").scroll_into_view_if_needed()
    press(link(page, "Roll Track for Juno, ROOKIE"))
    press(button(page, "Roll sealed"))
    expect(newest).to_contain_text("Track")
    assert page.evaluate("scrollY") > 0
    in_view(newest)


def test_a_phone_leads_with_the_log_and_the_cards(phone):
    table = party_of_six("pips")
    page = phone(table.gm, table.url("party"))
    in_view(page.locator("#recent li").first, page.locator(".member").first)
    link(page, "Roll Track for Wren, 1").click()
    press(button(page, "Roll sealed"))
    expect(page.locator("#latest")).to_contain_text("Track")
    in_view(page.locator("#latest"))
    press(link(page, "Everyone rolls Swim"))
    press(button(page, "Roll for them now"))
    expect(page.locator("#latest p")).to_have_count(6)
    in_view(page.locator("#latest"))
    assert_accessible(page)


def test_a_crowds_skill_opens_and_rolls_from_its_name(phone):
    table = Table()
    crowd(table, 30, 50)
    page = phone(table.gm, table.url("party"))
    press(link(page, "Craft 7"))
    expect(page.get_by_role("dialog").get_by_role("listitem").first).to_contain_text("Hand 1")
    assert_accessible(page, "#dialog")
    press(link(page, "Roll Craft 7 for Hand 2"))
    press(button(page, "Roll sealed"))
    expect(page.locator("#latest")).to_contain_text("Craft 7")
    expect(page).to_have_url(table.url("party"))
