from collections import Counter

from campaign.models import Campaign
from sheets.models import Colour, Status


def least_used_colour(campaign: Campaign) -> Colour:
    return least_used(list(campaign.characters.values_list("colour", "status")))


def least_used(worn: list[tuple[str, str]]) -> Colour:
    """Of colours, each with its wearer's status. Those in play are the ones to tell apart."""
    counts = Counter(worn)

    def use(colour: Colour) -> tuple[int, int]:
        return counts[colour, Status.ACTIVE], sum(counts[colour, each] for each in Status)

    return min(Colour, key=use)
