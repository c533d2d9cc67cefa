"""A new campaign's cards, and changing its rules before it starts."""

import pytest
from django.urls import reverse

from campaign.models import Account, Campaign
from rules.letters.house import LettersHouse
from rules.pips.house import IN_SIX, PipsHouse
from sheets.house_rules.actions import set_rules
from tests.forms import Page
from tests.homebrew import GERMAN, rungs
from tests.table import Table, form_data, text

NEW = reverse("new-campaign")


@pytest.fixture
def table(db):
    table = Table(rungs=rungs(GERMAN), buy_rolls=True)
    Account.objects.update(may_make_campaigns=True)
    return table


def page(table, **changes):
    """What the page would send, with its rules redrawn after each change as a browser does."""
    client = table.client(table.gm)
    [form] = Page(NEW, client.get(NEW).text).forms()
    sent = form.values | {"name": "Next"}
    for name, value in changes.items():
        drawn = client.get(NEW, sent | {name: value, "preview": "yes"}).text
        [part] = Page(NEW, f'<form>{drawn}<button type="submit"></form>').forms()
        own = {key: sent[key] for key in ("name", "system", "time_zone", "preset")}
        sent = own | {name: value} | part.values
    return sent


def started(table, sent):
    response = table.client(table.gm).post(NEW, sent)
    assert response.status_code == 302, response.context["form"].errors
    return Campaign.objects.get(name="Next")


@pytest.mark.parametrize(
    ("card", "system", "house"),
    [
        ("letters", "letters", LettersHouse()),
        ("pips", "pips", PipsHouse()),
        ("six", "pips", IN_SIX),
    ],
)
def test_each_card_starts_its_rules_with_or_without_a_redraw(table, card, system, house):
    for sent in page(table, system=card), page(table) | {"system": card}:
        made = started(table, sent)
        assert (made.system, made.rules.house) == (system, house)
        Campaign.objects.filter(pk=made.pk).update(name="Done")


def test_rules_can_be_changed_first(table):
    made = started(table, page(table, ladder="long", target="4", **{"word-3": "Lehrling"}))
    assert (len(made.rules.ladder), made.rules.house.target) == (12, 4)
    assert made.rules.label(made.rules.untrained + 7) == "ROOKIE+LEHRLIN"


def test_each_choice_shows_its_effect(table):
    asked = page(table, system="pips") | {"pip_die": 6, "tallies_per_pip": 3, "preview": "yes"}
    said = text(table.client(table.gm).get(NEW, asked))
    assert "a skill gains a pip in about 18 rolls" in said
    assert "Two 6s in a row always fail" in said


def test_rules_that_do_not_go_together_are_refused_in_view(table):
    response = table.client(table.gm).post(NEW, page(table, system="six", base_pips="4"))
    assert "On a d6, a skill starts with 3 pips at most" in text(response)
    assert '<details id="change-the-rules" open>' in response.text
    assert not Campaign.objects.filter(name="Next")


def test_a_copy_has_the_rules_and_settings_and_nothing_else(table):
    table.act(set_rules, {table.campaign.skills.get(name="Climb"): "DEX"})
    table.roll("Juggle", 1)
    Campaign.objects.update(time_zone="Europe/Berlin")
    made = started(table, page(table, system=f"like-{table.campaign.pk}"))
    assert (made.rules, made.time_zone) == (table.campaign.rules, "Europe/Berlin")
    assert set(made.skills.values_list("name", "ability")) == {("Climb", "DEX"), ("Search", "")}
    assert not made.characters.exists()


def test_only_its_gm_can_copy_a_campaign(table):
    player = table.client(table.owner)
    assert "The Test Road" not in player.get(NEW).text
    sent = {"name": "Next", "time_zone": "UTC", "system": f"like-{table.campaign.pk}"}
    assert "system" in player.post(NEW, sent).context["form"].errors


def test_going_back_to_mend_the_name_makes_no_second_campaign(table):
    client = table.client(table.gm)
    sent = form_data(client.get(NEW)) | {"name": "Nxet"}
    assert client.post(NEW, sent).status_code == 302
    assert "has started Nxet already" in text(client.post(NEW, sent | {"name": "Next"}))
    assert not Campaign.objects.filter(name="Next")
