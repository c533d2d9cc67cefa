"""Each language's catalogue is whole, fits the English one, and is compiled."""

import re
from collections import Counter

import polib
import pytest
from django.conf import settings
from django.utils import translation

from campaign import limits
from campaign.languages import offered
from rules.abilities import ABILITIES, ability_name
from rules.chance import stranger_names
from rules.dice import die_letter
from rules.ladder import LADDERS, own_rungs
from rules.names import fold
from sheets.campaigns.presets import presets
from sheets.fields.definitions import checked, old_school
from sheets.models import SheetField
from sheets.spreadsheets.columns import COLUMNS, likely
from sheets.spreadsheets.vocabulary import heading_for

PLACEHOLDERS_AND_TAGS = re.compile(r"%%|%\(\w+\)\w|\{[^{}]*\}|</?\w[^<>]*>")

each_language = pytest.mark.parametrize("code", [code for code in offered() if code != "en"])


def path(code, kind="po"):
    folder = settings.LOCALE_PATHS[0] / translation.to_locale(code) / "LC_MESSAGES"
    return str(folder / f"django.{kind}")


def said(catalogue):
    return {
        (each.msgctxt, each.msgid, each.msgid_plural): [*each.msgstr_plural.values()]
        or [each.msgstr]
        for each in catalogue
    }


def parts(*texts):
    return [Counter(PLACEHOLDERS_AND_TAGS.findall(text)) for text in texts]


def fits(translated, singular, plural):
    """A placeholder may come more or less often, and one form of a plural may be like another."""
    found, *sources = parts(translated, singular, plural or singular)
    tags = [{part: n for part, n in each.items() if part[0] == "<"} for each in (found, *sources)]
    return tags[0] in tags[1:] and set(found) in map(set, sources)


@pytest.mark.parametrize(
    ("translated", "fitting"),
    [
        ("<b>{name}</b> hat %(n)s", True),
        ("<b>{Name}</b> hat %(n)s", False),
        ("<b>{name}</b> hat", False),
        ("<b>{name}<b> hat %(n)s", False),
        ("<b>{name}</b> hat %(n)s <i>", False),
    ],
)
def test_a_placeholder_or_tag_that_differs_is_noticed(translated, fitting):
    assert fits(translated, "<b>{name}</b> has %(n)s", "") is fitting


def test_no_message_formats_a_number_in_english():
    """`rules.words.figure` does it in the reader's language."""
    assert [
        each.msgid for each in polib.pofile(path("en")) if re.search(r"\{\w+:", each.msgid)
    ] == []


@each_language
def test_a_catalogue_is_whole_and_compiled(code):
    english, catalogue = said(polib.pofile(path("en"))), polib.pofile(path(code))
    own = said(catalogue)
    faults = {
        "missing": [key for key in english if not all(own.get(key, [""]))],
        "stale": [*own.keys() - english.keys(), *catalogue.obsolete_entries()],
        "fuzzy": [each.msgid for each in catalogue.fuzzy_entries()],
        "unlike the English": [
            text
            for key, texts in own.items()
            for text in texts
            if text and not fits(text, *key[1:])
        ],
    }
    assert {kind: found for kind, found in faults.items() if found} == {}
    assert said(polib.mofile(path(code, "mo"))) == own, "Run script/messages."


@each_language
def test_a_languages_own_words_can_be_played_with(code):
    with translation.override(code):
        assert [len(own_rungs(name)) for name in LADDERS] == [*map(len, LADDERS.values())]
        assert len(die_letter()) == 1
        assert len({ability_name(key) for key in ABILITIES}) == len(ABILITIES)
        assert len(set(stranger_names())) > limits.CHARACTERS
        assert all(len({*map(fold, each)}) == len(each) for each in presets().values())
        assert likely([heading_for(key) for key in COLUMNS]) == [*COLUMNS]
        fields = []
        for each in old_school():
            fields.append(checked(SheetField(**each), fields))
