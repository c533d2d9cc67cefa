"""Who may undo what (B7)."""

from collections.abc import Collection
from typing import NamedTuple, Self

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from campaign.models import Seat
from rules.refusal import Refusal
from sheets.log.events import Event, Undone, Who, event_of, kinds
from sheets.models import Effect, Entry, GameSession


class Reach(NamedTuple):
    """How far back players may undo what they did themselves, in entry numbers."""

    latest_roll: int | None
    latest_step: int | None  # of any kind, so that somebody starting a game session buries nothing
    session_began: int | None

    @classmethod
    def of(cls, seat: Seat) -> Self:
        own = Entry.objects.filter(seat=seat).order_by("-number").values("number")
        rolls = kinds(lambda event: event.undone_by == Who.PLAYER and not event.is_bookkeeping)
        steps = kinds(lambda event: event.undone_by == Who.PLAYER or event is Undone)
        sessions = GameSession.objects.filter(campaign=seat.campaign_id).order_by("-number")
        numbers = Seat.objects.filter(pk=seat.pk).values_list(
            Subquery(own.filter(kind__in=rolls)[:1]),
            Subquery(own.filter(kind__in=steps)[:1]),
            Subquery(sessions.values("first_entry")[:1]),
        )
        return cls(*numbers.get())

    def covers(self, event: Event, number: int) -> bool:
        if event.undone_by != Who.PLAYER:
            return False
        if event.is_bookkeeping:
            return number == self.latest_step or number >= (self.session_began or 0)
        return number == self.latest_roll


def merged_since(entries: Collection[int]) -> dict[int, str]:
    """Those that changed a skill which has since been merged, either way, with that skill's name.

    A sealed roll answers for its reveal.
    """
    if not entries:
        return {}
    took_in_another = Entry.objects.filter(
        kind="skills",
        skill=OuterRef("skill"),
        number__gt=OuterRef("entry__number"),
        facts__has_key="merged",
    )
    with_reveals = Entry.objects.filter(Q(pk__in=entries) | Q(reveals__in=entries))
    changes = Effect.objects.filter(entry__in=with_reveals)
    merged = changes.exclude(before=F("after")).filter(
        Q(skill__merged_into__isnull=False) | Exists(took_in_another)
    )
    return dict(merged.values_list(Coalesce("entry__reveals", "entry"), "skill__name"))


def require_undoable(seat: Seat, entry: Entry) -> None:
    event = event_of(entry)
    if seat.is_gm or entry.seat_id == seat.pk:
        if not event.can_be_undone:
            raise Refusal(
                _(
                    "Only rolls, weeks, levels, spent awards, corrections, new characters, "
                    "epitaphs, transfers and changes of HP, XP, coin, a field, a count or a text "
                    "that everybody reads can be undone, a transfer only while the receiver still "
                    "has it. What a merge did cannot."
                ),
                "B7",
            )
        if hasattr(entry, "undo"):
            raise Refusal(_("{who} has undone that already.").format(who=entry.undo.seat), "B7")
    if not seat.is_gm:
        _require_reach(seat, entry, event)
    for skill in merged_since([entry.pk]).values():
        raise Refusal(
            _(
                "That changed {skill}, which has been merged with another skill since, so it "
                "cannot be undone. The GM can use “Correct skills” on the sheet instead."
            ).format(skill=skill),
            "B7",
        )
    event.check_undo(entry)


def _require_reach(seat: Seat, entry: Entry, event: Event) -> None:
    plays = not entry.character or event.is_from_party or entry.character.is_played_by(seat)
    own = entry.seat_id == seat.pk and plays
    if not (own and Reach.of(seat).covers(event, entry.number)):
        raise PermissionDenied(
            _(
                "You can undo your latest roll, and your own bookkeeping since the game session "
                "began. Ask the GM for the rest."
            )
        )
