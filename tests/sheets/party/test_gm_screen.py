"""What waits for the GM, rolls from the grid, “everyone rolls” and reveals."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from campaign.guards import fingerprint
from tests.open_pages import element
from tests.replaying import replayed
from tests.sheets.training.school import School, queries, refusal
from tests.table import Table, fresh, text

# The faces that earn a mark, and an untrained skill before and after.
LUCK = {"letters": ("6 6", "ROOKIE", "ROOKIE+N"), "pips": ("1", "1", "1+1")}
DRAWN = re.compile(r'<span class="face.*?</span>|<span class="brief".*?</b>\s*</span>', re.DOTALL)


@pytest.fixture(params=LUCK)
def table(db, request):
    table = replayed(Table, request.param)
    table.moss = table.character("Moss", seat=table.other)
    table.lucky, table.before, table.after = LUCK[request.param]
    return table


def roll(table, how, skill="Climb", **data):
    data |= {"real": "on", "faces": table.lucky, "next": table.url("party")}
    return table.post(table.gm, "roll", table.wren, skill=skill, how=how, **data)


def call(table, *who, **data):
    data = {"skill": "Climb", "how": "open", "characters": [c.pk for c in who]} | data
    return table.post(table.gm, "everyone-rolls", **data)


def gathered(table, seat):
    """The call's card as a screen reader has it: sentences, without faces or briefs."""
    card = element(table.get(seat, "party").text, "call")
    return text(DRAWN.sub("", card))


def test_what_waits_comes_first_and_only_for_the_gm(db):
    school = School()
    course = school.ask()
    school.roll("Search", 6, 6, sealed=True, note="the false floor")
    school.character("Moss", thief=True, waiting=1)
    gms, players = (text(school.get(seat, "party")) for seat in (school.gm, school.other))
    request = "Climb with Ash Wren asks to train Review"
    for words in request, "will earn 1 letter the false floor", "Moss has":
        assert gms.index(words) < gms.index("Just now")
        assert words not in players
    assert f'{school.url("training")}#course-{course.pk}"' in school.get(school.gm, "party").text
    review = text(element(school.get(school.gm, "training").text, f"course-{course.pk}"))
    assert all(words in review for words in ("Approve", "Dangerous", "60% worse"))


@pytest.mark.parametrize("how", ["open", "sealed", "practice"])
def test_a_cell_rolls_for_its_character(table, how):
    cell = f"{table.url('roll', table.wren)}?skill=Climb"
    assert cell in table.get(table.gm, "party-skills").text
    assert cell not in table.get(table.owner, "party-skills").text
    assert 'value="Climb"' in table.client(table.gm).get(cell).text
    if how == "practice":
        table.lucky = table.lucky[0]
    assert roll(table, how).url == table.url("party")
    assert table.sheet()["Climb"] == (table.after if how == "open" else table.before)
    assert ("Success" in text(table.get(table.owner, "party"))) == (how != "sealed")


def test_a_roll_is_revealed_once_and_never_after_an_undo(table):
    roll(table, "sealed")
    roll(table, "sealed")
    kept, undone = table.entries("sealed")
    table.post(table.gm, "undo", undone)
    assert "was undone" in refusal(table.post(table.gm, "reveal", undone))
    table.post(table.gm, "reveal", kept)
    assert "not sealed" in refusal(table.post(table.gm, "reveal", kept))
    assert table.sheet()["Climb"] == table.after
    assert "Reveal" not in text(table.get(table.gm, "party"))


def test_reveal_all_spares_a_roll_sealed_since(table):
    for skill in "Climb", "Search", "Swim":
        roll(table, "sealed", skill)
    table.post(table.gm, "reveal", table.entries("sealed")[1], **{"and-earlier": "yes"})
    assert table.sheet() == {"Climb": table.after, "Search": table.after, "Swim": table.before}


def test_the_gm_rolls_for_some_at_once(table):
    table.character("Fern")
    call(table, table.wren, table.moss, real="on", faces=f"{table.lucky} 3")
    results = gathered(table, table.other)
    assert all(words in results for words in ("Wren Climb", "Success", "Moss Climb 3 Failure"))
    assert "Fern" not in results
    assert table.sheet()["Climb"] == table.after


