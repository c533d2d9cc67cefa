from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.abilities import ability_name
from rules.words import listed
from sheets.log.events import Event
from sheets.log.wording import Words, styled


class AbilitiesChanged(Event):
    kind = "abilities"
    label = gettext_lazy("Ability scores")

    renamed: tuple[tuple[str, str], ...] = ()
    added: tuple[str, ...] = ()  # or brought back
    left_out: tuple[str, ...] = ()

    def words(self) -> Words:
        return styled(_("Ability scores"), "name") + styled("; ".join(self._sentences()))

    def _sentences(self) -> Iterator[str]:
        for old, new in self.renamed:
            yield f"{ability_name(old)} → {ability_name(new)}"
        if self.added:
            yield _("{abilities} on every sheet").format(abilities=_listed(self.added))
        if self.left_out:
            yield _("{abilities} left out").format(abilities=_listed(self.left_out))


def _listed(labels: tuple[str, ...]) -> str:
    return listed(map(ability_name, labels))
