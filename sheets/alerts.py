from dataclasses import dataclass
from typing import Any

from campaign.models import Seat
from sheets.models import Character, Course, Stage, Status


@dataclass
class Alerts:
    """What every page tells a seat: its characters, rolls asked of them, and courses to answer."""

    characters: list[Any]
    courses: int


def alerts(seat: Seat) -> Alerts:
    own = Character.objects.filter(seat=seat, status=Status.ACTIVE).order_by("pk")
    if seat.is_gm:
        to_answer = Course.objects.filter(stage=Stage.ASKED, campaign=seat.campaign_id)
    else:
        to_answer = Course.objects.filter(stage=Stage.OFFERED, student__seat=seat)
    return Alerts(list(own.values("pk", "name", "called__skill__name")), to_answer.count())
