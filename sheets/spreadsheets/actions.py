"""Bringing a party in from a spreadsheet."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from campaign.access import require_gm
from campaign.models import Campaign
from campaign.seats import seating
from campaign.writing.writes import Write, action
from rules.names import pick, spelling
from sheets.characters.actions import editing
from sheets.characters.events import Corrected, CountersChanged, Created, StatusChanged
from sheets.fields.actions import add_missing, move_mark, set_mark
from sheets.fields.events import ValueChange, ValuesChanged
from sheets.fields.values import values_of
from sheets.levels.actions import mark_after
from sheets.levels.events import LevelChanged
from sheets.models import Character, Counter, SheetSkill, Skill, Status
from sheets.portraits.queries import least_used
from sheets.skills.names import check_room, respell
from sheets.skills.queries import leftovers
from sheets.spreadsheets.columns import ADDED, is_score
from sheets.spreadsheets.ledger import Held, PartyLedger
from sheets.spreadsheets.members import Member
from sheets.spreadsheets.updates import Update
from sheets.training.progress import end_outgrown


@action
def import_party(
    write: Write,
    new: list[Member],
    updates: list[Update],
    new_fields: Collection[Mapping[str, Any]] = (),
) -> None:
    """Carries out a plan, whose names are checked and are taken just as they are spelled."""
    require_gm(write.seat)
    skills = _skills(write.campaign, new + [each.changes for each in updates])
    add_missing(write, new_fields)
    party = _Party(write, skills)
    party.add(new)
    party.update({each.character: each.changes for each in updates})
    # Last, so that no gap is measured while only one of its two sheets has been updated.
    if changed := {skills[name].pk for each in updates for name in each.changes.skills}:
        end_outgrown(write, changed)
    check_room(write.campaign)


def _skills(campaign: Campaign, members: list[Member]) -> dict[str, Skill]:
    """The campaign's skills by name, once those that are new have been made."""
    skills = {skill.name: skill for skill in campaign.skills.filter(merged_into=None)}
    wanted = dict.fromkeys(name for member in members for name in member.trained)
    slips, new = list(leftovers(campaign.pk).exclude(name__in=wanted)), []
    for name in (name for name in wanted if name not in skills):
        if slip := pick(name, slips):  # an undone typo takes the new spelling
            slips.remove(slip)
            skills[name] = respell(slip, name)
        else:
            new.append(Skill(campaign=campaign, name=name, folded=spelling(name)))
    return skills | {skill.name: skill for skill in Skill.objects.bulk_create(new)}


