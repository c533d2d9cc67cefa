"""A page is let off a redraw only when the parts that it is sent make it come out the same."""

import re
from collections import Counter
from random import Random

import pytest

from campaign import epoch
from sheets.characters.actions import editing
from sheets.rolling.actions import calls
from sheets.tonight import actions as tonight
from tests.table import Table, fresh

UNSTEADY = re.compile(
    r'name="(csrfmiddlewaretoken|key)" value="[^"]*"|data-(stream|now|revision)="[^"]*"'
    r'|hx-swap-oob="morph"'
)


@pytest.fixture
def table(transactional_db):
    table = Table()
    table.moss = table.character("Moss", seat=table.other)
    table.dob = table.character("Dob", seat=table.other)
    return table


def element(html, id):
    start = re.search(rf'<(\w+)[^<>]*\sid="{id}"', html)
    depth = 0
    for tag in re.finditer(rf"<(/?){start[1]}\b[^>]*>", html[start.start() :]):
        depth += -1 if tag[1] else 1
        if not depth:
            return html[start.start() : start.start() + tag.end()]
    raise AssertionError(f"#{id} never ends")


class OpenPage:
    def __init__(self, table, seat, route, *args):
        self.table, self.client, self.url = table, table.client(seat), table.url(route, *args)
        self.html, self.revision = self.fetch().text, fresh(table.campaign).revision

    def fetch(self, **headers):
        headers |= {"HX-Request": "true", "HX-Target": "page"}
        return self.client.get(self.url, headers=headers)

    def catch_up(self, drawn_in=None):
        """Which parts it is sent, having checked that they leave nothing out."""
        drawn_in = drawn_in or epoch.current()
        answer = self.fetch(skillbook_revision=str(self.revision), skillbook_epoch=drawn_in)
        whole, self.revision = self.fetch().text, fresh(self.table.campaign).revision
        if 'id="page"' in answer.text:
            self.html = whole
            return "page"
        assert answer["Skillbook-Revision"] == str(self.revision)
        parts = re.findall(r'\sid="([^"]+)"[^<>]*hx-swap-oob', answer.text)
        for id in parts:
            self.html = self.html.replace(element(self.html, id), element(answer.text, id))
        assert UNSTEADY.sub("", self.html).split() == UNSTEADY.sub("", whole).split()
        return re.sub(r"-\d+", "", " ".join(parts))


def fail(table, seat, character, **more):
    table.post(seat, "roll", character, skill="Climb", real="on", faces="1", **more)


def test_only_what_a_roll_changes_is_drawn_again(table):
    table.act(editing.correct, table.wren, {"Climb": 12})
    pages = [
        OpenPage(table, table.owner, "sheet", table.wren),
        OpenPage(table, table.other, "sheet", table.moss),
        OpenPage(table, table.gm, "party"),
    ]

    def sent():
        return [page.catch_up() for page in pages]

    fail(table, table.owner, table.wren)  # starts a game session, which changes what may be undone
    assert sent() == ["page", "page", "page"]
    fail(table, table.owner, table.wren)
    assert sent() == ["result", "others", "lately latest"]
    table.post(table.owner, "roll", table.wren, throw="", dice="d6 falling")
    assert sent() == ["result dice-panel", "others", "lately latest"]
    fail(table, table.other, table.dob)  # moves their Undo, and puts Climb on a sheet
    assert sent() == ["others", "page", "page"]
    fail(table, table.owner, table.wren)
    table.act(editing.edit, table.moss, gear="Rope")
    fail(table, table.owner, table.wren)
    assert sent() == ["page", "page", "page"]


def test_a_roll_that_spends_a_count_redraws_its_sheet(table):
    table.act(editing.edit, table.wren, gear="Sleep 2d8 1/1")
    table.roll("Climb", 1)
    page = OpenPage(table, table.owner, "sheet", table.wren)
    table.post(table.owner, "roll", table.wren, use="Sleep 2d8")
    assert page.catch_up() == "page"


def test_a_new_rating_comes_with_the_line(table):
    sly = table.character("Sly", {"Climb": "NOVICE+VERSE"}, seat=table.owner)
    table.roll("Climb", 1)
    page = OpenPage(table, table.other, "sheet", table.moss)
    table.post(table.owner, "roll", sly, skill="Climb", real="on", faces="6 8")
    assert page.catch_up() == "others moments"


def test_a_page_from_before_a_restore_is_drawn_whole_whatever_its_revision(table):
    page = OpenPage(table, table.other, "sheet", table.moss)
    assert page.catch_up() == ""
    assert page.catch_up(drawn_in="another") == "page"


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_any_run_of_rolls_leaves_every_page_as_if_drawn_whole(table, seed):
    random, sent = Random(seed), Counter()
    table.act(tonight.pick, [table.wren])
    players = [(table.owner, table.wren), (table.other, table.moss), (table.other, table.dob)]
    pages = [OpenPage(table, seat, "sheet", each) for seat, each in players[:2]]
    pages += [OpenPage(table, table.gm, "sheet", table.wren)]
    pages += [OpenPage(table, seat, "party") for seat in (table.gm, table.owner)]
    ways = [
        *[{"skill": "Climb", "real": "on", "faces": "1"}] * 5,
        {"skill": "Climb", "real": "on", "faces": "6 6"},
        {"skill": "Juggle", "real": "on", "faces": "1"},
        {"skill": "Climb", "real": "on", "faces": "1", "note": "wet"},
        {"skill": "Climb", "real": "on", "faces": "1", "how": "practice"},
        {"throw": "", "dice": "2d6 falling"},
    ]
    for turn in range(20):
        seat, character = random.choice(players)
        if turn == 12:
            table.act(calls.call, [fresh(character)], "Climb", ask=True)
        table.post(random.choice([seat] * 4 + [table.gm]), "roll", character, **random.choice(ways))
        sent.update(page.catch_up() for page in random.sample(pages, 3))
    assert sent.keys() >= {"page", "others", "lately"}
