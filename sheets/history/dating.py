"""When something happened, as the table would say it."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _

from campaign.models import Campaign
from sheets.log.events import kinds
from sheets.log.sessions import sessions_of
from sheets.models import GameSession


class When(NamedTuple):
    day: date
    session: GameSession | None  # the latest that had begun
    in_downtime: bool

    def __str__(self) -> str:
        if not self.session:
            return _("Before the first game session")
        if self.in_downtime:
            # Translators: {session} is like "Session 3: The mill".
            return _("In the downtime after {session}").format(session=self.session)
        return str(self.session)


def of_entries(campaign: Campaign, numbers: Collection[int]) -> dict[int, When]:
    begun = sessions_of(campaign).filter(first_entry__lte=OuterRef("number")).order_by("-number")
    entries = campaign.entries.filter(number__in=numbers)
    rows = list(entries.values_list("number", "kind", "at", Subquery(begun.values("pk")[:1])))
    sessions = campaign.game_sessions.defer("write_up").in_bulk({pk for *_rest, pk in rows if pk})
    found, of_the_evening = {}, kinds(lambda event: event.is_of_the_evening)  # B6, K5
    for number, kind, at, pk in rows:
        session = sessions.get(pk)
        is_after = session and number > (session.last_entry or number)
        in_downtime = not session or bool(is_after and kind not in of_the_evening)
        found[number] = When(at.astimezone(campaign.zone).date(), session, in_downtime)
    return found
