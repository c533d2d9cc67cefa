from django import forms
from django.http import QueryDict
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.forms import as_error, tick
from campaign.guards import SharedForm
from campaign.web.too_large import file_input
from rules.refusal import Refusal
from sheets.models import Character, Colour
from sheets.portraits.pictures import TOO_HEAVY

Upload = bytes | Refusal | None


class PortraitForm(SharedForm):
    picture = forms.FileField(
        label=gettext_lazy("A new picture"),
        required=False,
        help_text=format_lazy(
            gettext_lazy(
                "JPEG, PNG, WebP or GIF, up to {megabytes} MB. It is cropped square. Only "
                "your table sees it."
            ),
            megabytes=limits.PORTRAIT_BYTES // limits.MB,
        ),
        # Given this list, an iPhone sends its photos as JPEG.
        widget=file_input(
            "image/jpeg,image/png,image/webp,image/gif", limits.PORTRAIT_BYTES, TOO_HEAVY
        ),
    )
    remove = tick(gettext_lazy("Remove the picture"))
    colour = forms.ChoiceField(
        label=gettext_lazy("Colour"), choices=Colour, required=False, widget=forms.RadioSelect
    )

    def __init__(self, data: QueryDict | None, character: Character, upload: Upload) -> None:
        super().__init__(data, initial={"colour": character.colour})
        self.upload = upload
        self.watch(["colour"])

    def clean_picture(self) -> bytes | None:
        if isinstance(self.upload, Refusal):
            raise as_error(self.upload)
        return self.upload

    def clean(self) -> None:
        super().clean()
        if self.errors and self.cleaned_data.get("picture"):  # no page can refill a file's box
            self.add_error("picture", _("Nothing is saved yet. Choose the picture again."))
