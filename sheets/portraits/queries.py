from collections import Counter

from campaign.models import Campaign
from sheets.models import Colour, Status


def least_used_colour(campaign: Campaign) -> Colour:
    """Those in play count first, since they are the ones to tell apart."""
    worn = list(campaign.characters.values_list("colour", "status"))
    in_play = Counter(colour for colour, status in worn if status == Status.ACTIVE)
    ever = Counter(colour for colour, _status in worn)
    return min(Colour, key=lambda colour: (in_play[colour], ever[colour]))
