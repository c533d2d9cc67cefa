"""Rolling from a sheet, with the server's dice and with real ones."""

import pytest

from sheets.models import Note
from tests.table import Table, everything, text


def roll(table, skill="Climb", seat=None, **data):
    return table.post(seat or table.owner, "roll", table.wren, skill=skill, **data)


def answer(table, question, **typed):
    """Send the real dice form again, as a browser would."""
    carried = dict(question.context["carried"])
    accepted = " ".join(question.context["question"].accepted)
    return roll(table, **carried, accepted=accepted, **typed)


def test_a_sheet_shows_each_skills_dice_and_chance_and_only_its_player_rolls(table):
    assert 'aria-label="Roll Climb, d6 33%"' in table.get(table.owner, "sheet", table.wren).text
    theirs = table.get(table.other, "sheet", table.wren)
    assert "Climb 33% d6" in text(theirs)
    assert "Roll Climb" not in theirs.text


def test_a_tap_answers_with_the_skill_and_the_result_alone(table):
    here = table.wren.get_absolute_url()
    response = roll(table, next=here, note="a <wet> rope", headers={"HX-Request": "true"})
    (entry,) = table.entries("roll")
    assert f'id="fell-{entry.number}"' in response.text
    assert "a &lt;wet&gt; rope" in response.text
    assert "Search" not in response.text
    assert not entry.facts["real"]


def test_without_javascript_a_roll_leads_back_to_its_result(table):
    response = roll(table, next=table.wren.get_absolute_url(), modifier="20")
    table.roll("Search", 1)
    result = table.client(table.owner).get(response.url).context["result"]
    assert (result.event.skill, result.event.modifier, result.success) == ("Climb", 20, True)


def test_a_roll_never_leads_to_another_site(table):
    assert roll(table, next="//example.org/").url.startswith(table.wren.get_absolute_url())


def test_any_skill_can_be_tried_by_name_and_keeps_its_first_spelling(table):
    for typed in (" Éel  lore ", "éEL LORE"):
        roll(table, "", other=typed)
    assert set(table.sheet()) == {"Climb", "Search", "Éel lore"}
    assert len(table.entries("roll")) == 2


@pytest.mark.on_postgresql
@pytest.mark.parametrize(
    "bad", [{"skill": ""}, {"skill": "x" * 61}, {"skill": "a\0"}, {"modifier": "21"}]
)
def test_bad_input_is_shown_beside_its_field_and_the_rest_is_kept(table, bad):
    before = everything()
    response = roll(table, note="a wet rope", **bad)
    assert list(response.context["form"].errors) == list(bad)
    assert 'value="a wet rope"' in response.text
    assert everything() == before


def test_only_the_gm_seals_a_roll(table):
    assert roll(table, how="sealed").status_code == 403
    assert roll(table, seat=table.gm, how="sealed").status_code == 302


def test_a_player_practises_which_earns_nothing_and_starts_no_game_session(table):
    assert 'name="how" value="practice"' in table.get(table.owner, "roll", table.wren).text
    roll(table, how="practice", real="on", face="6")
    (entry,) = table.entries("roll")
    assert (entry.practice, entry.success, entry.earned) == (True, True, 0)
    assert not table.campaign.game_sessions.exists()
    roll(table)
    assert table.campaign.game_sessions.get().first_entry > entry.number


def test_real_dice_ask_for_the_improvement_roll_after_a_success(table):
    before = everything()
    first = roll(table, real="on", modifier="1", note="a wet rope")
    assert "Roll d6" in text(first)
    second = answer(table, first, face="4")
    assert "improvement roll" in text(second)
    assert everything() == before
    assert answer(table, second, faces="6").status_code == 302
    assert table.sheet()["Climb"] == "ROOKIE+N"
    assert Note.objects.get().text == "a wet rope"
    assert "real dice" in text(table.get(table.other, "party"))


def test_real_dice_ask_for_nothing_after_a_failure(table):
    assert roll(table, real="on", face="4").status_code == 302
    assert [entry.success for entry in table.entries("roll")] == [False]


@pytest.mark.parametrize(
    ("faces", "says"), [("7", "has no face"), ("six", "has no face"), ("2 3", "too many")]
)
def test_faces_that_cannot_be_are_shown_back(table, faces, says):
    before = everything()
    response = roll(table, "Juggle", real="on", faces=faces)
    assert response.status_code == 422
    assert says in text(response)
    assert f'value="{faces}"' in response.text
    assert everything() == before


def test_in_pips_a_natural_one_is_a_tally(db):
    table = Table("pips", wren=False)
    table.wren = table.character("Wren", {"Climb": "4+2"}, seat=table.owner)
    for face in ("1", "2", "12"):
        roll(table, real="on", face=face)
    assert [entry.success for entry in table.entries("roll")] == [True, True, False]
    assert table.sheet()["Climb"] == "4+3"


def test_the_sheet_link_opens_the_character_last_played(table):
    mule = table.character("Mule", seat=table.owner)
    assert table.get(table.owner, "my-sheet").url == table.wren.get_absolute_url()
    table.roll("Climb", character=mule, by=table.owner)
    assert table.get(table.owner, "my-sheet").url == mule.get_absolute_url()
    assert table.get(table.other, "my-sheet").status_code == 200
