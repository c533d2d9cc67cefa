"""The dice panel, on a narrow phone and on the GM's laptop."""

from playwright.sync_api import expect

from tests.browser.pages import (
    assert_accessible,
    button,
    enter_faces,
    field,
    link,
    next_roll,
    pause,
    press,
    result,
    tab,
)
from tests.table import Table


def test_a_roll_is_tapped_together_labelled_and_repeated(phone):
    table = Table()
    page = phone(table.owner, table.wren.get_absolute_url(), viewport={"width": 320, "height": 568})
    next_roll(page)
    box = field(page, "Dice to roll")
    for typed, sides, built in [
        ("", (6, 6, 100, 10, 6), "3d6+d100+d10"),
        ("falling", (6, 6), "2d6 falling"),
        ("Axe d8+2 >= 5", (4, 8), "Axe 2d8+d4+2 >= 5"),
        ("d20 - d4", (4,), "d20 - d4+d4"),
    ]:
        box.fill(typed)
        for each in sides:
            button(page, f"Add a d{each}").click()
        expect(box).to_have_value(built)

    box.fill("4d6kh3 strength")
    table.roll("Climb", 2)
    expect(result(page)).to_contain_text("Climb")
    expect(box).to_have_value("4d6kh3 strength")
    box.press("Enter")
    expect(result(page)).to_contain_text("strength")
    expect(result(page).locator(".thrown.dropped")).to_have_count(1)
    expect(box).to_have_value("")
    assert_accessible(page)
    press(button(next_roll(page), "Roll strength, 4d6kh3"))
    expect(result(page).locator(f"#fell-{table.entries('dice')[0].number + 1}")).to_be_visible()


def test_the_gm_rolls_hidden_and_shows_it_later(laptop, phone):
    table = Table()
    gm, player = laptop(table.gm, table.url("party")), phone(table.owner, table.url("party"))
    field(next_roll(gm), "Real dice").check()
    field(gm, "Dice to roll").fill("d1000 ambush")
    button(gm, "Roll the dice").click()
    pause(gm)
    enter_faces(gm, "d1000", "1000")
    latest = gm.locator("#gm-result")
    expect(latest).to_contain_text("ambush d1000 1000")
    tab(player, "Log").tap()
    log = player.locator("#recent")
    expect(log.get_by_text("dice rolled in secret")).to_be_visible()
    assert "ambush" not in player.content()
    press(link(latest, "Show the players"))  # the panel is still open, and must not cover it
    press(button(gm, "Show it"))
    expect(log.locator(".brief").get_by_text("ambush")).to_be_visible()


def test_typing_works_without_javascript(phone):
    table = Table()
    page = phone(table.owner, table.wren.get_absolute_url(), java_script_enabled=False)
    next_roll(page)
    field(page, "Dice to roll").fill("2d6+1 falling")
    field(page, "Dice to roll").press("Enter")
    expect(result(page)).to_contain_text("falling 2d6+1")
