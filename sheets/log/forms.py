from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.forms import LongText, ShortText
from campaign.guards import AsShownForm
from campaign.models import Seat
from sheets.models import Entry, GameSession
from sheets.versions.forms import VersionedForm
from sheets.versions.texts import of_notes


class UndoForm(AsShownForm):
    why = ShortText(gettext_lazy("Why? (optional)"), limits.LINE, required=False)

    def __init__(self, data: QueryDict | None, *, sealed: bool, unannounced: bool = False) -> None:
        super().__init__(data, about=sealed)  # a reveal meanwhile changes who reads the reason
        self.fields["why"].help_text = (
            _("The players can read this, although the roll itself stays secret.")
            if sealed
            else _("Everyone at the table can read this.")
        )
        if unannounced:
            self.fields["why"].help_text = _("The players see neither the roll nor this.")


class NoteForm(VersionedForm):
    text = LongText(gettext_lazy("Note"), limits.NOTE, rows=3)

    def __init__(
        self, data: QueryDict | None, by: Seat, about: Entry | GameSession, text: str = ""
    ) -> None:
        super().__init__(data, initial={"text": text})
        if (
            by.is_gm
            and isinstance(about, Entry)
            and not (about.is_secret or hasattr(about, "seal"))
        ):
            self.fields["text"].help_text = _("Everyone at the table can read this.")
        self.watch(is_new=not text)
        self.offer("text", of_notes(by, about))
