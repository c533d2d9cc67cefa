"""Appending to the log, which is also what opens and closes game sessions."""

from datetime import timedelta
from typing import Any

from campaign.turns import Turn
from sheets.models import Character, Entry, GameSession, Kind, Skill

QUIET = timedelta(hours=6)
PLAY = (Kind.ROLL, Kind.SEALED, Kind.CALL)


def record(
    turn: Turn,
    kind: Kind,
    character: Character | None = None,
    skill: Skill | None = None,
    facts: dict[str, Any] | None = None,
    **columns: Any,
) -> Entry:
    campaign = turn.campaign
    if campaign.playing_until and not campaign.is_playing(turn.now):
        close_session(turn)
    if kind in PLAY:
        keep_playing(turn)
    campaign.last_entry += 1
    names = {"who": turn.seat, "name": character, "skill": skill}
    return Entry.objects.create(
        campaign=campaign,
        number=campaign.last_entry,
        kind=kind,
        at=turn.now,
        seat=turn.seat,
        character=character,
        skill=skill,
        facts={key: named.name for key, named in names.items() if named} | (facts or {}),
        **columns,
    )


def keep_playing(turn: Turn) -> None:
    """Put off the end of the open game session. If none is open, the next entry starts one."""
    campaign = turn.campaign
    if not campaign.playing_until:
        GameSession.objects.create(
            campaign=campaign,
            number=campaign.game_sessions.count() + 1,
            began=turn.now,
            first_entry=campaign.last_entry + 1,
        )
    campaign.playing_until = turn.now + QUIET


def close_session(turn: Turn) -> None:
    campaign = turn.campaign
    campaign.game_sessions.filter(last_entry=None).update(last_entry=campaign.last_entry)
    stop_waiting(turn)
    campaign.playing_until = None


def stop_waiting(turn: Turn) -> None:
    """Withdraw the rolls that were asked of phones."""
    turn.campaign.characters.exclude(called=None).update(called=None)
