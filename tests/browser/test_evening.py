"""An evening at the table, from the first start to the last roll."""

import re
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from sheets.campaigns.presets import presets
from tests.browser.pages import (
    LAPTOP,
    PHONE,
    assert_accessible,
    button,
    die,
    enter_faces,
    field,
    link,
    next_roll,
    press,
    result,
    tray,
    unfold,
)
from tests.server import Server, eventually
from tests.table import Table


def start_campaign(gm, server, system):
    printed = eventually(lambda: re.search(r"become the host: (\S+)", server.output()))
    gm.goto(urlsplit(printed[1]).path)
    field(gm, "Your name").fill("Gail")
    button(gm, "Continue").click()
    press(link(gm, "New campaign"))
    expect(field(gm, "Time zone")).to_have_value("America/Chicago")
    field(gm, "Campaign name").fill("Barrow Downs")
    gm.get_by_role("radio", name=re.compile(f"^{system} ")).check()
    gm.get_by_role("radio", name="Classic thief skills").check()
    expect(field(gm, "Skill list")).to_have_value(re.compile("Open Locks"))
    field(gm, "Skill list").fill("Climb\nSearch")
    button(gm, "Start the campaign").click()
    return field(gm, "Link").input_value()


def join(page, name, character, climb):
    field(page, "Your name").fill(name)
    button(page, "Join").click()
    press(link(page, "Copy from paper"))
    for label, value in {"Name": character, "HP": "9", "Climb": climb}.items():
        field(page, label).fill(value)
    button(page, "Save character").click()
    expect(page.get_by_role("heading", name=character, exact=True)).to_be_visible()


def logged(page, words):
    return page.locator(".log").get_by_role("listitem").filter(has_text=words)


@pytest.mark.parametrize(
    ("system", "before", "throws", "after"),
    [
        ("Letters", "ROOKIE+NOVIC", [("d6", "5"), ("d6", "6")], "NOVICE"),
        ("Pips", "3+4", [("d12", "1")], "4"),
    ],
)
def test_an_evening_from_an_empty_server(devices, tmp_path, system, before, throws, after):
    with Server(tmp_path) as server:
        gm = devices.open(server, timezone_id="America/Chicago", **LAPTOP)
        invitation = start_campaign(gm, server, system)
        press(link(gm, "Go to the table"))
        olive, otto = (devices.open(server, path=invitation, **PHONE) for _ in range(2))
        join(olive, "Olive", "Wren", before)
        join(otto, "Otto", "Bram", "")
        expect(gm.locator(".member")).to_contain_text(["Bram"])

        die(otto, "Search").tap()
        expect(result(otto)).to_contain_text(re.compile("Search.*(Success|Failure)"))
        expect(logged(gm, "Bram Search")).to_have_count(1)
        press(link(otto, "History"))
        press(link(otto, "Log"))
        expect(logged(otto, "Bram Search")).to_have_count(1)
        grid = gm.context.new_page()
        grid.goto(link(gm, "Skills").get_attribute("href"))
        reloads = []
        for page in gm, grid, olive, otto:
            page.wait_for_load_state()
            page.on("load", lambda page: reloads.append(page))

        field(next_roll(olive), "Real dice").check()
        die(olive, "Climb").tap()
        for dice, face in throws:
            asking = olive.get_by_role("dialog").element_handle().query_selector("form")
            expect(olive.get_by_label(f"Roll {dice}.")).to_be_visible()
            press(button(olive, face))
            asking.wait_for_element_state("hidden")
        expect(olive.get_by_role("dialog", name=re.compile(f"^Wren .*{after}"))).to_be_visible()
        press(button(olive, "Play on"))
        expect(result(olive)).to_contain_text(f"now {after}")
        for page in gm, otto:
            expect(logged(page, "Wren Climb")).to_contain_text(f"now {after}")
        grown = grid.get_by_role("link", name=f"Roll Climb for Wren, {after}, the best")
        expect(grown).to_be_visible()
        for page in gm, grid, olive:
            assert_accessible(page)

        link(unfold(logged(gm, "Wren Climb").locator("details")), "Undo").click()
        gm.get_by_label("Why?").fill("A cocked die")
        button(gm, "Undo it").click()
        expect(result(olive)).to_contain_text("A cocked die")
        expect(otto.locator(".log .struck")).to_contain_text("Wren Climb")
        expect(grown).to_be_hidden()
        assert reloads == []


