import re

import pytest
from playwright.sync_api import expect

from sheets.fields.actions import layout
from tests.browser.pages import assert_accessible
from tests.homebrew import LONGEST, rungs
from tests.table import Table


def pages(page, size):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size)))


@pytest.mark.parametrize("system", ["letters", "pips"])
def test_a_sheet_fits_one_page_however_many_skills_it_has(laptop, system):
    table = Table(system, listed=(), wren=False)
    label = {"letters": "NOVICE+VER", "pips": "4+2"}[system]
    table.act(layout.add_old_school)
    for count in (3, 22, 48, 120, 200):
        skills = {f"Skill {n}": label for n in range(count)}
        table.character(f"With {count}", skills, gear="rope\n" * 8, notes="word " * 40)
    page = laptop(table.gm, table.url("print-party"))
    assert [pages(page, size) for size in ("A4", "Letter")] == [5, 5]
    page.emulate_media(media="print")
    overflow = "papers => papers.map(paper => paper.scrollHeight - paper.clientHeight)"
    assert page.locator(".paper").evaluate_all(overflow) == [0] * 5
    expect(page.locator(".paper").last).to_contain_text("Skill 199")


def test_what_does_not_fit_runs_on_to_another_page(laptop):
    table = Table(listed=(), wren=False, rungs=rungs(LONGEST))
    skills = {f"Knowledge of the old kingdoms, part {n}": "WAGHALSIGSTE+MAM" for n in range(60)}
    gear = "\n".join(f"Thing {n}" for n in range(150))
    table.act(layout.add_missing, [{"name": f"{n} {'W' * 55}", "kind": "text"} for n in range(40)])
    table.character("Moss", skills, gear=gear, background="Sailor", class_name="")
    page = laptop(table.gm, table.url("print-party"))
    assert pages(page, "A4") > 1
    page.emulate_media(media="print")
    cut = "all => all.filter(each => getComputedStyle(each).overflow != 'visible').length"
    assert page.locator(".paper, .paper *").evaluate_all(cut) == 0
    assert page.locator(".paper").evaluate("paper => paper.scrollWidth <= paper.clientWidth")
    expect(page.locator(".writing")).to_contain_text("Thing 149")
    expect(page.get_by_text("Sailor")).to_have_text("Sailor")


def test_a_blank_sheet_and_a_recap_print(laptop):
    table = Table()
    table.roll("Climb", 5, 6)
    page = laptop(table.owner, table.url("print-blank"))
    expect(page.locator(".paper")).to_contain_text("5 or more succeeds")
    expect(page.locator(".boxes .on")).to_have_count(0)
    assert pages(page, "A4") == 1
    assert_accessible(page)
    page.goto(table.url("recap", table.campaign.game_sessions.get()))
    assert pages(page, "Letter") == 1


def test_a_gms_printed_recap_has_no_hidden_odds(laptop):
    table = Table(show_odds=False)
    table.roll("Climb", 5, 1)
    page = laptop(table.gm, table.url("recap", table.campaign.game_sessions.get()))
    odds = "33% chance", "Expected", "0.3"
    assert all(each in page.inner_text("#recap") for each in odds)
    page.emulate_media(media="print")
    assert not any(each in page.inner_text("#recap") for each in odds)
