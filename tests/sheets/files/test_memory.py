"""No file takes more than about 15 times its size in memory."""

import json
import tracemalloc

import pytest

from campaign.limits import MB
from rules.refusal import Refusal
from tests.sheets.files.test_campaign_file import FIXTURE, imported

pytestmark = pytest.mark.slow

TIMES, BESIDES = 15, 3 * MB


def more(file, name, rows):
    first = len(file[name]) + 1
    file[name] += [row | {"number": number} for number, row in enumerate(rows, first)]


def long_log(file):
    roll = next(entry for entry in file["entries"] if entry["kind"] == "roll")
    more(file, "entries", [roll] * 1_500)


def hollow_facts(file):
    more(file, "entries", [file["entries"][0] | {"facts": {"": [{"": {}}] * 500}}] * 200)


def short_skills(file):
    more(file, "skills", [{"name": f"{n:x}"} for n in range(10_000)])


def empty_entries(file):
    file["entries"] = [{}] * 150_000


def one_vast_entry(file):
    file["entries"][0]["facts"] = {"": [{}] * 150_000}


def unknown_fields(file):
    file["entries"][0] |= {f"{n:x}": 0 for n in range(25_000)}


def wrong_levels(file):
    file["characters"][0]["awarded"] = [0] * 25_000


def content_of(change):
    change(file := json.loads(FIXTURE.read_bytes()))
    return json.dumps(file, ensure_ascii=False, separators=(",", ":")).encode()


@pytest.fixture
def peak(db):
    imported(FIXTURE.read_bytes())  # what is loaded once is not the file's doing
    yield lambda: tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()


@pytest.mark.parametrize("change", [long_log, hollow_facts, short_skills])
def test_a_good_file(peak, change):
    content = content_of(change)
    tracemalloc.start()
    imported(content)
    assert peak() < TIMES * len(content) + BESIDES


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (empty_entries, "entries 1 number"),
        (one_vast_entry, "far too large"),
        (unknown_fields, "far too large"),
        (wrong_levels, "far too large"),
    ],
)
def test_a_bad_file(peak, change, cause):
    content = content_of(change)
    tracemalloc.start()
    with pytest.raises(Refusal, match=cause):
        imported(content)
    assert peak() < TIMES * len(content) + BESIDES
