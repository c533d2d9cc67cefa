"""The log as one seat sees it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from html import escape
from typing import Any, NamedTuple, Self, cast

from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce
from django.utils.safestring import SafeString, mark_safe

from campaign.compiled import compiled
from campaign.models import Seat
from rules.words import percent
from sheets import access
from sheets.actions.undo import UNDOABLE, latest_step
from sheets.log.wording import Piece, as_text, words_for
from sheets.models import Entry, Kind, Note

COLUMNS: tuple[str, ...] = ("pk", "number", "kind", "at", "facts", "success", "practice", "chance")
COLUMNS += ("character_id", "course_id", "call_id", "reveals_id")
NOTE_COLUMNS = ("entry", "pk", "text", "seat__name", "seat")
MOST_NAMED = 1000  # entries in one query: databases limit its parameters, and a recap has no limit
RULES: dict[str, str] = {
    Kind.SEALED: "B6",
    Kind.REVEAL: "B6",
    Kind.BOUGHT: "L6",
    Kind.LEVEL: "B4",
    Kind.WEEK: "T4",
    Kind.UNDO: "B7",
}


class Remark(NamedTuple):
    pk: int
    text: str
    who: str
    is_own: bool


@dataclass(eq=False)
class Line:
    """An entry, with what has happened to it since."""

    seat: Seat
    pk: int
    number: int
    kind: str
    at: datetime
    facts: Any
    success: bool | None
    practice: bool
    chance: float
    character_id: int | None
    reveals_id: int | None
    course_id: int | None
    call_id: int | None
    undone: int | None = None  # the number of its undo
    undo_facts: Any = None
    revealed_in: int | None = None
    secret: Any = None  # a sealed roll's outcome, which is fetched for the GM alone
    may_undo: bool = False
    notes: list[Remark] = field(default_factory=list)

    @classmethod
    def of(cls, seat: Seat, entry: Entry, **since: Any) -> Self:
        return cls(seat, **{column: getattr(entry, column) for column in COLUMNS}, **since)

    def fact(self, key: str) -> Any:
        return self.facts.get(key) if isinstance(self.facts, dict) else None

    @cached_property
    def pieces(self) -> list[Piece]:
        if isinstance(self.secret, dict) and isinstance(self.facts, dict):
            facts = {**self.facts, **self.secret.get("facts", {})}
            return words_for(Kind.ROLL, facts, self.secret.get("success"))
        return words_for(self.kind, self.facts, self.success)

    @property
    def text(self) -> str:
        return as_text(self.pieces)

    @property
    def html(self) -> SafeString:
        return mark_safe(
            " ".join(f'<bdi class="{style}">{escape(text)}</bdi>' for text, style in self.pieces)
        )

    @property
    def is_milestone(self) -> bool:
        earned = self.kind in (Kind.ROLL, Kind.REVEAL, Kind.BOUGHT, Kind.SPEND, Kind.WEEK)
        return earned and not self.undone and any(p.style == "grade" for p in self.pieces)

    @cached_property
    def local(self) -> datetime:
        return self.at.astimezone(self.seat.campaign.zone)

    @property
    def time(self) -> str:
        return f"{self.local.hour:02}:{self.local.minute:02}"

    @property
    def day(self) -> str:
        return self.local.strftime(f"%a {self.local.day} %b %Y")

    @property
    def details(self) -> list[str]:
        """The small print: who did it, and how."""
        odds = self.success is not None and self.seat.sees_odds
        said = {
            str(self.fact("who") or ""): True,
            f"{percent(self.chance)} chance" if odds else "": True,
            "real dice": self.fact("real"),
            "practice": self.practice,
            "sealed: only the GM sees this": self.secret,
            "revealed since": self.revealed_in,
            "was sealed": self.kind == Kind.REVEAL,
        }
        return [words for words, applies in said.items() if words and applies]

    @property
    def small_print(self) -> str:
        return " · ".join(filter(None, [self.time, *self.details, self.undo_text]))

    @property
    def undo_text(self) -> str:
        undo = self.undo_facts if isinstance(self.undo_facts, dict) else {}
        why = f": {undo['why']}" if undo.get("why") else ""
        return f"Undone by {undo.get('who', 'somebody')}{why}" if self.undone else ""

    @property
    def undo_number(self) -> Any:
        """A revealed roll is undone through the sealed one."""
        return self.fact("of") if self.kind == Kind.REVEAL else self.number

    @cached_property
    def rule(self) -> str:
        rules = self.seat.campaign.rules
        by_kind = RULES | {Kind.ROLL: rules.attempt_rule, Kind.SPEND: rules.award_rule}
        return "B5" if self.practice else by_kind.get(self.kind, "")


Rows = QuerySet[Entry, dict[str, Any]]


def columns(entries: QuerySet[Entry], *, gm: bool) -> Rows:
    """What a line is made from. Only the GM's query goes near a seal."""
    since: dict[str, Any] = {
        "undone": Coalesce("undo__number", "reveals__undo__number"),
        "undo_facts": Coalesce("undo__facts", "reveals__undo__facts"),
        "revealed_in": F("reveal__number"),
    }
    if gm:
        since["secret"] = F("seal__outcome")
    return cast(Rows, entries.values(*COLUMNS, **since))


def read(seat: Seat, entries: QuerySet[Entry], limit: int | None = None) -> list[Line]:
    """Lines for some entries, in a number of queries that does not depend on how many."""
    return from_rows(seat, columns(entries, gm=seat.is_gm)[:limit])


@compiled
def newest(campaign: int, *, gm: bool, limit: int) -> Rows:
    return columns(Entry.objects.filter(campaign=campaign).order_by("-number"), gm=gm)[:limit]


@compiled
def _notes(seat: int, *entries: int, gm: bool) -> QuerySet[Note, Any]:
    found = Note.objects.filter(access.readable_notes(seat, gm=gm), entry__in=entries)
    return found.order_by("pk").values_list(*NOTE_COLUMNS)


def notes_on(seat: Seat, entries: set[int]) -> Iterable[Any]:
    if len(entries) > MOST_NAMED:
        between = access.notes(seat).filter(entry__gte=min(entries), entry__lte=max(entries))
        return between.order_by("pk").values_list(*NOTE_COLUMNS)
    padding = [0] * (2 ** len(entries).bit_length() - len(entries))  # so few sizes are compiled
    return _notes(seat.pk, *entries, *padding, gm=seat.is_gm)


def from_rows(seat: Seat, rows: Iterable[dict[str, Any]]) -> list[Line]:
    return annotated(seat, [Line(seat, **row) for row in rows])


def from_several(seat: Seat, *lists: Iterable[dict[str, Any]]) -> list[list[Line]]:
    """Like `from_rows` for each list, in no more queries than for one."""
    made = [[Line(seat, **row) for row in rows] for rows in lists]
    annotated(seat, [line for lines in made for line in lines])
    return made


def annotated(seat: Seat, lines: list[Line]) -> list[Line]:
    notes = defaultdict(list)
    noted = {pk for line in lines for pk in (line.pk, line.reveals_id) if pk}
    for entry, pk, text, who, writer in notes_on(seat, noted):
        notes[entry].append(Remark(pk, text, who, writer == seat.pk))

    own = None if seat.is_gm else latest_step(seat)
    for line in lines:
        line.notes = notes[line.reveals_id or 0] + notes[line.pk]
        undoable = line.kind in (*UNDOABLE, Kind.REVEAL) and isinstance(line.undo_number, int)
        line.may_undo = undoable and not line.undone and (seat.is_gm or line.number == own)
    return lines
