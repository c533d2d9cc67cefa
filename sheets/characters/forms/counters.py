from collections.abc import Iterator
from contextlib import suppress

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.forms import Form, ShortText
from rules.numbers import LONGEST, is_change, read_number
from rules.refusal import Refusal
from sheets.models import Character, Counter


class CounterForm(Form):
    """`-3` and `+250` add up whatever the order. A plain number replaces the one that was seen."""

    amount = ShortText(
        gettext_lazy("Change"),
        LONGEST,
        help_text=gettext_lazy("Like -3 or +250. A plain number replaces the old one."),
    )
    seen = forms.CharField(widget=forms.HiddenInput, required=False, max_length=30)

    def __init__(self, data: QueryDict | None, character: Character, counter: Counter) -> None:
        self.counter = counter
        shown = [counter, Counter.HP_MAX] if counter == Counter.HP else [counter]
        self.now = {each: getattr(character, each) for each in shown}
        self.current = "/".join(map(str, self.now.values()))
        super().__init__(data and data.copy(), initial={"seen": self.current})

    def values(self) -> dict[Counter, int]:
        typed, seen = self.cleaned_data["amount"], self.cleaned_data["seen"]
        values = self._after(typed, self.now)
        if seen and not is_change(typed) and self.now not in self._expected(seen):
            self.data["seen"] = self.current  # type: ignore[index]
            raise Refusal(
                _("Somebody else has just made it {amount}. Save again to replace that.").format(
                    amount=self.current
                )
            )
        return values

    def _after(self, typed: str, before: dict[Counter, int]) -> dict[Counter, int]:
        amount, slash, full = typed.partition("/")
        if slash and self.counter == Counter.HP and amount.strip() and full.strip():
            if is_change(amount) or is_change(full):
                raise Refusal(_("Type a change like -3, or 9/11 to set full HP too, not both."))
            return {Counter.HP: read_number(amount), Counter.HP_MAX: read_number(full)}
        start = before[self.counter] if is_change(typed) else 0
        return before | {self.counter: start + read_number(typed)}

    def _expected(self, seen: str) -> Iterator[dict[Counter, int]]:
        """What was seen, and what each of this person's own changes since would have made it."""
        with suppress(ValueError):
            values = dict(zip(self.now, map(int, seen.split("/")), strict=True))
            yield values
            for earlier in self.earlier():
                with suppress(Refusal):
                    values = self._after(earlier.get("amount", ""), values)
                yield values
