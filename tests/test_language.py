"""In a language that has every message in Greek letters, no page has anything in Latin ones."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import translation

from campaign.models import Account
from campaign.web import rates
from rules import gear, gear_words, notation
from rules.ladder import LADDERS
from sheets.characters.actions import editing
from sheets.dice.actions import roll_dice
from sheets.history import actions as history
from sheets.house_rules import actions as house_rules
from sheets.levels import actions as levels
from sheets.models import Character
from sheets.rolling.actions import calls, rolls
from sheets.spreadsheets import columns
from tests import pseudo
from tests.routes import furnish
from tests.table import Table, everything
from tests.test_bad_input import address, every_form

pytestmark = pytest.mark.slow

# What the people at this table typed, and the names of products and places.
NAMES = (
    "The Test Road|a wet rope|Wren|Climb|Search|Gail|Olive|Otto|Ash|Newt|Fighter|Skillbook|Discord"
    "|Torch|Swim"
)
ADDRESSES = r"https?://\S+|UTC|GMT|[A-Z]\w+/[\w/+-]+"
RATINGS = "|".join(rf"{rung.word}(\+[A-Z]+)?" for rung in LADDERS["standard"])
FILLED_BY_SCRIPTS = r"\{\w+\}"
ALLOWED = "|".join([ADDRESSES, NAMES, RATINGS, "English|Pseudo", FILLED_BY_SCRIPTS])
ASKING = {"Accept-Language": pseudo.CODE}
SYSTEMS = pytest.mark.parametrize("system", ["letters", "pips", "ticks"])


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    pseudo.compile_into(folder := tmp_path_factory.mktemp("locale"))
    return folder


@pytest.fixture(autouse=True)
def offered(settings, catalogue):
    """As any language is added: by its catalogue, and one line of settings."""
    settings.LOCALE_PATHS = [catalogue]
    settings.LANGUAGES = [("en", "English"), (pseudo.CODE, "Pseudo")]
    yield
    # These would go on reading without the real languages' words.
    for remembering in gear_words.pattern, gear._read_short_line, columns.heading_of:
        remembering.cache_clear()


def played(system):
    """A campaign in the pseudo-language, with large numbers, dice and a call in its log."""
    table = Table(system)
    with translation.override(pseudo.CODE):
        things = furnish(table)
    Account.objects.filter(seats=table.gm).update(is_host=True, may_make_campaigns=True)
    table.campaign.language = pseudo.CODE
    table.campaign.save(update_fields=["language"])
    rich = table.character("Ash", seat=table.other, xp=2840, coin=12000, scores={"STR": 9})
    Character.objects.filter(pk=table.wren.pk).update(scores={"STR": 12}, gear="Ash 2δ6\n1200 Ash")
    table.act(roll_dice, rich, notation.read("2d6x1000 >= 9"), dice=(3, 4))
    with table.write() as write:
        calls.call_check(write, list(table.campaign.characters.all()), "STR", ask=True)
    return table, things


class Findings(dict):
    def read(self, where, response):
        assert response.status_code < 500, where
        html = response.getvalue()  # which closes a file
        if response.get("Content-Type", "").startswith("text/html"):
            for words in pseudo.unmarked(html.decode(), ALLOWED):
                self.setdefault(words, where)
            for name, value in pseudo.Page(html.decode()).attributes:
                if re.fullmatch(r"-?\d+,\d+%?", value):  # no browser reads a decimal comma
                    self.setdefault(f"{name}={value}", where)

    def __str__(self):
        return "\n".join(f"{where}: {words}" for words, where in self.items())


def test_what_is_left_in_english_is_noticed():
    html = '<p><b>Ρολλ</b> Wren 2δ6</p><a title="Back">Undo</a><b>2d6</b><b>1,000</b>'
    assert pseudo.unmarked(html, ALLOWED) == {"Back", "Undo", "2d6", "1,000"}


@SYSTEMS
def test_every_page_and_every_answer_to_a_form_is_translated(db, system):
    (table, things), found = played(system), Findings()

    def just_drawn_in_english(client, name):
        found.read(name, client.get(address(name, things), headers=ASKING))

    forms = every_form(table, things, just_drawn_in_english)
    assert not found, str(found)
    for route, client, form in forms:
        typed = [name for name, said in form.inputs.items() if said["type"] != "hidden"]
        for odd in ("", "?", None) if form.method == "post" else ():
            values = form.values | ({} if odd is None else dict.fromkeys(typed, odd))
            rates.counts.clear()
            visitor = Client(headers=ASKING)
            visitor.cookies.load({name: each.value for name, each in client.cookies.items()})
            with transaction.atomic():
                answer = visitor.post(form.action, values)
                found.read(route, answer)
                transaction.set_rollback(True)
    assert found.pop("Name") == "import-party"  # a heading of the cells that were pasted
    assert not found, str(found)


@pytest.mark.parametrize(
    ("part", "field", "value"),
    [("characters", "xp", 7), ("characters", "xp", "?"), ("skills", "ability", "?")],
)
def test_the_cause_of_a_refused_campaign_file_is_translated(table, part, field, value):
    Account.objects.filter(seats=table.gm).update(may_make_campaigns=True)
    file = json.loads(table.get(table.gm, "export-campaign").getvalue())
    file[part][0][field], file["campaign"]["name"] = value, "Ash"
    upload = {
        "file": SimpleUploadedFile("a.json", json.dumps(file).encode()),
        "key": "a-one-time-key",
    }
    answer = table.client(table.gm).post(reverse("import-campaign"), upload, headers=ASKING)
    [refusal] = answer.context["form"].errors["file"]
    assert pseudo.unmarked(refusal, f"{ALLOWED}|{part}|{field}|STR, .*, CHA") == set()


def test_the_scripts_say_nothing_but_their_sentences(settings):
    """Whatever a script puts on the page comes from the markup, where it is translated."""
    wording = re.compile(r"""["'`][A-Z][a-z]+(?: [a-z’]+)+[.?…]?["'`]""")
    for script in (settings.ASSETS / "static").rglob("*.js"):
        assert wording.findall(re.sub(r"//.*", "", script.read_text())) == [], script


@pytest.mark.parametrize(("system", "faces"), [("letters", (6, 6)), ("pips", (1,))])
def test_nothing_translated_is_stored(db, system, faces):
    table = Table(system)
    with translation.override(pseudo.CODE):
        furnish(table)
        table.roll("Search", *faces, sealed=True)
        table.act(rolls.reveal, table.roll("Search", *faces, sealed=True))
        table.undo(table.roll("Search", *faces))
        table.act(roll_dice, table.wren, notation.read("2δ6+1"), dice=(3, 4))
        table.act(levels.set_level, table.wren, 2)
        table.act(house_rules.set_rules, show_odds=False)
        table.act(editing.set_status, table.wren, "dead")
        table.act(history.end)
    stored = str(everything())
    for field in table.campaign.sheet_fields.all():  # once added, they are the GM's own words
        stored = stored.replace(field.name, "").replace(field.group or field.name, "")
    assert "a wet rope" in stored
    assert "2d6+1" in stored
    assert not re.search("[α-ω]", stored)
