"""Ordinary dice on a sheet."""

import pytest
from django.template.loader import render_to_string

from sheets.dice.queries import panel
from sheets.log.lines import line_of
from sheets.models import Character
from tests.table import everything, fresh, text


def roll(table, faces=None, by=None, **data):
    real = {"real": "on", "faces": faces} if faces else {}
    return table.post(by or table.owner, "roll", table.wren, **real, **data)


def said(table, seat=None):
    return line_of(fresh(seat or table.other), table.entries()[-1]).text


@pytest.mark.parametrize(
    ("data", "faces", "words"),
    [
        ({"dice": "d20"}, "20", "d20 [20]"),
        ({"dice": "4d6kh3 STR"}, "2 6 2 5", "STR 4d6kh3 [2] [6] [2 dropped] [5] = 13"),
        ({"dice": "d4-3", "other": "", "throw": ""}, "1", "d4-3 [1] = −2"),
        ({"other": "1d20+1", "check": "yes"}, "7", "d20+1 [7] = 8"),
        ({"skill": "2d6 falling"}, "1 2", "falling 2d6 [1] [2] = 3"),
        (
            {"throw": "Wand: d4 <= 2: d8", "dice": "d6", "other": "Swim"},
            "8",
            "Wand: d4 <= 2 d8 [8]",
        ),
        ({"dice": "d20<=9"}, "10", "d20 [10] Failure (needs 9 or less)"),
        (
            {"throw": "Death: d20 ≥ 13", "modifier": "2"},
            "11",
            "Death d20 +2 [11] = 13 Success (needs 13 or more)",
        ),
        (
            {"throw": "DEX: d20 ≤ 9", "modifier": "-4"},
            "6",
            "DEX d20 at −4 [6] Failure (needs 5 or less)",
        ),
        ({"other": "(2d6+6)x5 gold"}, "5 4", "gold (2d6+6)×5 [5] [4] = 75"),
        ({"dice": "2d66kl"}, "3 5 2 6", "2d66kl1 [3 dropped] [5 dropped] [2] [6] = 26"),
        ({"dice": "40d1000"}, "1000 " * 40, f"40d1000 {'[1000] ' * 40}= 40,000"),
    ],
)
def test_dice_are_logged_and_touch_no_skill(table, data, faces, words):
    sheet = table.sheet()
    assert roll(table, faces, **data).status_code == 302
    assert said(table) == f"Wren: {words}"
    assert table.sheet() == sheet
    assert table.campaign.skills.count() == 2
    assert not table.campaign.entries.standing().attempts()


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ({"other": "41d6"}, "1 to 40 dice"),
        ({"skill": "d20+"}, "cannot be rolled"),
        ({"other": "2d6r1"}, "cannot be rolled"),
        ({"other": "d20 adv"}, "2d20kh"),
        ({"dice": "3#d20"}, "because of “#”"),
        ({"dice": "Climb"}, "cannot be rolled"),
        ({"dice": "", "throw": ""}, "Type the dice to roll"),
        ({"throw": "Axe: d8", "modifier": "21"}, "from -20 to 20"),
    ],
)
def test_a_refusal_says_why_and_keeps_what_was_typed(table, data, reason):
    before = everything()
    response = roll(table, note="in the dark", **data)
    assert response.status_code == 422
    assert reason in text(response)
    assert 'value="in the dark"' in response.text
    assert everything() == before


def test_a_tapped_skill_wins_over_dice_left_in_the_box(table):
    roll(table, skill="Climb", dice="d20", other="")
    assert table.entries()[-1].kind == "roll"


def test_a_skill_of_that_name_wins_until_it_is_undone(table):
    table.roll("D20 lore", 1)
    roll(table, skill="d20 lore")
    assert [entry.kind for entry in table.entries()[-2:]] == ["roll", "roll"]
    table.undo(table.roll("d8", 1))
    roll(table, skill="d8")
    assert table.entries()[-1].kind == "dice"


