"""The log as one seat sees it. `read` is the one way from entries to lines."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import F, Max, QuerySet
from django.db.models.functions import Coalesce
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.models import Seat
from campaign.redrawing.regions import Region, cached
from campaign.writing import stamps
from rules.words import figure, percent
from sheets.log import events
from sheets.log.events import SUMMED, Event, Undone
from sheets.log.queries import unsealed_notes
from sheets.log.undoable import Reach, has_merges, merged_since
from sheets.log.wording import Brief, Words, as_html, as_text
from sheets.models import Entry, Note
from sheets.models.characters import players_of
from sheets.parts import Part

COLUMNS = (
    *("pk", "number", "kind", "at", "practice", "is_secret", "facts", *SUMMED),
    *("seat_id", "character_id", "skill_id", "course_id", "call_id", "reveals_id"),
)
TAIL = 26  # entries: a page of the log, and one to tell that there are more
MOST_NAMED = 1000  # entries in one query: databases limit its parameters, and a recap has no limit


class Remark(NamedTuple):
    pk: int
    text: str
    who: str
    is_own: bool


@dataclass(eq=False, repr=False)
class Line:
    """An entry, with what has happened to it since."""

    seat: Seat  # who is reading
    batch: "_Batch"
    pk: int
    number: int
    kind: str
    at: datetime
    practice: bool
    is_secret: bool
    facts: Any
    success: bool | None
    chance: float
    expected: float
    earned: int
    seat_id: int  # who made it
    character_id: int | None
    skill_id: int | None
    course_id: int | None
    call_id: int | None
    reveals_id: int | None
    undone: int | None = None  # the number of its undo
    undo_facts: Any = None
    revealed_in: int | None = None
    seal_outcome: Any = None  # fetched for the GM alone
    owner_id: int | None = None  # who has its character now, which is fetched for players alone
    borrower_id: int | None = None
    colour: str | None = None
    portrait: str | None = None

    @cached_property
    def event(self) -> Event:
        return events.read(self.kind, vars(self))

    @cached_property
    def secret(self) -> Event | None:
        """How a sealed roll fell."""
        return self.event.unsealed(self.seal_outcome) if self.seal_outcome else None

    @cached_property
    def notes(self) -> list[Remark]:
        if (self.reveals_id or self.pk) > self.batch.last_noted:  # as nearly every new one is
            return []
        return self.batch.notes[self.reveals_id or 0] + self.batch.notes[self.pk]

    @cached_property
    def may_undo(self) -> bool:
        return self.pk in self.batch.undoable

    @property
    def region(self) -> Region:
        """Who may undo it is worked out each time, and only picks which of two to show."""
        noted = [Part.NOTES.of(self.pk), Part.NOTES.of(self.reveals_id)]
        about = self.pk, self.may_undo
        return Region(self.seat, "log/line.html", noted, lambda: {"line": self}, about)

    @cached_property
    def pieces(self) -> Words:
        return (self.secret or self.event).words()

    @property
    def text(self) -> str:
        return as_text(self.pieces)

    @property
    def html(self) -> SafeString:
        return as_html(self.pieces)

    @cached_property
    def brief(self) -> Brief | None:
        return None if self.undone else (self.secret or self.event).brief()

    @property
    def character(self) -> dict[str, Any]:
        """Enough of it to draw its face."""
        looks = {"name": self.event.name, "colour": self.colour, "portrait_mark": self.portrait}
        return looks | {"pk": self.character_id, "campaign_id": self.seat.campaign_id}

    @property
    def is_milestone(self) -> bool:
        return self.event.is_milestone and not self.undone

    @cached_property
    def local(self) -> datetime:
        return self.at.astimezone(self.seat.campaign.zone)

    @property
    def day(self) -> date:
        return self.local.date()

    @property
    def game_day(self) -> int:
        """0 if it has none, or the table keeps no time."""
        return self.event.day if self.seat.campaign.keeps_time else 0

    @property
    def small_print(self) -> str:
        """When it was done, by whom, and how."""
        said = [f"{self.local.hour:02}:{self.local.minute:02}", self.event.who]
        if self.game_day:
            said.append(_("day {number}").format(number=figure(self.game_day)))
        if self.success is not None and self.seat.sees_odds:
            said.append(_("{chance} chance").format(chance=percent(self.chance)))
        if self.event.real:
            said.append(_("real dice"))
        if self.practice:
            said.append(_("practice"))
        if self.secret:
            said.append(_("sealed: only the GM sees this"))
        if self.is_secret:
            said.append(_("players do not know of it"))
        if self.revealed_in:
            said.append(_("revealed since"))
        if self.reveals_id:
            said.append(_("was sealed"))
        return " · ".join(filter(None, [*said, self.undo_text]))

    @property
    def undo_text(self) -> str:
        if not self.undone:
            return ""
        undo = events.read(Undone.kind, {"facts": self.undo_facts})
        if not isinstance(undo, Undone):
            return _("Undone by somebody")
        sentence = _("Undone by {who}: {why}") if undo.why else _("Undone by {who}")
        return sentence.format(who=undo.who, why=undo.why)

    @property
    def may_show(self) -> bool:
        return bool(self.secret and not self.undone)

    @property
    def undo_number(self) -> int:
        """A revealed roll is undone through the sealed one."""
        return self.event.stands_for or self.number

    @cached_property
    def rule(self) -> str:
        return "B5" if self.practice else self.event.rule(self.seat.campaign.rules)


def read(seat: Seat, entries: QuerySet[Entry], limit: int | None = None) -> list[Line]:
    """In one query. Their notes and who may undo them take more, if anybody asks for those."""
    return _Batch(seat, _rows(entries, seat.is_gm)[:limit]).lines


def line_of(seat: Seat, entry: Entry) -> Line:
    return read(seat, Entry.visible_to(seat).filter(pk=entry.pk))[0]


def tail(seat: Seat) -> list[Line]:
    """The newest lines, newest first. They are read once for all the players."""
    rows = cached(
        seat.campaign,
        "the GM's tail" if seat.is_gm else "tail",
        [Part.LOG, stamps.GM] if seat.is_gm else [Part.LOG],
        lambda: list(_NEWEST_FIRST[seat.is_gm].filter(campaign=seat.campaign_id)[:TAIL]),
    )
    return _Batch(seat, rows, is_tail=True).lines


def newest(
    recent: list[Line], wanted: Callable[[Line], bool], entries: Callable[[], QuerySet[Entry]]
) -> Line | None:
    """Picks from the `tail`, and only if that has none asks for the `entries` that are wanted."""
    found = next(filter(wanted, recent), None)
    if found or len(recent) < TAIL:
        return found
    return next(iter(read(recent[0].seat, entries().order_by("-number"), 1)), None)


def just_made(seat: Seat, entry: Entry, seal_outcome: Any = None) -> Line:
    """With no query, as nothing has happened to it yet."""
    row = {name: getattr(entry, name) for name in COLUMNS}
    return _Batch(seat, [row | {"seal_outcome": seal_outcome}]).lines[0]


def _rows(entries: QuerySet[Entry], for_gm: bool) -> Any:
    since: dict[str, Any] = {
        "undone": Coalesce("undo__number", "reveals__undo__number"),
        "undo_facts": Coalesce("undo__facts", "reveals__undo__facts"),
        "revealed_in": F("reveal__number"),
        "colour": F("character__colour"),
        "portrait": F("character__portrait_mark"),
    }
    if for_gm:
        since["seal_outcome"] = F("seal__outcome")
    else:
        entries = entries.filter(is_secret=False)  # whatever it was given
        since |= {"owner_id": F("character__seat"), "borrower_id": F("character__lent_to")}
    return entries.values(*COLUMNS, **since)


# Every roll has the tail read again, and putting its query together would be half of the work.
_NEWEST_FIRST = {gm: _rows(Entry.with_secrets.order_by("-number"), gm) for gm in (False, True)}


class _Batch:
    """Lines that were read together. What is asked of one is fetched for them all."""

    def __init__(self, seat: Seat, rows: Iterable[dict[str, Any]], is_tail: bool = False) -> None:
        self.seat, self.is_tail = seat, is_tail
        self.lines = [Line(seat, self, **row) for row in rows]

    @cached_property
    def last_noted(self) -> int:
        def look() -> int:
            notes = Note.objects.filter(campaign=self.seat.campaign_id)
            return int(notes.aggregate(last=Max("entry", default=0))["last"])

        parts = [Part.NOTES, *stamps.only_for(self.seat)]
        return cached(self.seat.campaign, f"last noted for {self.seat.pk}", parts, look)

    @cached_property
    def notes(self) -> dict[int, list[Remark]]:
        entries = {pk for line in self.lines for pk in (line.pk, line.reveals_id) if pk}
        notes = unsealed_notes(self.seat).order_by("pk")
        if len(entries) > MOST_NAMED:
            notes = notes.filter(entry__gte=min(entries), entry__lte=max(entries))
        else:
            notes = notes.filter(entry__in=entries)
        found = defaultdict(list)
        for entry, pk, text, who, by in notes.values_list(
            "entry", "pk", "text", "seat__name", "seat"
        ):
            found[entry].append(Remark(pk, text, who, by == self.seat.pk))
        return found

    @cached_property
    def undoable(self) -> set[int]:
        """One that only waits for a later entry to be undone is among them: its dialog says so."""
        seat = self.seat
        own = [(line.kind, line.number) for line in self.lines if line.seat_id == seat.pk]
        reach = Reach(seat, own if self.is_tail else ())
        found = [
            line
            for line in self.lines
            if reach.is_own(line.seat_id)
            and not line.undone
            and (line.event.can_be_undone or line.event.stands_for)
            and reach.covers(line.event, line.number, self._players(line))
        ]
        grown = [
            line.reveals_id or line.pk
            for line in found
            if any(change.skill for change in line.event.changes) or line.revealed_in
        ]
        merged = merged_since(grown[:MOST_NAMED]) if grown and has_merges(seat.campaign) else {}
        return {line.pk for line in found if (line.reveals_id or line.pk) not in merged}

    def _players(self, line: Line) -> set[int] | None:
        if line.character_id:
            return players_of(self.seat.campaign, line.owner_id, line.borrower_id)
        return None
