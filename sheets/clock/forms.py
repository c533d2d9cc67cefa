from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from campaign import limits
from campaign.forms import Form, Number, Pick, ShortText, tick
from campaign.guards import AsShownForm, following
from campaign.models import Seat
from rules.clock import Unit
from sheets.access import in_play
from sheets.clock.passing import Passing
from sheets.models import Character, Timer

RATES = ("healing", "upkeep")
UNITS = {
    Unit.TURNS.value: pgettext_lazy("unit of time", "turns"),
    Unit.DAYS.value: pgettext_lazy("unit of time", "days"),
}


def _unit(initial: Unit) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=gettext_lazy("Turns or days"), choices=UNITS, coerce=Unit, initial=initial.value
    )


class PassForm(Form):
    """The buttons on the GM's screen send only an amount and its unit."""

    amount = Number(gettext_lazy("How many"), 1, limits.DAYS_AT_ONCE)
    unit = _unit(Unit.DAYS)
    healing = Number(
        gettext_lazy("HP healed a day"), 0, limits.HP, blank=0, show_hidden_initial=True
    )
    upkeep = Number(
        gettext_lazy("Coin paid a week"), 0, limits.AMOUNT, blank=0, show_hidden_initial=True
    )

    def __init__(self, data: QueryDict, gm: Seat) -> None:
        rates = following(data, {name: getattr(gm.campaign, name) for name in RATES})
        super().__init__({"amount": 1, "unit": Unit.DAYS} | data.dict() | rates)
        self.gm = gm
        self.passing: Passing | None = None
        self.left_out = {
            int(pk) for pk in data.getlist("left_out") if len(pk) < 19 and pk.isdecimal()
        }

    def clean(self) -> None:
        if not self.errors:
            with self.showing_refusals("amount"):
                self.passing = Passing(self.gm, **self.cleaned_data)

    @property
    def new_rates(self) -> dict[str, int]:
        rates = {name: self.cleaned_data[name] for name in RATES}
        return (
            {} if all(getattr(self.gm.campaign, name) == rates[name] for name in rates) else rates
        )


class DayForm(Form):
    day = Number(gettext_lazy("Today is day"), 1, limits.DAY)


class TimerForm(Form):
    """A timer that was used before is started again with one button, and the rest is ignored."""

    name = ShortText(gettext_lazy("Name"))
    length = Number(gettext_lazy("How many"), 1, limits.DAYS_AT_ONCE)
    unit = _unit(Unit.TURNS)

    def __init__(
        self,
        data: QueryDict | None,
        seat: Seat,
        whose: Character | None,
        used: list[Timer],
        *,
        secret: bool,
    ) -> None:
        super().__init__(data, initial={"character": whose})
        self.fields["name"].widget.attrs["placeholder"] = (
            _("Wandering check") if secret else _("Torch")
        )
        if secret:
            self.fields["repeats"] = tick(_("It repeats"))
        else:
            played = (each for each in in_play(seat.campaign) if each.is_played_by(seat))
            self.fields["character"] = Pick(_("Whose"), played, _("The party"), required=False)
        if data and "again" in data:
            self.fields["again"] = Pick(_("Timer"), used)
            for name in "name", "length", "unit":
                self.fields[name].required = False

    def details(self) -> dict[str, Any]:
        said = {"character": None} | self.cleaned_data
        if again := said.pop("again", None):
            said |= {"name": again.name, "length": again.length, "unit": Unit(again.unit)}
            said["repeats"] = again.repeats
        return said


class LengthenForm(AsShownForm):
    def __init__(self, data: QueryDict | None, timer: Timer) -> None:
        super().__init__(data, about=timer.extra, initial={"by": timer.length})
        label = _("More turns") if timer.unit == Unit.TURNS else _("More days")
        self.fields["by"] = Number(label, 1, limits.DAYS_AT_ONCE)