class _Party:
    """Each change is logged as if it were made by hand, so that it can be undone the same way."""

    def __init__(self, write: Write, skills: Mapping[str, Skill]) -> None:
        self.write, self.skills, self.ledger = write, skills, PartyLedger(write, skills)
        self.seats = {seat.name: seat for seat in write.campaign.seats.all()}

    def add(self, members: list[Member]) -> None:
        """Make the new characters, as `copy_from_paper` would."""
        campaign, ledger = self.write.campaign, self.ledger
        worn = list(campaign.characters.values_list("colour", "status"))
        characters, counted = [], []
        for member in members:
            details = self._details(member, {})
            counters = {"level": int(campaign.rules.has_levels)} | _take_counters(details)
            character = Character(campaign=campaign, colour=least_used(worn), **details)
            counted.append(ledger.set_counters(character, counters))
            character.awarded = list(range(1, character.level + 1))
            characters.append(character)
            worn.append((character.colour, character.status))
        Character.objects.bulk_create(characters)
        for member, character, moves in zip(members, characters, counted, strict=True):
            moves += ledger.set_skills(character, member.trained, {}, member.chosen, member.ticked)
            ledger.log(Created(paper=True), character, moves)
            ledger.set_fields(character, member.fields)
            if not character.in_play:
                status = Status(character.status)
                ledger.log(StatusChanged(status=status, in_making=True), character)
        ledger.save()

    def update(self, changes: Mapping[Character, Member]) -> None:
        """One kind of change at a time, as the ledger must have saved before an action runs."""
        details = {who: self._details(member, who.scores) for who, member in changes.items()}
        for character in changes:
            level = details[character].pop("level", None)
            if moves := self.ledger.set_counters(character, _take_counters(details[character])):
                self.ledger.log(CountersChanged(), character, moves)
            if level:  # after the XP, which may have reached the mark that it uses up
                self._set_level(character, level, details[character])
        self.ledger.save()
        for character, member in changes.items():
            self._edit(character, details[character], member.chosen)
        held = _held([who for who, member in changes.items() if member.skills])
        for character, member in changes.items():
            if member.fields:
                self._change_fields(character, member)
            self._correct(character, member, held[character.pk])
        self.ledger.save()

    def _set_level(self, character: Character, level: int, details: dict[str, Any]) -> None:
        """The row's skills include whatever its levels brought, so no award is due (B4)."""
        if unawarded := sorted({*range(1, level + 1)} - {*character.awarded}):
            character.awarded = sorted([*character.awarded, *unawarded])
            character.save(update_fields=["awarded"])
        left = mark_after(character, rising=level > character.level)
        mark = move_mark(character, details.pop("xp_mark", left) or None)
        moves = self.ledger.set_counters(character, {"level": level})
        self.ledger.log(LevelChanged(awarded=tuple(unawarded), mark=mark), character, moves)

    def _edit(self, character: Character, details: dict[str, Any], chosen: list[str]) -> None:
        if "xp_mark" in details:
            set_mark(self.write, character, details.pop("xp_mark"))
        if "xp_bonus" in details:
            character.xp_bonus = details.pop("xp_bonus")
            character.save(update_fields=["xp_bonus"])
        if "status" in details:
            editing.set_status(self.write, character, details.pop("status"))
        if chosen:
            details["chosen"] = chosen
        if details:
            editing.edit(self.write, character, **details)

    def _change_fields(self, character: Character, changes: Member) -> None:
        now = values_of(character)
        values = tuple(
            ValueChange(field=name, before=now.get(self.ledger.fields[name], ""), after=text)
            for name, text in changes.fields.items()
        )
        self.ledger.set_fields(character, changes.fields)
        self.ledger.log(ValuesChanged(values=values), character)

    def _correct(self, character: Character, changes: Member, held: Held) -> None:
        emptied = (self.skills[name] for name, value in changes.skills.items() if value is None)
        gone = [
            skill
            for skill in emptied
            if skill.pk in held
            and (skill.base is not None or not (skill.listed or held[skill.pk][1]))
        ]
        removed = tuple(skill.name for skill in gone if not skill.listed)
        moves = self.ledger.set_skills(character, changes.skills, held, tick=changes.ticked)
        if moves := moves + self.ledger.empty(character, gone):
            self.ledger.log(Corrected(removed=removed, from_spreadsheet=True), character, moves)

    def _details(self, member: Member, scores: dict[str, int]) -> dict[str, Any]:
        """A row's details as a character has them. A player who is new gets a seat to claim."""
        details = dict(member.details)
        if player := details.pop("player", None):
            if player not in self.seats:
                self.seats[player] = seating.add(self.write, player, twin=True)
            details["seat"] = self.seats[player]
        if given := {
            key.removeprefix(ADDED): details.pop(key) for key in member.details if is_score(key)
        }:
            details["scores"] = scores | given
        if "hp" in details:
            details["hp"], details["hp_max"] = details["hp"].on_sheet()
        return details


def _held(characters: list[Character]) -> Mapping[int, Held]:
    held: dict[int, dict[int, tuple[int, bool, bool, bool]]] = defaultdict(dict)
    rows = SheetSkill.objects.filter(character__in=characters)
    for row in rows.values_list("character", "skill", "value", "chosen", "barred", "ticked"):
        held[row[0]][row[1]] = row[2:]
    return held


def _take_counters(details: dict[str, Any]) -> dict[str, int]:
    return {key: details.pop(key) for key in Counter.values if key in details}
