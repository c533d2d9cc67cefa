"""A language that is English in Greek letters, and finding what a page says in Latin ones."""

import re
from html.parser import HTMLParser
from pathlib import Path

import django
import polib
from django.conf import settings

# Django has formats under this code, with a decimal comma.
CODE = "it"
DJANGO = Path(django.__file__).parent
DJANGOS_OWN = [
    DJANGO / each / "locale/en/LC_MESSAGES/django.po" for each in ("conf", "contrib/auth")
]
GREEK = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "αβψδεφγηιξκλμνοπϙρστθωϝχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΘΩϜΧΥΖ",
)
SPOKEN = ("aria-label", "placeholder", "title", "alt")


def translated(text):
    """Placeholders and tags stay as they are. Numbers are written as under `CODE`."""
    if re.fullmatch(r"[DlMFYjHi ,:]{5,}", text):  # a date's format
        return text
    text = re.sub(r"(?<=\d)[,.](?=\d)", lambda mark: ",."[mark[0] == ","], text)
    parts = re.split(r"(%\(\w+\)\w|%\w|\{[^{}]*\}|</?\w[^<>]*>|&\w+;)", text)
    return "".join(part if n % 2 else part.translate(GREEK) for n, part in enumerate(parts))


def compile_into(folder):
    """From the committed English catalogue, which script/messages keeps current."""
    catalogue = polib.POFile()
    catalogue.metadata = {
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    }
    sources = [*DJANGOS_OWN, settings.LOCALE_PATHS[0] / "en/LC_MESSAGES/django.po"]
    entries = {(e.msgctxt, e.msgid): e for each in sources for e in polib.pofile(str(each))}
    for entry in entries.values():
        if entry.msgid_plural:
            forms = (entry.msgid, entry.msgid_plural)
            entry.msgstr_plural = {n: translated(text) for n, text in enumerate(forms)}
        else:
            entry.msgstr = translated(entry.msgid)
        catalogue.append(entry)
    (messages := folder / CODE / "LC_MESSAGES").mkdir(parents=True)
    catalogue.save_as_mofile(str(messages / "django.mo"))


class Page(HTMLParser):
    """What a person reads or hears, and the attributes that only a machine reads."""

    def __init__(self, html):
        super().__init__()
        self.text, self.labels, self.attributes, self.skipping = "", [], [], False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        said = dict(attrs)
        names_a_language = tag != "html" and "lang" in said
        self.skipping = names_a_language or tag in ("script", "style", "textarea", "code")
        self.labels += [v for k, v in attrs if v and k in SPOKEN]
        self.attributes += [(k, v) for k, v in attrs if v and k not in SPOKEN]
        self.text += "\n"

    def handle_endtag(self, tag):
        self.skipping = False
        self.text += "\n"

    def handle_data(self, data):
        if not self.skipping:
            self.text += data


def unmarked(html, allowed):
    """Lines with words, dice or numbers as English writes them, but for the `allowed` pattern."""
    page = Page(html)
    text = re.sub(allowed, " ", "\n".join([page.text, *page.labels]))
    english = r"[A-Za-z]{2}|\b\d*d\d|\d,\d{3}\b|\d\.\d\d?\b"
    return {line.strip() for line in text.splitlines() if re.search(english, line)}
