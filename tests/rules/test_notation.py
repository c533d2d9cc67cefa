import pytest

from rules.abilities import modifier
from rules.house import HouseRules
from rules.ladder import rating_word, spell
from rules.letters import Letters
from rules.pips import Pips
from rules.refusal import Refusal

LETTERS, PIPS = Letters(HouseRules()), Pips(HouseRules())


@pytest.mark.parametrize(
    "rules", [LETTERS, Letters(HouseRules(ladder="long")), PIPS, Pips(HouseRules(base_pips=6))]
)
def test_every_label_reads_back(rules):
    values = list(range(rules.top + 1))
    assert [rules.parse(rules.label(value)) for value in values] == values


@pytest.mark.parametrize("text", ["NOVICE+VER", "Novice (ver)", " novice ver", "NOVICE+3", "d8+3"])
def test_ways_of_writing_letters(text):
    assert LETTERS.label(LETTERS.parse(text)) == "NOVICE+VER"


@pytest.mark.parametrize(
    ("rules", "text", "cause"),
    [
        (LETTERS, "NOVICE+EXP", "does not spell the start of VERSED"),
        (LETTERS, "NOVICE+VERSED", "up to 5"),
        (LETTERS, "LEGEND+S", "top rating"),
        (LETTERS, "WIZARD", "not a rating"),
        (PIPS, "13", "from 1 to 12"),
        (PIPS, "4+5", "4 at most"),
        (PIPS, "12+1", "no tallies"),
        (Pips(HouseRules(base_pips=3)), "2", "from 3 to 12"),
    ],
)
def test_what_cannot_be_read_says_why(rules, text, cause):
    with pytest.raises(Refusal, match=cause):
        rules.parse(text)


@pytest.mark.parametrize("word", ["мастер", "E\u0301LEVE\u0301E", "großer", "ακολου"])
def test_a_rating_is_six_letters_in_any_alphabet(word):
    assert len(spell(rating_word(word))) == 6


@pytest.mark.parametrize("word", ["AD", "AB CDE", "LEVEL1", "<b>BIG"])
def test_other_words_are_not_ratings(word):
    with pytest.raises(Refusal, match="3 to 12 letters"):
        rating_word(word)


def test_ability_modifiers():
    expected = [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]
    assert [modifier(score) for score in range(3, 19)] == expected
