"""The log as one seat sees it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from typing import Any, NamedTuple, Self, cast

from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.models import Seat
from rules.words import percent
from sheets.log import events
from sheets.log.events import SUMMED, Event, Undone
from sheets.log.queries import unsealed_notes
from sheets.log.secrets import UNANNOUNCED
from sheets.log.undoable import Reach, merged_since
from sheets.log.wording import Words, as_text
from sheets.models import Entry
from sheets.models.characters import has_lapsed

COLUMNS = (
    *("pk", "number", "kind", "at", "practice", "facts", *SUMMED),
    *("seat_id", "character_id", "skill_id", "course_id", "call_id", "reveals_id"),
)
MOST_NAMED = 1000  # entries in one query: databases limit its parameters, and a recap has no limit

Row = dict[str, Any]
Rows = QuerySet[Entry, Row]


class Remark(NamedTuple):
    pk: int
    text: str
    who: str
    is_own: bool


@dataclass(eq=False)
class Line:
    """An entry, with what has happened to it since."""

    seat: Seat = field(repr=False)  # the rest is the key under which it is kept drawn
    event: Event
    pk: int
    number: int
    kind: str
    at: datetime
    practice: bool
    success: bool | None
    chance: float
    character_id: int | None
    skill_id: int | None
    course_id: int | None
    call_id: int | None
    reveals_id: int | None
    undone: int | None = None  # the number of its undo
    undo_facts: Any = None
    revealed_in: int | None = None
    secret: Event | None = None  # how a sealed roll fell, which is fetched for the GM alone
    seat_id: int | None = None  # who made it
    player_id: int | None = None  # who has its character now, which is fetched for players alone
    borrower_id: int | None = None
    may_undo: bool = False
    notes: list[Remark] = field(default_factory=list)

    @classmethod
    def from_row(cls, seat: Seat, row: Row) -> Self:
        event, seal = events.read(row["kind"], row), row.get("seal_outcome")
        known = {name: value for name, value in row.items() if name in cls.__annotations__}
        return cls(seat, event, secret=seal and event.unsealed(seal), **known)

    @classmethod
    def just_made(cls, seat: Seat, entry: Entry, **since: Any) -> Self:
        return cls.from_row(seat, row_of(entry) | since)

    @cached_property
    def pieces(self) -> Words:
        return (self.secret or self.event).words()

    @property
    def text(self) -> str:
        return as_text(self.pieces)

    @property
    def html(self) -> SafeString:
        return format_html_join(" ", "{}", ((piece.html(),) for piece in self.pieces))

    @property
    def is_within_play(self) -> bool:
        """Whether it is about the party's things, or a character that this player has now."""
        borrowed = self.borrower_id == self.seat.pk and not has_lapsed(self.seat.campaign)
        mine = borrowed or self.player_id == self.seat.pk
        return mine or not self.character_id or self.event.is_from_party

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
    def small_print(self) -> str:
        """When it was done, by whom, and how."""
        said = [f"{self.local.hour:02}:{self.local.minute:02}", self.event.who]
        if self.success is not None and self.seat.sees_odds:
            said.append(_("{chance} chance").format(chance=percent(self.chance)))
        if self.event.real:
            said.append(_("real dice"))
        if self.practice:
            said.append(_("practice"))
        if self.secret:
            said.append(_("sealed: only the GM sees this"))
        if self.event.unannounced and (self.secret or self.kind == "skills"):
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
        """The GM's own hidden rolls wait in no list, so each is shown from its line."""
        return bool(self.secret and not self.character_id and not self.undone)

    @property
    def undo_number(self) -> int:
        """A revealed roll is undone through the sealed one."""
        return self.event.stands_for or self.number

    @cached_property
    def rule(self) -> str:
        return "B5" if self.practice else self.event.rule(self.seat.campaign.rules)


def columns(entries: QuerySet[Entry], *, gm: bool) -> Rows:
    """What a line is made from. Only the GM's has what is in a seal, or is unannounced."""
    since: dict[str, Any] = {
        "undone": Coalesce("undo__number", "reveals__undo__number"),
        "undo_facts": Coalesce("undo__facts", "reveals__undo__facts"),
        "revealed_in": F("reveal__number"),
    }
    if gm:
        since["seal_outcome"] = F("seal__outcome")
    else:
        entries = entries.exclude(UNANNOUNCED)
        since |= {"player_id": F("character__seat"), "borrower_id": F("character__lent_to")}
    return cast(Rows, entries.values(*COLUMNS, **since))


def row_of(entry: Entry) -> Row:
    """As `columns` gives it, for an entry to which nothing has happened yet."""
    return {name: getattr(entry, name) for name in COLUMNS}


def read(seat: Seat, entries: QuerySet[Entry], limit: int | None = None) -> list[Line]:
    """Lines for some entries, in a number of queries that does not depend on how many."""
    return from_several(seat, columns(entries, gm=seat.is_gm)[:limit])[0]


def line_of(seat: Seat, entry: Entry) -> Line:
    return read(seat, Entry.objects.filter(pk=entry.pk))[0]


def from_several(seat: Seat, *lists: Iterable[Row]) -> list[list[Line]]:
    """Lines for several lists of `columns`, in no more queries than for one."""
    made = [[Line.from_row(seat, row) for row in rows] for rows in lists]
    lines = [line for each in made for line in each]
    notes = _notes_on(seat, {pk for line in lines for pk in (line.pk, line.reveals_id) if pk})
    for line in lines:
        line.notes = notes[line.reveals_id or 0] + notes[line.pk]
    for line in _undoable(seat, lines):
        line.may_undo = True
    return made


def _undoable(seat: Seat, lines: list[Line]) -> list[Line]:
    """One that only waits for a later entry to be undone is among them: its dialog says so."""
    if not seat.pk:  # an onlooker
        return []
    found = [
        line
        for line in lines
        if (line.event.can_be_undone or line.event.stands_for) and not line.undone
    ]
    if not seat.is_gm:
        reach = Reach.of(seat)
        own = (line for line in found if line.seat_id == seat.pk)
        own = (line for line in own if line.is_within_play)
        found = [line for line in own if reach.covers(line.event, line.number)]
    grown = [
        line.reveals_id or line.pk for line in found if line.event.skill_changes or line.revealed_in
    ]
    merges = seat.campaign.entries.filter(kind="skills", facts__has_key="merged")
    merged = merged_since(grown[:MOST_NAMED]) if grown and merges.exists() else {}
    return [line for line in found if (line.reveals_id or line.pk) not in merged]


def _notes_on(seat: Seat, entries: set[int]) -> dict[int, list[Remark]]:
    """The entries are known to the seat already."""
    if len(entries) > MOST_NAMED:
        notes = unsealed_notes(seat).filter(entry__gte=min(entries), entry__lte=max(entries))
    else:
        notes = unsealed_notes(seat).filter(entry__in=[0, *entries])
    found = defaultdict(list)
    for entry, pk, text, who, writer in notes.order_by("pk").values_list(
        "entry", "pk", "text", "seat__name", "seat"
    ):
        found[entry].append(Remark(pk, text, who, writer == seat.pk))
    return found
