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
    INSERT INTO sheets_sheetskill (character_id, skill_id, value, chosen, barred, ticked)
    VALUES (%s, %s, %s, %s, %s, %s)
    ON CONFLICT (character_id, skill_id)
    DO UPDATE SET value = excluded.value, barred = excluded.barred, ticked = excluded.ticked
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
SKILL, BAR, TICK = Counter.SKILL.value, Counter.BAR.value, Counter.TICK.value

Move = tuple[str, int | None, int, int, bool]  # the last five columns of an effect
Held = Mapping[int, tuple[int, bool, bool, bool]]  # by skill: its value, chosen, barred and ticked


class PartyLedger:
    """Logs what `Ledger` would, but keeps the rows back until `save`. `skills` are by name."""

    def __init__(self, write: Write, skills: Mapping[str, Skill]) -> None:
        self.write, self.rules = write, write.campaign.rules
        self.skills, self.names = skills, {skill.pk: name for name, skill in skills.items()}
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
        tick: Collection[str] = (),
    ) -> list[Move]:
        """As `editing.correct` does, but for taking a skill off. None is where it starts."""
        moves: list[Move] = []
        rules, training = self.rules, self.rules.training
        for name, value in values.items():
            skill, made = self.skills[name], len(moves)
            start = rules.starts_at(skill.base)
            before, _chosen, barred, ticked = held.get(skill.pk, (start, False, False, False))
            after = start if value is None else value
            if (joins := skill.pk not in held and value is not None) or after != before:
                moves.append((SKILL, skill.pk, before, after, joins))
            if barred and not (value is not None and training and training.may_be_barred(after)):
                moves.append((BAR, skill.pk, 1, 0, False))
                barred = False
            if ticked != (name in tick and after < rules.top and not skill.never_ticks):
                moves.append((TICK, skill.pk, int(ticked), int(not ticked), False))
                ticked = not ticked
            if len(moves) > made:
                row = character.pk, skill.pk, after, name in choose, barred, ticked
                self.rows[SET_SKILL].append(row)
        return moves

    def empty(self, character: Character, skills: Collection[Skill]) -> list[Move]:
        self.rows[TAKE_OFF] += [(character.pk, skill.pk) for skill in skills if skill.base is None]
        starts = {skill.pk: self.rules.starts_at(skill.base) for skill in skills}
        return [(SKILL, skill, start, start, False) for skill, start in starts.items()]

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
