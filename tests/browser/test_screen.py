"""The party page on the GM's laptop and on a phone."""

import re

import pytest
from playwright.sync_api import expect

from rules.clock import Unit
from sheets.clock.actions import moves, timers
from sheets.models import FieldValue, PartySheet, SheetField
from sheets.training.actions import seeking
from tests.browser.pages import assert_accessible, button, field, link, on_top, press, tab
from tests.table import Table, fresh
from tests.test_sizes import crowd

SKILLS = "Climb Forage Haggle Hide Listen Locks Lore Ride Sail Search Swim Track".split()  # noqa: SIM905
NAMES = ["Brother Io", "Hild", "Fenn of the Marsh", "Juno"]
VALUES = {"letters": ["NOVICE+VERS", "EXPERT", "UNABLE+RO"], "pips": ["2+3", "4", "1+2"]}

pytestmark = pytest.mark.slow


def party_of_five(system="letters"):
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
    lines = "Reaction 2d6\nMorale 2d6\nWandering d6\nFog riders:\nLance d20+2 d8\nLeader 9/14"
    PartySheet.objects.create(campaign=table.campaign, gm_lines=lines)
    return table


def keep_time(table):
    table.act(moves.pass_time, 11, Unit.DAYS)
    table.act(timers.start, table.wren, "Torch", 6, Unit.TURNS)
    table.act(timers.start, table.party[2], "Poison", 3, Unit.DAYS)
    table.act(timers.start, table.party[3], "Shield", 2, Unit.TURNS)
    table.act(timers.start, None, "Lantern", 24, Unit.TURNS)
    table.act(timers.start, None, "Wandering check", 2, Unit.TURNS, secret=True, repeats=True)


def in_view(*parts):
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("keeps_time", [False, True])
def test_all_that_the_gm_needs_is_in_view_on_a_laptop(laptop, keeps_time):
    table = party_of_five()
    if keeps_time:
        keep_time(table)
        table.act(seeking.seek, table.wren, "Swim", by=table.owner)
    table.roll("Search", 1, sealed=True, by=table.gm)
    table.roll("Climb", 1)
    page = laptop(table.gm, table.url("party"), viewport={"width": 1366, "height": 768})
    newest, cards = page.locator("#recent li").first, page.locator(".member")
    press(button(page, "Roll Morale, 2d6"))
    expect(page.locator("#gm-result")).to_contain_text("Morale")
    button(page, "Hild loses 1 HP").click(click_count=3)
    expect(cards.filter(has_text="Hild")).to_contain_text(re.compile(r"AC 6.*HP\s+2/14", re.S))
    assert [fresh(each).hp for each in table.party] == [9, 2, 2, 8, 11]

    expect(cards).to_have_count(5)
    in_view(*cards.all(), *page.locator("#recent li").all()[:4])
    in_view(*map(page.locator, ["#gm-result", "#own-dice", "#lines-gm", "#waiting", "#asking"]))
    expect(page.locator("#waiting")).to_contain_text("Search")
    in_view(page.locator("#clock"), *page.locator(".timer").all())
    expect(page.locator(".timer")).to_have_count(5 * keeps_time)
    expect(link(page.locator("#waiting"), "Answer")).to_have_count(int(keeps_time))
    assert page.evaluate("scrollY") == 0
    assert_accessible(page)

    press(link(page, "Skills"))
    press(link(page, "Roll Track for Juno, ROOKIE"))
    press(button(page, "Roll sealed"))
    expect(on_top(page)).to_contain_text("Track")
    page.go_back()
    expect(newest).to_contain_text("Track")


def test_the_usual_call_takes_two_taps_and_shows_who_is_best(laptop, phone):
    table = party_of_five()
    page = laptop(table.gm, table.url("party"))
    player = phone(table.owner, table.url("sheet", table.wren))
    ask = button(page, "Ask their phones")
    was_at = ask.bounding_box()
    page.get_by_role("radio", name="Haggle").check()
    expect(page.locator("#best .chip").first).to_contain_text(re.compile("Brother Io.*EXPERT"))
    assert ask.bounding_box() == was_at
    ask.click()
    expect(page.locator("#withdraws")).to_contain_text("to roll Haggle. A new call withdraws that")
    assert ask.bounding_box() == was_at
    press(button(player, "Roll Haggle"))
    expect(page.locator("#call")).to_contain_text("Wren Haggle")
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)

    field(page, "Another skill, a save or dice").fill("d6 surprise")
    button(page, "Make it harder").click()
    press(ask)
    press(button(player, "Roll surprise"))
    expect(page.locator("#call")).to_contain_text("Wren surprise")
    answer = table.entries("dice")[-1]
    assert (answer.character, answer.facts["modifier"]) == (table.wren, -1)
    expect(field(page, "Modifier for everyone")).to_have_value("0")


@pytest.mark.parametrize("keeps_time", [False, True])
def test_a_phone_has_tabs_of_the_same_parts_and_results_in_its_tray(phone, keeps_time):
    table = party_of_five("pips")
    if keeps_time:
        keep_time(table)
    page = phone(table.gm, table.url("party"))
    in_view(*page.locator(".member").all())
    tab(page, "Ask").tap()
    field(page, "Another skill, a save or dice").fill("Swim")
    press(button(page, "Roll sealed"))
    expect(on_top(page).locator(".face")).to_have_count(5)
    in_view(on_top(page))
    assert_accessible(page)
    press(on_top(page))
    expect(page.locator("#call li")).to_have_count(5)
    in_view(page.locator("#call"))


def test_a_crowds_skill_opens_and_rolls_from_its_name(phone):
    table = Table()
    crowd(table, 30, 50)
    page = phone(table.gm, table.url("party-skills"))
    press(link(page, "Craft 7"))
    expect(page.get_by_role("dialog").get_by_role("listitem").first).to_contain_text("Hand 1")
    assert_accessible(page, "#dialog")
    press(link(page, "Roll Craft 7 for Hand 2"))
    press(button(page, "Roll sealed"))
    expect(on_top(page)).to_contain_text("Craft 7")
    expect(page).to_have_url(table.url("party-skills"))
