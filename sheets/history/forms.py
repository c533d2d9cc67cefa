from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.forms import LongText, ShortText
from campaign.guards import SharedForm
from sheets.models import GameSession
from sheets.versions.forms import VersionedForm
from sheets.versions.texts import of_write_up


class TitleForm(SharedForm):
    title = ShortText(gettext_lazy("Title"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.watch()


class WriteUpForm(VersionedForm):
    write_up = LongText(
        gettext_lazy("What happened?"),
        limits.WRITE_UP,
        rows=16,
        help_text=gettext_lazy(
            "Anybody at the table can add to it. Markdown works: *italics*, **bold**, "
            "# a heading, - a list, > a quotation."
        ),
    )

    def __init__(self, data: QueryDict | None, session: GameSession) -> None:
        super().__init__(data, initial={"write_up": session.write_up})
        # With it, a browser cuts the end off whatever is pasted, and says nothing.
        del self.fields["write_up"].widget.attrs["maxlength"]
        self.watch()
        self.offer("write_up", of_write_up(session))

    @property
    def clashes(self) -> bool:
        return self.has_error("write_up", "theirs")
