from collections import defaultdict
from typing import Literal

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from campaign.writing.writes import Write
from rules.clock import Time, Unit
from rules.refusal import Refusal
from rules.system import System
from rules.words import figure, listed
from sheets.log.events import Event, Who
from sheets.log.facts import PutBack
from sheets.log.wording import Brief, Words, say, styled
from sheets.models import Counter, Entry, Timer


def has_ended(timer: str, whose: str) -> str:
    sentence = _("{whose}: “{timer}” has ended.") if whose else _("“{timer}” has ended.")
    return sentence.format(timer=timer, whose=whose)


class ClockEvent(Event):
    nameless = gettext_lazy("The clock")
    icon = "hourglass"

    after: Time


class DaySet(ClockEvent):
    kind = "day"
    label = gettext_lazy("Day set")

    def words(self) -> Words:
        return styled(_("The GM set the clock to day {day}").format(day=figure(self.after.day)))


class ClockMoved(ClockEvent):
    kind = "clock"
    label = gettext_lazy("Time passing")
    undone_by = Who.GM

    before: Time
    ended: tuple[tuple[str, str], ...] = ()  # each timer and whose it is, but for the GM's own
    unpaid: tuple[str, ...] = ()  # who could not pay

    @property
    def days(self) -> int:
        return self.after.day - self.before.day

    def rule(self, rules: System) -> str:
        return "W4" if self.changes or self.unpaid else "W1"

    @property
    def passed(self) -> str:
        if self.days:
            return days_passed(self.days)
        turns = self.after.turn - self.before.turn
        sentence = ngettext("{count} turn passed", "{count} turns passed", turns)
        return sentence.format(count=figure(turns))

    @property
    def reached(self) -> str:
        if self.days:
            return _("Day {number}").format(number=figure(self.after.day))
        return _("Turn {number}").format(number=figure(self.after.turn))

    @property
    def remarks(self) -> list[str]:
        said = [has_ended(timer, whose) for timer, whose in self.ended]
        if self.unpaid:
            said.append(_("Could not pay: {names}.").format(names=listed(self.unpaid)))
        return said

    def words(self) -> Words:
        alike = defaultdict(list)
        for change in self.counter_changes(Counter.HP, Counter.COIN):
            alike[change.brief().text].append(change.name)
        changes = [
            _("{name}: {changes}").format(name=listed(names), changes=by) + "."
            for by, names in alike.items()
        ]
        return styled(" ".join([f"{self.passed}.", f"{self.reached}.", *changes, *self.remarks]))

    def brief(self) -> Brief:
        return Brief(self.passed, styled(self.reached), " ".join(self.remarks))

    def check_undo(self, entry: Entry) -> None:
        if entry.campaign.entries.of(ClockMoved).standing().filter(number__gt=entry.number):
            later = _("The clock goes back one move at a time. Undo the later move first.")
            raise Refusal(later, "W1")

    def put_back(self, entry: Entry) -> list[PutBack]:
        of: Literal["day", "turn"] = "day" if self.days else "turn"
        now, back = getattr(self.after, of), getattr(self.before, of)
        return [PutBack(name="", of=of, before=f"{now:,}", after=f"{back:,}")]

    def after_undo(self, write: Write, entry: Entry, undo: Entry) -> None:
        """What began later than the time that it returns to has now begun then (W3)."""
        campaign, (day, turn) = write.campaign, self.before
        campaign.day, campaign.turn = day, turn
        campaign.save(update_fields=["day", "turn"])
        campaign.courses.filter(began__gt=day).update(began=day)
        later = Q(day__gt=day) | Q(day=day, turn__gt=turn)
        Timer.with_secrets.filter(later, campaign=campaign).update(day=day, turn=turn)


def days_passed(days: int) -> str:
    return ngettext("{count} day passed", "{count} days passed", days).format(count=figure(days))


class TimerChanged(Event):
    """The GM's own timers are not logged."""

    kind = "timer"
    label = gettext_lazy("Timer")
    icon = "hourglass"

    step: Literal["started", "lengthened", "cancelled"]
    timer: str
    left: int
    unit: Unit

    def rule(self, rules: System) -> str:
        return "W2"

    def words(self) -> Words:
        sentences = {
            "started": _("{name} “{timer}” lasts {time}"),
            "lengthened": _("{name} “{timer}” was lengthened, and has {time} left"),
            "cancelled": _("{name} “{timer}” was cancelled, with {time} left"),
        }
        name = self.subject or styled(self.nameless, "name")
        time = self.unit.counted(self.left)
        return say(sentences[self.step], name=name, timer=self.timer, time=time)

    def brief(self) -> Brief:
        if self.step == "cancelled":
            return Brief(self.timer, styled(_("cancelled"), "quiet"))
        return Brief(self.timer, styled(self.unit.counted(self.left)))
