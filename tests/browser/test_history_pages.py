"""The GM's say over game sessions, a recap on paper, and charts with the longest names."""

from playwright.sync_api import expect

from campaign import limits
from sheets.characters.actions import editing
from sheets.history import actions as history
from tests.browser.pages import assert_accessible, button, die, field, link, press
from tests.homebrew import LONGEST, rungs
from tests.sheets.history.logs import FAILURE, LETTER, game_sessions
from tests.table import Table


def test_the_gm_ends_and_splits_a_game_session_and_prints_its_recap(phone):
    table = Table()
    table.roll("Climb", *LETTER)
    entry = table.roll("Climb", *FAILURE)
    page = phone(table.gm, table.url("game-sessions"))
    press(link(page, "End this game session"))
    expect(page.get_by_role("dialog")).to_contain_text("End this game session?")
    assert game_sessions(table)[0].last_entry is None
    press(button(page, "End it"))
    expect(button(page, "Start a game session")).to_be_visible()

    page.goto(table.url("entry", entry))
    press(link(page, "Split the game session here"))
    press(page.get_by_role("dialog").get_by_role("button", name="Split"))
    expect(page.get_by_role("heading", name="Session 2")).to_be_visible()
    campaign = page.get_by_role("article").get_by_text("The Test Road")
    expect(campaign).to_be_hidden()
    page.emulate_media(media="print")
    expect(campaign).to_be_visible()


def test_two_people_write_up_one_evening(phone):
    table = Table()
    table.roll("Climb", *LETTER)
    [session] = game_sessions(table)
    page = phone(table.owner, table.url("recap", session))
    press(link(page, "Write up this game session"))
    page.get_by_label("What happened?").fill("We *hid*.")
    table.act(history.set_write_up, session, "We ran.", by=table.other)
    press(button(page, "Save"))
    expect(page.get_by_text("We ran.")).to_be_visible()
    expect(page.get_by_label("Your write-up")).to_have_value("We *hid*.")
    assert_accessible(page)
    page.get_by_label("Your write-up").fill("We ran, and *hid*.")
    press(button(page, "Save"))
    expect(page.locator(".write-up em")).to_have_text("hid")

    # Back draws the form anew, with the newest text or with one's own draft.
    press(link(page, "Edit the write-up"))
    page.get_by_label("What happened?").fill("We swam. \n")
    press(button(page, "Save"))
    expect(page.locator(".write-up")).to_contain_text("We swam.")
    page.go_back()
    page.get_by_label("What happened?").fill("We swam far.")
    press(button(page, "Save"))
    expect(page.locator(".write-up")).to_contain_text("We swam far.")
    table.act(history.set_write_up, session, "Otto sank.", by=table.other)
    page.go_back()
    expect(page.get_by_label("What happened?")).to_have_value("Otto sank.")

    page.goto(table.url("write-up", session))
    page.get_by_label("What happened?").fill("Never saved.")
    page.goto(table.url("recap", session))
    table.act(history.set_write_up, session, "Otto swam.", by=table.other)
    page.go_back()
    expect(page.get_by_label("What happened?")).to_have_value("Never saved.")
    press(button(page, "Save"))
    expect(page.get_by_text("Otto swam.")).to_be_visible()

    press(button(page, "Save"))
    expect(page.locator(".write-up")).to_contain_text("Never saved.")
    table.act(history.set_write_up, session, "Otto swam.", by=table.other)  # he puts his back
    page.go_back()
    press(button(page, "Save"))
    expect(page.locator(".write-up")).to_contain_text("Otto swam.")

    # A draft that clashed asks again, until it is given up.
    page = phone(table.gm, table.url("correct", table.wren))
    field(page, "Climb").fill("NOVICE")
    table.act(editing.correct, table.wren, {"Climb": 30})
    theirs = table.sheet()["Climb"]
    press(button(page, "Save correction"))
    expect(page.get_by_text("Somebody else changed this")).to_be_visible()
    page.goto(table.url("rules"))
    page.go_back()
    expect(field(page, "Climb")).to_have_value("NOVICE")
    press(button(page, "Save correction"))
    expect(page.get_by_text("Somebody else changed this")).to_be_visible()
    page.reload()
    button(page, "Discard it").click()
    field(page, "Search").fill("NOVICE")
    press(button(page, "Save correction"))
    expect(die(page, "Search")).to_be_visible()
    assert table.sheet() == {"Climb": theirs, "Search": "NOVICE"}
    table.act(editing.correct, table.wren, {"Search": 30})
    page.go_back()
    field(page, "Search").fill("ROOKIE")
    press(button(page, "Save correction"))
    expect(die(page, "Search")).to_be_visible()
    assert table.sheet()["Search"] == "ROOKIE"


def test_a_first_write_up_is_corrected_by_going_back(phone):
    table = Table()
    table.roll("Climb", *LETTER)
    page = phone(table.owner, table.url("write-up", *game_sessions(table)))
    for words in "We hdi.", "We hid.":
        page.get_by_label("What happened?").fill(words)
        press(button(page, "Save"))
        expect(page.locator(".write-up")).to_contain_text(words)
        page.go_back()
    expect(page.get_by_text("used up")).to_be_hidden()


def test_charts_fit_a_phone_with_the_longest_names(phone):
    table, long = Table(rungs=rungs(LONGEST)), "m" * limits.NAME
    other = table.character(long)
    table.roll(long, *LETTER, character=other)
    page = phone(table.gm, f"{table.url('charts')}?character={other.pk}")
    assert_accessible(page)
    drawing = page.locator("#climbs svg")
    for label in drawing.locator("text").all():
        assert label.bounding_box()["x"] >= drawing.bounding_box()["x"]
