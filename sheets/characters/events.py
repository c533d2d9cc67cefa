import json
from typing import Literal, get_args

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.guards import fingerprint
from campaign.writing.writes import Write
from rules.refusal import Refusal
from rules.system import System
from rules.words import listed
from sheets.log.events import AMOUNTS, Event, Who, event_of
from sheets.log.facts import Facts
from sheets.log.wording import Brief, Words, aside, say, styled
from sheets.models import Character, Counter, Course, Entry, Status
from sheets.rolling.events import Called

FIELDS = {
    "class_name": gettext_lazy("class"),
    "background": gettext_lazy("background"),
    "scores": gettext_lazy("ability scores"),
    "gear": gettext_lazy("gear"),
    "notes": gettext_lazy("notes"),
    "private_notes": gettext_lazy("private notes"),
    "thief": gettext_lazy("Thief tick"),
    "slots": gettext_lazy("slots"),
    "chosen": gettext_lazy("chosen skills"),
    "guild": gettext_lazy("guild"),
    "teaches": gettext_lazy("offer to teach"),
}
FOR_EVERY_SHEET = ("skills", "rules")  # kinds of entry, which are no play of any one character


class Created(Event):
    kind = "creation"
    label = gettext_lazy("New character")
    makes_a_character = True
    undone_by = Who.PLAYER
    is_bookkeeping = True

    paper: bool

    def words(self) -> Words:
        if self.paper:
            return say(_("{name} joined the party, copied from paper"), name=self.subject)
        return say(_("{name} joined the party, newly made"), name=self.subject)

    def check_undo(self, entry: Entry) -> None:
        assert entry.character
        if _has_played(entry.character, entry):
            raise Refusal(
                _(
                    "{name} has been in the log since. Undo those entries first, or retire "
                    "{name} instead."
                ).format(name=entry.character),
                "B7",
            )

    def after_undo(self, write: Write, entry: Entry, undo: Entry) -> None:
        """Only the log still has the character. A course of theirs can only be a request."""
        character = entry.character
        assert character
        Course.objects.filter(Q(student=character) | Q(tutor=character), entries=None).delete()
        start = Coalesce("skill__base", write.campaign.rules.untrained)
        character.sheet_skills.filter(value=start).delete()
        character.undone, character.seat, character.status = True, None, Status.RETIRED
        character.save(update_fields=["undone", "seat", "status"])


def _has_played(character: Character, made: Entry) -> bool:
    """Whether a later entry that stands is about them, changed their sheet, or names them."""
    later = character.campaign.entries.standing().filter(number__gt=made.number, undoes=None)
    changed = character.effects.exclude(entry__kind__in=FOR_EVERY_SHEET).values("entry")
    if later.filter(
        Q(character=character) | Q(pk__in=changed) | Q(course__tutor=character)
    ).exists():
        return True
    calls = map(event_of, later.filter(kind=Called.kind))
    return any(isinstance(call, Called) and character.name in call.names for call in calls)


Undoable = Literal["class_name", "background", "scores", "gear", "notes"]  # and read by everybody
UNDOABLE: tuple[Undoable, ...] = get_args(Undoable)


class Replaced(Facts):
    field: Undoable
    before: str | dict[str, int]
    mark: str  # of what took its place

    @staticmethod
    def mark_of(value: object) -> str:
        return fingerprint(json.dumps(value, sort_keys=True))


