"""One evening, played alike in Chromium, Firefox and WebKit."""

import pytest
from playwright.sync_api import expect

from sheets.characters.actions import editing
from sheets.models import Character, Counter
from tests.browser.bad_wifi.proxy import Wifi
from tests.browser.engines import chromium, firefox, webkit
from tests.browser.pages import die, field, next_roll, result
from tests.table import Table, fresh


def join_and_make_a_character(window, invitation, making):
    window.open(invitation)
    window.type("[name=name]", "Nell\n")
    window.click("a[href$='/characters/new/']")
    window.type("[name=name]", "Moss")
    window.open(making)
    window.sees(".draft", "not saved yet")
    window.click(".steps [href='#skills']")
    window.click(".offers [value=Climb]")
    window.click(".steps [href='#stats']")
    for name, typed in {"hp": "9", "hp_max": "11", "coin": "100"}.items():
        window.type(f"[name={name}]", typed)
    window.click(".steps [href='#done']")
    window.sees("#sheet-so-far", "NOVICE")
    window.click(".finish > button")
    window.sees("#hp", "HP 9/11")


def roll_real_dice(window):
    window.click("#dice-panel summary")
    window.click(".chip:has([name=real])")
    window.click(".die[value=Climb]")
    window.click(".keypad [value='6']")
    window.sees("#dialog", "improvement roll")
    window.type("#faces", "8\n")
    window.sees("#moment", "Moss is now VERSED at Climb")
    window.click("#moment button")
    window.click("#dice-panel summary")
    window.click(".chip:has([name=real])")


def roll_with_modifiers(window):
    for typed, shown in ("-2", "−2"), ("+2", "+2"), ("3", "+3"):
        window.type("[name=modifier]", typed)
        window.click(".die[value=Search]")
        window.sees(".result", shown)
        window.click("#dice-panel summary")
    window.type("#typed-dice", "2d6+1 falling\n")
    window.sees(".result", "falling")
    window.click("#dice-panel summary")


def count_and_buy(window):
    window.click("#hp [data-run='-1']")
    window.click("#hp [data-run='-1']")
    window.sees("#hp", "HP 7/11")
    window.click("#tab-gear")
    for typed, coin in ("+30 gp", 130), ("+10+5", 145):
        window.click("#counter-coin summary")
        window.type("#counter-coin [name=amount]", f"{typed}\n")
        window.sees("#counter-coin", f"Coin {coin}")
    window.type("#gear [name=text]", "6 torches")
    window.type("#gear [name=price]", "5\n")
    window.click("#gear [data-run='-1']")
    window.sees("#gear .tally-of", "5")
    window.click("#tab-skills")


def roll_through_an_outage(window, wifi):
    wifi.loses_replies = True
    window.click(".die[value=Climb]")
    window.sees(".waits", "Climb")
    wifi.cut = True
    window.click(".die[value=Search]")
    window.sees(".waits", "Search")
    wifi.mend()
    window.sees(".result", "Search")


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's WebKitGTK does
@pytest.mark.parametrize("engine", [chromium, firefox, webkit])
def test_an_evening(engine, server, request, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    table = Table(wren=False)
    with Wifi(server) as wifi, engine(request) as window:
        invitation = f"{wifi.url}/join/{table.campaign.join_code}/"
        join_and_make_a_character(window, invitation, wifi.url + table.url("create"))
        moss = Character.objects.get()
        for _letter in "VERSE":
            table.roll("Climb", 6, 8, character=moss)
        window.sees(".result", "1 to go")
        roll_real_dice(window)
        roll_with_modifiers(window)
        count_and_buy(window)
        table.act(editing.set_counters, moss, {Counter.HP: 4})
        window.sees("#wound", "Moss lost 3 HP, and now has 4.")
        roll_through_an_outage(window, wifi)

        rolls = [(each.facts["skill"], each.facts["modifier"]) for each in table.entries("roll")]
        assert rolls[5:] == [
            ("Climb", 0),
            *[("Search", modifier) for modifier in (-2, 2, 3)],
            ("Climb", 0),
            ("Search", 0),
        ]
        assert (fresh(moss).hp, fresh(moss).coin, fresh(moss).gear) == (4, 140, "5 torches")

        window.become(table.gm)
        for typed, xp in ("300+150", 450), ("1,000", 1450), ("2 840", 4290):
            window.open(wifi.url + table.url("reward"))
            window.type("[name=xp]", f"{typed}\n")
            window.click(".actions:has([name=again]) .primary")
            window.sees("#tonight", "Moss")
            assert fresh(moss).xp == xp


@pytest.mark.parametrize("caret", ["Home", "End"])
def test_a_modifier_replaces_the_zero_wherever_the_caret_is(laptop, table, caret):
    page = laptop(table.owner, table.url("sheet", table.wren))
    field(next_roll(page), "Modifier").press(caret)
    page.keyboard.type("-2")
    expect(field(page, "Modifier")).to_have_value("-2")
    die(page, "Climb").click()
    expect(result(page)).to_contain_text("−2")
