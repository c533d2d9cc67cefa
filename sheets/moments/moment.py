"""One new rating or pip, and all that its picture says."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import Count, Min, Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.models import Campaign
from rules.ladder import spell
from rules.words import listed
from sheets.log.figures import standing
from sheets.models import Counter


@dataclass
class Moment:
    campaign: Campaign = field(repr=False)  # the rest is the key under which it is kept drawn
    key: str
    number: int  # of its entry
    at: datetime
    character: dict[str, Any]
    skill_id: int
    skill: str
    before: int
    after: int

    @property
    def text(self) -> str:
        rules = self.campaign.rules
        return rules.phrases.reached(self.character["name"], rules.rank(self.after), self.skill)

    @property
    def letters(self) -> list[str]:
        """The finished word, if grades have words."""
        rank = self.campaign.rules.rank(self.after)
        return spell(rank) if isinstance(rank, str) else []

    @property
    def circles(self) -> list[str]:
        """Otherwise the row, in which each circle is "on", "new" or empty."""
        rules = self.campaign.rules
        had, has, most = (int(rules.rank(value)) for value in (self.before, self.after, rules.top))
        return ["on"] * had + ["new"] * (has - had) + [""] * (most - has)

    @property
    def took(self) -> str:
        """The work done since the skill came to the grade that it has just left."""
        start = self.campaign.rules.grade_start(self.before)
        entries = standing(self.campaign).filter(number__lte=self.number)
        arrivals = entries.filter(
            number__lt=self.number,
            effects__character=self.character["pk"],
            effects__counter=Counter.SKILL,
            effects__skill=self.skill_id,
            effects__before__lt=start,
            effects__after__gte=start,
        )
        arrived = arrivals.order_by("-number").values_list("number", flat=True).first() or 0
        attempt, week = Q(success__isnull=False, practice=False), Q(kind="week")
        work = entries.filter(
            Q(skill=self.skill_id) | Q(skill__merged_into=self.skill_id),
            attempt | week,
            character=self.character["pk"],
            number__gt=arrived,
        ).aggregate(
            attempts=Count("pk", filter=attempt), weeks=Count("pk", filter=week), began=Min("at")
        )
        return self._in_words(**work)

    def _in_words(self, attempts: int, weeks: int, began: datetime | None) -> str:
        if not began:
            return _("It came without a single attempt.")
        said = []
        if attempts:
            said.append(
                ngettext("{count} attempt", "{count} attempts", attempts).format(count=attempts)
            )
        if weeks:
            training = ngettext("{count} week of training", "{count} weeks of training", weeks)
            said.append(training.format(count=weeks))
        first, last = (at.astimezone(self.campaign.zone).date() for at in (began, self.at))
        sentence = _("It took {work}.") if first == last else _("It took {work}, since {day}.")
        return sentence.format(work=listed(said), day=date_format(first, _("j F Y")))
