"""The page of skills grows with what is on it, and a roll does not grow at all."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets.training.actions import mentors
from tests.table import Table, text
from tests.test_sizes import crowd


def party_of(size):
    table = Table()
    for at in range(size):
        skills = {f"Craft {at} {each}": "NOVICE" for each in "abcde"} | {"Swim": "VERSED"}
        table.last = table.character(f"Hand {at}", skills)
    return table


def grid_of(page):
    rows = (row.read() for row in page.context["party"].grid.rows)
    return {row["skill"]: row["cells"] for row in rows}


def test_ten_times_the_party_is_at_most_twelve_times_the_page(db):
    small, large = party_of(3), party_of(30)
    for seat in "gm", "owner":
        few, many = (each.get(getattr(each, seat), "party-skills") for each in (small, large))
        cells = [page.text.count("<td") + page.text.count("<li") for page in (few, many)]
        assert cells[1] <= 12 * cells[0]
        assert all(f"Craft {at} e NOVICE" in text(many) for at in range(30))
        assert list(grid_of(many)) == ["Climb", "Search", "Swim"]
        assert not few.context["party"].grid.own
        roll = f"{large.url('roll', large.last)}?skill=Craft%2029%20e"
        assert (roll in many.text) == (seat == "gm")


def test_a_roll_makes_as_many_queries_in_a_large_party(db):
    def cost(table):
        table.roll("Swim", 1, character=table.last)
        table.get(table.gm, "party")
        said = {"skill": "Swim", "real": "on", "face": "1", "next": table.last.get_absolute_url()}
        with CaptureQueriesContext(connection) as made:
            answer = table.post(
                table.gm, "roll", table.last, headers={"HX-Request": "true"}, **said
            )
        assert "Failure" in answer.text
        return len(made)

    assert cost(party_of(1)) == cost(party_of(12))


def test_with_too_many_for_a_grid_each_skill_opens_everybody_at_it(table):
    hands, crafts = crowd(table, 30, 50)
    opened = table.url("party-skill", crafts[7])
    roll = f"{table.url('roll', hands[2])}?skill=Craft+7"
    call = f"{table.url('everyone-rolls')}?skill=Craft+7"
    for seat in table.gm, table.owner:
        party = table.get(seat, "party-skills")
        assert opened in party.text
        assert "Craft 49 Search" in text(party)
        page = table.client(seat).get(opened)
        assert "Hand 1 ★ MASTER Hand 0 EXPERT" in text(page)
        assert "Wren" in text(page)  # who can try it untrained
        assert (roll in page.text) == (call in page.text) == (seat == table.gm)

    table.post(table.gm, "pick-tonight", characters=[each.pk for each in hands[:6]])
    assert "Roll Craft 7 for Hand 2" in table.get(table.gm, "party-skills").text
    assert "Hand 6" not in text(table.client(table.gm).get(opened))


def test_a_skill_that_only_a_hidden_mentor_has_cannot_be_opened(table):
    mentor = table.act(mentors.write_down, None, {"Poison": 30}, name="Ash")
    assert table.get(table.owner, "party-skill", mentor.skills.get().skill).status_code == 404
