"""Run by script/screenshots. Its name keeps it out of the ordinary test run."""

from base64 import b64encode
from pathlib import Path
from urllib.parse import urljoin

from django.urls import reverse
from playwright.sync_api import expect

from campaign.accounts.visitors import new_account
from campaign.writing.writes import begin_write
from rules.dice import TypedDice
from sheets.characters.actions import editing
from sheets.demo import samples
from sheets.models import Course
from sheets.rolling.actions import rolls
from sheets.tv import actions as tv_actions
from tests.browser.pages import result
from tests.table import fresh

ROOT = Path(__file__).parents[2]
TV = {"width": 1280, "height": 720}
FRAME = "border:1px solid #94896f;border-radius:14px"


def test_screenshot(phone, laptop):
    gm, _ = samples.add_samples(new_account("GM", is_host=True))
    party = gm.campaign.characters.filter(status="active").exclude(seat=None).order_by("pk")
    wren = party.get(name="Wren Ashdown")
    friend = party.exclude(seat=wren.seat).first()
    with begin_write(gm) as write:
        editing.correct(write, wren, {"Climb": gm.campaign.rules.parse("NOVICE+VERSE")})
        tv_actions.switch_on(write)
    Course.objects.update(unseen=False)
    for seat in wren.seat, friend.seat:
        seat.account = new_account(seat.name)
        seat.save()
    own, other = (phone(each.seat, each.get_absolute_url()) for each in (wren, friend))
    screen = laptop(gm, gm.get_absolute_url(), viewport={"width": 1366, "height": 768})
    tv = laptop(path=reverse("tv", args=[write.campaign.tv_code]), viewport=TV)

    def roll(character, *faces):
        with begin_write(fresh(character.seat), TypedDice(faces)) as write:
            rolls.roll(write, fresh(character), "Climb")

    roll(friend, "5", "6")
    expect(result(other)).to_contain_text("wrote")
    expect(tv.locator("#latest")).to_contain_text(friend.name)
    sheet, shown = other.screenshot(), tv.screenshot()
    roll(wren, "7", "8")
    expect(own.get_by_role("dialog")).to_contain_text("VERSED")
    expect(screen.locator(".milestone")).to_contain_text("VERSED")
    screen.reload()
    screen.get_by_role("radio").first.check()
    expect(screen.locator("#best .chip").first).to_be_visible()
    evening = gm.campaign.game_sessions.exclude(write_up="").latest("number")
    other.goto(urljoin(other.url, evening.get_absolute_url()))

    def framed(shot, height):
        source = f"data:image/png;base64,{b64encode(shot).decode()}"
        return f'<img style="height:{height}px;{FRAME}" src="{source}">'

    phones = framed(sheet, 800) + framed(own.screenshot(), 800)
    recap = framed(other.screenshot(), 800)
    wide = framed(screen.screenshot(), 392) + framed(shown, 392)
    board = laptop(viewport={"width": 2000, "height": 840})
    board.set_content(
        '<div id="all" style="display:inline-flex;gap:14px;padding:4px">'
        f'{phones}<div style="display:grid;gap:14px">{wide}</div>{recap}</div>'
    )
    board.locator("#all").screenshot(path=ROOT / "docs/screenshot.png", omit_background=True)


def test_icon(laptop):
    page = laptop(viewport={"width": 512, "height": 512})
    icon = (ROOT / "static/icon.svg").read_text()
    page.set_content(f'<body style="margin:0;padding:56px;background:#f7f2e7">{icon}</body>')
    expect(page.locator("svg")).to_be_visible()
    page.screenshot(path=ROOT / "static/root/apple-touch-icon.png")
