"""Mending skills' names, and taking back a new character."""

from playwright.sync_api import expect

from rules.names import spelling
from sheets.characters.actions import creation
from tests.browser.pages import assert_accessible, button, link, press, unfold


def test_the_gm_merges_twins_and_deletes_an_unused_skill(table, laptop):
    for name in ("Thieves' Cant", "Thieves’ Cant"):
        table.campaign.skills.create(name=name, folded=spelling(name), listed=True)
    page = laptop(table.gm, table.url("skills"))
    assert_accessible(page)
    press(link(page.locator("#twins"), "Merge Thieves’ Cant"))
    press(button(page, "Merge"))
    expect(page.locator("#twins")).to_be_hidden()
    press(link(page, "Delete Search"))
    press(button(page, "Delete"))
    expect(link(page, "Rename Search")).to_be_hidden()
    assert list(table.sheet()) == ["Climb", "Thieves' Cant"]


def test_a_player_takes_back_a_new_character(table, phone):
    table.act(
        creation.copy_from_paper, "Moss", {"Sail": 12}, seat=table.other, hp=4, by=table.other
    )
    page = phone(table.other, table.url("history"))
    press(link(unfold(page.locator(".log details").first), "Undo"))
    expect(page.get_by_role("dialog")).to_contain_text("Everyone at the table can read this")
    press(button(page, "Undo it"))
    expect(page.get_by_role("main")).to_contain_text("New character undone")
    expect(link(page, "Moss")).to_have_count(0)
