from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from campaign import limits
from campaign.amounts import AmountForm
from campaign.forms import PICK_ONE, Form, LongText, Number, Pick, ShortText
from campaign.guards import SharedForm
from campaign.models import Seat
from rules import gear
from rules.names import tidy
from rules.refusal import Refusal
from rules.words import figure
from sheets.gear import queries
from sheets.gear.packs import Holder, Pack, PackRow
from sheets.gear.tallies import Tally
from sheets.versions.forms import VersionedForm
from sheets.versions.texts import of_gm_lines

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MOST_TAPS = 999


class PickPack(forms.TypedChoiceField):
    default_error_messages = Pick.default_error_messages

    def __init__(self, label: "StrOrPromise", packs: list[Pack], outside: str = "") -> None:
        by_key: dict[str, Holder | None] = {pack.key: pack.holder for pack in packs}
        choices = {"": PICK_ONE} | {pack.key: str(pack) for pack in packs}
        if outside:
            by_key["outside"], choices["outside"] = None, outside
        super().__init__(label=label, choices=choices, coerce=by_key.__getitem__)


class CountForm(Form):
    less = forms.CharField(required=False, max_length=limits.NOTE)
    more = forms.CharField(required=False, max_length=limits.NOTE)
    times = Number(gettext_lazy("How many"), 1, MOST_TAPS, blank=1)

    def clean(self) -> None:
        if bool(self.cleaned_data.get("less")) == bool(self.cleaned_data.get("more")):
            raise forms.ValidationError(_("Tap − or + beside a count."))


class TallyForm(AmountForm[str]):
    """A change stops at 0 and at the ceiling, as taps do. A new total beyond them is a slip."""

    line = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, tally: Tally) -> None:
        super().__init__(data, tally)
        self.most, self.initial["line"] = tally.row.line.most, tally.row.handle

    def values(self) -> dict[str, int]:
        values = super().values()
        if not 0 <= values[Tally.name] <= self.most:
            advice = _("Type a whole number from {low} to {high}.")
            raise Refusal(advice.format(low=0, high=figure(self.most)))
        return values

    def _changed(self, before: Mapping[str, int], by: int) -> int:
        return min(max(before[Tally.name] + by, 0), self.most)


class AddForm(Form):
    text = ShortText(gettext_lazy("New line"), gear.LONGEST)
    price = Number(gettext_lazy("Price, if it is bought"), 0, limits.AMOUNT, blank=0)
    under = forms.CharField(label=gettext_lazy("Under"), required=False, max_length=gear.LONGEST)

    def __init__(self, data: QueryDict | None, pack: Pack, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        if pack.secret:
            del self.fields["price"]
        if headings := [row.line.label for row in pack.rows() if row.line.is_heading]:
            choices = {"": _("No heading")} | {heading: heading for heading in headings}
            self.fields["under"].widget = forms.Select(choices=choices.items())
        else:
            del self.fields["under"]


class LineForm(SharedForm):
    text = ShortText(
        gettext_lazy("The line"),
        limits.TEXT,
        help_text=gettext_lazy("Dice become buttons. A count is typed as 6 torches, x6 or 2/3."),
    )

    def __init__(self, data: QueryDict | None, row: PackRow) -> None:
        super().__init__(data, initial={"text": tidy(row.line.text)})
        self.watch(is_new=True)  # locked while it waits, since a second Give would give again


class GiveForm(Form):
    def __init__(self, data: QueryDict | None, seat: Seat, giver: Pack, row: PackRow) -> None:
        super().__init__(data)
        others = [p for p in queries.packs(seat.campaign, in_play=True) if p.key != giver.key]
        self.fields["to"] = PickPack(_("Give it to"), others)
        self.fields["amount"] = amount = Number(_("How many"), 1, gear.MOST, required=False)
        amount.widget.attrs["placeholder"] = _("All") if row.line.is_stock else _("The whole line")
        if row.line.count is None or row.line.is_hit_points:
            amount.widget = forms.HiddenInput()


class CoinForm(Form):
    def __init__(self, data: QueryDict | None, seat: Seat, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        packs = queries.packs(seat.campaign, in_play=False)
        own = [p for p in packs if not p.character or p.character.is_played_by(seat)]
        playing = [p for p in packs if not p.character or p.character.in_play]
        self.fields["amount"] = Number(_("How much"), 1, limits.AMOUNT)
        self.fields["holder"] = PickPack(pgettext("whose purse", "From"), own, _("Found or earned"))
        self.fields["to"] = PickPack(_("To"), playing, _("Spent or lost"))
        self.fields["why"] = ShortText(_("What for"), limits.LINE, required=False)


class ListForm(VersionedForm):
    text = LongText(gettext_lazy("One thing on each line"), rows=12)

    def __init__(self, data: QueryDict | None, pack: Pack) -> None:
        super().__init__(data, initial={"text": pack.text})
        self.watch()
        if pack.secret:
            self.offer("text", of_gm_lines(pack.owner.campaign))