def test_a_sealed_call_gathers_each_result_once_when_revealed(table):
    assert "Roll for them now" in refusal(call(table, table.wren, how="sealed", ask="yes"))
    call(table, table.wren, table.moss, how="sealed", real="on", faces="3 3")
    assert gathered(table, table.owner).count("rolled in secret") == 2
    assert gathered(table, table.gm).count("Failure") == 2
    table.post(table.gm, "reveal", table.entries("sealed")[0])
    results = gathered(table, table.owner)
    assert (results.count("rolled in secret"), results.count("Failure")) == (1, 1)


def test_phones_are_asked_and_those_with_no_player_roll_at_once(table):
    fern = table.character("Fern")
    call(table, table.wren, table.moss, fern, ask="yes", modifier=-1)
    assert "The GM asks Wren to roll Climb" in text(table.get(table.owner, "history"))
    table.post(table.owner, "roll", table.wren, skill="Search")
    assert "Waiting for Wren" in gathered(table, table.gm)
    table.post(table.owner, "roll", table.wren, skill="climb", real="on", faces="3")
    results = gathered(table, table.gm)
    assert all(w in results for w in ("Fern Climb", "Wren Climb 3 −1", "Waiting for Moss"))
    table.post(table.gm, "stop-waiting", shown=fingerprint(table.entries("call")[-1]))
    assert fresh(table.moss).called is None


def test_a_late_answer_does_not_lose_the_call(table):
    call(table, table.wren, table.moss, ask="yes")
    table.roll("Climb", 3, by=table.owner)
    for _ in range(15):
        table.roll("Search", 3)
    card = "Everyone rolls Climb Stop waiting Wren Climb 3 Failure Waiting for Moss…"
    assert gathered(table, table.gm) == card
    table.roll("Climb", 2, character=table.moss, by=table.other)
    assert "Wren Climb 3 Failure Moss Climb 2 Failure" in gathered(table, table.gm)


def test_an_undone_answer_is_asked_for_again_on_the_same_terms(table):
    call(table, table.wren, ask="yes", modifier=-3, how="practice")
    table.undo(table.roll("Climb", 3, by=table.owner), by=table.owner)
    assert "Waiting for Wren" in gathered(table, table.gm)
    again = table.roll("Climb", 4, by=table.owner)
    assert (again.facts["modifier"], again.practice) == (-3, True)
    assert "Wren Climb 4 −3" in gathered(table, table.gm)


def test_no_undo_asks_for_a_call_that_is_over_or_asked_nobody(table):
    call(table, table.wren, ask="yes")
    answer = table.roll("Climb", 3, by=table.owner)
    call(table, table.wren, skill="Search")
    for entry in table.entries("roll")[-1], answer:
        table.undo(entry)
        assert fresh(table.wren).called is None


def test_a_call_follows_its_skill_to_a_new_name(table):
    call(table, table.wren, ask="yes")
    table.post(table.gm, "rename-skill", table.entries("call")[0].skill, name="Scale")
    assert 'value="Scale">Roll Scale<' in table.get(table.owner, "sheet", table.wren).text
    assert "The GM asks Wren to roll Scale" in text(table.get(table.owner, "history"))


def test_a_call_lapses_with_its_game_session(table):
    call(table, table.wren, ask="yes", modifier=-3, how="practice")
    with time_machine.travel(timezone.now() + timedelta(days=7)):
        for page in table.get(table.owner, "sheet", table.wren), table.get(table.owner, "party"):
            assert "The GM asks" not in text(page)
            assert "Waiting for" not in text(page)
        first = table.roll("Climb", 3, by=table.owner)
    assert (first.facts["modifier"], first.practice, first.call) == (0, False, None)


def test_queries_do_not_grow_with_what_waits(db):
    school = School()

    def counts(*names):
        for name in names:
            student = school.character(name, seat=school.owner)
            school.ask(student=student)
            call(school, student, school.wren, how="sealed")
        return [queries(school, seat, "party") for seat in (school.owner, school.gm)]

    assert counts("Moss") == counts("Fern", "Reed", "Sedge")
