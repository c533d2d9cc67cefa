from typing import Any

from campaign import limits
from campaign.forms import Form, LongText, SharedForm, ShortText


class UndoForm(Form):
    why = ShortText("Why? (optional)", limits.LINE, required=False)


class NoteForm(SharedForm):
    text = LongText("Note", limits.NOTE, rows=3)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.watch()
