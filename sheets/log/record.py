"""Appending to the log, which is also what opens and closes game sessions."""

from typing import Any

from campaign.models import QUIET
from campaign.writing import stamps
from campaign.writing.writes import Write
from sheets.log.events import Event, event_of, kinds
from sheets.log.secrets import let_out
from sheets.log.sessions import idle_session, open_and_unwritten, that_count
from sheets.models import Character, Entry, GameSession, Skill
from sheets.parts import Part


def record(
    write: Write,
    event: Event,
    character: Character | None = None,
    skill: Skill | None = None,
    **columns: Any,
) -> Entry:
    entry = next_entry(write, event, character, skill, **columns)
    entry.save()
    write.logged.append(entry)
    if entry.reveals_id:
        let_out(Entry.with_secrets.filter(pk__in=[entry.reveals_id, entry.call_id]))
    return entry


def next_entry(
    write: Write,
    event: Event,
    character: Character | None = None,
    skill: Skill | None = None,
    **columns: Any,
) -> Entry:
    """It has its number, so the caller must save it."""
    campaign = write.campaign
    close_if_lapsed(write)
    # Practice starts no game session (B5), though it keeps one going.
    # A roll that players must not know of does neither (B6).
    is_play = event.is_play and not event.unannounced
    if is_play and (campaign.playing_until or not columns.get("practice")):
        keep_playing(write)
    campaign.last_entry += 1
    if event.unannounced:
        write.touch(stamps.GM)
    else:
        write.touch(Part.LOG.of(character), Part.DEEDS.of(write.seat))
    named = {"who": write.seat, "name": character, "skill": skill}
    names = {key: each.name for key, each in named.items() if each}
    event = event.model_copy(update={"day": campaign.day, **names})
    return Entry(
        campaign=campaign,
        number=campaign.last_entry,
        kind=event.kind,
        at=write.now,
        seat=write.seat,
        character=character,
        skill=skill,
        is_secret=event.unannounced,
        **event.stored(),
        **columns,
    )


def keep_playing(write: Write) -> None:
    """Put off the end of the open game session. If none is open, the next entry starts one.

    A call for practice that lapsed in the downtime does not come back with it.
    """
    campaign = write.campaign
    if not campaign.playing_until:
        write.touch(Part.SESSION)
        if campaign.characters.filter(called__at__lte=write.now - QUIET).update(called=None):
            write.touch(Part.CALLS)
        GameSession.objects.create(
            campaign=campaign,
            number=campaign.game_sessions.count() + 1,
            began=write.now,
            first_entry=campaign.last_entry + 1,
        )
    campaign.playing_until = write.now + QUIET


def close_if_lapsed(write: Write) -> None:
    if write.campaign.playing_until and not write.campaign.is_playing(write.now):
        close_session(write)


def close_session(write: Write) -> None:
    """Tonight's party, loans and rolls that were asked of phones lapse with it."""
    campaign = write.campaign
    if campaign.characters.exclude(lent_to=None, called=None).exists():
        write.touch(stamps.EVERYTHING)  # what was cached since the lapse still holds them
    if campaign.playing_until:
        campaign.characters.update(picked=False, lent_to=None)
    if idle := idle_session(campaign, write.now):
        idle.delete()
        write.touch(stamps.EVERYTHING)
    campaign.game_sessions.filter(last_entry=None).update(last_entry=campaign.last_entry)
    withdraw_calls(write)
    campaign.playing_until = None


def drop_session_if_empty(write: Write) -> None:
    """A game session that one undone tap began was none."""
    for session in open_and_unwritten(write.campaign):
        if not that_count(write.campaign).filter(session.span()).exists():
            session.delete()
            write.touch(stamps.EVERYTHING)
            write.campaign.playing_until = None


def ask_again(write: Write, answer: Entry) -> None:
    """After an undo, a call is put to its phone again, unless the table has moved on from it."""
    call, character = answer.call, answer.character
    if not (call and character and character.in_play and write.now < call.at + QUIET):
        return
    endings = kinds(lambda event: event.ends_calls)
    since = write.campaign.entries.filter(number__gt=call.number, kind__in=endings)
    if all(getattr(event_of(entry), "sealed", False) for entry in since):
        character.called = call
        character.save(update_fields=["called"])


def withdraw_calls(write: Write) -> None:
    write.campaign.characters.exclude(called=None).update(called=None)
