from typing import Any

from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.forms import Form, LongText, SharedForm, ShortText


class UndoForm(Form):
    why = ShortText(gettext_lazy("Why? (optional)"), limits.LINE, required=False)


class NoteForm(SharedForm):
    text = LongText(gettext_lazy("Note"), limits.NOTE, rows=3)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.watch()
