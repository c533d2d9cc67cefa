"""Charts and stories of small logs, whose right answers are worked out here."""

import pytest

from sheets.campaigns.skill_list import actions as skill_list
from sheets.levels import actions as levels
from tests.sheets.history.logs import (
    EVENING,
    FAILURE,
    LETTER,
    SUCCESS,
    correct,
    later,
    reveal,
    skill,
    study,
)
from tests.table import Table, text


def charts(table, **query):
    return table.get(table.owner, "charts", **query).context


def story(table, name="Climb"):
    return table.get(table.owner, "story", table.wren, skill(table, name))


def marks(table):
    """Those that stand and those that were lost, oldest first, each with its entry's number."""
    told = story(table).context["story"]
    standing = [each for chapter in told.chapters for each in chapter.marks]
    return [[(m.text, m.line.number) for m in each] for each in (standing, told.lost)]


@pytest.fixture
def played(table):
    table.roll("Climb", *LETTER, now=EVENING)
    mistake = table.roll("Climb", *LETTER, now=EVENING)
    table.roll("Climb", 6, practice=True, now=EVENING)
    hidden = table.roll("Climb", *LETTER, sealed=True, now=EVENING)
    table.roll("Search", *LETTER, sealed=True, now=EVENING)
    table.roll("Climb", *FAILURE, now=later(days=7))
    table.undo(mistake, now=later(days=7))
    reveal(table, hidden, now=later(days=7))
    study(table, 6, 6, 6, now=later(days=8))
    return table


def test_a_skill_climbs_over_the_game_sessions(played):
    page = charts(played)
    [climb] = page["climbs"]
    assert list(page["points"]) == [1, 2]
    assert climb.labels == ["ROOKIE", "ROOKIE+N", "ROOKIE+NO", played.sheet()["Climb"]]
    assert climb.rungs == [("ROOKIE", 40), ("NOVICE", 10)]
    assert climb.path.startswith("M74 40H74V40H145V35H217V30H288")
    assert " ".join(climb.labels) in text(played.get(played.owner, "charts"))


def test_the_pace_and_the_story_count_the_same_rolls(played):
    pace = charts(played)["pace"]
    for [tally] in pace.characters, pace.skills:
        assert (tally.rolls, tally.earned) == (3, 2)
        assert tally.expected == pytest.approx(3 * 1 / 3 * 1 / 6)
    assert pace.unused == ["Search"]
    assert "3 rolls and 2 successes" in text(story(played))


def test_a_revealed_roll_that_is_undone_leaves_the_charts(table):
    table.roll("Climb", *FAILURE)
    hidden = table.roll("Climb", *LETTER, sealed=True)
    reveal(table, hidden)
    table.undo(hidden)
    page = charts(table)
    [tally] = page["pace"].characters
    assert (tally.rolls, tally.earned, page["climbs"]) == (1, 0, [])


def test_a_long_campaign_is_sampled_up_to_its_latest_game_session(table, monkeypatch):
    monkeypatch.setattr("sheets.history.charts.MOST_POINTS", 2)
    for day in range(4):
        table.roll("Climb", *LETTER, now=later(days=day))
    page = charts(table)
    assert list(page["points"]) == [2, 4]
    assert page["climbs"][0].values == [6, 8, 10, 10]


def test_what_a_character_came_with_is_not_growth(table):
    table.roll("Climb", *SUCCESS)
    bram = table.character("Bram", {"Climb": "EXPERT"})
    page = charts(table, character=bram.pk)
    assert (page["character"], page["climbs"]) == (bram, [])
    assert charts(table, character="nobody")["character"] == table.wren


def test_a_merged_spelling_keeps_its_rolls_and_its_story(table):
    slip = table.roll("Clmb", *LETTER)
    table.roll("Climb", *FAILURE)
    table.act(skill_list.merge_skills, skill(table, "Clmb"), skill(table, "Climb"))
    assert [(tally.name, tally.rolls) for tally in charts(table)["pace"].skills] == [("Climb", 2)]
    assert marks(table) == [[("N", slip.number)], []]