class Edited(Event):
    """It can be undone if it has `replaced`, which then covers all of its `fields`."""

    kind = "edit"
    label = gettext_lazy("Sheet edited")
    undone_by = Who.PLAYER
    is_bookkeeping = True

    fields: tuple[str, ...]
    was: str = ""  # the old name
    player: str | None = None  # the new one, or "" for nobody
    teaches: bool | None = None  # if that changed
    replaced: tuple[Replaced, ...] = ()

    def words(self) -> Words:
        said = []
        if self.was:
            said.append(_("was {old_name} until now").format(old_name=self.was))
        if self.player:
            said.append(_("was handed to {player}").format(player=self.player))
        elif self.player is not None:
            said.append(_("has no player now"))
        others = [field for field in self.fields if field in FIELDS]
        if self.teaches is not None and "teaches" in others:
            said.append(_("offers to teach") if self.teaches else _("no longer teaches"))
            others.remove("teaches")
        if fields := [str(FIELDS[field]) for field in others]:
            said.append(_("had {fields} changed").format(fields=listed(fields)))
        return self.subject + styled("; ".join(said))

    @property
    def can_be_undone(self) -> bool:
        return bool(self.replaced)

    def old_texts(self) -> list[str]:
        return [
            each.before for each in self.replaced if isinstance(each.before, str) and each.before
        ]

    def check_undo(self, entry: Entry) -> None:
        for each in self.replaced:
            if Replaced.mark_of(getattr(entry.character, each.field, None)) != each.mark:
                since = _(
                    "That has been changed since. Undo the later changes first, or open this "
                    "entry in the history and copy the old text."
                )
                raise Refusal(since, "B7")

    def after_undo(self, write: Write, entry: Entry, undo: Entry) -> None:
        before = {each.field: each.before for each in self.replaced}
        Character.objects.filter(pk=entry.character_id or 0).update(**before)


class StatusChanged(Event):
    kind = "status"
    label = gettext_lazy("Death, retirement or return")
    instead_of_undo = gettext_lazy("That has no Undo. Change it back from the menu on their sheet.")
    makes_an_evening = True

    status: Status
    # Of a death, as first told. `deaths.py` has them as they stand.
    cause: str = ""
    last_words: str = ""

    def words(self) -> Words:
        sentences = {
            Status.ACTIVE: _("{name} is back in play"),
            Status.RETIRED: _("{name} retired"),
            Status.DEAD: _("{name} died"),
        }
        said = say(sentences[self.status], name=self.subject)
        return said + _how_they_died(self.cause, self.last_words)


class Remembered(Event):
    """Its cause and last words take the place of those of the character's latest death."""

    kind = "epitaph"
    label = gettext_lazy("Epitaph")
    undone_by = Who.PLAYER
    is_bookkeeping = True

    cause: str = ""
    last_words: str = ""

    def words(self) -> Words:
        told = _how_they_died(self.cause, self.last_words)
        sentence = _("{name} was given an epitaph") if told else _("{name} had an epitaph removed")
        return say(sentence, name=self.subject) + told


def _how_they_died(cause: str, last_words: str) -> Words:
    quoted = _("Last words: “{words}”").format(words=last_words) if last_words else ""
    return styled(f"({cause})" if cause else "") + styled(quoted)


class CountersChanged(Event):
    kind = "counter"
    label = gettext_lazy("HP, XP or coin")
    undone_by = Who.PLAYER
    is_bookkeeping = True

    @classmethod
    def label_in(cls, rules: System) -> str:
        return str(cls.label) if rules.has_levels else _("HP or coin")

    def words(self) -> Words:
        return self.subject + styled("; ".join(c.deed for c in self.counter_changes(*AMOUNTS)))

    def brief(self) -> Brief:
        return Brief("", [change.brief() for change in self.counter_changes(*AMOUNTS)])


class Corrected(Event):
    kind = "correction"
    label = gettext_lazy("Correction")
    undone_by = Who.GM

    removed: tuple[str, ...] = ()
    # Why: in the GM's own words, or one of the two after it.
    why: str = ""
    from_spreadsheet: bool = False
    merged: tuple[str, str] | None = None  # a skill, and the one that it was merged into
    gave_way: str = ""  # the value of the first of those, if the second's stood

    def words(self) -> Words:
        said = [*map(str, self.skill_changes), *map(str, self.counter_changes(Counter.TICK))]
        if self.merged and self.gave_way:
            lost = _("{old} {value} gave way to {new}")
            said.append(lost.format(old=self.merged[0], value=self.gave_way, new=self.merged[1]))
        said += map(str, self.counter_changes(Counter.WAITING))
        said += [_("{skill} taken off").format(skill=skill) for skill in self.removed]
        sentence = _("{name} was corrected: {changes}") if said else _("{name} had a skill added")
        return say(sentence, name=self.subject, changes=", ".join(said)) + aside(self.reason())

    @property
    def can_be_undone(self) -> bool:
        return not self.merged

    def reason(self) -> str:
        if self.merged:
            return _("{old} merged into {new}").format(old=self.merged[0], new=self.merged[1])
        return _("from a spreadsheet") if self.from_spreadsheet else self.why
