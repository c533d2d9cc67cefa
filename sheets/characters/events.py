from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.words import listed
from sheets.log.events import AMOUNTS, Event, Who
from sheets.log.wording import Words, aside, say, styled
from sheets.models import Status
from sheets.training.progress import RatingEvent

FIELDS = {
    "class_name": gettext_lazy("class"),
    "background": gettext_lazy("background"),
    "scores": gettext_lazy("ability scores"),
    "gear": gettext_lazy("gear"),
    "notes": gettext_lazy("notes"),
    "thief": gettext_lazy("Thief tick"),
    "slots": gettext_lazy("slots"),
    "chosen": gettext_lazy("chosen skills"),
    "guild": gettext_lazy("guild"),
    "teaches": gettext_lazy("offer to teach"),
}


class Created(Event):
    kind = "creation"
    label = gettext_lazy("New character")

    paper: bool

    def words(self) -> Words:
        if self.paper:
            return say(_("{name} joined the party, copied from paper"), name=self.subject)
        return say(_("{name} joined the party, newly made"), name=self.subject)


class Edited(Event):
    kind = "edit"
    label = gettext_lazy("Sheet edited")

    fields: tuple[str, ...]
    was: str = ""  # the old name
    player: str | None = None  # the new one, or "" for nobody

    def words(self) -> Words:
        said = []
        if self.was:
            said.append(_("was {old_name} until now").format(old_name=self.was))
        if self.player:
            said.append(_("handed to {player}").format(player=self.player))
        elif self.player is not None:
            said.append(_("has no player now"))
        if fields := [str(FIELDS[field]) for field in self.fields if field in FIELDS]:
            said.append(_("{fields} changed").format(fields=listed(fields)))
        return self.subject + styled("; ".join(said))


class StatusChanged(Event):
    kind = "status"
    label = gettext_lazy("Death, retirement or return")

    status: Status

    def words(self) -> Words:
        sentences = {
            Status.ACTIVE: _("{name} is back in play"),
            Status.RETIRED: _("{name} retired"),
            Status.DEAD: _("{name} died"),
        }
        return say(sentences[self.status], name=self.subject)


class CountersChanged(Event):
    kind = "counter"
    label = gettext_lazy("HP, XP or coin")
    undone_by = Who.PLAYER
    is_bookkeeping = True

    def words(self) -> Words:
        return self.subject + styled(", ".join(map(str, self.counter_changes(*AMOUNTS))))


class Corrected(RatingEvent):
    kind = "correction"
    label = gettext_lazy("Correction")
    undone_by = Who.GM

    removed: tuple[str, ...] = ()
    # Why: in the GM's own words, or one of the two after it.
    why: str = ""
    from_spreadsheet: bool = False
    merged: tuple[str, str] | None = None  # a skill, and the one that it was merged into

    def words(self) -> Words:
        said = [*map(str, self.skill_changes)]
        said += [_("{skill} taken off").format(skill=skill) for skill in self.removed]
        sentence = (
            _("{name} corrected {changes}") if said else _("{name} corrected the list of skills")
        )
        return say(sentence, name=self.subject, changes=", ".join(said)) + aside(self.reason())

    @property
    def can_be_undone(self) -> bool:
        return not self.merged

    def reason(self) -> str:
        if self.merged:
            return _("{old} merged into {new}").format(old=self.merged[0], new=self.merged[1])
        return _("from a spreadsheet") if self.from_spreadsheet else self.why
