import re

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.forms import Form, ShortText
from rules.refusal import Refusal
from sheets.models import Character, Counter


class CounterForm(Form):
    """`-3` and `+250` add up whatever the order. A plain number replaces the one that was seen."""

    amount = ShortText(
        gettext_lazy("Change"),
        30,
        help_text=gettext_lazy("Like -3 or +250. A plain number replaces the old one."),
    )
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
            if self.counter == Counter.HP:
                raise Refusal(
                    _(
                        "Type a change like -3 or +250, or a plain number to set it, or "
                        "9/11 to set full HP too."
                    )
                )
            raise Refusal(_("Type a change like -3 or +250, or a plain number to set it."))
        sign, number = match[1], int(re.sub(r"[,.]", "", match[2]))
        if sign:
            change = number if sign == "+" else -number
            return {self.counter: getattr(self.character, self.counter) + change}
        if self.cleaned_data["seen"] not in ("", self.current):
            self.data["seen"] = self.current  # type: ignore[index]
            raise Refusal(
                _("Somebody else has just made it {amount}. Save again to replace that.").format(
                    amount=self.current
                )
            )
        return {self.counter: number} | ({Counter.HP_MAX: int(match[3])} if match[3] else {})
