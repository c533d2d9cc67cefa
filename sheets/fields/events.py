from collections.abc import Iterator
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.writing.writes import Write
from rules.dice import as_written
from rules.names import pick
from rules.refusal import Refusal
from rules.system import System
from rules.words import figure, listed
from sheets.fields.definitions import SETTINGS, ability_names, heading
from sheets.fields.pools import Pool
from sheets.fields.values import as_number, scale, shown, store, values_of
from sheets.log.events import Event, Who, event_of
from sheets.log.facts import Facts, PutBack
from sheets.log.wording import Words, say, styled
from sheets.models import Character, Entry, FieldKind, FieldValue, SheetField

NOTHING = "–"


class FieldsChanged(Event):
    """The GM changed what every sheet has."""

    kind = "fields"
    label = gettext_lazy("Fields on every sheet")
    undone_by = Who.GM

    how: Literal["added", "changed", "moved", "removed"]
    fields: tuple[str, ...]
    was: str = ""  # the old name
    settings: dict[str, str | bool] = {}  # those that changed, but for the name; all, if removed
    # Of one that was removed: where it was, and what each sheet that an effect points to had in it.
    position: int = 0
    values: tuple[str, ...] = ()

    @property
    def can_be_undone(self) -> bool:
        return self.how == "removed" and bool(self.settings)

    def check_undo(self, entry: Entry) -> None:
        others = list(entry.campaign.sheet_fields.all())
        names = [*map(heading, others), *ability_names(entry.campaign.all_abilities)]
        if pick(self.fields[0].rstrip(":"), names) or len(others) >= limits.FIELDS:
            taken = _("Another field has taken the place of {field}. Rename or remove one first.")
            raise Refusal(taken.format(field=self.fields[0]), "B7")

    def after_undo(self, write: Write, entry: Entry, undo: Entry) -> None:
        settings = {key: self.settings[key] for key in SETTINGS if key in self.settings}
        field = write.campaign.sheet_fields.create(position=self.position, **settings)
        owners = entry.effects.order_by("pk").values_list("character", flat=True)
        FieldValue.objects.bulk_create(
            FieldValue(character_id=owner, field=field, text=text)
            for owner, text in zip(owners, self.values, strict=False)
        )

    def words(self) -> Words:
        sentences = {
            "added": _("{who} put {fields} on every sheet"),
            "changed": _("{who} changed the field {fields}: {changes}"),
            "moved": _("{who} moved {fields} up the sheet"),
            "removed": _("{who} took {fields} off every sheet"),
        }
        changes = "; ".join(self._changes())
        return say(sentences[self.how], who=self.who, fields=listed(self.fields), changes=changes)

    def _changes(self) -> Iterator[str]:
        now = self.settings
        if self.was:
            yield _("was {old_name} until now").format(old_name=self.was)
        if "group" in now:
            yield _("now under {group}").format(**now) if now["group"] else _("now in no group")
        if "kind" in now:
            kinds = {
                FieldKind.NUMBER.value: _("now a number"),
                FieldKind.TEXT.value: _("now a short text"),
                FieldKind.OVER.value: _("now a check, at or over"),
                FieldKind.UNDER.value: _("now a check, at or under"),
                FieldKind.POOL.value: _("now a pool"),
            }
            yield kinds.get(str(now["kind"]), NOTHING)
        if now.get("dice"):
            yield _("now rolls {dice}").format(dice=as_written(now["dice"]))
        elif "dice" in now and "kind" not in now:
            yield _("no longer rolled")
        if "pinned" in now:
            yield _("pinned") if now["pinned"] else _("no longer pinned")


