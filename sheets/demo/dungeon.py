"""What a sample party does besides trying its skills: it fights, saves and burns torches."""

from dataclasses import replace
from typing import TYPE_CHECKING

from rules import notation
from sheets.dice.actions import roll_dice
from sheets.fields.actions.layout import add_old_school
from sheets.fields.actions.values import set_values
from sheets.fields.queries import stats_of
from sheets.gear import actions as gear
from sheets.gear.packs import GM, PARTY, Pack, PackRow
from sheets.models import Character

if TYPE_CHECKING:
    from sheets.demo.playing import Table

RESTOCK = 6
DUES = 5


def equip(table: "Table") -> None:
    fields = [field for field in add_old_school(table.by()) if field.kind != "text"]
    for member, character in zip(table.story.party, table.everyone(), strict=True):
        set_values(table.by(character), character, dict(zip(fields, member.stats, strict=True)))
    gear.retype(table.by(), PARTY, table.story.party_gear)
    gear.retype(table.by(), GM, table.story.gm_lines)
    gear.pay(table.by(), None, PARTY, 40, why="what was left of the advance")


def attack(table: "Table", character: Character) -> None:
    _roll(table, character, Pack(character).rows())


def behind_the_screen(table: "Table", character: Character) -> None:
    _roll(table, None, Pack.of(table.current.campaign, GM).rows())


def _roll(table: "Table", character: Character | None, rows: list[PackRow]) -> None:
    line = table.random.choice([row.line for row in rows if row.line.dice])
    for dice in line.dice:
        roll = replace(notation.read(dice), label=line.label)
        roll_dice(table.by(character), character, roll, sealed=not character)


def save(table: "Table", character: Character) -> None:
    stat = table.random.choice([stat for stat in stats_of(character) if stat.roll])
    roll_dice(table.by(character), character, replace(notation.read(stat.roll), label=stat.name))


def use_up(table: "Table", character: Character) -> None:
    row = table.random.choice([row for row in Pack(character).rows() if row.line.count is not None])
    by = -1 if row.line.count else row.line.ceiling or RESTOCK
    gear.count(table.by(character), character, row.name, by)


def pay_dues(table: "Table", character: Character) -> None:
    if character.coin >= DUES:
        gear.pay(table.by(character), character, PARTY, DUES, why="fodder")