def test_the_answer_on_a_sheet_is_the_result_and_a_resend_rolls_nothing(table):
    sheet = table.wren.get_absolute_url()
    data = {"key": "k" * 16, "throw": "<b>Axe</b>: d8", "note": "at the ogre", "next": sheet}
    answer = roll(table, headers={"HX-Request": "true"}, **data)
    roll(table, **data)
    assert len(table.entries("dice")) == 1
    for response in answer, table.get(table.owner, "sheet", table.wren):
        assert "<b>Axe</b> d8" in text(response)
        assert "at the ogre" in text(response)


def test_a_player_undoes_only_their_latest_roll(table):
    roll(table, dice="d6")
    roll(table, dice="d8", how="practice")
    first, second = table.entries("dice")
    assert second.practice
    assert table.post(table.owner, "undo", first).status_code == 403
    assert table.post(table.owner, "undo", second).status_code == 302
    assert said(table) == "Wren: Dice undone"


def test_who_may_not_roll(table):
    assert roll(table, by=table.other, dice="d6").status_code == 403
    assert roll(table, dice="d6", how="sealed").status_code == 403
    assert table.post(table.owner, "gm-dice", dice="d6", how="open").status_code == 403
    Character.objects.update(status="dead")
    assert roll(table, dice="d6").status_code == 422
    assert not table.entries("dice")


def test_recent_rolls_are_offered_once_each_in_one_query(table, django_assert_num_queries):
    for dice in "d6 torch", "d20>=13", "d6 torch":
        roll(table, dice=dice)
    roll(table, by=table.gm, dice="d4 poison", how="sealed")
    with django_assert_num_queries(1):
        context = panel(table.owner, table.wren)
    assert context["recent_dice"] == [("d6", "torch"), ("d20 ≥ 13", "")]
    assert 'value="torch: d6"' in render_to_string("dice/panel.html", context)


def test_everyone_rolls_dice_now(table):
    dara = table.character("Dara")
    data = {"skill": "d6 initiative", "how": "open", "characters": [table.wren.pk, dara.pk]}
    table.post(table.gm, "everyone-rolls", check="yes", **data)
    assert {entry.character for entry in table.entries("dice")} == {table.wren, dara}
    assert table.campaign.skills.count() == 2


def test_a_roll_under_that_had_its_modifier_in_its_total_stays_as_it_fell(table):
    roll(table, "12", throw="DEX: d20 ≤ 9")
    entry = table.entries()[-1]
    entry.facts = {"format": 2, "who": "Gail", "name": "Wren", "dice": "d20", "purpose": "DEX"}
    entry.facts |= {"faces": [[20, 12, True]], "modifier": -4, "total": 8}
    entry.facts |= {"target": {"number": 9, "under": True}}
    entry.save()
    roll(table, "12", throw="DEX: d20 ≤ 9", modifier="-4")
    url = table.url("api:entries")
    old, new = table.bot(table.gm).get(url, {"after": entry.number - 1}).json()["entries"]
    assert old["text"] == "Wren: DEX d20 −4 [12] = 8 Success (needs 9 or less)"
    keys = "dice", "modifier", "total", "target", "success"
    assert [old["roll"][key] for key in keys] == ["d20 ≤ 9", -4, 8, 9, True]
    assert [new["roll"][key] for key in keys] == ["d20 ≤ 9", -4, 12, 5, False]


@pytest.mark.parametrize("typed", ["3#d20", "d20 adv", "2d6!", "2d6r1"])
def test_notation_that_we_lack_is_refused_wherever_it_is_typed(table, typed):
    bot, party = table.bot(table.gm), {"characters": [table.wren.pk], "how": "open"}
    url = table.url("api:roll", table.wren)
    before = everything()
    answers = [
        table.post(table.gm, "gm-dice", dice=typed),
        table.post(table.gm, "everyone-rolls", skill=typed, **party),
        table.post(table.gm, "add-field", name="Luck", kind="under", dice=typed),
        table.post(table.gm, "reward", coin=typed, share="each", **party),
        table.post(table.gm, "change-counter", table.wren, "hp", amount=typed, way="-"),
        *(bot.post(url, {key: typed}, "application/json") for key in ("dice", "skill")),
    ]
    assert {answer.status_code for answer in answers} == {422}
    assert everything() == before
