"""What a channel has not been told yet. It has no seat, so this reads as any player would."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from campaign.models import Seat
from sheets.characters.events import StatusChanged
from sheets.dice.events import DiceRolled
from sheets.discord.markup import Item, Weight, post_of
from sheets.history.queries import listed_sessions
from sheets.history.recap import recap_of
from sheets.levels.events import LevelChanged
from sheets.log import lines
from sheets.log.events import Undone
from sheets.log.lines import Line
from sheets.log.wording import as_text, aside
from sheets.models import Counter, Entry, Stage, Status, Webhook
from sheets.models.discord import Topic
from sheets.rolling.events import Bought, Rolled

ROLLS = (Rolled, Bought, DiceRolled)


class News(NamedTuple):
    content: str  # empty if nothing that happened is wanted
    positions: dict[str, int]  # the webhook's, once this is posted


def news_for(webhook: Webhook, now: datetime) -> News:
    campaign = webhook.campaign
    ended, asked = _last_ending(webhook, now), _last_request(webhook)
    items = [*_from_log(webhook), *_taken_back(webhook), *_recaps(webhook, ended)]
    if asked > max(webhook.last_request, webhook.topics.get(Topic.REQUESTS, asked)):
        # Who asks, for what and of whom is between that player and the GM.
        waiting = _("A training request is waiting for the GM.")
        items.append(Item(campaign.last_entry, Weight.REQUEST, waiting))
    positions = {"last_entry": campaign.last_entry, "last_recap": ended, "last_request": asked}
    return News(post_of(sorted(items, key=lambda item: item.number)), positions)


def greeting(webhook: Webhook) -> str:
    said = _("This is a test. Skillbook will post the news of {campaign} here.")
    return post_of([Item(0, Weight.REQUEST, said.format(campaign=webhook.campaign))])


def _unread(webhook: Webhook) -> QuerySet[Entry]:
    campaign = webhook.campaign
    return campaign.entries.filter(number__range=(webhook.last_entry + 1, campaign.last_entry))


def _from_log(webhook: Webhook) -> Iterator[Item]:
    last = webhook.campaign.last_entry
    for line in _lines(webhook, _unread(webhook)):
        if not line.undone or line.undone > last:  # an undo made just now is the next post's news
            yield from _items(webhook, line)


def _taken_back(webhook: Webhook) -> Iterator[Item]:
    """What the channel was told before it was undone."""
    undos = _unread(webhook).filter(kind=Undone.kind).values("undoes")
    for undone in Entry.objects.filter(pk__in=undos), Entry.objects.filter(reveals__in=undos):
        for line in _lines(webhook, undone):
            if line.undone and line.number <= webhook.last_entry:
                for item in _items(webhook, line):
                    said = _("Undone: {news}").format(news=item.text)
                    yield Item(line.undone, Weight.CORRECTION, said)


def _lines(webhook: Webhook, entries: QuerySet[Entry]) -> Iterator[Line]:
    onlooker = Seat.onlooker(webhook.campaign)
    for row in lines.columns(entries.order_by("number"), gm=False):
        line = Line.from_row(onlooker, row)
        if not line.event.in_making:
            yield line


def _items(webhook: Webhook, line: Line) -> Iterator[Item]:
    event, number = line.event, line.number
    topics = {topic for topic, start in webhook.topics.items() if start < number}
    if Topic.ROLLS in topics and isinstance(event, ROLLS):
        how = [_("practice") if line.practice else "", _("real dice") if event.real else ""]
        yield Item(number, Weight.ROLL, as_text(line.pieces + aside(", ".join(filter(None, how)))))
    if Topic.LEVELS in topics and isinstance(event, LevelChanged):
        for level in event.counter_changes(Counter.LEVEL):
            if level.by > 0:
                said = _("{name} reached level {level}").format(name=event.name, level=level.after)
                yield Item(number, Weight.LEVEL, said)
    if Topic.RATINGS in topics and (event.is_earned or isinstance(event, LevelChanged)):
        reached = webhook.campaign.rules.phrases.reached
        for change in event.skill_changes:
            if change.rank and change.by > 0:
                yield Item(number, Weight.RATING, reached(change.name, change.rank, change.skill))
    if Topic.DEATHS in topics and isinstance(event, StatusChanged):
        is_back = event.status == Status.ACTIVE and _follows_a_death(webhook, line)
        if is_back or event.status == Status.DEAD:
            yield Item(number, Weight.DEATH, " ".join(piece.text for piece in line.pieces))


def _follows_a_death(webhook: Webhook, line: Line) -> bool:
    """A death is not undone: the character is brought back."""
    since = webhook.topics[Topic.DEATHS] + 1, line.number - 1
    changes = webhook.campaign.entries.filter(kind=StatusChanged.kind, number__range=since)
    own = [
        each.event for each in _lines(webhook, changes) if each.character_id == line.character_id
    ]
    return any(isinstance(last, StatusChanged) and last.status == Status.DEAD for last in own[-1:])


def _last_ending(webhook: Webhook, now: datetime) -> int:
    """The entry that ended the latest game session. One that lapses logs nothing of its own."""
    campaign = webhook.campaign
    if campaign.playing_until and not campaign.is_playing(now):
        return campaign.last_entry
    ended = campaign.game_sessions.filter(last_entry__lte=campaign.last_entry)
    return max(ended.aggregate(last=Max("last_entry"))["last"] or 0, webhook.last_recap)


def _recaps(webhook: Webhook, ended: int) -> Iterator[Item]:
    """Of several game sessions, only the latest has its highlights."""
    start = max(webhook.last_recap, webhook.topics.get(Topic.RECAPS, ended))
    if start >= ended:
        return
    since = Q(last_entry__gt=start) | Q(last_entry=None)
    sessions = list(listed_sessions(webhook.campaign).filter(since, first_entry__lte=ended))
    for session in sessions:
        end = session.last_entry or ended
        yield Item(end, Weight.HEADING, _("{session} has ended").format(session=session))
        if session == sessions[-1]:
            for highlight in recap_of(session).highlights:
                yield Item(end, Weight.HIGHLIGHT, highlight)


def _last_request(webhook: Webhook) -> int:
    waiting = webhook.campaign.courses.filter(stage=Stage.ASKED)
    return max(waiting.aggregate(last=Max("pk"))["last"] or 0, webhook.last_request)
