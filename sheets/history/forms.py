from typing import Any

from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.forms import LongText, SharedForm, ShortText


class TitleForm(SharedForm):
    title = ShortText(gettext_lazy("Title"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.watch()


class WriteUpForm(SharedForm):
    write_up = LongText(
        gettext_lazy("What happened?"),
        limits.WRITE_UP,
        rows=16,
        help_text=gettext_lazy(
            "Anybody at the table can add to it. Markdown works: *italics*, **bold**, "
            "# a heading, - a list, > a quotation."
        ),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # With it, a browser cuts the end off whatever is pasted, and says nothing.
        del self.fields["write_up"].widget.attrs["maxlength"]
        self.watch()

    @property
    def clashes(self) -> bool:
        return self.has_error("write_up", "theirs")
