"""The party page grows with what is on it, and a roll does not grow at all."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.table import Table, text


def party_of(size):
    table = Table()
    for at in range(size):
        skills = {f"Craft {at} {each}": "NOVICE" for each in "abcde"} | {"Swim": "VERSED"}
        table.last = table.character(f"Hand {at}", skills)
    return table


def test_ten_times_the_party_is_at_most_twelve_times_the_page(db):
    small, large = party_of(3), party_of(30)
    for seat in "gm", "owner":
        few, many = (each.get(getattr(each, seat), "party") for each in (small, large))
        cells = [page.text.count("<td") + page.text.count("<li") for page in (few, many)]
        assert cells[1] <= 12 * cells[0]
        assert all(f"Craft {at} e NOVICE" in text(many) for at in range(30))
        assert [skill for skill, _ in many.context["party"].grid] == ["Climb", "Search", "Swim"]
        assert not few.context["party"].own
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
