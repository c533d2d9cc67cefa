"""docs/limits.md says what the code does."""

import re
from pathlib import Path

from campaign import limits
from campaign.accounts import hosting, links
from campaign.server.slow_clients import SILENCE_SECONDS
from rules import ladder, notation
from rules.dice import MOST_DICE, MOST_SIDES
from rules.terms import Options
from sheets.spreadsheets import cells, workbook

MANUAL = (Path(__file__).parent.parent / "docs/limits.md").read_text()
ROWS = [line.strip("| ").split(" | ") for line in MANUAL.splitlines() if line.startswith("| ")]

# How each row begins, and the figures in it. A name is one in campaign/limits.py.
STATED = {
    "Characters in": ["CHARACTERS"],
    "Seats in": ["SEATS"],
    "Mentors in": ["MENTORS"],
    "Skills on": ["SKILLS_ON_SHEET"],
    "A name": ["NAME"],
    "A background": ["LINE"],
    "A note on": ["NOTE"],
    "Gear": ["TEXT"],
    "A game session's write-up": ["WRITE_UP"],
    "Earlier versions": ["VERSIONS"],
    "Lines of": ["GEAR_LINES"],
    "Fields": ["FIELDS"],
    "Ability scores in": ["ABILITIES"],
    "An ability score's name": ["ABILITY_NAME"],
    "A score": ["SCORE"],
    "A number in": ["FIELD_NUMBER"],
    "A portrait": ["PORTRAIT_BYTES", "PORTRAIT_PIXELS"],
    "Opening a portrait": ["PORTRAIT_MEMORY_BYTES"],
    "Tokens of": ["TOKENS"],
    "Entries in": ["API_PAGE"],
    "An `Idempotency-Key`": ["IDEMPOTENCY_KEY"],
    "Level": ["LEVEL"],
    "XP": ["AMOUNT"],
    "HP": ["HP"],
    "A modifier": [Options().most_modifier],
    "A Scoundrel": ["SLOTS"],
    "Weeks": ["WEEKS"],
    "Teachers that": ["SEEKINGS"],
    "The clock": ["DAY", "TURN"],
    "A move of": ["DAYS_AT_ONCE", "TURNS_AT_ONCE"],
    "Timers": ["TIMERS"],
    "Dice in": [notation.MOST_DICE, notation.MOST_SIDES],
    "A rating's word": [ladder.SHORTEST, ladder.LONGEST],
    "A rating's dice": [MOST_DICE, MOST_SIDES],
    "A form": ["FORM_BYTES", SILENCE_SECONDS],
    "A spreadsheet": ["SPREADSHEET_BYTES", cells.ROWS, cells.COLUMNS, cells.CELLS],
    "Opening a workbook": [cells.WORKBOOK_SECONDS, workbook.MEMORY_BYTES],
    "A campaign file": ["CAMPAIGN_FILE_BYTES"],
    "A one-time link": [links.LIFETIME.days],
    "Bringing back": [hosting.KEPT_FOR.days],
    "Changes of": ["WRITES"],
    "Sign-ins, in one browser": ["SIGN_INS"],
    "Sign-ins to one name": ["SIGN_INS_BY_NAME"],
    "Joins, knocks and one-time links, in one browser": ["JOINS"],
    "Uses of one invitation": ["JOINS_BY_LINK"],
}


def in_code(limit):
    value = getattr(limits, limit) if isinstance(limit, str) else limit
    return list(value) if isinstance(value, limits.Rate) else [value]


def in_words(cell):
    found = re.findall(r"(\d[\d,]*)( MB)?", cell.replace(" a minute", " in 1 minute"))
    return [int(digits.replace(",", "")) * (limits.MB if mb else 1) for digits, mb in found]


def test_every_row_has_the_figures_of_the_code():
    rows = {what: in_words(most) for what, most in ROWS if what != "What"}
    assert len(rows) == len(STATED)
    for beginning, stated in STATED.items():
        [figures] = [figures for what, figures in rows.items() if what.startswith(beginning)]
        assert figures == [n for limit in stated for n in in_code(limit)], beginning


def test_every_limit_has_a_row():
    stated = {limit for row in STATED.values() for limit in row}
    assert set(filter(str.isupper, vars(limits))) - stated == {"MB", "ENVELOPE_BYTES"}
