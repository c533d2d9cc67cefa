import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from rules.ladder import LADDERS, build_ladder
from rules.systems import SWITCHES, SYSTEMS
from sheets.house_rules import actions as house_rules
from sheets.levels import actions as levels
from tests.table import Table, text

ROOT = Path(__file__).parents[3]
ODDS = re.compile(r"\d%|\d chance|on average|Mean attempts|luckiest")


def codes_in_the_source():
    files = [f for folder in ("rules", "sheets") for f in (ROOT / folder).rglob("*.py")]
    files += (ROOT / "templates").rglob("*.html")
    return {code for f in files for code in re.findall(r'"([BLCPT]\d)"', f.read_text("utf-8"))}


@pytest.mark.parametrize("choice", [0, 1, -1])
@pytest.mark.parametrize(("system", "families"), [("letters", "BLCT"), ("pips", "BP")])
def test_every_rule_that_can_be_linked_to_has_its_paragraph(db, system, families, choice):
    settings = {
        name: list(each.choices)[choice] for name, each in SYSTEMS[system].house.switches().items()
    }
    table = Table(system, **settings)
    anchors = re.findall(r' id="(\w+)"', table.get(table.owner, "rules").text)
    linked = {code for code in codes_in_the_source() if code[0] in families}
    assert {"B7", f"{system[0].upper()}5"} < linked
    assert {code: anchors.count(code) for code in linked} == dict.fromkeys(linked, 1)


def test_the_docs_have_every_rule_and_switch():
    docs = (ROOT / "docs" / "rules.md").read_text("utf-8")
    assert [code for code in codes_in_the_source() if f"**{code} " not in docs] == []
    assert [name for name in SWITCHES if f"| `{name}` |" not in docs] == []


def test_the_rulebook_is_written_from_the_campaigns_own_rules(table):
    said = text(table.get(table.owner, "rules"))
    assert "LEGEND 3d6 98.1% 53/54 0.46% 1/216" in said
    assert "with XP is not allowed" in said
    assert "ROOKIE d6 33.3% 1/3 16.67% 1/6 5.6% 1/18 108" in said
    rungs = [(rung.word, str(rung.dice)) for rung in LADDERS["standard"]]
    rungs[1:3] = ("GREENY", "2d4"), ("JUNIOR", "6d100")
    table.act(house_rules.set_rules, buy_rolls=True, rungs=build_ladder(rungs))
    said = text(table.get(table.owner, "rules"))
    assert "costs a Thief 100 XP" in said
    assert "starts at JUNIOR, and the rest at GREENY" in said
    assert "GREENY 2d4 62.5% 5/8 6.25% 1/16 3.9% 5/128 153.6" in said
    assert "NOVICE" not in said


def test_the_pace_chart_compares_two_ways_of_playing(pips):
    said = text(pips.get(pips.owner, "rules", rolls=1, compare="twice"))
    assert "The next pip 56 31–94 28 16–47" in said


@pytest.mark.parametrize("query", [{"rolls": "0"}, {"rolls": "nan"}, {"compare": "base_6"}])
def test_a_bad_pace_question_is_explained_over_the_usual_chart(table, query):
    response = table.get(table.owner, "rules", **query)
    assert response.context["form"].errors.keys() == query.keys()
    assert response.context["bars"] == table.get(table.owner, "rules").context["bars"]


def test_the_pace_chart_uses_the_campaigns_own_average(table):
    assert "Lately" not in text(table.get(table.owner, "rules"))
    for days_ago, times in (7, 3), (0, 2):
        for _ in range(times):
            table.roll("Climb", 1, now=timezone.now() - timedelta(days=days_ago))
    table.roll("Climb", 1, practice=True)
    table.undo(table.roll("Search", 1))
    response = table.get(table.owner, "rules")
    assert "rolled 2.5 times in a game session" in text(response)
    assert response.context["bars"] == table.get(table.owner, "rules", rolls=2.5).context["bars"]


def pages_with_odds(table, seat):
    """Follow every link in the campaign, and read the markup too: a label may hold a chance."""
    home = table.url("party")
    queue, found = [home], set()
    for path in queue:
        response = table.client(seat).get(path, follow=True)
        html = response.getvalue().decode(errors="replace")
        if ODDS.search(re.sub(r'(?s)width="[\d.]+%"|<style>.*?</style>', "", html)):
            found.add(response.resolver_match.url_name)
        queue += sorted(set(re.findall(f'href="({home}[^"#?]*)', html)) - set(queue))
    return found


@pytest.mark.slow
@pytest.mark.parametrize("system", ["letters", "pips", "ticks"])
def test_with_the_odds_hidden_a_player_sees_none_on_any_page(db, system):
    table = Table(system, wren=False, tick_die=20)  # on a d100, a skill's number is its chance
    table.wren = table.character(
        "Wren", {"Climb": table.campaign.rules.example}, seat=table.owner, thief=system == "letters"
    )
    table.act(levels.set_level, table.wren, 2)
    table.roll("Climb", 2, by=table.owner)
    shown = {"rules", "sheet", "history", "entry"} | ({"spend"} if system == "letters" else set())
    assert pages_with_odds(table, table.owner) >= shown

    table.act(house_rules.set_rules, show_odds=False)
    assert pages_with_odds(table, table.owner) == set()
    roll = {"skill": "Climb", "next": table.url("sheet", table.wren)}
    rolled = table.post(table.owner, "roll", table.wren, headers={"HX-Request": "true"}, **roll)
    assert "Climb" in rolled.text
    assert not ODDS.search(rolled.text)
    assert ODDS.search(table.get(table.gm, "rules").text)
