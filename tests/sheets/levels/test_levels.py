import pytest

from campaign.guards import fingerprint
from sheets.characters.actions import editing
from tests.replaying import replayed
from tests.table import Table, everything, form_data, fresh, text


@pytest.fixture
def thief(db):
    table = replayed(Table, wren=False, buy_rolls=True)
    skills = {"Climb": "MASTER+LEGE", "Swim": "LEGEND"}
    table.wren = table.character("Wren", skills, seat=table.owner, thief=True, xp=250)
    return table


def level(table, number):
    table.post(table.owner, "set-level", table.wren, level=number)
    return table.entries()[-1]


def place(table, **amounts):
    data = {f"place-{table.campaign.skills.get(name=s).pk}": n for s, n in amounts.items()}
    return table.post(table.owner, "spend", table.wren, **data)


def undo_latest(table):
    assert table.post(table.owner, "undo", table.entries()[-1]).status_code == 302


def buy(table, success, faces="6"):
    return table.post(table.owner, "buy-roll", table.wren, success, real="on", faces=faces)


def is_offered(table):
    return "Buy a roll" in text(table.get(table.owner, "sheet", table.wren))


def test_an_award_waits_on_the_sheet_and_the_gms_page_until_spent(thief):
    level(thief, 2)
    assert "1 level to spend" in text(thief.get(thief.owner, "sheet", thief.wren))
    assert "Wren has 1 level to spend" in text(thief.get(thief.gm, "party"))
    place(thief, Climb=1, Search=2)
    assert thief.sheet() == {"Climb": "MASTER+LEGEN", "Search": "ROOKIE+NO", "Swim": "LEGEND"}
    assert "to spend" not in text(thief.get(thief.gm, "party"))
    assert "Nothing is waiting" in text(place(thief, Search=3))
    assert thief.sheet()["Search"] == "ROOKIE+NO"


def test_only_the_owner_or_the_gm_changes_a_level(pips):
    assert pips.post(pips.other, "set-level", pips.wren, level=5).status_code == 403
    pips.post(pips.gm, "set-level", pips.wren, level=2)
    assert (fresh(pips.wren).level, fresh(pips.wren).waiting) == (2, 2)


def test_a_level_regained_gives_nothing_unless_it_was_undone(pips):
    for number in 2, 1, 2:
        level(pips, number)
    assert fresh(pips.wren).waiting == 2
    level(pips, 3)
    undo_latest(pips)
    assert (fresh(pips.wren).level, fresh(pips.wren).waiting) == (2, 2)
    level(pips, 3)
    assert fresh(pips.wren).waiting == 4


def test_a_level_is_undone_only_once_its_award_is_back(pips):
    reached = level(pips, 2)
    place(pips, Climb=1)
    assert "Undo the spending first" in text(pips.post(pips.gm, "undo", reached))
    undo_latest(pips)
    pips.post(pips.gm, "undo", reached)
    wren = fresh(pips.wren)
    assert (wren.level, wren.waiting, pips.sheet()["Climb"]) == (1, 0, "1")


def test_a_placement_that_comes_after_its_level_was_undone_is_told_so(pips):
    pips.undo(level(pips, 2))
    late = pips.post(pips.owner, "spend", pips.wren, shown=fingerprint(2))
    assert "so nothing was done" in text(late)


def test_becoming_a_thief_counts_for_later_levels_only(table):
    level(table, 3)
    table.act(editing.edit, table.wren, thief=True)
    level(table, 4)
    assert fresh(table.wren).waiting == 1


def test_a_thief_sees_what_each_choice_is_worth(thief):
    level(thief, 2)
    said = text(thief.get(thief.owner, "spend", thief.wren))
    assert "for 2 skills. That is worth 0.2 letters on average, against three" in said


@pytest.mark.parametrize(
    ("amounts", "reason"),
    [
        ({"Search": 2}, "Place exactly three letters"),
        ({"Climb": 3}, "Climb has room for 2 letters before LEGEND"),
        ({"Search": 4, "Climb": -1}, "Type a whole number from 0 to 20"),
    ],
)
def test_an_illegal_placing_is_refused_and_kept(thief, amounts, reason):
    level(thief, 2)
    before = everything()
    response = place(thief, **amounts)
    assert reason in text(response)
    assert set(map(str, amounts.values())) <= set(form_data(response).values())
    assert everything() == before


