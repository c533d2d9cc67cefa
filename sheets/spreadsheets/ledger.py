"""A ledger for a whole party, which may have 100,000 values, while every table is waiting."""

from collections.abc import Collection, Mapping, Sequence
from operator import attrgetter
from typing import Any

from django.db import connection

from campaign.writing.writes import Write
from sheets.log.events import Event
from sheets.log.facts import change_of
from sheets.log.record import next_entry
from sheets.models import Character, Counter, Effect, Entry, Skill

# In SQL, as a model instance for each row takes four times as long.
SET_SKILL = """
    INSERT INTO sheets_sheetskill (character_id, skill_id, value, chosen, barred)
    VALUES (%s, %s, %s, %s, %s)
    ON CONFLICT (character_id, skill_id)
    DO UPDATE SET value = excluded.value, barred = excluded.barred
"""
SET_FIELD = """
    INSERT INTO sheets_fieldvalue (character_id, field_id, text) VALUES (%s, %s, %s)
    ON CONFLICT (character_id, field_id) DO UPDATE SET text = excluded.text
"""
TAKE_OFF = "DELETE FROM sheets_sheetskill WHERE character_id = %s AND skill_id = %s"
SET_COUNTERS = """
    UPDATE sheets_character SET level = %s, xp = %s, hp = %s, hp_max = %s, coin = %s WHERE id = %s
"""
ADD_EFFECT = """
    INSERT INTO sheets_effect (entry_id, character_id, counter, skill_id, "before", "after", joined)
    VALUES (%s, %s, %s, %s, %s, %s, %s)
"""
COUNTERS_AND_KEY = attrgetter("level", "xp", "hp", "hp_max", "coin", "pk")
SKILL, BAR = Counter.SKILL.value, Counter.BAR.value

Move = tuple[str, int | None, int, int, bool]  # the last five columns of an effect
Held = Mapping[int, tuple[int, bool, bool]]  # by a skill's key: its value, chosen and barred


class PartyLedger:
    """Logs what `Ledger` would, but keeps the rows back until `save`. `skills` are by name."""

    def __init__(self, write: Write, skills: Mapping[str, Skill]) -> None:
        self.write, self.rules = write, write.campaign.rules
        self.keys = {name: skill.pk for name, skill in skills.items()}
        self.names = {pk: name for name, pk in self.keys.items()}
        self.fields = dict(write.campaign.sheet_fields.values_list("name", "pk"))
        self.wordings: dict[tuple[str, int, int], dict[str, Any]] = {}
        self.entries: list[tuple[Entry, Sequence[Move]]] = []
        self.rows: dict[str, list[Any]] = {
            sql: [] for sql in (SET_COUNTERS, SET_SKILL, TAKE_OFF, SET_FIELD, ADD_EFFECT)
        }

    def set_counters(self, character: Character, values: Mapping[str, int]) -> list[Move]:
        moves: list[Move] = []
        for counter, value in values.items():
            if value != (before := getattr(character, counter)):
                moves.append((counter, None, before, value, False))
                setattr(character, counter, value)
        if moves and character.pk:
            self.rows[SET_COUNTERS].append(COUNTERS_AND_KEY(character))
        return moves

    def set_fields(self, character: Character, texts: Mapping[str, str]) -> None:
        self.rows[SET_FIELD] += [(character.pk, self.fields[name], texts[name]) for name in texts]

    def set_skills(
        self,
        character: Character,
        values: Mapping[str, int | None],
        held: Held,
        choose: Collection[str] = (),
    ) -> list[Move]:
        """As `editing.correct` does, but for taking a skill off. None is untrained."""
        moves: list[Move] = []
        who, untrained = character.pk, self.rules.untrained
        for name, value in values.items():
            skill, after = self.keys[name], untrained if value is None else value
            before, _chosen, barred = held.get(skill, (untrained, False, False))
            if (joins := skill not in held and value is not None) or after != before:
                moves.append((SKILL, skill, before, after, joins))
                if barred and after >= untrained:
                    moves.append((BAR, skill, 1, 0, False))
                    barred = False
                self.rows[SET_SKILL].append((who, skill, after, name in choose, barred))
        return moves

    def take_off(self, character: Character, names: Collection[str]) -> list[Move]:
        skills, untrained = [self.keys[name] for name in names], self.rules.untrained
        self.rows[TAKE_OFF] += [(character.pk, skill) for skill in skills]
        return [(SKILL, skill, untrained, untrained, False) for skill in skills]

    def log(self, event: Event, character: Character, moves: Sequence[Move] = ()) -> None:
        """The changes are stored without a model each, which would take longer than the rest."""
        entry = next_entry(self.write, event, character)
        if changes := [self._change(character, move) for move in moves if move[2] != move[3]]:
            entry.facts["changes"] = changes
        self.entries.append((entry, moves))

    def save(self) -> None:
        Entry.objects.bulk_create(entry for entry, _ in self.entries)
        for entry, moves in self.entries:
            keys = entry.pk, entry.character_id
            self.rows[ADD_EFFECT] += [keys + move for move in moves]
        self.entries.clear()
        with connection.cursor() as cursor:
            for sql, rows in self.rows.items():
                if rows:
                    cursor.executemany(sql, rows)
                    rows.clear()

    def _change(self, character: Character, move: Move) -> dict[str, Any]:
        counter, skill, before, after, _joins = move
        if (key := (counter, before, after)) not in self.wordings:
            effect = Effect(character=character, counter=counter, before=before, after=after)
            change = change_of(self.rules, effect)
            self.wordings[key] = change.model_dump(mode="json", exclude_defaults=True)
        stored = self.wordings[key] | {"name": character.name}
        if skill:
            stored["skill"] = self.names[skill]
        return stored
