"""The only code that changes a skill or a counter, so every change is in the log."""

from collections.abc import Mapping
from typing import Any

from campaign import limits
from campaign.turns import Turn
from rules.refusal import Refusal
from sheets.actions.record import record
from sheets.actions.teachers import end_outgrown
from sheets.models import Character, Counter, Effect, Entry, Kind, SheetSkill, Skill

SCALES = {
    Counter.LEVEL: (1, limits.LEVEL),
    Counter.XP: (0, limits.AMOUNT),
    Counter.HP: (-limits.HP, limits.HP),
    Counter.HP_MAX: (0, limits.HP),
    Counter.COIN: (0, limits.AMOUNT),
    Counter.WAITING: (0, limits.AMOUNT),
}


class Ledger:
    """Makes changes, and then logs them as the effects of one entry."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.effects: list[Effect] = []

    def set_skill(self, held: SheetSkill, value: int) -> None:
        """Set a skill's value. This also puts it on the sheet."""
        joined = held.pk is None
        if value == held.value and not joined:
            return
        self._note(held.character, Counter.SKILL, held.value, value, held.skill, joined)
        held.value = value
        held.save()
        if value >= self.turn.campaign.rules.untrained:
            self.set_bar(held, False)

    def put_on(self, character: Character, values: Mapping[Skill, int]) -> None:
        """Fill an empty sheet, in one query."""
        untrained = self.turn.campaign.rules.untrained
        for skill, value in values.items():
            self._note(character, Counter.SKILL, untrained, value, skill, joined=True)
        SheetSkill.objects.bulk_create(
            SheetSkill(character=character, skill=skill, value=value)
            for skill, value in values.items()
        )

    def take_off(self, held: SheetSkill) -> None:
        """Noted although no value changes, so that an undo puts the skill back."""
        self._note(held.character, Counter.SKILL, held.value, held.value, held.skill)
        held.delete()

    def set_bar(self, held: SheetSkill, barred: bool) -> None:
        if held.barred != barred:
            self._note(held.character, Counter.BAR, held.barred, barred, held.skill)
            held.barred = barred
            held.save()

    def set_counter(self, character: Character, counter: Counter, value: int) -> None:
        before, (low, high) = getattr(character, counter), SCALES[counter]
        if not low <= value <= high:
            raise Refusal(
                f"{counter.label} goes from {low:,} to {high:,}. {character} has {before:,}, "
                f"and that would make it {value:,}. Try a smaller change."
            )
        if value != before:
            self._note(character, counter, before, value)
            setattr(character, counter, value)
            character.save(update_fields=[counter.value])

    def add(self, character: Character, counter: Counter, amount: int) -> None:
        self.set_counter(character, counter, getattr(character, counter) + amount)

    def log(
        self,
        kind: Kind,
        character: Character | None = None,
        skill: Skill | None = None,
        facts: dict[str, Any] | None = None,
        **columns: Any,
    ) -> Entry:
        changes = [self._fact(each) for each in self.effects if each.before != each.after]
        facts = (facts or {}) | ({"changes": changes} if changes else {})
        entry = record(self.turn, kind, character, skill, facts, **columns)
        for effect in self.effects:
            effect.entry = entry
        Effect.objects.bulk_create(self.effects, batch_size=1000)
        if any("grade" in change for change in changes):
            end_outgrown(self.turn, {each.skill_id for each in self.effects if each.skill_id})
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

    def _fact(self, effect: Effect) -> dict[str, Any]:
        """A change in today's words, which the GM may yet rename (B8)."""
        rules, before, after = self.turn.campaign.rules, effect.before, effect.after
        fact: dict[str, Any] = {"counter": str(effect.counter), "name": effect.character.name}
        fact |= {"by": after - before, "before": before, "after": after}
        if effect.skill:
            fact["skill"] = effect.skill.name
        if effect.counter == Counter.SKILL:
            fact |= {"before": rules.label(before), "after": rules.label(after), "value": after}
            fact["marks"] = rules.between(*sorted((before, after)))
            if rules.grade(before) != rules.grade(after):
                fact["grade"] = rules.grade(after)
        return fact
