"""Who may roll their ticks (K5). It is read from the log, so that any undo leaves it right."""

from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from campaign.models import Campaign
from campaign.writing.writes import Write
from sheets.growth.events import Grew, GrowthOpened
from sheets.log.events import event_of
from sheets.models import Character, Counter, Effect, Entry, SheetSkill, Status
from sheets.parts import Part
from sheets.rolling.events import Rolled, Sealed


class Opening(NamedTuple):
    number: int  # of its entry
    ended: int | None  # by the first skill roll of a later game session


def latest_opening(campaign: Campaign) -> Opening | None:
    if not campaign.rules.growth:
        return None
    if not (opened := _numbers(campaign.entries.of(GrowthOpened)).last()):
        return None
    later = campaign.game_sessions.filter(first_entry__gt=opened).order_by("number")
    began = Subquery(later.values("first_entry")[:1])
    rolls = campaign.entries.of(Rolled, Sealed).filter(practice=False, number__gte=began)
    return Opening(opened, _numbers(rolls.standing()).first())


def _numbers(entries: QuerySet[Entry]) -> QuerySet[Entry, int]:
    return entries.order_by("number").values_list("number", flat=True)


def with_the_chance(campaign: Campaign) -> QuerySet[Character]:
    opening = latest_opening(campaign)
    if not opening or opening.ended:
        return Character.objects.none()
    return _not_grown(campaign, opening)


def too_late(campaign: Campaign, opening: Opening) -> QuerySet[Character]:
    """Those who had a tick and had not rolled it when their chance ended."""
    same = {"character": OuterRef("character"), "skill": OuterRef("skill")}
    since = Effect.objects.filter(**same, counter=Counter.TICK, entry__number__gte=opening.ended)
    held = SheetSkill.objects.filter(~Exists(since), character=OuterRef("pk"), ticked=True)
    return _not_grown(campaign, opening).filter(Exists(held))


def _not_grown(campaign: Campaign, opening: Opening) -> QuerySet[Character]:
    used = campaign.entries.of(Grew).standing().filter(number__gt=opening.number)
    return campaign.characters.filter(status=Status.ACTIVE).exclude(pk__in=used.values("character"))


def ready(campaign: Campaign, *only: Q) -> list[Character]:
    """Those who have the chance and a tick, each with the number of its `ticks`."""
    ticked = with_the_chance(campaign).filter(*only, sheet_skills__ticked=True)
    counted = ticked.defer("gear", "notes", "private_notes").annotate(ticks=Count("sheet_skills"))
    return list(counted.order_by("pk"))


def touch_if_changed(write: Write, entries: list[Entry]) -> None:
    """A roll touches little, but it may bring a tick while growth is open, or end that."""
    public = [entry for entry in entries if not entry.is_secret and entry.skill_id]
    if public and (opening := latest_opening(write.campaign)):
        ticked = any(event_of(entry).counter_changes(Counter.TICK) for entry in public)
        if opening.ended >= public[0].number if opening.ended else ticked:
            write.touch(Part.GROWTH)
