"""The short forms used in the middle of a scene."""

import re
from typing import Any

from django import forms
from django.http import QueryDict

from campaign import limits
from campaign.forms import Form, Line, Number, SharedForm, Text, tick
from rules.refusal import Refusal
from sheets.forms.growth import PartyForm
from sheets.models import Character, Counter

HOW = {"open": "Openly", "sealed": "Sealed", "practice": "As practice"}


def modifier_field() -> Number:
    return Number("Modifier", -limits.MODIFIER, limits.MODIFIER, blank=0, initial=0)


class RollForm(Form):
    skill = Line("Skill", error_messages={"required": "Type the name of the skill to try."})
    modifier = modifier_field()
    note = Line("Note", limits.NOTE, required=False)
    real = tick("Real dice")
    how = forms.ChoiceField(choices=HOW, required=False)

    def __init__(self, data: QueryDict | None, **kwargs: Any) -> None:
        if data is not None and not data.get("skill"):
            # On a sheet, a skill's button says `skill`, and a typed name comes as `other`.
            data = data.copy()
            data["skill"] = data.get("other", "")
        super().__init__(data, **kwargs)


class CallForm(PartyForm):
    skill = Line("Skill")
    modifier = modifier_field()
    how = forms.ChoiceField(label="How", choices=HOW, initial="open", widget=forms.RadioSelect)
    real = tick("Real dice, for those that you roll")


class CounterForm(Form):
    """`-3` and `+250` add up whatever the order. A plain number replaces the one that was seen."""

    amount = Line("Change", 30, help_text="Like -3 or +250. A plain number replaces the old one.")
    seen = forms.CharField(widget=forms.HiddenInput, required=False, max_length=30)

    def __init__(self, data: QueryDict | None, character: Character, counter: Counter) -> None:
        self.character, self.counter = character, counter
        self.current = str(getattr(character, counter))
        if counter == Counter.HP:
            self.current += f"/{character.hp_max}"
        super().__init__(data and data.copy(), initial={"seen": self.current})

    def values(self) -> dict[Counter, int]:
        typed = re.sub(r"[−–—]", "-", self.cleaned_data["amount"]).replace(" ", "")
        match = re.fullmatch(r"([+-]?)(\d{1,10}|\d{1,3}(?:[,.]\d{3}){1,3})(?:/(\d{1,5}))?", typed)
        if not match or (match[3] and (match[1] or self.counter != Counter.HP)):
            full = ", or 9/11 to set full HP too" if self.counter == Counter.HP else ""
            raise Refusal(f"Type a change like -3 or +250, or a plain number to set it{full}.")
        sign, number = match[1], int(re.sub(r"[,.]", "", match[2]))
        if sign:
            change = number if sign == "+" else -number
            return {self.counter: getattr(self.character, self.counter) + change}
        if self.cleaned_data["seen"] not in ("", self.current):
            self.data["seen"] = self.current  # type: ignore[index]
            raise Refusal(
                f"Somebody else has just made it {self.current}. Save again to replace that."
            )
        return {self.counter: number} | ({Counter.HP_MAX: int(match[3])} if match[3] else {})


class UndoForm(Form):
    why = Line("Why? (optional)", limits.LINE, required=False)


class NoteForm(SharedForm):
    text = Text("Note", limits.NOTE, rows=3)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.watch()
