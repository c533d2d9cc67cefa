"""Narrowing the log. Every filter is a parameter of the address."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import TYPE_CHECKING, Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from campaign import limits
from campaign.forms import Form, Number, ShortText
from campaign.models import Seat
from rules.language import any_of
from rules.names import fold
from sheets.chronicle.timelines import earning_kinds
from sheets.history import searching
from sheets.log.events import KINDS
from sheets.log.queries import notes_for, struck_out
from sheets.log.sessions import sessions_of
from sheets.models import Counter, Effect, Entry, GameSession, Note

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

RESULTS = {
    "success": gettext_lazy("Success"),
    "failure": gettext_lazy("Failure"),
    "earned": gettext_lazy("Earned something"),
    "undone": gettext_lazy("Undone"),
}
# The filters that are one lookup. Each of the others has a method, such as `_by_skill`.
LOOKUPS = {"kind": "kind", "first": "number__gte", "last": "number__lte", "before": "number__lt"}


def _downtime() -> str:
    return pgettext("typed words", "downtime")


def _names_a_session(typed: str) -> None:
    if not re.fullmatch(rf"(?i)[0-9]{{1,6}}|{any_of(_downtime)}", typed):
        raise forms.ValidationError(_("Type a game session’s number, or “downtime”."))


def _day(label: "StrOrPromise") -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        validators=[MinValueValidator(date(1970, 1, 1)), MaxValueValidator(date(2999, 12, 31))],
        error_messages={
            "invalid": gettext_lazy("Write the date as year-month-day, like 2026-03-29.")
        },
    )


class LogFilter(Form):
    q = ShortText(gettext_lazy("Search notes, rolls and gear"), limits.LINE, required=False)
    character = Number(gettext_lazy("Character"), 1, limits.AMOUNT, required=False)
    skill = Number(gettext_lazy("Skill"), 1, limits.AMOUNT, required=False)
    session = forms.CharField(
        label=gettext_lazy("Game session"), required=False, validators=[_names_a_session]
    )
    since = _day(gettext_lazy("From"))
    until = _day(gettext_lazy("Until"))
    kind = forms.ChoiceField(
        label=gettext_lazy("Kind"), choices=lambda: [(kind, kind) for kind in KINDS], required=False
    )
    result = forms.ChoiceField(label=gettext_lazy("Result"), choices=RESULTS, required=False)
    first = Number(gettext_lazy("From entry"), 1, limits.AMOUNT, required=False)
    last = Number(gettext_lazy("To entry"), 1, limits.AMOUNT, required=False)
    before = Number(gettext_lazy("Before entry"), 1, limits.AMOUNT, required=False)

    def __init__(self, data: QueryDict, seat: Seat) -> None:
        super().__init__(data)
        self.seat, self.campaign = seat, seat.campaign

    def entries(self) -> QuerySet[Entry]:
        """Newest first. A filter that cannot be read matches nothing, and the page says why."""
        entries = Entry.visible_to(self.seat).order_by("-number")
        if not self.is_valid():
            return entries.none()
        for name, value in self.cleaned_data.items():
            if value and name in LOOKUPS:
                entries = entries.filter(**{LOOKUPS[name]: value})
            elif value:
                entries = entries.filter(getattr(self, f"_by_{name}")(value))
        return entries

    def notes(self, text: str) -> QuerySet[Note]:
        return notes_for(self.seat).filter(folded__contains=fold(text))

    def write_ups(self, text: str) -> Iterator[GameSession]:
        """Newest first. Compared here, since SQLite ignores case in ASCII only."""
        written = self.campaign.game_sessions.exclude(write_up="").order_by("-number")
        return (each for each in written.iterator(50) if fold(text) in fold(each.write_up))

    def _by_q(self, text: str) -> Q:
        """Characters and skills are found by the names that they have now."""
        found = Q(pk__in=self.notes(text).values("entry")) | searching.mentioning(
            self.campaign, text
        )
        if re.fullmatch(f"(?i){any_of(_downtime)}", text):
            found |= Q(self._by_session(text))
        wanted = fold(text)
        characters = self.campaign.characters.values_list("pk", "name")
        if named := [pk for pk, name in characters if wanted in fold(name)]:
            found |= self._by_character(*named)
        skills = self.campaign.skills.values_list("pk", "name")
        if named := [pk for pk, name in skills if wanted in fold(name)]:
            found |= self._by_skill(*named)
        return found

    def _by_character(self, *pks: int) -> Q:
        shared = Effect.objects.filter(character__in=pks, counter__in=[Counter.XP, Counter.COIN])
        return Q(character__in=pks) | Q(pk__in=shared.values("entry"))

    def _by_skill(self, *pks: int) -> Q:
        spellings = self.campaign.skills.filter(Q(pk__in=pks) | Q(merged_into__in=pks))
        changed = Effect.objects.filter(skill__in=spellings).values("entry")
        return Q(skill__in=spellings) | Q(pk__in=changed)

    def _by_session(self, which: str) -> Any:
        sessions = sessions_of(self.campaign)
        if not which.isdecimal():
            reaches = Q(last_entry=None) | Q(last_entry__gte=OuterRef("number"))
            return ~Exists(sessions.filter(reaches, first_entry__lte=OuterRef("number")))
        session = sessions.filter(number=which).first()
        return session.span() if session else Q(number=0)

    def _by_since(self, day: date) -> Q:
        return Q(at__gte=datetime.combine(day, time(), self.campaign.zone))

    def _by_until(self, day: date) -> Q:
        return ~self._by_since(day + timedelta(days=1))

    def _by_result(self, result: str) -> Q:
        if result == "undone":
            return Q(pk__in=struck_out(self.campaign))
        if result == "earned":
            gains = Effect.objects.filter(counter=Counter.SKILL, after__gt=F("before"))
            return Q(Exists(gains.filter(entry=OuterRef("pk"))), kind__in=earning_kinds())
        succeeded = result == "success"
        return Q(success=succeeded) | searching.checks(self.campaign, succeeded=succeeded)
