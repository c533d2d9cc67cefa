"""Three sample campaigns, played through the real actions with seeded dice."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from django.db import transaction

from campaign.models import Account, Campaign, Seat
from campaign.seats.founding import found_campaign, runs_campaign
from sheets import unfinished
from sheets.demo import cast
from sheets.demo.playing import Table

SALT_ROAD = cast.SALT_ROAD.name
ENTRIES = 600


def add_samples(
    gm: Account | None, entries: int = ENTRIES, progress: Callable[[int], None] | None = None
) -> tuple[Seat, Seat]:
    """Returns the seats of The Salt Road's GM and of one of its players."""
    with ExitStack() as making:
        tables = [salt_road := making.enter_context(_table(cast.SALT_ROAD, gm))]
        salt_road.play(entries, progress)
        for story in cast.BARROW_HILL, cast.FOG_OFFICE:
            tables.append(making.enter_context(_table(story, gm)))
            tables[-1].play(min(entries, ENTRIES) // 3)
        with transaction.atomic():
            if not (gm and runs_campaign(gm, SALT_ROAD)):  # after a double tap
                for table in tables:
                    unfinished.finish(table.gm.campaign)
    return salt_road.gm, salt_road.players[0]


@contextmanager
def _table(story: cast.Story, gm: Account | None) -> Iterator[Table]:
    campaign = Campaign(name=story.name, system=story.system, house_rules=story.house_rules)
    with unfinished.making(campaign):
        yield Table(story, found_campaign(campaign, "GM", gm))
