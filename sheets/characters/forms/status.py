from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.forms import ShortText
from campaign.guards import SharedForm
from sheets.characters.deaths import epitaph_of
from sheets.models import Character, Status


class EpitaphForm(SharedForm):
    cause = ShortText(gettext_lazy("Cause of death (optional)"), limits.LINE, required=False)
    last_words = ShortText(gettext_lazy("Last words (optional)"), limits.LINE, required=False)

    def __init__(self, data: QueryDict | None, character: Character) -> None:
        super().__init__(data, initial=epitaph_of(character))
        self.watch(["cause", "last_words"])

    def clean_last_words(self) -> str:
        """Pages put them in quotation marks of their own."""
        words: str = self.cleaned_data["last_words"]
        inner, marks = words[1:-1], set('"“”„«»')
        is_quoted = inner and {words[0], words[-1]} <= marks and marks.isdisjoint(inner)
        return inner.strip() if is_quoted else words


class StatusForm(EpitaphForm):
    status = forms.ChoiceField(
        label=gettext_lazy("This character is"),
        choices=Status,
        widget=forms.RadioSelect,
        initial=Status.ACTIVE,
    )

    def __init__(self, data: QueryDict | None, character: Character) -> None:
        super().__init__(data, character)
        if data and data.get("status") in (Status.ACTIVE, Status.RETIRED):
            del self.fields["cause"], self.fields["last_words"]  # which the page has hidden
        # It opens on “In play” whatever they are, and must not undo a death that it never saw.
        self.initial["status"] = Status(character.status)
        self.watch(self.fields)
        self.initial["status"] = Status.ACTIVE
