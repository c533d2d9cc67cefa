"""The log as the rows of a spreadsheet."""

from bisect import bisect_right
from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils import translation

from campaign.models import Seat
from sheets.dice.events import DiceRolled
from sheets.log import lines
from sheets.log.events import labels
from sheets.log.sessions import sessions_of
from sheets.models import Entry

BATCH = 500
RESULTS = {True: "Success", False: "Failure", None: ""}


def rows(seat: Seat, entries: QuerySet[Entry]) -> Iterator[list[object]]:
    """Oldest first, read a batch at a time so that a long log takes no more memory."""
    campaign, odds = seat.campaign, seat.sees_odds
    sessions = list(sessions_of(campaign).order_by("number"))
    starts = [session.first_entry for session in sessions]
    with translation.override("en"):  # like the results, since formulas look for them
        kinds = dict(labels(campaign.rules))

    def session_of(number: int) -> object:
        session = sessions[at - 1] if (at := bisect_right(starts, number)) else None
        return (
            session.number if session and number <= (session.last_entry or number) else "downtime"
        )

    yield [
        *("Entry", "Time", "Game session", "Kind", "By", "Character", "Skill", "What happened"),
        *("Result", "Real dice", "Practice", "Undone", "Notes", *["Chance in %"] * odds),
        *["Day"] * campaign.keeps_time,
    ]
    entries = entries.filter(number__lte=campaign.last_entry).order_by("number")
    last = 0
    while batch := lines.read(seat, entries.filter(number__gt=last), BATCH):
        for line in batch:
            success = line.event.succeeded if isinstance(line.event, DiceRolled) else line.success
            yield [
                line.number,
                f"{line.at.astimezone(campaign.zone):%Y-%m-%d %H:%M:%S}",
                session_of(line.number),
                kinds.get(line.kind, line.kind),
                *(line.event.who, line.event.name, line.event.skill),
                line.text,
                RESULTS[success],
                *("yes" if flag else "" for flag in (line.event.real, line.practice)),
                line.undo_text,
                "\n".join(note.text for note in line.notes),
                *["" if line.success is None else round(100 * line.chance)] * odds,
                *[line.game_day or ""] * campaign.keeps_time,
            ]
        last = batch[-1].number
