"""Run by script/screenshots. Its name keeps it out of the ordinary test run."""

from base64 import b64encode
from pathlib import Path

from playwright.sync_api import expect

from campaign.accounts.visitors import new_account
from sheets.demo import samples
from sheets.models import Character
from tests.browser.pages import die, enter_faces, field, press, result

ROOT = Path(__file__).parents[2]
FRAME = "height:640px;border:1px solid #94896f;border-radius:14px"


def test_screenshot(phone, laptop):
    gm, _ = samples.add_samples(new_account("GM"))
    pages = []
    for name, scheme in ("Wren Ashdown", "light"), ("Old Tam", "dark"):
        character = Character.objects.get(name=name)
        character.seat.account = new_account(character.seat.name)
        character.seat.save()
        pages.append(phone(character.seat, character.get_absolute_url(), color_scheme=scheme))
    wren = pages[0]
    dice = die(wren, "Climb").locator("b").inner_text()
    field(wren, "Real dice").check()
    press(die(wren, "Climb"))
    enter_faces(wren, dice, f"7 {dice[1:]}")
    expect(result(wren)).to_contain_text("wrote")
    pages.insert(1, laptop(gm, gm.get_absolute_url(), viewport={"width": 1120, "height": 740}))

    shots = (b64encode(page.screenshot()).decode() for page in pages)
    images = "".join(f'<img style="{FRAME}" src="data:image/png;base64,{s}">' for s in shots)
    board = laptop(viewport={"width": 1680, "height": 700})
    board.set_content(f'<div style="display:inline-flex;gap:16px;padding:4px">{images}</div>')
    board.locator("div").screenshot(path=ROOT / "docs/screenshot.png", omit_background=True)


def test_icon(laptop):
    page = laptop(viewport={"width": 512, "height": 512})
    icon = (ROOT / "static/icon.svg").read_text()
    page.set_content(f'<body style="margin:0;padding:56px;background:#faf6ec">{icon}</body>')
    expect(page.locator("svg")).to_be_visible()
    page.screenshot(path=ROOT / "static/root/apple-touch-icon.png")