def test_a_spelling_whose_value_gave_way_is_told_apart(table):
    slip = table.roll("Clmb", *LETTER)
    kept = [table.roll("Climb", *LETTER).number for _ in range(2)]
    table.act(skill_list.merge_skills, skill(table, "Clmb"), skill(table, "Climb"))
    assert marks(table) == [list(zip("NO", kept, strict=True)), []]
    assert [x.number for x in story(table).context["story"].other_spellings] == [slip.number]
    left_open = table.get(table.owner, "story", table.wren, slip.skill_id)
    assert left_open.context["skill"].name == "Climb"


def test_growth_from_before_the_first_game_session_is_drawn(table):
    study(table, 6, 6, 5, now=EVENING)
    table.roll("Climb", *FAILURE, now=later(days=1))
    [climb] = charts(table)["climbs"]
    assert climb.labels == ["ROOKIE", "ROOKIE+N", "ROOKIE+N"]


def test_a_letter_revealed_in_downtime_is_drawn_at_the_latest_game_session(table):
    hidden = table.roll("Climb", *LETTER, sealed=True, now=EVENING)
    table.roll("Search", *FAILURE, now=later(days=7))
    reveal(table, hidden, now=later(days=8))
    [climb] = charts(table)["climbs"]
    assert climb.labels == ["ROOKIE", "ROOKIE", "ROOKIE+N", "ROOKIE+N"]


def test_each_letter_remembers_what_made_it(table):
    roll = table.roll("Climb", *LETTER, note="the mill wheel", now=EVENING)
    revealed = reveal(table, table.roll("Climb", *LETTER, sealed=True))
    fixed = correct(table, "Climb", "NOVICE+V", "from the old sheet")
    table.roll("Climb", 8, 8, sealed=True)
    assert marks(table) == [
        [("N", roll.number), ("O", revealed.number), ("VICE", fixed.number), ("V", fixed.number)],
        [],
    ]
    for words in "Spelling VERSED", "the mill wheel", "Fri 7 Mar 2031", "from the old sheet":
        assert words in text(story(table))


def test_a_letter_remembers_its_mentor(table):
    study(table, 6, 6, 6)
    assert "week 1: Ash" in text(story(table))


def test_later_letters_slide_into_the_place_of_an_undone_one(table):
    first, second = (table.roll("Climb", *LETTER) for _ in range(2))
    undo = table.undo(first)
    assert marks(table) == [[("N", second.number)], [("O", undo.number)]]


def test_undoing_a_loss_gives_each_letter_its_story_back(table):
    first, second = (table.roll("Climb", *LETTER) for _ in range(2))
    loss = correct(table, "Climb", "ROOKIE")
    assert marks(table) == [[], [("NO", loss.number)]]
    table.undo(loss)
    assert marks(table)[0] == [("N", first.number), ("O", second.number)]


def test_tallies_and_pips_remember_too(pips):
    pips.act(levels.set_level, pips.wren, 2)
    placed = pips.act(levels.place, pips.wren, {"Climb": 1})
    roll = pips.roll("Climb", 1)
    assert marks(pips) == [[("1 pip", placed.number), ("1 tally", roll.number)], []]


def test_a_placed_pip_goes_in_under_the_tallies_that_were_there(pips):
    roll = pips.roll("Climb", 1)
    pips.act(levels.set_level, pips.wren, 2)
    placed = pips.act(levels.place, pips.wren, {"Climb": 1})
    assert marks(pips) == [[("1 pip", placed.number), ("1 tally", roll.number)], []]


def test_a_skill_taken_off_the_sheet_keeps_its_story(table):
    correct(table, "Juggle", "ROOKIE+NO")
    correct(table, "Juggle", None)
    assert "Lost along the way NO" in text(story(table, "Juggle"))


def test_a_skill_that_the_table_has_not_heard_of_has_no_story(table):
    table.campaign.skills.create(name="Necromancy", folded="necromancy")
    assert story(table, "Necromancy").status_code == 404


def test_without_tallies_the_pace_only_counts_rolls(db):
    table = Table("pips", tallies=False)
    table.roll("Climb", 1)
    assert "pace Character Rolls Wren 1 Skill Rolls" in text(table.get(table.owner, "charts"))
