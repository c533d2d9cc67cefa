"""Who may undo what (B7)."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from campaign.models import Campaign, Seat
from campaign.redrawing.regions import cached
from campaign.writing import stamps
from rules.refusal import Refusal
from sheets.log.events import KINDS, Event, Undone, Who, event_of, kinds
from sheets.models import Effect, Entry
from sheets.models.characters import players_of
from sheets.models.log import Entries
from sheets.parts import Part


class Reach:
    """What a seat may undo. The GM may undo anything, and a player some of what they did."""

    def __init__(self, seat: Seat, newest: Sequence[tuple[str, int]] = ()) -> None:
        """`newest` saves queries: the kind and number of the seat's latest entries, if known."""
        self.seat, self.newest = seat, newest

    def is_own(self, made_by: int) -> bool:
        return self.seat.is_gm or made_by == self.seat.pk

    def covers(self, event: Event, number: int, players: set[int] | None) -> bool:
        """For one of the seat's own. `players` are those of its character, if it has one."""
        if self.seat.is_gm:
            return True
        plays = players is None or self.seat.pk in players or event.is_from_party
        if not plays or event.undone_by != Who.PLAYER:
            return False
        if event.is_bookkeeping:  # or the latest, so that a new game session buries nothing
            return number >= self._session_began or number == self._latest_step
        return number == self._latest_roll

    @cached_property
    def _latest_roll(self) -> int | None:
        return self._latest("roll", lambda e: e.undone_by == Who.PLAYER and not e.is_bookkeeping)

    @cached_property
    def _latest_step(self) -> int | None:
        return self._latest("step", lambda e: e.undone_by == Who.PLAYER or e is Undone)

    def _latest(self, name: str, wanted: Callable[[type[Event]], bool]) -> int | None:
        def look() -> int | None:
            if known := [number for kind, number in self.newest if wanted(KINDS.get(kind, Event))]:
                return known[0]
            own = Entry.objects.filter(seat=self.seat.pk, kind__in=kinds(wanted))
            return own.order_by("-number").values_list("number", flat=True).first()

        deeds = Part.DEEDS.of(self.seat)
        return cached(self.seat.campaign, f"latest {name} of {deeds}", [deeds], look)

    @cached_property
    def _session_began(self) -> int:
        def look() -> int:
            sessions = self.seat.campaign.game_sessions.order_by("-number")
            return sessions.values_list("first_entry", flat=True).first() or 0

        return cached(self.seat.campaign, "session began", [Part.SESSION], look)


def _merges() -> Entries:
    merging = kinds(lambda event: event.may_merge_skills)
    return Entry.with_secrets.filter(kind__in=merging).having("merged")


def has_merges(campaign: Campaign) -> bool:
    def look() -> bool:
        return _merges().filter(campaign=campaign).exists()

    return cached(campaign, "has merges", [stamps.GM], look)


def merged_since(entries: Collection[int]) -> dict[int, str]:
    """Those that changed a skill which has since been merged, either way, with that skill's name.

    A sealed roll answers for its reveal.
    """
    if not entries:
        return {}
    took_in_another = _merges().filter(
        skill=OuterRef("skill"), number__gt=OuterRef("entry__number")
    )
    with_reveals = Entry.with_secrets.filter(Q(pk__in=entries) | Q(reveals__in=entries))
    changes = Effect.objects.filter(entry__in=with_reveals)
    merged = changes.exclude(before=F("after")).filter(
        Q(skill__merged_into__isnull=False) | Exists(took_in_another)
    )
    return dict(merged.values_list(Coalesce("entry__reveals", "entry"), "skill__name"))


def require_undoable(seat: Seat, entry: Entry) -> None:
    event, reach = event_of(entry), Reach(seat)
    if reach.is_own(entry.seat_id):
        if not event.can_be_undone:
            raise Refusal(
                str(event.instead_of_undo)
                or _(
                    "That cannot be undone. Rolls, weeks, moves of the clock, corrections, "
                    "new characters and most changes to a sheet can. What a merge did cannot."
                ),
                "B7",
            )
        if hasattr(entry, "undo"):
            raise Refusal(_("{who} has undone that already.").format(who=entry.undo.seat), "B7")
    whose = entry.character
    players = players_of(seat.campaign, whose.seat_id, whose.lent_to_id) if whose else None
    if not (reach.is_own(entry.seat_id) and reach.covers(event, entry.number, players)):
        raise PermissionDenied(
            _(
                "You can undo your latest roll, and your own bookkeeping since the game session "
                "began. Ask the GM for the rest."
            )
        )
    for skill in merged_since([entry.pk]).values():
        raise Refusal(
            _(
                "That changed {skill}, which has been merged with another skill since, so it "
                "cannot be undone. The GM can use “Correct skills” on the sheet instead."
            ).format(skill=skill),
            "B7",
        )
    event.check_undo(entry)
