"""What a channel has not been told yet. It has no seat, so this reads as any player would."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from campaign.models import Seat
from sheets.characters.events import StatusChanged
from sheets.dice.events import DiceRolled
from sheets.discord import rises
from sheets.discord.markup import Item, Weight, post_of
from sheets.discord.queries import unread
from sheets.growth.events import Grew
from sheets.history.queries import listed_sessions, session_before
from sheets.history.recap import recap_of
from sheets.history.recap.downtime import Downtime
from sheets.log import lines
from sheets.log.events import Undone
from sheets.log.lines import Line
from sheets.log.wording import as_text, aside
from sheets.models import Entry, Stage, Status, Webhook
from sheets.models.discord import Topic
from sheets.rolling.events import Bought, Rolled

ROLLS = (Rolled, Bought, DiceRolled)


class News(NamedTuple):
    content: str  # empty if nothing that happened is wanted
    positions: dict[str, int]  # the webhook's, once this is posted


def news_for(webhook: Webhook, now: datetime) -> News:
    campaign = webhook.campaign
    is_growth, last = _next_stretch(webhook)
    campaign.last_entry = last  # all below reads the campaign as it was then. It is never saved
    ended, recap = _next_recap(webhook, now)
    requests = campaign.courses.filter(stage=Stage.ASKED).values_list("pk", flat=True)
    asked = max([webhook.last_request, *requests])
    items = [*_from_log(webhook), *_taken_back(webhook)]
    told_until, downtimes = _downtimes(webhook, now)
    ratings = list(rises.ratings(webhook))
    if is_growth and ratings:
        items.append(Item(webhook.last_entry, Weight.HEADING, str(Grew.label)))
    items += [*rises.levels(webhook), *ratings, *recap, *downtimes]
    if asked > max(webhook.last_request, webhook.topics.get(Topic.REQUESTS, asked)):
        # Who asks, for what and of whom is between that player and the GM.
        waiting = _("A training request is waiting for the GM.")
        items.append(Item(campaign.last_entry, Weight.REQUEST, waiting))
    positions = {"last_entry": campaign.last_entry, "last_recap": ended, "last_request": asked}
    positions["last_downtime"] = told_until
    return News(post_of(sorted(items, key=lambda item: item.number)), positions)


def _next_stretch(webhook: Webhook) -> tuple[bool, int]:
    """Whether the next post is of growth, which is posted apart, and the last entry it tells."""
    entries, growth = unread(webhook).order_by("number"), Q(kind=Grew.kind, undo=None)
    if not (webhook.campaign.rules.growth and (first := entries.first())):
        return False, webhook.campaign.last_entry
    is_growth = first.kind == Grew.kind and not hasattr(first, "undo")
    other = entries.filter(~growth if is_growth else growth).first()
    return is_growth, other.number - 1 if other else webhook.campaign.last_entry


def greeting(webhook: Webhook) -> str:
    said = _("This is a test. Skillbook will post the news of {campaign} here.")
    return post_of([Item(0, Weight.REQUEST, said.format(campaign=webhook.campaign))])


def _from_log(webhook: Webhook) -> Iterator[Item]:
    last = webhook.campaign.last_entry
    for line in _lines(webhook, unread(webhook)):
        if not line.undone or line.undone > last:  # an undo made just now is the next post's news
            yield from _items(webhook, line)


def _taken_back(webhook: Webhook) -> Iterator[Item]:
    """What the channel was told before it was undone."""
    undos = unread(webhook).of(Undone).values("undoes")
    for undone in Entry.objects.filter(pk__in=undos), Entry.objects.filter(reveals__in=undos):
        for line in _lines(webhook, undone):
            if line.undone and line.number <= webhook.last_entry:
                for item in _items(webhook, line):
                    said = _("Undone: {news}").format(news=item.text)
                    yield Item(line.undone, Weight.CORRECTION, said)


def _lines(webhook: Webhook, entries: QuerySet[Entry]) -> Iterator[Line]:
    found = lines.read(Seat.onlooker(webhook.campaign), entries.order_by("number"))
    return (line for line in found if not line.event.in_making)


def _items(webhook: Webhook, line: Line) -> Iterator[Item]:
    event, number = line.event, line.number
    topics = {topic for topic, start in webhook.topics.items() if start < number}
    if Topic.ROLLS in topics and isinstance(event, ROLLS):
        how = [_("practice") if line.practice else "", _("real dice") if event.real else ""]
        yield Item(number, Weight.ROLL, as_text(line.pieces + aside(", ".join(filter(None, how)))))
    if Topic.DEATHS in topics and isinstance(event, StatusChanged):
        is_back = event.status == Status.ACTIVE and _follows_a_death(webhook, line)
        if is_back or event.status == Status.DEAD:
            yield Item(number, Weight.DEATH, " ".join(piece.text for piece in line.pieces))


def _follows_a_death(webhook: Webhook, line: Line) -> bool:
    """A death is not undone: the character is brought back."""
    since = webhook.topics[Topic.DEATHS] + 1, line.number - 1
    changes = webhook.campaign.entries.of(StatusChanged).filter(number__range=since)
    own = [each for each in _lines(webhook, changes) if each.character_id == line.character_id]
    last = own[-1].event if own else None
    return isinstance(last, StatusChanged) and last.status == Status.DEAD


def _last_ending(webhook: Webhook, now: datetime) -> int:
    """The entry that ended the latest game session. One that lapses logs nothing of its own."""
    campaign = webhook.campaign
    if campaign.playing_until and not campaign.is_playing(now):
        return campaign.last_entry
    ended = campaign.game_sessions.filter(last_entry__lte=campaign.last_entry)
    return max(ended.aggregate(last=Max("last_entry"))["last"] or 0, webhook.last_recap)


def _next_recap(webhook: Webhook, now: datetime) -> tuple[int, list[Item]]:
    """The new `last_recap`, and the recap to post. After an outage, each has its own post."""
    ended = _last_ending(webhook, now)
    start = webhook.topics.get(Topic.RECAPS, ended)
    done = max(webhook.last_recap, start)
    if done >= ended:
        return ended, []
    # One that was merged into an evening whose recap is posted has had its post. Only the first
    # may have begun earlier.
    since = Q(first_entry__gt=done) if done > start else Q(last_entry__gt=done) | Q(last_entry=None)
    due = listed_sessions(webhook.campaign, now).filter(since, first_entry__lte=ended)
    if not (session := due.first()):
        return ended, []
    end = session.last_entry or ended
    heading = Item(end, Weight.HEADING, _("{session} has ended").format(session=session))
    highlights = (Item(end, Weight.HIGHLIGHT, each) for each in recap_of(session).highlights)
    return end, [heading, *highlights]


def _downtimes(webhook: Webhook, now: datetime) -> tuple[int, list[Item]]:
    """Each is told as the game session after it begins. If that one is undone, the rest follows."""
    if Topic.RECAPS not in webhook.topics:
        return webhook.last_downtime, []
    campaign, items = webhook.campaign, []
    told = max(webhook.last_downtime, webhook.topics[Topic.RECAPS])
    begun = listed_sessions(campaign, now).filter(first_entry__in=unread(webhook).values("number"))
    for session in begun:
        downtime = Downtime(Seat.onlooker(campaign), session_before(session), session, told)
        if downtime.highlights:
            told = downtime.period.last
            items.append(Item(told, Weight.HEADING, str(downtime)))
            items += [Item(told, Weight.HIGHLIGHT, each) for each in downtime.highlights]
    return told, items
