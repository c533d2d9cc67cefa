"""What goes into one seat's book. Each part has a limit, so that any campaign makes a small one."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import Any, Generic, NamedTuple, TypeVar

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign import limits
from campaign.models import Seat
from rules.names import by_name
from sheets.characters.deaths import Death, latest_deaths
from sheets.gear.packs import Pack
from sheets.history.queries import listed_sessions
from sheets.history.recap import recaps_of
from sheets.history.recap.downtime import Downtime
from sheets.models import Character, GameSession, Portrait, Status
from sheets.portraits.pictures import MEDIA_TYPE
from sheets.printing.papers import filled_in

SHEETS = 30  # of the reader's own, and as many of the party's
SHEET_BYTES = limits.MB  # likewise
SESSIONS = 100
SESSION_ENTRIES = 20_000
SESSION_BYTES = 3 * limits.MB
PORTRAIT_SIZE = (128, 128)
PORTRAIT_QUALITY = 60

Subject = TypeVar("Subject", Character, GameSession)


@dataclass
class Chapter(Generic[Subject]):
    subject: Subject
    html: SafeString


class Mention(NamedTuple):
    character: Character
    death: Death | None


@dataclass
class Book:
    """What any member may read, with one seat's sheets first."""

    seat: Seat
    with_private_notes: bool  # of the characters that this seat itself plays, even if it is a GM's

    @cached_property
    def own(self) -> list[Chapter[Character]]:
        """Those in play, and then the newest."""
        own = [each for each in self._characters if each.seat_id == self.seat.pk]
        own.sort(key=lambda each: (not each.in_play, -each.pk))
        return _within(SHEET_BYTES, map(self._sheet, own[:SHEETS]))

    @cached_property
    def party(self) -> list[Chapter[Character]]:
        """Players' characters come before those that nobody plays."""
        others = [c for c in self._characters if c.in_play and c.seat_id != self.seat.pk]
        others.sort(key=lambda each: each.seat_id is None)
        return _within(SHEET_BYTES, map(self._sheet, others[:SHEETS]))

    @cached_property
    def pack(self) -> Pack:
        return Pack.of_party(self.seat.campaign)

    @cached_property
    def mentioned(self) -> list[Mention]:
        """Everybody whose sheet is left out."""
        drawn = {chapter.subject.pk for chapter in self.own + self.party}
        deaths = latest_deaths(self.seat.campaign)
        return [
            Mention(each, deaths.get(each.pk) if each.status == Status.DEAD else None)
            for each in self._characters
            if each.pk not in drawn
        ]

    @cached_property
    def sessions(self) -> list[Chapter[GameSession]]:
        """The latest that fit, oldest first."""
        return _within(SESSION_BYTES, self._recaps())[::-1]

    @property
    def opening(self) -> Downtime | None:
        """What came before the first game session, if the book goes back so far."""
        if self.lacks_sessions:
            return None
        first = self.sessions[0].subject if self.sessions else None
        return Downtime(Seat.onlooker(self.seat.campaign), None, first)

    @property
    def lacks_sessions(self) -> bool:
        return len(self._latest) > len(self.sessions)

    @property
    def has_private_notes(self) -> bool:
        return any(self._private_notes(chapter.subject) for chapter in self.own)

    @cached_property
    def _characters(self) -> list[Character]:
        return by_name(self.seat.campaign.characters.defer("gear", "notes", "private_notes"))

    @cached_property
    def _latest(self) -> list[GameSession]:
        """Newest first, with one more than can fit."""
        return list(listed_sessions(self.seat.campaign).reverse()[: SESSIONS + 1])

    def _private_notes(self, character: Character) -> str:
        is_wanted = self.with_private_notes and character.seat_id == self.seat.pk
        return character.private_notes if is_wanted else ""

    def _sheet(self, character: Character) -> Chapter[Character]:
        character.refresh_from_db(fields=character.get_deferred_fields())
        paper = filled_in(self.seat.campaign, character)
        paper |= {"private_notes": self._private_notes(character), "portrait": _portrait(character)}
        html = self._draw("printing/sheet.html", character=character, paper=paper)
        return Chapter(character, html)

    def _recaps(self) -> Iterator[Chapter[GameSession]]:
        """Newest first, as anybody at the table may see them."""
        campaign, latest = self.seat.campaign, self._latest[:SESSIONS]
        earliest = campaign.last_entry - SESSION_ENTRIES
        sessions = [each for each in latest if each.first_entry > earliest] or latest[:1]
        for recap in reversed(recaps_of(sessions[::-1], Seat.onlooker(campaign))):
            yield Chapter(recap.session, self._draw("book/session.html", recap=recap))

    def _draw(self, template: str, **context: Any) -> SafeString:
        campaign = self.seat.campaign
        context |= {"campaign": campaign, "rules": campaign.rules, "offline": True}
        return render_to_string(template, context)


def _within(room: int, chapters: Iterable[Chapter[Subject]]) -> list[Chapter[Subject]]:
    """Draws no more once the room, in bytes, is used up."""
    kept = []
    for chapter in chapters:
        kept.append(chapter)
        if (room := room - len(chapter.html.encode())) <= 0:
            break
    return kept


def _portrait(character: Character) -> str:
    """A smaller copy of its portrait, if it has one, as an address that holds the picture."""
    if not (character.portrait_mark and (found := Portrait.objects.filter(character=character))):
        return ""
    from PIL import Image  # here, so that a server without portraits does not load Pillow

    small = BytesIO()
    with Image.open(BytesIO(found[0].image)) as image:
        image.resize(PORTRAIT_SIZE).save(small, "WEBP", quality=PORTRAIT_QUALITY)
    return f"data:{MEDIA_TYPE};base64,{b64encode(small.getvalue()).decode()}"
