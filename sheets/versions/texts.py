"""Each text that keeps its versions. Whoever may write a text may read them."""

from typing import Any

from django.db.models import QuerySet

from campaign import limits
from campaign.models import Campaign, Seat
from sheets.models import Character, Entry, FormerText, GameSession, Mentor, TextKind


class Versions:
    def __init__(self, campaign: int, kind: TextKind, **keys: Any) -> None:
        self.keys = {"campaign_id": campaign, "kind": kind, **keys}

    def newest_first(self) -> QuerySet[FormerText]:
        return FormerText.objects.filter(**self.keys).order_by("-pk")

    def keep(self, old: str, new: str) -> None:
        """Call as `new` replaces `old`. Writing on loses nothing, so it pushes no version out."""
        if old and not new.startswith(old):
            kept = self.newest_first()
            kept.filter(text__in=[old, new]).delete()
            FormerText.objects.create(**self.keys, text=old)
            kept.exclude(pk__in=kept[: limits.VERSIONS]).delete()


def of_private_notes(character: Character) -> Versions:
    """Those of its present player, so that a later one reads none of them."""
    keys = {"character": character, "seat_id": character.seat_id}
    return Versions(character.campaign_id, TextKind.PRIVATE_NOTES, **keys)


def of_gm_lines(campaign: Campaign) -> Versions:
    return Versions(campaign.pk, TextKind.GM_LINES)


def of_mentor_notes(mentor: Mentor) -> Versions:
    return Versions(mentor.campaign_id, TextKind.MENTOR_NOTES, mentor=mentor)


def of_write_up(session: GameSession) -> Versions:
    return Versions(session.campaign_id, TextKind.WRITE_UP, game_session=session)


def of_notes(writer: Seat, about: Entry | GameSession) -> Versions:
    """All of one person's on one thing, since a note that is emptied leaves no row."""
    key = "entry" if isinstance(about, Entry) else "game_session"
    return Versions(writer.campaign_id, TextKind.NOTE, seat=writer, **{key: about})
