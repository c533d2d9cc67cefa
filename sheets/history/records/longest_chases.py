"""The ratings and pips that took the most attempts."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.db.models.functions import Coalesce

from campaign.models import Campaign
from rules.system import System
from sheets.chronicle import timelines
from sheets.chronicle.timelines import Key, Timeline
from sheets.history.sums import carried_forward
from sheets.log.events import Undone
from sheets.models import Counter
from sheets.models.log import Entries
from sheets.skills.events import SkillsChanged

MOST = 3


class Chase(NamedTuple):
    attempts: int
    key: Key
    reached: int  # the value at which that grade starts
    first: int  # the number of its first attempt
    last: int  # and of the entry that ended it


def longest(campaign: Campaign) -> list[Chase]:
    """The longest finished chases. Of two that took as many attempts, the earlier comes first."""

    def update(found: list[Chase] | None, since: Entries) -> list[Chase]:
        grown = since.filter(effects__counter=Counter.SKILL)
        if found is None or grown.exists() or since.of(Undone, SkillsChanged).exists():
            return _longest_chases(campaign)
        return found

    return carried_forward(campaign, "chases", update)


def _longest_chases(campaign: Campaign) -> list[Chase]:
    current = dict(campaign.skills.values_list("pk", Coalesce("merged_into", "pk")))
    characters = list(campaign.characters.values_list("pk", flat=True))
    found = timelines.of_skills(campaign, characters, set(current.values()))
    attempts = defaultdict(list)
    rolls = campaign.entries.standing().attempts().values_list("character", "skill", "number")
    for character, skill, number in rolls.iterator():
        attempts[character, current.get(skill)].append(number)
    chases = (
        chase
        for key, timeline in found.items()
        for chase in _chases(campaign.rules, key, timeline, sorted(attempts[key]))
    )
    return sorted(chases, key=lambda chase: (-chase.attempts, chase.last))[:MOST]


def _chases(rules: System, key: Key, timeline: Timeline, attempts: list[int]) -> Iterator[Chase]:
    """A chase begins at any change of grade, and counts if the next was earned and stands."""
    for rise in timeline.rises(rules.grade_reached):
        began, ended = bisect(attempts, rise.since), bisect(attempts, rise.step.entry)
        if ended > began:
            reached = rise.step.after if rules.growth else rules.next_grade(rise.step.before)
            yield Chase(ended - began, key, reached, attempts[began], rise.step.entry)
