"""“Everyone rolls” for a save or an ability check."""

import pytest

from sheets.fields.actions import change_field
from sheets.log.events import event_of
from sheets.models import Character, FieldKind
from sheets.rolling.actions import calls, rolls
from tests.table import form_data, fresh, text


@pytest.fixture
def party(table):
    """Wren saves on 13 and has STR 9. Bo, who has no player, saves on 16. Cy has no numbers."""
    bo, cy = table.character("Bo"), table.character("Cy", seat=table.other)
    poison = table.campaign.sheet_fields.create(name="Poison", kind=FieldKind.OVER, dice="d20")
    poison.field_values.create(character=table.wren, text="13")
    poison.field_values.create(character=bo, text="16")
    Character.objects.filter(pk=table.wren.pk).update(scores={"STR": 9})
    return [fresh(each) for each in (table.wren, bo, cy)]


def call(table, party, save, **said):
    keys = [each.pk for each in party]
    return table.post(
        table.gm, "everyone-rolls", save=save, characters=keys, **{"how": "open"} | said
    )


def test_the_dialog_offers_checks_and_takes_one_from_its_address(table, party):
    assert "Poison STR" in text(table.get(table.gm, "everyone-rolls"))
    page = table.get(table.gm, "everyone-rolls", pick="check:Poison").content.decode()
    assert '<option value="Poison" selected>' in page
    assert 'name="skill" maxlength' in page  # which is empty


def test_each_rolls_against_their_own_number(table, party):
    made = table.act(calls.call_check, party, "Poison", ask=False, modifier=1, dice=[12, 12])
    answers = [event_of(each) for each in made.answers.order_by("number")]
    assert [(each.name, each.succeeded) for each in answers] == [("Wren", True), ("Bo", False)]
    assert event_of(made).lacking == ("Cy",)
    assert not table.campaign.skills.filter(name="Poison").exists()
    assert "Cy has no number for Poison" in text(table.get(table.gm, "party"))


@pytest.mark.parametrize("sealed", [False, True])
def test_a_penalty_makes_an_ability_check_harder(table, party, sealed):
    table.act(calls.call_check, party, "STR", ask=False, modifier=-4, sealed=sealed, dice=[6])
    if sealed:
        table.act(rolls.reveal_all, up_to=fresh(table.campaign).last_entry)
    assert "Failure (needs 5 or less)" in text(table.get(table.owner, "party"))
    assert "needs ≤ 5" in text(table.get(table.owner, "sheet", table.wren))


def test_a_player_with_no_number_is_asked_to_fill_it_in_and_can_then_answer(table, party):
    cy = party[2]
    call(table, party, "Poison", ask="yes", modifier=2)
    assert "The GM asks Cy to roll Poison" in text(table.get(table.other, "history"))
    assert "Poison, which has no number yet" in text(table.get(table.other, "sheet", cy))
    assert "Cy has no number for Poison" in text(table.get(table.gm, "party"))

    table.campaign.sheet_fields.get().field_values.create(character=cy, text="12")
    assert "+2 is added Roll Poison" in text(table.get(table.other, "sheet", cy))
    table.post(table.other, "roll", cy, throw="Poison: d20 ≥ 12", answering="Poison")
    assert event_of(table.entries("dice")[-1]).modifier == 2
    assert "Cy has no number" not in text(table.get(table.gm, "party"))


def test_a_check_that_nobody_has_is_refused(table, party):
    assert "None of them has a number for DEX" in text(call(table, party, "DEX"))
    assert not table.entries("call")


def test_a_phone_answers_once_on_the_calls_terms_and_again_after_an_undo(table, party):
    call(table, party, "STR", ask="yes", modifier=2)
    assert "The GM asks Wren to roll STR" in text(table.get(table.owner, "history"))
    assert 'id="answer" form="roll" name="throw" value="STR: d20 ≤ 9"' in (
        table.get(table.owner, "sheet", table.wren).content.decode()
    )
    assert "Wren, Cy to roll STR" in text(table.get(table.gm, "everyone-rolls"))
    for throw in "Poison: d20 ≥ 13", "STR: d20 ≤ 9", "STR: d20 ≤ 9":
        table.post(table.owner, "roll", table.wren, throw=throw)
    made, (_, answer, again) = table.entries("call")[0], table.entries("dice")
    assert list(made.answers.all()) == [answer]
    assert (event_of(answer).modifier, event_of(again).modifier) == (2, 0)
    table.undo(answer)
    assert fresh(table.wren).called == made
    table.act(calls.stop_waiting)
    assert event_of(table.entries("call-stopped")[0]).skill == "STR"


@pytest.mark.parametrize(
    ("make", "name", "tap"),
    [
        (calls.call, "Climb", {"skill": "Climb"}),
        (calls.call_check, "STR", {"throw": "STR: d20 ≤ 9"}),
    ],
)
def test_an_answer_that_comes_after_its_call_has_ended_is_not_rolled(table, party, make, name, tap):
    def send(**said):
        before = fresh(table.campaign).last_entry
        answer = table.post(table.owner, "roll", table.wren, **said)
        return answer, fresh(table.campaign).last_entry - before

    table.act(make, party[:1], name, ask=True, modifier=-2)
    sheet = table.get(table.owner, "sheet", table.wren)
    assert f'form="roll" name="answering" value="{name}"' in sheet.text
    tap = tap | table.sees_call(table.wren)
    table.act(make, party[:1], name, ask=True, modifier=-2)  # asked again, it still counts
    assert send(**tap)[1] == 1

    late, logged = send(**tap)
    assert ("no longer waiting" in text(late), logged) == (True, 0)
    assert 'name="answering"' not in late.text
    assert send(**form_data(late))[1] == 1
    assert send(skill="Search", answering=name)[1] == 1


