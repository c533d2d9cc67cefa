from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.abilities import ability_name
from rules.dice import as_written
from rules.house import Setting
from rules.systems import SWITCHES
from sheets.log.events import Event
from sheets.log.wording import Words, styled


class RulesChanged(Event):
    """Each change ends with what it was before, and what it is now."""

    kind = "rules"
    label = gettext_lazy("House rules")

    switches: tuple[tuple[str, Setting, Setting], ...] = ()
    rungs: tuple[tuple[str, str], ...] = ()  # like "NOVICE d8"
    ties: tuple[tuple[str, str, str], ...] = ()  # a skill and its ability, or ""
    # The switches whose numbers are in the names of other switches and choices.
    target: int = 5
    pip_die: int = 12

    def words(self) -> Words:
        return styled(_("House rules"), "name") + styled(
            "; ".join([*self.sentences(), *self.unticked])
        )

    def sentences(self) -> Iterator[str]:
        for name, *sides in self.switches:
            if name in SWITCHES:
                house = SWITCHES[name].from_json({"target": self.target, "pip_die": self.pip_die})
                old, new = (house.worded(name, side) for side in sides)
                label = house.label_of(name)
                yield _("{rule}: {old} → {new}").format(rule=label, old=old, new=new)
        for old, new in self.rungs:
            yield _("Rating: {old} → {new}").format(old=as_written(old), new=as_written(new))
        for skill, old, new in self.ties:
            yield _("{skill} is tied to: {old} → {new}").format(
                skill=skill,
                old=ability_name(old) or _("nothing"),
                new=ability_name(new) or _("nothing"),
            )
