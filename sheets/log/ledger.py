"""The only code that changes a skill or a counter, so every change is in the log."""

from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from campaign import limits
from campaign.writing import stamps
from campaign.writing.writes import Write
from rules.refusal import Refusal
from rules.words import figure
from sheets.log.events import Event
from sheets.log.facts import change_of
from sheets.log.record import record
from sheets.models import Character, Counter, Effect, Entry, SheetSkill, Skill
from sheets.parts import Part

SCALES = {
    Counter.LEVEL: (1, limits.LEVEL),
    Counter.XP: (0, limits.AMOUNT),
    Counter.HP: (-limits.HP, limits.HP),
    Counter.HP_MAX: (0, limits.HP),
    Counter.COIN: (0, limits.AMOUNT),
    Counter.WAITING: (0, limits.AMOUNT),
}
FLAGS = {Counter.BAR: "barred", Counter.TICK: "ticked"}  # of a skill on a sheet


def sheet_skill_of(write: Write, character: Character, skill: Skill) -> SheetSkill:
    """A character's skill. One that is not on the sheet yet comes back unsaved and untrained."""
    for found in SheetSkill.objects.filter(character=character, skill=skill):
        found.character, found.skill = character, skill
        return found
    if not skill.listed:
        shown = Q(listed=True) | Q(pk__in=character.sheet_skills.values("skill"))
        if write.campaign.skills.filter(shown).count() >= limits.SKILLS_ON_SHEET:
            raise Refusal(
                _(
                    "{name}’s sheet has {most} skills, the most it can hold. "
                    "The GM can take one off with “Correct skills”."
                ).format(name=character, most=limits.SKILLS_ON_SHEET)
            )
    value = write.campaign.rules.starts_at(skill.base)
    return SheetSkill(character=character, skill=skill, value=value)


class Ledger:
    """Makes changes, and then logs them as the effects of one entry."""

    def __init__(self, write: Write) -> None:
        self.write, self.rules = write, write.campaign.rules
        self.effects: list[Effect] = []

    def set_skill(self, row: SheetSkill, value: int) -> None:
        """Set a skill's value. This also puts it on the sheet."""
        joined = row.pk is None
        if value == row.value and not joined:
            return
        self._note(row.character, Counter.SKILL, row.value, value, row.skill, joined)
        if self.rules.grade_reached(row.value) != self.rules.grade_reached(value):
            self.write.touch(Part.RISES)
        row.value = value
        row.save()
        self.set_bar(row, row.barred)  # each stays only if this value can have it
        self.set_tick(row, row.ticked)

    def empty(self, row: SheetSkill) -> None:
        """Take a skill off a sheet, or let it follow its base again (K1).

        It is noted as a change to the same value, so that an undo puts it back.
        """
        self.set_bar(row, False)
        self.set_tick(row, False)
        self._note(row.character, Counter.SKILL, row.value, row.value, row.skill)
        if row.skill.base is None:
            row.delete()

    def set_bar(self, row: SheetSkill, barred: bool) -> None:
        """If its value can have one."""
        training = self.rules.training if barred else None
        self._flag(row, Counter.BAR, bool(training and training.may_be_barred(row.value)))

    def set_tick(self, row: SheetSkill, ticked: bool) -> None:
        """If it can hold one."""
        self._flag(row, Counter.TICK, ticked and self.can_tick(row))

    def can_tick(self, row: SheetSkill) -> bool:
        return bool(self.rules.growth) and row.value < self.rules.top and not row.skill.never_ticks

    def earn_tick(self, row: SheetSkill) -> None:
        """Noted even if it is ticked already, since the tick now rests on this entry too (K7)."""
        if row.ticked:
            self._note(row.character, Counter.TICK, True, True, row.skill)
        self.set_tick(row, True)

    def _flag(self, row: SheetSkill, counter: Counter, value: bool) -> None:
        if value != getattr(row, FLAGS[counter]):
            if row.pk is None:
                self.set_skill(row, row.value)
            self._note(row.character, counter, not value, value, row.skill)
            setattr(row, FLAGS[counter], value)
            row.save()

    def set_counter(self, character: Character, counter: Counter, value: int) -> None:
        before, (low, high) = getattr(character, counter), SCALES[counter]
        if not low <= value <= high:
            raise Refusal(
                _(
                    "{counter} goes from {low} to {high}. {name} has {before}, "
                    "and that would make it {after}. Try a smaller change."
                ).format(
                    counter=counter.label,
                    low=figure(low),
                    high=figure(high),
                    name=character,
                    before=figure(before),
                    after=figure(value),
                )
            )
        if value != before:
            self._note(character, counter, before, value)
            setattr(character, counter, value)
            character.save(update_fields=[counter.value])

    def add(self, character: Character, counter: Counter, amount: int) -> None:
        self.set_counter(character, counter, getattr(character, counter) + amount)

    def point_to(self, character: Character) -> None:
        """An effect that changes nothing, as a key in the facts would not survive an export."""
        self._note(character, Counter.COIN, character.coin, character.coin)

    def log(
        self,
        event: Event,
        character: Character | None = None,
        skill: Skill | None = None,
        **columns: Any,
    ) -> Entry:
        """The event gets one change for each effect that changed a value, in their order."""
        changes = tuple(change_of(self.rules, e) for e in self.effects if e.before != e.after)
        event = event.model_copy(update={"changes": changes})
        entry = record(self.write, event, character, skill, **columns)
        for effect in self.effects:
            effect.entry = entry
        Effect.objects.bulk_create(self.effects, batch_size=1000)
        return entry

    def _note(
        self,
        character: Character,
        counter: Counter,
        before: int,
        after: int,
        skill: Skill | None = None,
        joined: bool = False,
    ) -> None:
        effect = Effect(character=character, counter=counter, skill=skill, joined=joined)
        effect.before, effect.after = int(before), int(after)
        self.effects.append(effect)
        if skill:
            self.write.touch(Part.SKILLS.of(character), Part.SKILL.of(skill))
        elif counter in (Counter.HP, Counter.HP_MAX):
            self.write.touch(Part.HP.of(character))
        else:
            self.write.touch(stamps.EVERYTHING)
