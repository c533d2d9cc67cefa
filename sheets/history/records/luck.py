"""Whose dice have beaten the odds, and whose have let them down."""

from collections import defaultdict
from typing import NamedTuple

from campaign.models import Campaign
from sheets.history import sums
from sheets.history.sums import Sums
from sheets.models import Character

FEWEST_ROLLS = 10


class Luck(NamedTuple):
    character: Character
    sums: Sums

    @property
    def lead(self) -> float:
        """Successes over those that were to be expected, rounded as it is shown."""
        return round(self.sums.successes - self.sums.chances, 1)

    @property
    def margin(self) -> float:
        return abs(self.lead)


def extremes(campaign: Campaign) -> tuple[Luck | None, Luck | None]:
    """The luckiest and the unluckiest. Each is at least one whole success off the odds."""
    totals: dict[int, Sums] = defaultdict(Sums)
    for (character, _skill), each in sums.of_rolls(campaign).items():
        totals[character] = totals[character].plus(each)
    everyone = campaign.characters.only("campaign", "name", "colour", "portrait_mark")
    ranked = [Luck(character, totals[character.pk]) for character in everyone.order_by("pk")]
    ranked = [each for each in ranked if each.sums.rolls >= FEWEST_ROLLS and each.margin >= 1]
    return (
        max((each for each in ranked if each.lead > 0), key=lambda e: e.margin, default=None),
        max((each for each in ranked if each.lead < 0), key=lambda e: e.margin, default=None),
    )