def test_a_modifier_and_a_note_go_with_one_roll(phone, table):
    page = phone(table.owner, table.url("sheet", table.wren))
    button(next_roll(page), "Raise the modifier").dblclick()
    field(page, "Note for the next roll").fill("Up the well")
    die(page, "Climb").tap()
    expect(result(page)).to_contain_text(re.compile(r"\+2.*Up the well", re.S))
    expect(field(page, "Modifier")).to_have_value("0")
    expect(field(page, "Note for the next roll")).to_be_empty()

    page.get_by_label("Try another skill").fill("Juggle")
    page.keyboard.press("Enter")
    expect(die(page, "Juggle")).to_be_visible()
    assert [entry.facts["modifier"] for entry in table.entries("roll")] == [2, 0]

    press(link(tray(page), "Add note"))
    field(page.get_by_role("dialog"), "Note").fill("Three knives")
    button(page, "Save").click()
    expect(result(page)).to_contain_text("Three knives")
    press(link(tray(page), "Undo"))
    press(button(page, "Undo it"))
    expect(result(page).locator(".struck")).to_contain_text("Juggle")


def test_real_dice_ask_for_the_improvement_roll_only_when_it_is_due(phone, table):
    master = table.character("Moss", {"Climb": "MASTER"}, seat=table.owner)
    page = phone(table.owner, table.url("sheet", master))
    field(next_roll(page), "Real dice").check()
    die(page, "Climb").tap()
    enter_faces(page, "2d6", "1 7")
    faces = page.get_by_label("Roll 2d6.")
    expect(faces).to_have_accessible_description(re.compile(r"\w"))
    expect(faces).to_have_value("1 7")
    expect(faces).to_be_focused()
    assert_accessible(page)
    enter_faces(page, "2d6", "1 2")
    expect(result(page)).to_contain_text("1 2 Failure")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(field(page, "Real dice")).to_be_checked()


def test_hit_points_change_in_place(phone, laptop, table):
    gm = laptop(table.gm, table.url("party"))
    page = phone(table.owner, table.url("sheet", table.wren))
    page.get_by_text("HP 9/11").tap()
    expect(field(page, "Change HP")).to_be_focused()
    page.keyboard.type("-3\n")
    expect(page.locator("summary", has_text="HP 6/11")).to_be_focused()
    expect(gm.locator(".member", has_text="Wren")).to_contain_text("6/11")


def test_the_gm_lets_a_player_back_in_with_one_tap(phone, laptop, table):
    gm = laptop(table.gm, table.url("party"))
    old = phone(table.owner, table.url("sheet", table.wren))
    new = phone(path=f"/join/{table.campaign.join_code}/")
    assert_accessible(new)
    link(new, "I already play here").tap()
    button(new, "Olive").tap()
    expect(new.get_by_role("heading", name="Waiting for the GM")).to_be_visible()
    assert_accessible(new)
    button(gm, "Let Olive in").click()
    expect(die(new, "Climb")).to_be_visible()
    expect(old.get_by_role("heading", name="no seat at that table")).to_be_visible()


def test_a_first_visit_to_a_sheet_is_small_and_all_ours(phone, server):
    table = Table(listed=presets()["General adventuring skills"])
    table.roll("Climb", 5, 6)
    page = phone(table.owner)
    requests = []
    page.on("request", lambda request: requests.append(request))
    with page.expect_response(lambda answer: answer.request.resource_type == "eventsource"):
        policy = page.goto(table.url("sheet", table.wren)).headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    assert page.locator("script:not([src])").count() == 0
    assert all(request.url.startswith(f"{server.url}/") for request in requests)

    # Whether Chromium asks for an icon or a manifest is up to it, so count them regardless.
    linked = page.locator("link[href]").evaluate_all("links => links.map(link => link.href)")
    loaded = [r.url for r in requests if r.resource_type not in ("eventsource", "xhr")]
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    with httpx.Client(cookies=cookies, trust_env=False) as client:
        assert all(url.startswith(f"{server.url}/") for url in linked)
        sizes = {
            url: client.get(url).raise_for_status().num_bytes_downloaded
            for url in {*loaded, *linked}
        }
    assert len(sizes) <= 12, sizes
    assert sum(sizes.values()) <= 60_000, sizes

    page.goto(table.url("party"))
    page.goto(table.url("sheet", table.wren))
    fetched = """performance.getEntries().filter((entry) => entry.transferSize)
        .filter((entry) => entry.initiatorType !== "xmlhttprequest").map((entry) => entry.name)"""
    assert page.evaluate(fetched) == [page.url]
