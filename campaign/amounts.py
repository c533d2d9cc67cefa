"""Typing a change to a number: HP, XP, coin, or a count in a line of gear."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.forms import Form, ShortText, earlier
from rules.numbers import LONGEST, is_change, read_number, split_out_of
from rules.refusal import Refusal
from rules.words import figure

LESS, MORE, TOTAL = "-", "+", "="

Name = TypeVar("Name")


class Shown(Protocol[Name]):
    @property
    def name(self) -> Name: ...
    @property
    def values(self) -> dict[Name, int]: ...
    @property
    def seen(self) -> str: ...
    @property
    def shown(self) -> str: ...


def both_sides(typed: str) -> tuple[str, str] | None:
    """Of 9/11 or 9 of 11, if neither is missing."""
    now, *full = split_out_of(typed)
    return (now, full[0]) if now.strip() and full and full[0].strip() else None


def is_it_a_total(number: str) -> Refusal:
    question = _("Is {number} a change, or the new total? Tap the button that says which.")
    return Refusal(question.format(number=number))


class AmountForm(Form, Generic[Name]):
    """`-3` and `+250` add up whatever the order. A new total replaces the one that was seen.

    The button that was pressed sends `way`, and Enter sends none.
    """

    amount = ShortText(gettext_lazy("How much?"), LONGEST)
    seen = forms.CharField(widget=forms.HiddenInput, required=False, max_length=30)

    def __init__(self, data: QueryDict | None, counter: Shown[Name]) -> None:
        self.counter = counter
        super().__init__(data and data.copy(), initial={"seen": counter.seen})

    def values(self) -> dict[Name, int]:
        typed, seen, now = (
            self.cleaned_data["amount"],
            self.cleaned_data["seen"],
            self.counter.values,
        )
        values = self._after(typed, self.data.get("way"), now)
        is_total = self._way(typed, self.data.get("way")) == TOTAL
        if is_total and now not in self._expected(seen):
            self.data["seen"] = self.counter.seen  # type: ignore[index]
            again = _("It has just become {amount}. Send it again to replace that.")
            raise Refusal(again.format(amount=self.counter.shown))
        return values

    def _way(self, typed: str, pressed: str | None) -> str:
        if pressed in (LESS, MORE, TOTAL):
            return pressed
        if is_change(typed):
            return LESS if read_number(typed.partition("/")[0]) < 0 else MORE
        if len(split_out_of(typed)) > 1:
            return TOTAL
        raise is_it_a_total(figure(read_number(typed)))

    def _after(
        self, typed: str, pressed: str | None, before: Mapping[Name, int]
    ) -> dict[Name, int]:
        name, way = self.counter.name, self._way(typed, pressed)
        number = read_number(typed)
        if way != TOTAL and is_change(typed) and number and (number < 0) != (way == LESS):
            raise Refusal(_("That sign and that button say opposite things. Leave the sign out."))
        if way == TOTAL:
            return {**before, name: number}
        return {**before, name: self._changed(before, abs(number) if way == MORE else -abs(number))}

    def _changed(self, before: Mapping[Name, int], by: int) -> int:
        return before[self.counter.name] + by

    def _expected(self, seen: str) -> Iterator[dict[Name, int]]:
        """What was seen, and what each of this person's own changes since would have made it."""
        with suppress(ValueError):
            values = dict(zip(self.counter.values, map(int, seen.split("/")), strict=True))
            yield values
            for said in earlier(self.data):
                with suppress(Refusal):
                    values = self._after(said.get("amount", ""), said.get("way"), values)
                yield values
