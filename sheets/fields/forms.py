from collections.abc import Mapping
from typing import Any

from django import forms
from django.forms.models import model_to_dict
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.amounts import TOTAL, AmountForm, both_sides, is_it_a_total
from campaign.forms import DiceText, Form, Number, Pick, ShortText, as_error, tick
from campaign.guards import SharedForm
from campaign.models import Campaign
from rules.numbers import read_number
from rules.refusal import Refusal
from sheets.fields.definitions import SETTINGS, dice_for
from sheets.fields.pools import Pool, PoolAmount
from sheets.fields.queries import by_group
from sheets.fields.values import read_value, scale, values_of, without_per_cent
from sheets.models import Character, FieldKind, SheetField


class NewFieldForm(Form):
    name = ShortText(gettext_lazy("Name"))
    kind = forms.ChoiceField(
        label=gettext_lazy("It holds"),
        choices=FieldKind,
        initial=FieldKind.NUMBER,
        widget=forms.RadioSelect,
    )
    dice = DiceText(
        gettext_lazy("Dice"),
        required=False,
        help_text=gettext_lazy(
            "A check with none rolls a d20. A pool with dice is rolled under what is left."
        ),
    )
    group = ShortText(
        gettext_lazy("Group (optional)"),
        required=False,
        widget=forms.TextInput({"list": "field-groups", "autocomplete": "off"}),
    )
    pinned = tick(gettext_lazy("Pin it to the top of the sheet, and to the party page"))

    def clean_dice(self) -> str:
        try:
            return dice_for(self.cleaned_data.get("kind", ""), self.cleaned_data["dice"])
        except Refusal as refusal:
            raise as_error(refusal) from None


class FieldForm(NewFieldForm, SharedForm):
    def __init__(self, data: QueryDict | None, field: SheetField) -> None:
        super().__init__(data, initial=model_to_dict(field, SETTINGS))
        self.initial["kind"] = FieldKind(field.kind)
        self.watch()


class MoveForm(Form):
    def __init__(self, data: QueryDict, campaign: Campaign) -> None:
        super().__init__(data)
        self.fields["above"] = Pick(_("Above"), campaign.sheet_fields.all())


class RemovalForm(Form):
    """Names how many sheets it warned of, so that one filled in meanwhile is asked about."""

    sheets = forms.IntegerField(widget=forms.HiddenInput, required=False)


class NumberValue(Number):
    """Gives text, as it is stored. What the sheet has already may stay, whatever it is."""

    def __init__(self, field: SheetField, kept: str) -> None:
        super().__init__(field.name, *scale(field), required=False)
        self.sheet_field, self.kept = field, kept

    def clean(self, value: Any) -> str:
        if (value or "") == self.kept:
            return self.kept
        number = super().clean(without_per_cent(self.sheet_field, value or ""))
        return "" if number is None else str(number)


class PoolValue(ShortText):
    def __init__(self, field: SheetField, kept: str) -> None:
        super().__init__(field.name, required=False)
        self.sheet_field, self.kept = field, kept
        self.widget.attrs["placeholder"] = "7/12"

    def clean(self, value: Any) -> str:
        if (value or "") == self.kept:
            return self.kept
        try:
            return read_value(self.sheet_field, super().clean(value), self.kept)
        except Refusal as refusal:
            raise as_error(refusal) from None


class PoolForm(AmountForm[str]):
    """A change stops at empty and at full, as taps do."""

    def __init__(self, data: QueryDict | None, amount: PoolAmount) -> None:
        super().__init__(data, amount)
        self.fields["amount"].help_text = _("A new total like 7/12 sets what it holds too.")

    def _after(self, typed: str, pressed: str | None, before: Mapping[str, int]) -> dict[str, int]:
        if (sides := both_sides(typed)) and self._way(typed, pressed) == TOTAL:
            if pressed != TOTAL:  # horror games write a loss as 1/6
                raise is_it_a_total(typed)
            return Pool(*map(read_number, sides))._asdict()
        return super()._after(typed, pressed, before)

    def _changed(self, before: Mapping[str, int], by: int) -> int:
        return Pool(**before).moved(by).now


class StepForm(Form):
    """A run of taps on a pool's buttons. Each names its field."""

    times = Number("", 1, limits.FIELD_NUMBER, blank=1)
    way = forms.RegexField(r"^[-+][0-9]{1,18}$")

    @property
    def step(self) -> tuple[int, int]:
        """The field's key, and by how much."""
        way, times = int(self.cleaned_data["way"]), self.cleaned_data["times"]
        return abs(way), times if way > 0 else -times


class WithValues(Form):
    """Asks for what a sheet has in the GM's fields."""

    def add_values(self, campaign: Campaign, values: Mapping[int, str], tapped: str = "") -> None:
        self.sheet_fields = {f"field-{row.pk}": row for row in campaign.sheet_fields.all()}
        for key, row in self.sheet_fields.items():
            self.initial[key] = text = values.get(row.pk, "")
            is_text = row.kind == FieldKind.TEXT
            box = PoolValue if row.kind == FieldKind.POOL else NumberValue
            field = ShortText(row.name, required=False) if is_text else box(row, text)
            field.widget.attrs |= {"autofocus": str(row.pk) == tapped, "data-words": is_text}
            self.fields[key] = field

    def field_groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        groups = by_group(self.sheet_fields.values()).items()
        return [(name, [self[f"field-{row.pk}"] for row in rows]) for name, rows in groups]


class ValuesForm(WithValues, SharedForm):
    """Every field of one sheet, with the cursor in the one that was tapped."""

    def __init__(self, data: QueryDict | None, character: Character, tapped: str = "") -> None:
        super().__init__(data)
        self.add_values(character.campaign, values_of(character), tapped)
        self.watch()

    def values(self) -> dict[SheetField, str]:
        return {self.sheet_fields[key]: text for key, text in self.changes.items()}


class MarkForm(SharedForm):
    def __init__(self, data: QueryDict | None, character: Character) -> None:
        super().__init__(data, initial={"xp_mark": character.xp_mark})
        self.fields["xp_mark"] = Number(
            _("XP needed for level {level}").format(level=character.level + 1),
            1,
            limits.AMOUNT,
            required=False,
            help_text=_("The sheet says when it is reached. Leave it empty for no mark."),
        )
        self.watch()
