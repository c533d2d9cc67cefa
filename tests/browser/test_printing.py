import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from sheets.characters.actions import editing
from sheets.fields import actions as field_actions
from sheets.models import Status
from tests.browser.pages import assert_accessible
from tests.homebrew import LONGEST, rungs
from tests.table import Table


def pages(page, size):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size)))


def printed(page):
    """The text of each page."""
    if not shutil.which("pdftotext"):
        pytest.skip("needs poppler-utils")
    ran = subprocess.run(["pdftotext", "-", "-"], input=page.pdf(format="A4"), capture_output=True)
    return ran.stdout.decode().split("\f")[:-1]


@pytest.mark.parametrize("system", ["letters", "pips", "ticks"])
def test_a_sheet_of_up_to_fifty_two_skills_is_one_legible_page(laptop, system):
    table = Table(system, listed=(), wren=False)
    label = {"letters": "NOVICE+VER", "pips": "4+2", "ticks": "100*"}[system]
    table.act(field_actions.add_old_school)
    for count in (3, 22, 23, 40, 52):
        skills = {f"Skill {n}": label for n in range(count)}
        table.character(f"With {count}", skills, gear="rope\n" * 8, notes="word " * 40)
    page = laptop(table.gm, table.url("print-party"))
    assert [pages(page, size) for size in ("A4", "Letter")] == [5, 5]
    page.emulate_media(media="print")
    overflow = "papers => papers.map(paper => paper.scrollHeight - paper.clientHeight)"
    assert page.locator(".paper").evaluate_all(overflow) == [0] * 5
    points = "all => all.map(each => parseFloat(getComputedStyle(each).fontSize) * .75)"
    assert min(page.locator(".pencil-rows bdi, .packed li").evaluate_all(points)) > 8.9
    assert min(page.locator(".pencil-rows :is(bdi, .rating, .dice)").evaluate_all(points)) > 7.9


def test_what_does_not_fit_runs_on_to_another_page(laptop):
    table = Table(listed=(), wren=False, rungs=rungs(LONGEST))
    skills = {f"Knowledge of the old kingdoms, part {n}": "WAGHALSIGSTE+MAM" for n in range(60)}
    gear = "\n".join(f"Thing {n}" for n in range(150))
    table.act(
        field_actions.add_missing, [{"name": f"{n} {'W' * 55}", "kind": "text"} for n in range(40)]
    )
    moss = table.character("Moss", skills, gear=gear, background="Sailor", class_name="")
    table.act(editing.set_status, moss, Status.DEAD)
    page = laptop(table.gm, table.url("print-sheet", moss))
    page.emulate_media(media="print")
    cut = "all => all.filter(each => getComputedStyle(each).overflow != 'visible').length"
    assert page.locator(".paper, .paper *").evaluate_all(cut) == 0
    assert page.locator(".paper").evaluate("paper => paper.scrollWidth <= paper.clientWidth")
    expect(page.locator(".writing")).to_contain_text("Thing 149")
    expect(page.get_by_text("Sailor")).to_have_text("Sailor")
    leaves = printed(page)
    assert len(leaves) > 1
    assert all("Moss" in leaf and "DEAD" in leaf for leaf in leaves)


def test_a_blank_sheet_and_a_recap_print(laptop):
    table = Table()
    table.roll("Climb", 5, 6)
    page = laptop(table.owner, table.url("print-blank"))
    expect(page.locator(".paper")).to_contain_text("5 or more succeeds")
    expect(page.locator(".word i").first).to_be_visible()
    expect(page.locator(".word .on")).to_have_count(0)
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
