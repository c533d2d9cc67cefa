"""Levels, what they bring, and spending it (B4, L5, P5, P6)."""

from collections import defaultdict
from collections.abc import Mapping

from django.utils.translation import gettext as _

from campaign.writing.writes import Write, action
from rules.names import by_name
from rules.refusal import Refusal
from sheets.access import require_owner_of
from sheets.fields.actions import move_mark, set_mark
from sheets.levels.events import AwardSpent, LevelChanged
from sheets.log.facts import Thrown
from sheets.log.ledger import Ledger
from sheets.models import Character, Counter, Entry, SheetSkill
from sheets.skills.names import on_sheet
from sheets.skills.queries import sheet_rows


def give_awards(ledger: Ledger, character: Character) -> tuple[int, ...]:
    """Give the award of each level reached that has not had one, and return those levels."""
    rules = ledger.rules
    levels = tuple(n for n in range(1, character.level + 1) if n not in character.awarded)
    awards = [rules.levels.award(n, thief=character.thief, slots=character.slots) for n in levels]
    ledger.add(character, Counter.WAITING, sum(award.waiting for award in awards))
    if pips := sum(award.on_chosen for award in awards):
        for row in by_name(character.sheet_skills.filter(chosen=True), lambda row: row.skill.name):
            ledger.set_skill(row, rules.levels.granted(row.value, pips))
    character.awarded = sorted([*character.awarded, *levels])
    character.save(update_fields=["awarded"])
    return levels


def mark_after(character: Character, *, rising: bool) -> int | None:
    """What a change of level leaves of the XP mark."""
    return None if rising and character.xp >= (character.xp_mark or 0) else character.xp_mark


@action
def set_level(
    write: Write, character: Character, level: int, hp: int = 0, mark: int | None = None
) -> Entry | None:
    """Going up may bring hit points, and uses up an XP mark that has been reached."""
    require_owner_of(write.seat, character)
    ledger, rising = Ledger(write), level > character.level
    if hp and not rising:
        already = _("{name} is level {level} already, and only going up brings hit points.")
        raise Refusal(already.format(name=character, level=character.level))
    if level == character.level:
        return set_mark(write, character, mark) if mark else None
    if hp:  # a sheet with no full HP starts from what it has
        full = character.hp_max or max(character.hp, 0)
        ledger.set_counter(character, Counter.HP_MAX, full + hp)
    ledger.add(character, Counter.HP, hp)
    mark = mark or mark_after(character, rising=rising)
    ledger.set_counter(character, Counter.LEVEL, level)
    awarded = give_awards(ledger, character) if rising else ()
    return ledger.log(LevelChanged(awarded=awarded, mark=move_mark(character, mark)), character)


def _require_waiting(character: Character) -> None:
    if not character.waiting:
        nothing = _("{name} has nothing waiting to be spent. A new level may bring some.")
        raise Refusal(nothing.format(name=character), character.campaign.rules.levels.rule)


@action
def place(
    write: Write, character: Character, amounts: Mapping[str, int], *, in_making: bool = False
) -> Entry:
    """Spend a Thief's level on three letters, or place some pips."""
    require_owner_of(write.seat, character)
    _require_waiting(character)
    rules, ledger = write.campaign.rules, Ledger(write)
    if any(amount < 0 for amount in amounts.values()):
        raise Refusal(_("An award can only add to a skill."), rules.levels.rule)
    cost = rules.levels.cost(sum(amounts.values()), character.waiting)
    rows: dict[int, SheetSkill] = {}  # by skill, which may have been named in two ways
    totals: dict[int, int] = defaultdict(int)
    for name, amount in amounts.items():
        if amount:
            row = on_sheet(write, character, name)
            rows[row.skill_id] = row
            totals[row.skill_id] += amount
    for skill, row in rows.items():
        ledger.set_skill(row, rules.levels.placed(row.value, totals[skill], row.skill.name))
    ledger.add(character, Counter.WAITING, -cost)  # last: a refused form shows this character
    return ledger.log(AwardSpent(in_making=in_making), character)


@action
def roll_all(write: Write, character: Character) -> Entry:
    """Spend a Thief's level on one improvement roll for every skill."""
    require_owner_of(write.seat, character)
    rules, ledger, throws = write.campaign.rules, Ledger(write), []
    improvement = rules.levels.require_improvement()
    _require_waiting(character)
    for row in sheet_rows(character):
        if row.value < rules.top:
            throw, value = improvement.improve(row.value, write.dice, skill=row.name)
            throws.append(Thrown.of(rules, throw, row.name))
            if value != row.value:
                ledger.set_skill(on_sheet(write, character, row.name), value)
    if not throws:
        raise Refusal(_("No skill on this sheet can improve by a roll. Place three letters."), "L5")
    ledger.add(character, Counter.WAITING, -1)
    return ledger.log(AwardSpent(throws=tuple(throws), real=write.dice.real), character)
