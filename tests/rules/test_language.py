"""Words are put into the reader's language when they are read, and never before."""

import pytest

from rules import language
from rules.marks import Marks
from rules.refusal import Refusal
from rules.systems import SYSTEMS
from rules.words import listed


class Marking(language.Translator):
    """A language that is English between guillemets."""

    def gettext(self, message):
        return f"«{message}»"

    def ngettext(self, singular, plural, count):
        return f"«{singular if count == 1 else plural}»"


@pytest.fixture
def switch_language(monkeypatch):
    monkeypatch.setattr(language, "_translator", language._translator)  # put back afterwards
    return lambda: language.use(Marking())


def sentences(rules):
    phrases, rank = rules.phrases, rules.rank(0)
    with pytest.raises(Refusal) as refused:
        rules.parse("?")
    return [
        str(refused.value),
        rules.to_go(0),
        rules.to_go(rules.top),
        *([rules.levels.waiting_label(2), rules.between(0, 1).gained()] * rules.has_levels),
        *rules.effects().values(),
        *(goal.label for goal in rules.forecast.goals()),
        *(way.label for way in rules.forecast.alternatives().values()),
        phrases.new_grades,
        phrases.reached("", rank, "") if rules.growth else phrases.towards(rank),
        phrases.will_earn(1),
        *map(rules.house.label_of, rules.house.switches()),
        *(
            rules.house.worded(name, setting)
            for name, switch in rules.house.switches().items()
            for setting, words in switch.choices.items()
            if words
        ),
    ]


@pytest.mark.parametrize("name", SYSTEMS)
def test_nothing_remembers_the_last_readers_language(name, switch_language):
    rules = SYSTEMS[name]()
    english, label = sentences(rules), rules.label(8)
    switch_language()
    translated = sentences(rules)
    assert all(each.startswith("«") and each.endswith("»") for each in translated)
    assert [each.replace("«", "").replace("»", "") for each in translated] == english
    assert rules.label(8) == label


def test_lists_and_counts_are_translated(switch_language):
    switch_language()
    assert listed("abc") == "«a«, »b and c»"
    assert str(Marks(pips=1, tallies=2)) == "««1 pip» and «2 tallies»»"
