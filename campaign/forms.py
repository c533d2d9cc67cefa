"""What Skillbook's forms have in common."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Model
from django.http import QueryDict
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy

from campaign import limits
from rules.dice import DiceNeeded, as_stored, as_written
from rules.names import tidy
from rules.numbers import LONGEST, read_number
from rules.refusal import Refusal
from rules.words import figure

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

PICK_ONE = gettext_lazy("Pick one")
MOST_EARLIER = 10

lazy_figure = lazy(figure, str)


def as_error(refusal: Refusal) -> ValidationError:
    """The error's code carries the rule, for the "why?" link beside it."""
    return ValidationError(str(refusal), code=f"rule-{refusal.rule}" if refusal.rule else None)


def earlier(data: Mapping[str, Any]) -> list[QueryDict]:
    """What a form said before, when it is saved again without being redrawn."""
    sent = data.getlist("earlier") if isinstance(data, QueryDict) else []
    return [QueryDict(each) for each in sent[-MOST_EARLIER:]]


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Each form has ids of its own, as a dialog may open over a page that has another.
        kwargs["auto_id"] = f"{type(self).__name__.removesuffix('Form').lower()}-%s"
        super().__init__(*args, **kwargs)

    @contextmanager
    def showing_refusals(self, otherwise: str | None = None, **fields: str) -> Iterator[None]:
        """Show a refusal raised in the block beside a field: `fields` names one for each rule."""
        try:
            yield
        except DiceNeeded:
            raise
        except Refusal as refusal:
            field = fields.get(refusal.rule, otherwise)
            self.add_error(field if field in self.fields else None, as_error(refusal))


class ShortText(forms.CharField):
    """One line of text, with stray spaces removed."""

    default_error_messages = {"required": gettext_lazy("Fill this in.")}

    def __init__(self, label: "StrOrPromise", max_length: int = limits.NAME, **kwargs: Any) -> None:
        super().__init__(label=label, max_length=max_length, **kwargs)

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        # Far too long is left as it is, to be refused: tidying it could take seconds.
        return text if len(text) > min(10 * (self.max_length or 0), limits.TEXT) else tidy(text)


class DiceText(ShortText):
    """Dice, which are shown in the reader's language and compared in none."""

    def prepare_value(self, value: Any) -> Any:
        return value and as_written(value)

    def to_python(self, value: Any) -> str:
        return as_stored(super().to_python(value))


class LongText(forms.CharField):
    def __init__(
        self, label: "StrOrPromise", max_length: int = limits.TEXT, rows: int = 4, **kwargs: Any
    ):
        widget = forms.Textarea({"rows": rows, "dir": "auto"})
        super().__init__(
            label=label, max_length=max_length, required=False, widget=widget, **kwargs
        )

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class Number(forms.IntegerField):
    """A whole number within limits. Left empty, it is `blank`."""

    def __init__(
        self, label: "StrOrPromise", low: int, high: int, blank: int | None = None, **kwargs: Any
    ):
        self.blank, self.has_stepper = blank, low < 0 and blank == 0
        # Not type=number, which sends nothing at all for what the browser cannot read.
        hints = {"maxlength": LONGEST, "autocomplete": "off", "data-min": low, "data-max": high}
        kwargs["widget"] = forms.TextInput(hints if low < 0 else hints | {"inputmode": "numeric"})
        advice = format_lazy(
            gettext_lazy("Type a whole number from {low} to {high}."),
            low=lazy_figure(low),
            high=lazy_figure(high),
        )
        errors = dict.fromkeys(["required", "invalid", "min_value", "max_value"], advice)
        kwargs.setdefault("required", blank is None)
        super().__init__(
            label=label, min_value=low, max_value=high, error_messages=errors, **kwargs
        )

    def to_python(self, value: Any) -> int | None:
        if not (text := str("" if value is None else value).strip()):
            return self.blank
        try:
            return read_number(text)
        except Refusal as refusal:
            raise as_error(refusal) from None


class Pick(forms.TypedChoiceField):
    """One of some rows. Only a key that was offered is ever looked up."""

    default_error_messages = {
        "required": gettext_lazy("Pick one of these."),
        "invalid_choice": gettext_lazy("That is no longer on offer. Pick one of these."),
    }

    def __init__(
        self,
        label: "StrOrPromise",
        rows: Iterable[Model],
        none: "StrOrPromise" = PICK_ONE,
        **kwargs: Any,
    ):
        by_key = {str(row.pk): row for row in rows}
        choices = {"": none} | {key: str(row) for key, row in by_key.items()}
        super().__init__(
            label=label, choices=choices, coerce=by_key.__getitem__, empty_value=None, **kwargs
        )

    def prepare_value(self, value: Any) -> Any:
        return getattr(value, "pk", value)


def tick(label: "StrOrPromise", **kwargs: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, **kwargs)
