import pytest

from sheets.characters.actions import editing
from tests.forms import Page
from tests.table import everything, fresh, text


@pytest.fixture
def party(table):
    return [table.wren, *map(table.character, ["Bram", "Moss", "Pike"])]


def send(table, party, **data):
    said = {"characters": [each.pk for each in party], "share": "split", "xp": 1000, "shown": ""}
    return table.post(table.gm, "reward", **said | data)


def give(table, party, **data):
    return send(table, party, **data, shown=send(table, party, **data).context["shown"])


def xp(party):
    return [fresh(each).xp for each in party]


def test_a_reward_is_shown_and_then_given_once_and_can_be_undone(table, party):
    terms = {f"{party[3].pk}-share": "half", f"{party[0].pk}-bonus": "10%", "why": "the <ogre>"}
    before, preview = everything(), send(table, party[::-1], **terms)
    assert "Wren 314 XP" in text(preview)
    assert "Pike 143 XP" in text(preview)
    assert everything() == before

    for _resent in range(2):
        send(table, party, **terms, shown=preview.context["shown"], key="a" * 16)
    assert xp(party) == [314, 286, 285, 143]
    assert "the <ogre>" in text(table.get(table.other, "history"))
    assert b"the <ogre>" in table.get(table.other, "download-log").getvalue()

    table.undo(table.entries("gift")[0])
    assert xp(party) == [0, 0, 0, 0]


def test_shares_are_remembered(table, party):
    give(table, party, xp=7, **{f"{party[3].pk}-share": "half"})
    give(table, party, xp=70)
    assert xp(party) == [22, 22, 22, 11]
    assert fresh(party[3]).share == "half"


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"xp": "100"}, "Nothing is given yet"),
        ({"{}-bonus": "5"}, "Nothing is given yet"),
        ({"{}-bonus": "101"}, "from 0 to 100"),
        ({"{}-share": "none"}, "Nobody who is ticked takes a share"),
        ({"again": "yes"}, "Wren 1,000 XP"),
    ],
)
def test_only_what_was_shown_is_given(table, change, says):
    shown, before = send(table, [table.wren]).context["shown"], everything()
    change = {name.format(table.wren.pk): value for name, value in change.items()}
    assert says in text(send(table, [table.wren], shown=shown, **change))
    assert everything() == before


def test_a_preview_that_was_left_open_does_not_bring_an_old_share_back(table, party):
    url = table.url("reward")
    left_open = next(f for f in Page(url, send(table, party).text).forms() if f.action == url)
    give(table, party, **{f"{table.wren.pk}-share": "half"})
    again = table.client(table.gm).post(url, left_open.values)
    assert "Nothing is given yet" in text(again)
    assert "Wren 143 XP" in text(again)
    assert fresh(table.wren).share == "half"


def test_a_death_leaves_the_others_shares_as_they_were_typed(table, party):
    table.act(editing.set_status, party[1], "dead")
    refused = send(table, party, **{f"{party[2].pk}-share": "none", f"{party[3].pk}-bonus": "10"})
    assert "One of those has left play" in text(refused)
    assert [(row["share"].value(), row["bonus"].value()) for row, _ in refused.context["rows"]] == [
        ("full", "0"),
        ("none", "0"),
        ("full", "10"),
    ]
