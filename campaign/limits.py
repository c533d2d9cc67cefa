"""Every stated limit. docs/limits.md repeats them for people."""

from typing import NamedTuple


class Rate(NamedTuple):
    most: int
    minutes: int


WRITES = Rate(6_000, 1)  # for each account, and for the tokens of each seat
SIGN_INS = Rate(20, 10)  # for each browser
SIGN_INS_BY_NAME = Rate(60, 10)  # from all browsers that were never signed in to that account
JOINS = Rate(60, 10)  # for each browser; knocks and one-time links count too
JOINS_BY_LINK = Rate(600, 10)

NAME = 60
LINE = 200
NOTE = 500
TEXT = 10_000
WRITE_UP = 20_000
VERSIONS = 5  # of each text that the log does not hold

CHARACTERS = 500
SKILLS_ON_SHEET = 200
SEATS = 500
MENTORS = 500
LEVEL = 99
SLOTS = 12
HP = 9_999
AMOUNT = 999_999_999
WEEKS = 52
DAY = 999_999
TURN = 99_999
DAYS_AT_ONCE = 3_650  # in a move of the clock, or a timer
TURNS_AT_ONCE = 1_000
TIMERS = 20  # running for one character, the party or the GM
SEEKINGS = 5  # open for one character
GEAR_LINES = 200  # that are drawn as rows
FIELDS = 40
TOKENS = 20  # for each seat
API_PAGE = 100  # entries
IDEMPOTENCY_KEY = 255
ABILITIES = 12
ABILITY_NAME = 12
SCORE = 999
FIELD_NUMBER = 999_999
PORTRAIT_PIXELS = 80_000_000

MB = 2**20
FORM_BYTES = 2 * MB
SPREADSHEET_BYTES = 50 * MB  # room for the download of a party that is at every other limit
PORTRAIT_BYTES = 40 * MB
PORTRAIT_MEMORY_BYTES = 200 * MB
CAMPAIGN_FILE_BYTES = 100 * MB
ENVELOPE_BYTES = 2**16  # what a form wraps around an upload


def request_bytes(path: str) -> int:
    if path.endswith("/portrait/"):
        return PORTRAIT_BYTES
    if path.endswith("/characters/import/"):
        return SPREADSHEET_BYTES
    return CAMPAIGN_FILE_BYTES if path == "/campaigns/import/" else FORM_BYTES


def is_too_large(path: str, length: int) -> bool:
    return length > request_bytes(path) + ENVELOPE_BYTES