class ValueChange(Facts):
    field: str
    before: str
    after: str

    def __str__(self) -> str:
        if not self.before:
            return f"{self.field} {shown(self.after)}"
        return f"{self.field} {shown(self.before)} → {shown(self.after) or NOTHING}"

    def taken_back(self, field: SheetField, now: str) -> str | None:
        """What an undo leaves. A number changed since loses the difference; a text gives None."""
        if now == self.after:
            return self.before
        if field.kind == FieldKind.POOL:
            pool, was, became = map(Pool.stored, (now, self.before, self.after))
            if not (pool and was and became):
                return None
            return str(pool.moved(was.now - became.now, was.full - became.full))
        number, before, after = map(as_number, (now, self.before, self.after))
        if field.kind == FieldKind.TEXT or number is None or before is None or after is None:
            return None
        low, high = scale(field)
        return str(min(max(number + before - after, low), high))


class ValuesChanged(Event):
    kind = "field"
    label = gettext_lazy("Stats")
    undone_by = Who.PLAYER
    is_bookkeeping = True

    values: tuple[ValueChange, ...]

    def words(self) -> Words:
        return self.subject + styled(", ".join(map(str, self.values)))

    def check_undo(self, entry: Entry) -> None:
        if not self._taken_back(entry):
            gone = _("{fields}: no longer on the sheets, so there is nothing to undo.")
            raise Refusal(gone.format(fields=listed(each.field for each in self.values)), "B7")

    def put_back(self, entry: Entry) -> list[PutBack]:
        assert entry.character
        name, now = entry.character.name, values_of(entry.character)
        return [
            PutBack(name=name, what=field.name, before=shown(was), after=shown(text))
            for field, text in self._taken_back(entry).items()
            if text != (was := now.get(field.pk, ""))
        ]

    def after_undo(self, write: Write, entry: Entry, undo: Entry) -> None:
        assert entry.character
        for field, text in self._taken_back(entry).items():
            store(entry.character, field, text)

    def _taken_back(self, entry: Entry) -> dict[SheetField, str]:
        assert entry.character
        fields, now, earlier = _fields_as_named_at(entry), values_of(entry.character), {}
        for change in self.values:
            if field := fields.get(change.field):
                text = change.taken_back(field, now.get(field.pk, ""))
                if text is None:
                    raise _changed_since(field.name)
                earlier[field] = text
        return earlier


def _fields_as_named_at(entry: Entry) -> dict[str, SheetField]:
    """Those that are left, by the names that they had then. Keys would not outlast an export."""
    fields = {field.name: field for field in entry.campaign.sheet_fields.all()}
    since = entry.campaign.entries.filter(kind=FieldsChanged.kind, number__gt=entry.number)
    for event in map(event_of, since.order_by("-number")):
        if isinstance(event, FieldsChanged) and (event.was or event.how == "added"):
            for name in event.fields:
                if (field := fields.pop(name, None)) and event.was:
                    fields[event.was] = field
    return fields


def _changed_since(what: str) -> Refusal:
    advice = _("{field} has been changed since. Undo that first, or just change it under Stats.")
    return Refusal(advice.format(field=what), "B7")


class MarkChange(Facts):
    before: int | None
    after: int | None

    def __str__(self) -> str:
        if self.after is None:
            return _("no XP mark now")
        if self.before is None:
            return _("next level at {after} XP").format(after=figure(self.after))
        moved = _("next level at {before} → {after} XP")
        return moved.format(before=figure(self.before), after=figure(self.after))

    def take_back(self, entry: Entry) -> None:
        """A mark that has been set since then stands."""
        unchanged = Character.objects.filter(pk=entry.character_id or 0, xp_mark=self.after)
        unchanged.update(xp_mark=self.before)


class MarkSet(Event):
    kind = "xp_mark"
    label = gettext_lazy("XP mark")
    undone_by = Who.PLAYER
    is_bookkeeping = True

    mark: MarkChange

    @classmethod
    def can_happen(cls, rules: System) -> bool:
        return rules.has_levels

    def words(self) -> Words:
        return self.subject + styled(self.mark)

    def check_undo(self, entry: Entry) -> None:
        if entry.character and entry.character.xp_mark != self.mark.after:
            raise _changed_since(_("The XP mark"))

    def after_undo(self, write: Write, entry: Entry, undo: Entry) -> None:
        self.mark.take_back(entry)
