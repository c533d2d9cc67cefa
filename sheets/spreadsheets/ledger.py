"""A ledger for whole sheets. A party may have ten thousand values, and the table is waiting."""

from collections.abc import Mapping
from typing import Any

from django.db import connection

from campaign.writes import Write
from sheets.log.events import Event
from sheets.log.facts import Change, change_of
from sheets.log.ledger import Ledger
from sheets.log.record import record
from sheets.models import Character, Counter, Effect, Entry, SheetSkill, Skill

# In SQL, as a model instance for each row takes four times as long.
SET_VALUE = """
    INSERT INTO sheets_sheetskill (character_id, skill_id, value, chosen, barred)
    VALUES (%s, %s, %s, FALSE, FALSE)
    ON CONFLICT (character_id, skill_id) DO UPDATE SET value = excluded.value
"""
ADD_EFFECT = """
    INSERT INTO sheets_effect (entry_id, character_id, counter, skill_id, "before", "after", joined)
    VALUES (%s, %s, %s, %s, %s, %s, %s)
"""

Move = tuple[Skill, int, int, bool]  # before, after, and whether that put it on the sheet
Wordings = dict[tuple[int, int], Change]


class SheetLedger(Ledger):
    """For one character. Those of one write may share their `wordings`."""

    def __init__(self, write: Write, wordings: Wordings) -> None:
        super().__init__(write)
        self.moves: list[Move] = []
        self.wordings = wordings

    def set_skills(self, character: Character, values: Mapping[Skill, int | None]) -> list[Skill]:
        """As `editing.correct` does. Returns the skills that a None has taken off."""
        rows, untrained = SheetSkill.objects.filter(character=character), self.rules.untrained
        held = {pk: rest for pk, *rest in rows.values_list("skill", "value", "chosen", "barred")}
        changed, removed = [], []
        for skill, value in values.items():
            before, chosen, barred = held.get(skill.pk, (untrained, False, False))
            after, joins = untrained if value is None else value, skill.pk not in held
            if value is None and joins:
                continue
            if barred:
                self.set_skill(rows.get(skill=skill), after)
            elif joins or after != before:
                self.moves.append((skill, before, after, joins))
                changed.append((character.pk, skill.pk, after))
            if value is None and not (skill.listed or chosen):
                self.moves.append((skill, after, after, False))
                removed.append(skill)
        with connection.cursor() as cursor:
            cursor.executemany(SET_VALUE, changed)
        if removed:
            rows.filter(skill__in=removed).delete()
        return removed

    def log_sheet(self, event: Event, character: Character) -> Entry:
        changes = [change_of(self.rules, e) for e in self.effects if e.before != e.after]
        changes += [self._change(character, s, a, b) for s, a, b, _ in self.moves if a != b]
        entry = record(self.write, event.model_copy(update={"changes": tuple(changes)}), character)
        effects: list[tuple[Any, ...]] = [
            (str(e.counter), e.skill_id, e.before, e.after, e.joined) for e in self.effects
        ]
        effects += [(Counter.SKILL.value, skill.pk, *rest) for skill, *rest in self.moves]
        with connection.cursor() as cursor:
            cursor.executemany(ADD_EFFECT, [(entry.pk, character.pk, *each) for each in effects])
        return entry

    def _change(self, character: Character, skill: Skill, before: int, after: int) -> Change:
        if (before, after) not in self.wordings:
            effect = Effect(character=character, counter=Counter.SKILL, skill=skill)
            effect.before, effect.after = before, after
            self.wordings[before, after] = change_of(self.rules, effect)
        names = {"name": character.name, "skill": skill.name}
        return self.wordings[before, after].model_copy(update=names)
