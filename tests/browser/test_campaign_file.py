from playwright.sync_api import expect

from campaign.models import Account, Campaign
from sheets.files.views import LONG
from sheets.rolling.actions import rolls
from tests.browser.pages import assert_accessible, button, field, link

# Counts the steps on show in the frame after each piece of the page arrives. Pieces may come
# before the styles do, but no frame is drawn until then.
WATCH = """
window.shown = [];
new MutationObserver(() => requestAnimationFrame(() => {
  const steps = [...document.querySelectorAll("#steps > *")];
  if (steps.length) shown.push(steps.filter((step) => step.checkVisibility()).length);
})).observe(document, {childList: true, subtree: true});
"""


def test_a_long_campaign_is_exported_and_comes_back_showing_its_progress(table, phone):
    Account.objects.update(may_make_campaigns=True)
    with table.write() as write:
        for _ in range(LONG):
            rolls.roll(write, table.wren, "Climb")
    total = table.campaign.entries.count()
    gm = phone(table.gm, table.url("files"))
    with gm.expect_download() as download:
        link(gm, "Export the campaign").click()

    gm.add_init_script(WATCH)
    gm.goto("/campaigns/import/")
    field(gm, "Campaign file").set_input_files(download.value.path())
    button(gm, "Import").click()
    expect(link(gm, "Open the campaign")).to_be_visible()
    gm.wait_for_function("() => shown.length")
    assert set(gm.evaluate("shown")) == {1}
    assert_accessible(gm)
    link(gm, "Open the campaign").click()
    expect(gm.get_by_role("heading", name="People")).to_be_visible()
    assert Campaign.objects.exclude(pk=table.campaign.pk).get().entries.count() == total
