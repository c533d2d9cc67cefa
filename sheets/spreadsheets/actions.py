"""Bringing a party in from a spreadsheet."""

from collections.abc import Collection, Mapping
from typing import Any

from campaign.access import require_gm
from campaign.models import Campaign
from campaign.seats import seating
from campaign.writes import Write, action
from rules.abilities import ABILITIES
from rules.names import pick, spelling
from sheets.characters.actions import creation, editing
from sheets.characters.events import Corrected, Created, StatusChanged
from sheets.fields.actions.layout import add_missing
from sheets.fields.actions.values import set_mark, set_values
from sheets.levels import actions as levels
from sheets.log.record import record
from sheets.models import Character, Counter, FieldValue, Skill, Status
from sheets.skills.names import check_room, respell
from sheets.skills.queries import leftovers
from sheets.spreadsheets.ledger import SheetLedger, Wordings
from sheets.spreadsheets.members import Member
from sheets.spreadsheets.plan import Update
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
    wordings: Wordings = {}
    add_missing(write, new_fields)
    fields = {field.name: field for field in write.campaign.sheet_fields.all()}
    values = []
    for member in new:
        character = _add(SheetLedger(write, wordings), member, skills)
        values += [
            FieldValue(character=character, field=fields[name], text=text)
            for name, text in member.fields.items()
        ]
    FieldValue.objects.bulk_create(values)
    for each in updates:
        _update(write, each.character, each.changes)
        if typed := {fields[name]: text for name, text in each.changes.fields.items()}:
            set_values(write, each.character, typed)
        _correct(SheetLedger(write, wordings), each.character, each.changes, skills)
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
        if slip := pick(name, slips):  # which leaves its spelling to whoever types it next
            slips.remove(slip)
            skills[name] = respell(slip, name)
        else:
            new.append(Skill(campaign=campaign, name=name, folded=spelling(name)))
    return skills | {skill.name: skill for skill in Skill.objects.bulk_create(new)}


def _add(ledger: SheetLedger, member: Member, skills: Mapping[str, Skill]) -> Character:
    """Like a copy from paper, but without a search for each skill: there may be thousands."""
    write, details = ledger.write, _details(ledger.write, member, {})
    status = details.pop("status", Status.ACTIVE)
    awarded = list(range(1, details.get("level", 1) + 1))
    character = creation.begin(ledger, awarded=awarded, **details)
    ledger.set_skills(character, {skills[name]: value for name, value in member.trained.items()})
    if member.chosen:
        editing.choose_skills(ledger, character, member.chosen)
    ledger.log_sheet(Created(paper=True), character)
    if status != Status.ACTIVE:
        character.status = status
        character.save(update_fields=["status"])
        record(write, StatusChanged(status=status, in_making=True), character)
    return character


def _update(write: Write, character: Character, changes: Member) -> None:
    """Each kind of change is logged as if made by hand, so that it can be undone the same way."""
    details = _details(write, changes, character.scores)
    if level := details.pop("level", None):
        # The row's skills include whatever its levels brought, so no award is due (B4).
        character.awarded = sorted({*character.awarded, *range(1, level + 1)})
        character.save(update_fields=["awarded"])
        levels.set_level(write, character, level)
    set_mark(write, character, details.pop("xp_mark", character.xp_mark))
    counters = {Counter(key): details.pop(key) for key in Counter.values if key in details}
    editing.set_counters(write, character, counters)
    editing.set_status(write, character, details.pop("status", character.status))
    if changes.chosen:
        details["chosen"] = changes.chosen
    editing.edit(write, character, **details)


def _correct(
    ledger: SheetLedger, character: Character, changes: Member, skills: Mapping[str, Skill]
) -> None:
    removed = ledger.set_skills(character, {skills[n]: v for n, v in changes.skills.items()})
    if ledger.effects or ledger.moves:
        names = tuple(skill.name for skill in removed)
        ledger.log_sheet(Corrected(removed=names, from_spreadsheet=True), character)


def _details(write: Write, member: Member, scores: dict[str, int]) -> dict[str, Any]:
    """A row's details as a character has them. A player who is new gets a seat to claim."""
    details = dict(member.details)
    if player := details.pop("player", None):
        seated = write.campaign.seats.filter(name=player).first()
        details["seat"] = seated or seating.add(write, player, twin=True)
    if given := {name: details.pop(name) for name in ABILITIES if name in details}:
        details["scores"] = scores | given
    if "hp" in details:
        details["hp"], details["hp_max"] = details["hp"].on_sheet()
    return details
