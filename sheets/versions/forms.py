from collections.abc import Sequence
from typing import cast

from django.http import QueryDict
from django.utils.translation import gettext as _

from campaign.guards import SharedForm, fingerprint, packed
from sheets.models import FormerText
from sheets.versions.texts import Versions


class VersionedForm(SharedForm):
    """Lists the earlier versions of one field. To bring one back is to save as if it were typed."""

    versions: Sequence[FormerText] = ()
    is_gone = False

    def offer(self, name: str, versions: Versions, title: str = "") -> None:
        """Call after `watch`."""
        self.versions = list(versions.newest_first())
        self.versions_title = title or _("Earlier versions")
        if wanted := self.data.get("bring_back"):
            text = next((each.text for each in self.versions if str(each.pk) == wanted), "")
            self.is_gone = not text
            if text:
                self.data = data = cast(QueryDict, self.data).copy()
                data[name] = f"{text}\n\n{self._unsaved(name)}".strip()

    def _unsaved(self, name: str) -> str:
        """What was being typed in the box, which no version holds."""
        typed: str = self.fields[name].to_python(self.data.get(name)) or ""
        was_shown = packed({name: fingerprint(typed)}) in self.data.get("seen", "").split()
        return "" if was_shown or typed == self.current[name] else typed

    def clean(self) -> None:
        super().clean()
        if self.is_gone:
            self.add_error(None, _("That version is no longer kept. Look at the list again."))