@pytest.mark.parametrize(
    ("make", "name", "tap"),
    [
        (calls.call, "Climb", {"skill": "Climb"}),
        (calls.call_check, "STR", {"throw": "STR: d20 ≤ 9"}),
    ],
)
def test_an_answer_takes_its_call_off_the_sheet_at_once(table, party, make, name, tap):
    table.act(make, party[:1], name, ask=True)
    asked = f'id="asked-{table.entries("call")[0].pk}"'
    assert asked in table.get(table.owner, "sheet", table.wren).text

    sent = tap | {"next": table.wren.get_absolute_url(), "headers": {"HX-Request": "true"}}
    answer, again = (table.post(table.owner, "roll", table.wren, **sent) for _ in range(2))
    assert f'{asked} hx-swap-oob="delete"' in answer.text
    assert "asked-" not in again.text


@pytest.mark.parametrize(
    ("make", "name", "tap"),
    [
        (calls.call, "Climb", {"skill": "Climb"}),
        (calls.call_check, "STR", {"throw": "STR: d20 ≤ 9"}),
    ],
)
@pytest.mark.parametrize(
    ("shown", "now"),
    [
        ({"modifier": 3}, {"modifier": -3}),
        ({"practice": True}, {}),
        (None, {"practice": True}),
        (None, {"modifier": -3}),
    ],
)
def test_a_roll_takes_no_terms_that_its_player_did_not_see(
    table, party, make, name, tap, shown, now
):
    if shown:
        table.act(make, party[:1], name, ask=True, **shown)
    tap = {"terms": ""} | tap | table.sees_call(table.wren)
    call = table.act(make, party[:1], name, ask=True, **now)
    asked = table.post(table.owner, "roll", table.wren, **tap)
    assert "may be new to you" in text(asked)
    assert table.entries()[-1] == call
    table.post(table.owner, "roll", table.wren, **form_data(asked))
    assert table.entries()[-1].call == call


def test_the_gm_does_not_roll_again_for_somebody_who_has_just_answered(table):
    table.act(calls.call, [table.wren], "Climb", ask=True, modifier=-2)
    assert 'name="answering" value="Climb"' in table.get(table.gm, "roll", table.wren).text
    for seat in table.owner, table.gm:
        table.post(seat, "roll", table.wren, skill="Climb", answering="Climb")
    assert [entry.seat for entry in table.entries("roll")] == [table.owner]


def test_a_sealed_check_gathers_on_its_call_when_it_is_revealed(table, party):
    call(table, party, "Poison", how="sealed")
    table.act(rolls.reveal_all, up_to=fresh(table.campaign).last_entry)
    assert [each.call for each in table.entries("dice-reveal")] == table.entries("call") * 2


@pytest.mark.parametrize("tapped", ["Doom", "Poison"])
def test_a_call_follows_its_check_through_renames(table, party, tapped):
    call(table, party, "Poison", ask="yes", modifier=2)
    for name in "Venom", "Doom":
        table.act(change_field, table.campaign.sheet_fields.get(), name=name)
    assert "The GM asks for Doom at +2" in text(table.get(table.gm, "party"))
    assert "for Wren, Cy to roll Doom" in text(table.get(table.gm, "everyone-rolls"))
    assert "The GM asks Wren to roll Doom" in text(table.get(table.owner, "rules"))
    sheet = text(table.get(table.owner, "sheet", table.wren))
    assert "The GM asks +2 is added Roll Doom" in sheet
    table.post(table.owner, "roll", table.wren, throw=f"{tapped}: d20>=13")
    assert table.entries("dice")[-1].call == table.entries("call")[0]
    assert fresh(table.wren).called is None


def test_a_check_that_a_player_types_is_rolled_and_makes_no_skill(table, party):
    skills = table.campaign.skills.count()
    call(table, party[:1], "Poison", ask="yes", modifier=2)
    table.post(table.owner, "roll", table.wren, skill="poison", check="yes", answering="Poison")
    answer = table.entries()[-1]
    assert (answer.kind, bool(answer.call), event_of(answer).modifier) == ("dice", True, 2)
    table.post(table.owner, "roll", table.wren, skill="str", check="yes")
    assert event_of(table.entries()[-1]).purpose == "STR"
    refused = table.post(table.other, "roll", party[2], skill="STR", check="yes")
    assert "Cy has no number for STR" in text(refused)
    assert table.campaign.skills.count() == skills


def test_a_typed_check_is_no_late_answer_and_a_slip_for_one_is_asked_about(table, party):
    late = table.post(table.owner, "roll", table.wren, skill="Poison", check="", answering="Poison")
    assert "no longer waiting" in text(late)
    asked = table.post(table.owner, "roll", table.wren, skill="Poisen", check="yes")
    assert "Did you mean Poison?" in text(asked)
    assert 'name="check" value=""' in asked.text
    table.post(table.owner, "roll", table.wren, skill="Poison", check="")
    assert event_of(table.entries()[-1]).purpose == "Poison"
