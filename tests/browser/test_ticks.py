"""An evening of Ticks on a long sheet, through to growth."""

from playwright.sync_api import expect

from sheets.abilities.actions import set_abilities
from sheets.fields.actions import add_field
from sheets.growth.actions import set_ticks
from tests.browser.pages import assert_accessible, button, field, result
from tests.table import Table

SKILLS = ["Climb 20", "Listen 25", "Spot Trouble 30", *(f"Lore {n} (5)" for n in range(57))]


def long_table():
    table = Table("ticks", SKILLS, wren=False)
    table.wren = table.character("Wren", {"Climb": "45"}, seat=table.owner)
    return table


def test_a_skill_is_found_and_rolled_with_its_edge_once(phone):
    table = long_table()
    page = phone(table.owner, table.url("sheet", table.wren))
    find, shown = field(page, "Find a skill"), page.locator("#skills .skills > li:visible")
    find.fill("lsiten x")
    find.press("Enter")
    expect(shown).to_have_count(0)

    page.locator("#dice-panel summary").click()
    button(page, "Lower the modifier").click()
    field(page, "Boons or banes").select_option("2 banes")
    page.locator("#dice-panel summary").click()
    find.fill("tro")
    expect(shown).to_have_count(1)
    assert_accessible(page)
    find.press("Enter")
    expect(result(page)).to_contain_text("Spot Trouble −10, 2 banes")
    expect(shown).to_have_count(60)
    expect(field(page, "Boons or banes")).to_have_value("0")
    assert len(table.entries("roll")) == 1


def test_growth_is_offered_to_the_phone_and_plays_as_a_scene(phone, laptop):
    table = long_table()
    table.roll("Climb", 30)
    table.act(set_ticks, table.wren, {"Listen": True})
    page = phone(table.owner, table.url("sheet", table.wren))
    screen = laptop(table.gm, table.url("game-sessions"))
    screen.get_by_role("link", name="End this game session").click()
    button(screen, "End it, and open growth").click()

    page.locator("#alerts").get_by_role("button", name="Roll").click()
    expect(page.locator("#moment .tries .skill")).to_have_text(["Climb", "Listen"])
    assert_accessible(page)
    button(page, "Play on").click()
    expect(page.locator("#skills .tag")).to_have_count(0)
    expect(page.locator("#alerts form")).to_have_count(0)


def test_a_pasted_score_and_pool_are_asked_about(phone):
    table = Table("ticks", ["Climb 20"], wren=False)
    table.act(add_field, "Sanity", kind="pool", dice="d100")
    table.act(set_abilities, names={"WIS": "Power"})
    page = phone(table.owner, table.url("copy-from-paper"))
    field(page, "Name").fill("Moss")
    field(page, "Type or paste the skills that differ").fill("Climb 40\nSanity 55\nPower 60")
    button(page, "Save character").click()
    for name in "Sanity", "Power":
        expect(page.get_by_text(f"“{name}” has a place of its own")).to_be_visible()
