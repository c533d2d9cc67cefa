from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from sheets.log.events import Event
from sheets.log.wording import Words, styled


class SessionMarked(Event):
    """The GM started or ended a game session by hand."""

    kind = "session"
    label = gettext_lazy("Game session")
    ends_calls = True
    makes_an_evening = True

    event: Literal["began", "ended"]

    def words(self) -> Words:
        began = self.event == "began"
        return styled(_("The game session began") if began else _("The game session ended"))
