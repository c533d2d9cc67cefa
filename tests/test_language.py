"""In a language that brackets every message, no page has English outside the brackets."""

import re
from gettext import NullTranslations
from html.parser import HTMLParser

import pytest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import trans_real

from campaign.models import Account
from rules.abilities import ABILITIES
from rules.ladder import LADDERS
from sheets.characters.actions import editing
from sheets.history import actions as history
from sheets.house_rules import actions as house_rules
from sheets.levels import actions as levels
from sheets.rolling.actions import rolls
from sheets.templatetags.sheets import _look
from tests.table import Table, everything
from tests.test_routes import ROUTES, furnish

# What the people at this table typed, and the product's name.
NAMES = "The Test Road|a wet rope|Wren|Climb|Search|Gail|Olive|Otto|Ash|Fighter|Skillbook"
ADDRESSES_AND_DICE = r"https?://\S+|\b\d*d\d+\b"
PRINTED = LADDERS["standard"]  # on the new campaign's cards


class Brackets(NullTranslations):
    def gettext(self, message):
        return f"⟦{message}⟧"

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)


@pytest.fixture(autouse=True)
def bracketed(monkeypatch):
    def gettext(self, message):
        # Django looks a context up as part of the message, and takes its return for a miss.
        return Brackets().gettext(message.rpartition("\x04")[2])

    monkeypatch.setattr(trans_real.DjangoTranslation, "gettext", gettext)
    monkeypatch.setattr(trans_real.DjangoTranslation, "ngettext", Brackets().ngettext)
    assert translation.gettext("Roll") == "⟦Roll⟧"
    _look.cache_clear()  # it remembers by the language's name, and this one is still called English
    yield
    _look.cache_clear()


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.labels, self.skipping = "", [], False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.skipping = tag in ("script", "style", "textarea", "code")
        self.labels += [v for k, v in attrs if v and k in ("aria-label", "placeholder", "title")]
        self.text += "\n"

    def handle_endtag(self, tag):
        self.skipping = False
        self.text += "\n"

    def handle_data(self, data):
        if not self.skipping:
            self.text += data


def english(html, rules):
    page = Page(html)
    text, found = "\n".join([page.text, *page.labels]), True
    while found:
        text, found = re.subn("⟦[^⟦⟧]*⟧", " ", text)
    ratings = [rf"{rung.word}(\+[A-Z]+)?" for rung in [*rules.ladder, *PRINTED]]
    text = re.sub("|".join([ADDRESSES_AND_DICE, NAMES, *ratings, *ABILITIES]), " ", text)
    zones = r"UTC|GMT|[A-Z]\w+/[\w/+-]+"
    lines = re.sub(zones, " ", text).splitlines()
    return {line.strip() for line in lines if re.search("[A-Za-z]{2}", line)}


def test_english_outside_the_brackets_is_noticed(table):
    html = '<p>⟦<b>Roll</b> ⟦it⟧⟧ Wren 2d6</p><a title="Back">Undo</a>'
    assert english(html, table.campaign.rules) == {"Back", "Undo"}


@pytest.mark.parametrize("system", ["letters", "pips"])
def test_every_page_is_translated(db, system):
    table = Table(system)
    things = furnish(table)
    Account.objects.filter(seats=table.gm).update(is_host=True, may_make_campaigns=True)
    unmarked = {}
    for who, seat in {"gm": table.gm, "owner": table.owner}.items():
        client = table.client(seat)
        for name, (allowed, methods, arguments) in ROUTES.items():
            if who in allowed and "GET" in methods:
                response = client.get(reverse(name, args=[things[k] for k in arguments.split()]))
                assert response.status_code < 500, name
                response.getvalue()  # which closes a file
                if response["Content-Type"].startswith("text/html"):
                    for words in english(response.text, table.campaign.rules):
                        unmarked.setdefault(words, name)
    assert not unmarked, "\n".join(f"{name}: {words}" for words, name in unmarked.items())


@pytest.mark.parametrize(("system", "faces"), [("letters", (6, 6)), ("pips", (1,))])
def test_nothing_translated_is_stored(db, system, faces):
    table = Table(system)
    furnish(table)
    table.roll("Search", *faces, sealed=True)
    table.act(rolls.reveal, table.roll("Search", *faces, sealed=True))
    table.undo(table.roll("Search", *faces))
    table.act(levels.set_level, table.wren, 2)
    table.act(house_rules.set_rules, show_odds=False)
    table.act(editing.set_status, table.wren, "dead")
    table.act(history.end)
    stored = str(everything())
    for field in table.campaign.sheet_fields.all():  # once added, they are the GM's own words
        stored = stored.replace(field.name, "").replace(field.group or field.name, "")
    assert "a wet rope" in stored
    assert "⟦" not in stored
