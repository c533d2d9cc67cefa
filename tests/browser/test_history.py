"""Reading the demo's history together."""

import re

from playwright.sync_api import expect

from campaign.accounts.visitors import new_account
from sheets.demo import samples
from tests.browser.pages import assert_accessible, button, link, press


def test_from_a_recap_to_a_letters_story_to_its_entry(phone):
    gm, _ = samples.add_samples(new_account("GM", is_host=True), 160)
    page = phone(gm, gm.campaign.get_absolute_url(), permissions=["clipboard-read"])
    press(link(page, "History"))
    press(link(page, "Timeline"))
    expect(page.get_by_text("The toll was nine coin.")).to_be_visible()
    assert_accessible(page)
    press(page.get_by_role("link", name=re.compile(r"^Session 1\b")))
    row = page.get_by_role("listitem").filter(has_text=re.compile(r" wrote \w+ in ")).first
    letter, told = row.get_by_role("link"), row.locator(".unseen").text_content()
    name, written, skill = re.match(r"(.+) wrote (\w+) in (.+):", told).groups()
    assert "".join(row.locator(".new").all_text_contents()) == written
    assert_accessible(page)

    press(button(page, "Copy as text"))
    expect(page.get_by_text("Copied.")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("**The Salt Road, Session 1")
    assert f"\n- {told}\n" in copied

    press(letter)
    story = link(page, f"The story of {name}’s {skill}")
    expect(story).to_be_visible()
    entry = page.url
    assert_accessible(page)
    press(story)
    number = entry.split("/")[-2]
    stamp = page.locator(f"a[href$='/entries/{number}/']")
    expect(page.get_by_role("listitem").filter(has=stamp).locator(".mark")).to_have_text(written)
    assert_accessible(page)
    press(stamp)
    expect(page).to_have_url(entry)

    press(link(page, "Charts"))
    press(page.get_by_text("The figures, after each game session"))
    expect(page.get_by_role("columnheader", name="Now")).to_be_visible()
    assert_accessible(page)

    press(link(page, "Log"))
    press(page.get_by_text("Filter and search"))
    page.get_by_label("Result").select_option("Failure")
    press(button(page, "Show"))
    expect(page).to_have_url(re.compile("result=failure"))
    expect(page.locator(".log .success")).to_have_count(0)
    assert_accessible(page)
    page.go_back()
    expect(page.locator(".log .success").first).to_be_visible()
