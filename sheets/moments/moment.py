"""A rating or pip gained or lost, growth, a week of training or a death, and its picture."""

from dataclasses import dataclass
from datetime import datetime
from itertools import chain, repeat
from typing import Any, ClassVar

from django.db.models import Count, Min, Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.models import Campaign, Seat
from campaign.redrawing.regions import Region
from rules.words import coins, listed
from sheets.chronicle import timelines
from sheets.chronicle.timelines import Key
from sheets.growth.events import Grew
from sheets.models.log import ATTEMPT
from sheets.training.events import WeekStudied, why_it_ended


@dataclass
class Moment:
    campaign: Campaign
    key: str
    number: int  # of its entry
    at: datetime
    character: dict[str, Any]

    template: ClassVar[str]
    is_alone: ClassVar[bool] = False  # on its screen, where several new ratings would share one

    @property
    def is_glad(self) -> bool:
        return False

    @property
    def picture(self) -> Region:
        onlooker, about = Seat.onlooker(self.campaign), self.key
        return Region(onlooker, self.template, [], lambda: {"moment": self}, about, is_public=True)


@dataclass
class Farewell(Moment):
    cause: str
    last_words: str

    template = "moments/death.html"

    @property
    def text(self) -> str:
        return _("{name} has died").format(name=self.character["name"])


@dataclass
class Week(Moment):
    week: WeekStudied
    weeks: int  # of its course
    teacher: dict[str, str]  # enough to draw their face

    template = "moments/week.html"
    is_alone = True

    @property
    def is_glad(self) -> bool:
        return self.week.moved_by > 0

    @property
    def text(self) -> str:
        return _("{name}, week {number} of {skill}: {outcome}").format(
            name=self.character["name"],
            number=self.week.week,
            skill=self.week.skill,
            outcome=self.week.headline,
        )

    @property
    def remarks(self) -> list[str]:
        week, said = self.week, []
        if week.moved_by > 1 and week.lesson:
            said.append(_("One letter for each rating that the teacher is ahead."))
        if week.fee:
            said.append(_("It cost {coins}.").format(coins=coins(week.fee)))
        return said + [piece.text for piece in why_it_ended(week.ending)]


@dataclass
class Growing(Moment):
    growth: Grew

    template = "moments/growth.html"
    is_alone = True

    @property
    def is_glad(self) -> bool:
        return bool(self.growth.gains)

    @property
    def text(self) -> str:
        sentence = _("{name} grew: {gains}") if self.is_glad else _("None of {name}’s skills grew")
        return sentence.format(name=self.character["name"], gains=self.growth.gains)


@dataclass
class NewGrade(Moment):
    skill_id: int
    skill: str
    before: int
    after: int

    template = "moments/grade.html"

    def marks(self, value: int, states: list[str]) -> list[tuple[str, str]]:
        """The word of that value's rating or, if grades have no words, a row of circles."""
        rules = self.campaign.rules
        places = rules.grade_marks(value if rules.ladder else rules.top)
        return list(zip(places, chain(states, repeat("")), strict=False))


class Fall(NewGrade):
    @property
    def text(self) -> str:
        return _("{name} has dropped to {grade} at {skill}").format(
            name=self.character["name"],
            grade=self.campaign.rules.grade(self.after),
            skill=self.skill,
        )

    @property
    def drawn(self) -> list[tuple[str, str]]:
        """The word that was lost, with what is left of it."""
        rules = self.campaign.rules
        lost = rules.grade_start(self.before)
        began = rules.grade_start(lost - 1)
        return self.marks(lost, ["on" if at < self.after else "gone" for at in range(began, lost)])

    @property
    def remark(self) -> str:
        return self.campaign.rules.to_go(self.after)


class Rise(NewGrade):
    @property
    def is_glad(self) -> bool:
        return True

    @property
    def text(self) -> str:
        rules = self.campaign.rules
        return rules.phrases.reached(self.character["name"], rules.rank(self.after), self.skill)

    @property
    def drawn(self) -> list[tuple[str, str]]:
        rules = self.campaign.rules
        has = len(rules.grade_marks(self.after))
        had = has - 1 if rules.ladder else len(rules.grade_marks(self.before))
        return self.marks(self.after, ["on"] * had + ["on new"] * (has - had))

    @property
    def remark(self) -> str:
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