def test_rolling_every_skill_with_real_dice_and_undoing_it(thief):
    level(thief, 2)
    before = thief.sheet()

    def send(**faces):
        return text(
            thief.post(
                thief.owner,
                "roll-all",
                thief.wren,
                shown=fingerprint(fresh(thief.wren).waiting),
                real="on",
                **faces,
            )
        )

    assert "Improvement roll for Climb Roll 2d6" in send()
    assert "Improvement roll for Search Roll d6" in send(faces="6 6")
    assert "A d6 has no face “7”" in send(accepted="6 6", faces="7")
    assert (thief.sheet(), fresh(thief.wren).waiting) == (before, 1)
    send(accepted="6 6", face="5")
    assert (thief.sheet(), fresh(thief.wren).waiting) == (before | {"Climb": "MASTER+LEGEN"}, 0)
    assert "real dice" in text(thief.get(thief.other, "entry", thief.entries()[-1]))
    undo_latest(thief)
    assert (thief.sheet(), fresh(thief.wren).waiting) == (before, 1)


def test_a_roll_is_bought_once_and_undoing_it_returns_the_xp(thief):
    success = thief.roll("Search", 5, 1)
    assert is_offered(thief)
    buy(thief, success)
    assert (thief.sheet()["Search"], fresh(thief.wren).xp) == ("ROOKIE+N", 150)
    assert not is_offered(thief)
    assert "straight after a success" in text(buy(thief, success))
    undo_latest(thief)
    assert (thief.sheet()["Search"], fresh(thief.wren).xp) == ("ROOKIE", 250)
    assert not is_offered(thief)


@pytest.mark.parametrize(
    "then",
    [
        lambda table: table.roll("Search", 1),
        lambda table: table.roll("Search", 5, practice=True),
        lambda table: table.roll("Search", 5, 1, sealed=True),
        lambda table: table.roll("Swim", 3, 3, 3),
        lambda table: level(table, 2),
        lambda table: table.undo(table.entries()[-1]),
        lambda table: table.post(
            table.owner, "change-counter", table.wren, "xp", amount="99", way="="
        ),
    ],
    ids=["failure", "practice", "sealed", "top rating", "level", "undone", "too little XP"],
)
def test_the_offer_passes(thief, then):
    success = thief.roll("Search", 5, 1)
    then(thief)
    before = everything()
    assert not is_offered(thief)
    assert 'rules/#L6"' in buy(thief, success).text
    assert everything() == before


def test_an_old_offer_does_not_buy_a_roll_in_a_newer_skill(thief):
    old = thief.roll("Search", 5, 1)
    thief.roll("Ride", 5, 1)
    assert "that offer has passed" in text(buy(thief, old))


@pytest.mark.parametrize(
    ("share", "given"), [("each", [(101, 7), (101, 7)]), ("split", [(51, 4), (50, 3)])]
)
def test_the_party_is_rewarded_in_one_entry(table, share, given):
    party = [table.wren, table.character("Moss"), table.character("Fern")]
    ticked = [each.pk for each in party[:2]]
    table.post(table.gm, "reward", xp=101, coin=7, share=share, characters=ticked)
    assert [(each.xp, each.coin) for each in map(fresh, party)] == [*given, (0, 0)]
    table.post(table.gm, "undo", table.entries()[-1])
    assert [(each.xp, each.coin) for each in map(fresh, party)] == [(0, 0)] * 3


def test_a_reward_needs_the_gm_an_amount_and_somebody_to_get_it(table):
    data = {"share": "each", "characters": [table.wren.pk]}
    before = everything()
    assert table.post(table.owner, "reward", xp=5, **data).status_code == 403
    assert "Type an amount" in text(table.post(table.gm, "reward", **data))
    assert "Tick at least one" in text(table.post(table.gm, "reward", xp=5, share="split"))
    assert everything() == before


def test_a_leap_is_asked_about_and_the_sheet_offers_undo(table):
    page = form_data(table.get(table.owner, "set-level", table.wren))
    assert table.post(table.owner, "set-level", table.wren, **page).status_code == 302
    page = form_data(table.get(table.owner, "set-level", table.wren))
    asked = table.post(table.owner, "set-level", table.wren, **page | {"level": 23})
    assert "from level 2 to level 23" in text(asked)
    assert fresh(table.wren).level == 2
    table.post(table.owner, "set-level", table.wren, **form_data(asked))
    leap = table.entries("level")[-1]
    assert table.url("undo", leap) in table.get(table.owner, "sheet", table.wren).text
    table.post(table.owner, "undo", leap)
    assert fresh(table.wren).level == 2
