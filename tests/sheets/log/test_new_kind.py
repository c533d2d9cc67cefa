"""The example in CONTRIBUTING.md, as it stands there."""

import re
from pathlib import Path

import pytest

from sheets.files import checking, exporting, importing
from sheets.log.events import KINDS
from tests.table import fresh, text

IMPORTS = """
from django.utils.translation import gettext_lazy, ngettext
from campaign.writing.writes import Write, action
from rules.healing import hp_after
from sheets.access import require_player_of
from sheets.log.events import Event, Who
from sheets.log.ledger import Ledger
from sheets.log.wording import Words, say
from sheets.models import Character, Counter, Entry
"""


@pytest.fixture
def rest():
    page = (Path(__file__).parents[3] / "CONTRIBUTING.md").read_text("utf-8")
    example = {"__name__": __name__}
    exec("\n".join([IMPORTS, *re.findall(r"^```python\n(.*?)^```", page, re.S | re.M)]), example)
    yield example["rest"]
    del KINDS["rest"]


def test_one_class_is_a_kind_of_entry_everywhere(table, rest):
    entry = table.act(rest, table.wren, 2, by=table.owner)
    assert fresh(table.wren).hp == 11
    log = table.get(table.owner, "history", kind="rest")
    assert [line.text for line in log.context["lines"]] == ["Wren: rested for 2 nights"]
    assert "Rest,Olive,Wren,,Wren: rested for 2 nights" in text(table.get(table.gm, "download-log"))

    table.post(table.owner, "undo", entry)
    assert fresh(table.wren).hp == 9
    assert "Rest undone HP −2, now 9" in text(table.get(table.owner, "history"))

    file = "".join(exporting.export(table.campaign.pk))
    copy = importing.create(checking.read(file.encode())).campaign
    assert "".join(exporting.export(copy.pk)) == file
