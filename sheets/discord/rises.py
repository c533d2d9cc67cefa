"""A channel is told of the ratings, pips and levels that stand, and of any that no longer do."""

from collections.abc import Callable, Iterator
from functools import partial

from django.db.models import F
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from sheets.chronicle import timelines
from sheets.chronicle.rulings import Rulings
from sheets.chronicle.timelines import Key, Rise, Timeline
from sheets.discord.markup import Item, Weight
from sheets.discord.queries import unread
from sheets.models import Counter, Effect, Webhook
from sheets.models.discord import Topic


def ratings(webhook: Webhook) -> Iterator[Item]:
    campaign, rulings = webhook.campaign, Rulings(webhook.campaign)

    def said(name: str, skill: str, rise: Rise) -> str:
        rules = rulings.at(rise.step.entry)
        return rules.phrases.reached(name, rules.rank(rise.grade), skill)

    if changed := _changed(webhook, Topic.RATINGS, Counter.SKILL):
        characters, skills = {key.character for key in changed}, {key.skill for key in changed}
        then, now = (
            timelines.of_skills(campaign, characters, skills, up_to=entry)
            for entry in (webhook.last_entry, campaign.last_entry)
        )
        for key, names in changed.items():
            yield from _news(webhook, Topic.RATINGS, then[key], now[key], partial(said, *names))


def levels(webhook: Webhook) -> Iterator[Item]:
    def said(name: str, rise: Rise) -> str:
        return _("{name} reached level {level}").format(name=name, level=rise.grade)

    if changed := _changed(webhook, Topic.LEVELS, Counter.LEVEL):
        then, now = (
            timelines.of_levels([key.character for key in changed], up_to=entry)
            for entry in (webhook.last_entry, webhook.campaign.last_entry)
        )
        for (who, _no_skill), (name, _unnamed) in changed.items():
            before = then.get(who, Timeline(0))
            yield from _news(webhook, Topic.LEVELS, before, now[who], partial(said, name))


def _changed(webhook: Webhook, topic: Topic, counter: Counter) -> dict[Key, tuple[str, str]]:
    """What has changed since the last post, with the names that it has now."""
    if topic not in webhook.topics:
        return {}
    effects = Effect.objects.filter(entry__in=unread(webhook), counter=counter).order_by("pk")
    rows = effects.exclude(before=F("after")).values_list(
        "character",
        Coalesce("skill__merged_into", "skill"),
        "character__name",
        Coalesce("skill__merged_into__name", "skill__name"),
    )
    return {Key(character, skill): (name, called) for character, skill, name, called in rows}


def _news(
    webhook: Webhook, topic: Topic, then: Timeline, now: Timeline, said: Callable[[Rise], str]
) -> Iterator[Item]:
    campaign, start, is_level = webhook.campaign, webhook.topics[topic], topic == Topic.LEVELS
    grade_of: Callable[[int], int] = int if is_level else campaign.rules.grade_reached
    told, standing = (
        {rise.grade: rise for rise in timeline.rises(grade_of) if rise.step.entry > start}
        for timeline in (then, now)
    )
    for rise in told.values():
        if now.now < rise.grade:
            is_undone = all(step.entry != rise.step.entry for step in now.steps)
            taken_back = _("Undone: {news}") if is_undone else _("No longer so: {news}")
            yield Item(campaign.last_entry, Weight.CORRECTION, taken_back.format(news=said(rise)))
    for rise in standing.values():
        if rise.grade not in told:
            yield Item(rise.step.entry, Weight.LEVEL if is_level else Weight.RATING, said(rise))
