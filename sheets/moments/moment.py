"""One new rating or pip, and all that its picture says."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, Min, Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.models import Campaign, Seat
from campaign.redrawing.regions import Region
from rules.ladder import spell
from rules.words import listed
from sheets.chronicle import timelines
from sheets.chronicle.timelines import Key
from sheets.models.log import ATTEMPT
from sheets.training.events import WeekStudied


@dataclass
class Moment:
    campaign: Campaign
    key: str
    number: int  # of its entry
    at: datetime
    character: dict[str, Any]
    skill_id: int
    skill: str
    before: int
    after: int

    @property
    def picture(self) -> Region:
        onlooker, about = Seat.onlooker(self.campaign), self.key
        return Region(
            onlooker, "moments/big.html", [], lambda: {"moment": self}, about, is_public=True
        )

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
        key, rules = Key(self.character["pk"], self.skill_id), self.campaign.rules
        timeline = timelines.of_skills(self.campaign, [key.character], [key.skill])[key]
        rises = timeline.rises(rules.grade_reached)
        arrived = next((rise.since for rise in rises if rise.step.entry == self.number), 0)
        entries = self.campaign.entries.standing().filter(number__lte=self.number)
        week = Q(kind=WeekStudied.kind)
        work = entries.filter(
            Q(skill=self.skill_id) | Q(skill__merged_into=self.skill_id),
            ATTEMPT | week,
            character=self.character["pk"],
            number__gt=arrived,
        ).aggregate(
            attempts=Count("pk", filter=ATTEMPT), weeks=Count("pk", filter=week), began=Min("at")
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
