"""The two guards against a form that was left open: one for what acts, and one for what edits."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, cast

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Choices
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.forms import Form, LongText, earlier
from rules.refusal import Refusal

CHANGED = gettext_lazy(
    "That has changed since you saw it, so nothing was done. Look at it again before you go on."
)


def fingerprint(value: Any) -> str:
    text = "" if value is None else str(getattr(value, "pk", value))
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def require_as_shown(data: Mapping[str, Any], about: Any, changed: str = "") -> None:
    """A page sends the `fingerprint` of what it showed as `shown`. One that does not is refused."""
    if data.get("shown") != fingerprint(about):
        raise Refusal(changed or str(CHANGED))


def following(data: Mapping[str, Any], current: Mapping[str, Any]) -> dict[str, Any]:
    """A preview's data for remembered settings, in fields that have `show_hidden_initial`.

    One that was left alone follows whatever somebody else has made it since.
    """
    said = {f"initial-{name}": now for name, now in current.items()}
    for name, now in current.items():
        is_untouched = data.get(name) in (None, data.get(f"initial-{name}"))
        said[name] = now if is_untouched else data[name]
    return said


class AsShownForm(Form):
    """The same for a form, which is shown again with what was typed in it."""

    shown = forms.CharField(widget=forms.HiddenInput, required=False, max_length=limits.NAME)

    def __init__(self, *args: Any, about: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.about, self.initial["shown"] = about, fingerprint(about)

    def changed(self) -> str:
        """What to say if it has."""
        return str(CHANGED)

    def clean(self) -> None:
        super().clean()
        self.cleaned_data.pop("shown", None)
        with self.showing_refusals():
            sent, self.data = self.data, cast(QueryDict, self.data).copy()
            self.data["shown"] = self.initial["shown"]
            require_as_shown(sent, self.about, self.changed())


class SharedForm(Form):
    """Edits something that another person may be editing too.

    The form remembers what it showed. Only the fields changed since then are saved, and one
    that somebody else has changed meanwhile is shown back before it is overwritten.
    Its boxes hold values. A change like -3 would count at every Save, so it needs an `AmountForm`.
    """

    seen = forms.CharField(widget=forms.HiddenInput, required=False, max_length=limits.TEXT)

    def watch(self, names: Iterable[str] | None = None, *, is_new: bool = False) -> None:
        """Call once `fields` and `initial` are complete. By default every field is watched."""
        names = self.fields if names is None else names
        watched = {name: self.fields[name] for name in names if name != "seen"}
        self.current = {name: self.get_initial_for_field(f, name) for name, f in watched.items()}
        for name, field in watched.items():
            if isinstance(field, LongText) and isinstance(self.current[name], str):
                self.current[name] = field.to_python(self.current[name])  # as a browser sends it
        self.initial["seen"] = packed({name: fingerprint(v) for name, v in self.current.items()})
        # The outbox locks the form of a new thing while it waits, since that might make a second.
        self.fields["seen"].widget.attrs["data-amends"] = not is_new and "whole"

    def clean(self) -> None:
        said, data = self.cleaned_data, cast(QueryDict, self.data).copy()
        seen, self.sent_before = unpacked(said), earlier(data)
        said.pop("seen", None)
        self.changes: dict[str, Any] = {}
        for name, current in self.current.items():
            now, shown = fingerprint(current), seen.get(name)
            own = set(self._typed_in(self.sent_before, name))
            if name in said or now in own:
                seen[name] = now
            if name not in said or (typed := fingerprint(said[name])) == now:
                continue
            is_added = shown is None and name not in data
            # Typing the first value back, after having saved another, is a change too.
            if is_added or {typed, *own} == {shown} or self.is_saved_already(name):
                # If the form is shown again, the box says what it now holds.
                said[name] = current
                value = self.fields[name].prepare_value(current)
                data.setlist(name, value if isinstance(value, list) else [value])
            else:
                self.changes[name] = said[name]
                if shown is not None and now not in {shown, *own}:
                    self._say_what_is_theirs(name)
        for name in seen.keys() - self.fields.keys():
            typed = data.get(name, "").strip().replace("\r\n", "\n")
            if seen.pop(name) != fingerprint(typed) and typed not in ("", "on"):
                gone = _(
                    "The box in which you typed “{value}” has been taken away meanwhile. "
                    "Save again to keep the rest."
                )
                self.add_error(None, gone.format(value=typed[: limits.TEXT]))
        if "seen" not in data:
            self.add_error(None, CHANGED)
        data["seen"] = packed(seen) if "seen" in data else self.initial["seen"]
        self.data = data

    def is_saved_already(self, name: str) -> bool:
        """Whether the box holds what was typed for this form's last save that stands."""
        data = cast(QueryDict, self.data)
        saved = [each for each in self.sent_before if each.get("key") in data.getlist("saved")]
        return fingerprint(self.cleaned_data[name]) in self._typed_in(saved[-1:], name)

    def _typed_in(self, saves: list[QueryDict], name: str) -> Iterator[str]:
        """What each of them had in the box, if that is not what it was shown."""
        field = self.fields[name]
        for data in saves:
            with suppress(ValidationError):
                value = field.widget.value_from_datadict(data, MultiValueDict(), name)
                if (typed := fingerprint(field.clean(value))) != unpacked(data).get(name):
                    yield typed

    def _say_what_is_theirs(self, name: str) -> None:
        theirs = _(
            "Somebody else changed this while you were typing. It now says: “{value}”. "
            "Save again to replace theirs with yours."
        ).format(value=shown_as(self.current[name]))
        self.add_error(name, ValidationError(theirs, code="theirs"))


def packed(fingerprints: dict[str, str]) -> str:
    return " ".join(f"{name}:{value}" for name, value in fingerprints.items())


def unpacked(data: Mapping[str, Any]) -> dict[str, str]:
    return dict(pair.partition(":")[::2] for pair in data.get("seen", "").split())


def shown_as(value: Any) -> str:
    if isinstance(value, Choices):
        return str(value.label)
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return ", ".join(value) if isinstance(value, list) else "" if value is None else str(value)
