from collections.abc import Mapping

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.amounts import TOTAL, AmountForm, both_sides
from campaign.forms import Form, Number
from rules.healing import hp_after
from rules.numbers import is_change, read_number
from rules.refusal import Refusal
from sheets.characters.counters import Amount
from sheets.models import Counter


class CounterForm(AmountForm[Counter]):
    def __init__(self, data: QueryDict | None, counter: Amount) -> None:
        super().__init__(data, counter)
        if counter.name == Counter.HP:
            self.fields["amount"].help_text = _("A new total like 9/11 sets full HP too.")

    def _after(
        self, typed: str, pressed: str | None, before: Mapping[Counter, int]
    ) -> dict[Counter, int]:
        name, way = self.counter.name, self._way(typed, pressed)
        if name == Counter.HP and (sides := both_sides(typed)):
            amount, full = sides
            if way != TOTAL or is_change(full):
                raise Refusal(_("Type a change like -3, or 9/11 to set full HP too, not both."))
            return {Counter.HP: read_number(amount), Counter.HP_MAX: read_number(full)}
        return super()._after(typed, pressed, before)

    def _changed(self, before: Mapping[Counter, int], by: int) -> int:
        if self.counter.name == Counter.HP:
            return hp_after(before[Counter.HP], before[Counter.HP_MAX], by)
        return super()._changed(before, by)


class StepForm(Form):
    """A run of taps on minus or plus."""

    amount = Number(gettext_lazy("HP"), -1, 1)
    times = Number(gettext_lazy("Times"), 1, limits.HP, blank=1)
