import pytest
from playwright.sync_api import expect

from sheets.characters.actions import editing
from sheets.history import actions as history
from sheets.portraits import actions as portraits
from tests.browser.pages import assert_accessible, assert_takes_large_text, button, field, link
from tests.browser.test_printing import pages
from tests.sheets.book.test_book import noisy_portrait
from tests.table import Table

NARROW = {"width": 320, "height": 640}


@pytest.mark.parametrize(("system", "faces"), [("letters", [6, 6]), ("pips", [1])])
def test_the_book_is_read_with_no_network_and_no_javascript(phone, tmp_path, system, faces):
    table, file = Table(system), tmp_path / "book.html"
    table.character("W" * 60, {"K" * 60: table.sheet()["Climb"]}, seat=table.other, gear="R" * 99)
    table.act(portraits.set_picture, table.wren, noisy_portrait())
    table.roll("Climb", *faces)
    table.act(history.end)
    online = phone(table.owner, table.url("game-sessions"))
    with online.expect_download() as download:
        button(online, "Download the campaign book").click()
    download.value.save_as(file)

    page, asked = phone(viewport=NARROW, offline=True, java_script_enabled=False), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(file.as_uri())
    for name, heading in {
        "Wren": "Wren",
        "The latest game session": "Session 1",
        "How this table plays": "How this table plays",
    }.items():
        link(page, "Contents").click()
        link(page.get_by_role("navigation").first, name).click()
        expect(
            page.locator(":target").get_by_role("heading", name=heading).first
        ).to_be_in_viewport()
    assert page.locator("img").evaluate("portrait => portrait.naturalWidth") == 128
    assert asked == [file.as_uri()]

    scripted = phone(path=file.as_uri(), viewport=NARROW, offline=True)  # axe is a script
    assert_accessible(scripted)
    assert_takes_large_text(scripted)
    scripted.evaluate("document.querySelectorAll('#story, #rules').forEach(part => part.remove())")
    assert [pages(scripted, size) for size in ("A4", "Letter")] == [4, 4]  # cover, sheets, gear


def test_secrets_are_downloaded_only_when_ticked_and_the_page_stays_live(phone, table):
    def downloaded(page, name):
        with page.expect_download() as download:
            button(page, name).press("Enter")
        return download.value.path().read_text("utf-8")

    table.act(editing.edit, table.wren, private_notes="A spy")
    table.roll("Climb", 2, sealed=True, note="A spy")
    book = phone(table.owner, table.url("game-sessions"))
    log = phone(table.gm, table.url("history") + "?kind=sealed")
    for page, name, tick in (
        (book, "Download the campaign book", "With my private notes"),
        (log, "Download as CSV", "With sealed rolls, their notes and hidden odds"),
    ):
        assert "A spy" not in downloaded(page, name)
        field(page, tick).check()
        assert "A spy" in downloaded(page, name)
    assert downloaded(log, "With semicolons, if Excel shows one column").count("Wren;") == 1
    table.act(history.set_title, table.campaign.game_sessions.get(), "The mill")
    expect(link(book, "Session 1: The mill")).to_be_visible()
