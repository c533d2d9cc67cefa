"""What importing some rows would do to a campaign as it stands."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from django.db.models import F
from django.forms import model_to_dict
from django.utils.translation import gettext as _

from campaign import limits
from campaign.models import Campaign
from rules.growth import TICK
from rules.names import fold, near_miss, spelling
from rules.refusal import Refusal
from sheets.fields.definitions import SETTINGS
from sheets.fields.pools import Pool
from sheets.fields.values import read_value
from sheets.models import Character, FieldKind, FieldValue
from sheets.skills.names import former_names
from sheets.skills.queries import leftovers
from sheets.spreadsheets import download
from sheets.spreadsheets.cells import Cells
from sheets.spreadsheets.field_columns import FieldChoices
from sheets.spreadsheets.members import Member
from sheets.spreadsheets.reading import Reading
from sheets.spreadsheets.updates import Update, compare

MOST_COMPARED = 10  # new names that are searched for a near miss


@dataclass
class Plan:
    """Its names are spelled as the campaign has them, or will."""

    new: list[Member] = field(default_factory=list)
    updates: list[Update] = field(default_factory=list)
    unmentioned: list[str] = field(default_factory=list)  # the characters that no row names
    players: list[str] = field(default_factory=list)  # who have no seat yet
    known_skills: list[str] = field(default_factory=list)
    new_skills: list[str] = field(default_factory=list)
    campaign_skills: list[str] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)  # by their folded old names
    known_fields: list[str] = field(default_factory=list)
    new_fields: list[dict[str, Any]] = field(default_factory=list)  # their settings

    def new_field_names(self) -> list[str]:
        return [each["name"] for each in self.new_fields]

    def newcomers(self) -> list[str]:
        return [each.name for each in self.new]

    def near_namesakes(self) -> list[tuple[str, str]]:
        found = {new: near_miss(new, self.unmentioned) for new in self.newcomers()[:MOST_COMPARED]}
        return [(new, name) for new, name in found.items() if name]

    def near_misses(self) -> list[tuple[str, str]]:
        others = [skill for skill in self.campaign_skills if skill not in self.known_skills]
        found = {new: near_miss(new, others) for new in self.new_skills[:MOST_COMPARED]}
        found |= {new: now for new in self.new_skills if (now := self.renamed.get(fold(new)))}
        return [(new, skill) for new, skill in found.items() if skill]


class Planner:
    """Knows a campaign's names."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        characters = campaign.characters.select_related("seat").order_by("pk")
        self.characters = {each.name: each for each in characters}
        self.seats = {seat.name: seat for seat in campaign.seats.order_by("pk")}
        self.fields = list(campaign.sheet_fields.all())
        self.skills: dict[str, str] = {}  # a name that was merged away leads to the one that stands
        skills = campaign.skills.exclude(pk__in=leftovers(campaign.pk))
        skills = skills.order_by(F("merged_into").asc(nulls_first=True), "pk")
        for name, merged_into in skills.values_list("name", "merged_into__name"):
            self.skills.setdefault(name, merged_into or name)
        self.bases = dict(campaign.skills.exclude(base=None).values_list("name", "base"))
        self.never_tick = set(skills.filter(never_ticks=True).values_list("name", flat=True))
        self.sheets: dict[Character, Member] = {}  # of those that the plan would update

    def still_holds(self, plan: Plan, locked: Campaign) -> bool:
        """Whether a plan that was made with no lock stands. If so, it gets current characters."""
        now = Planner(locked)
        if locked.revision != self.campaign.revision:
            here = [each for each in now.characters.values() if each in self.sheets]
            if now._names() != self._names() or download.members(locked, here) != self.sheets:
                return False
        for update in plan.updates:
            update.character = now.characters[update.character.name]
        return True

    def _names(self) -> object:
        """All that a plan takes from the campaign, besides the sheets."""
        return (
            self.campaign.house_rules,
            self.campaign.own_abilities,
            [(name, each.pk) for name, each in self.characters.items()],
            [(name, seat.retired) for name, seat in self.seats.items()],
            [model_to_dict(each) for each in self.fields],
            self.skills,
            self.bases,
            self.never_tick,
        )

    def read(
        self,
        cells: Cells,
        swap: bool,
        leave_out: set[int],
        as_fields: Collection[int] = (),
        as_skills: bool = False,
    ) -> Reading:
        alike = {fold(name): each.slots for name, each in reversed(self.characters.items())}
        exact = {spelling(name): each.slots for name, each in self.characters.items()}

        def slots_of(name: str) -> int:
            return exact.get(spelling(name), alike.get(fold(name), 0))

        values = FieldValue.objects.filter(field__in=self.fields)
        held = values.values_list("field__name", "text").distinct()
        fields = FieldChoices(
            self.fields, as_fields, as_skills, set(held), self.campaign.all_abilities
        )
        rules = self.campaign.rules
        return Reading(cells, rules, swap, leave_out, self.skills, slots_of, fields, self.seats)

    def plan(self, reading: Reading) -> Plan:
        members = self._respelled(reading)
        here = [self.characters[each.name] for each in members if each.name in self.characters]
        self.sheets, plan = download.members(self.campaign, here), Plan()
        rules = self.campaign.rules
        label_of = cache(rules.label)

        def label(member: Member, skill: str) -> str:
            value = member.skills.get(skill)
            shown = label_of(rules.starts_at(self.bases.get(skill)) if value is None else value)
            return shown + TICK * (skill in member.ticked)

        for member in members:
            self._fill_pools(member)
            if character := self.characters.get(member.name):
                plan.updates.append(compare(character, self.sheets[character], member, label))
            else:
                plan.new.append(member)
        plan.unmentioned = [name for name, each in self.characters.items() if each not in here]
        if (total := len(self.characters) + len(plan.new)) > limits.CHARACTERS:
            raise Refusal(
                _(
                    "That would make {total} characters, and a campaign holds {most}. "
                    "Bring in fewer."
                ).format(total=total, most=limits.CHARACTERS)
            )
        plan.known_fields = [each.name for each in reading.layout.fields.values() if each.pk]
        plan.new_fields = [model_to_dict(each, SETTINGS) for each in reading.field_columns.new]
        if (total := len(self.fields) + len(plan.new_fields)) > limits.FIELDS:
            raise Refusal(
                _(
                    "That would make {total} fields, and a sheet holds {most}. Leave some "
                    "columns out, or remove some fields under Settings."
                ).format(total=total, most=limits.FIELDS)
            )
        plan.players = self._new_players(plan.new + [each.changes for each in plan.updates])
        trained = {skill for member in members for skill in member.trained}
        for skill in members[0].skills if members else ():
            if skill in self.skills:
                plan.known_skills.append(skill)
            elif skill in trained:
                plan.new_skills.append(skill)
        plan.campaign_skills = list(dict.fromkeys(self.skills.values()))
        if plan.new_skills:
            former = former_names(self.campaign.entries.all())
            plan.renamed = {was: skill.name for was, skill in former.items()}
        return plan

    def _fill_pools(self, member: Member) -> None:
        """As under HP, one number leaves the full value that a sheet has."""
        character = self.characters.get(member.name)
        before = self.sheets[character].fields if character else {}
        for pool in (each for each in self.fields if each.kind == FieldKind.POOL):
            text, was = member.fields.get(pool.name, ""), before.get(pool.name, "")
            if text != was and Pool.stored(text):
                try:
                    member.fields[pool.name] = read_value(pool, text, was)
                except Refusal as refusal:
                    raise Refusal(f"{member.name}: {refusal}") from None

    def _respelled(self, reading: Reading) -> list[Member]:
        members, apart = [each for each in reading.members if each.name], reading.layout.is_download
        names = _matched([each.name for each in members], self.characters, apart)
        _require_distinct(names, _("{first} and {second} are one name. Rename one, or delete one."))
        players = _matched([each.details.get("player", "") for each in members], self.seats, apart)
        found = _matched(list(reading.layout.skills.values()), self.skills, apart)
        skills = {heading: self.skills.get(name, name) for heading, name in found.items()}
        _require_distinct(
            skills, _("{first} and {second} are one skill in this campaign. Leave one out.")
        )
        respelled = []
        for read in members:
            member = Member(
                read.details | {"name": names[read.name]},
                {skills[skill]: value for skill, value in read.skills.items()},
                [skills[skill] for skill in read.chosen],
                dict(read.fields),
                [skills[skill] for skill in read.ticked if skills[skill] not in self.never_tick],
            )
            if player := read.details.get("player"):
                member.details["player"] = players[player]
            respelled.append(member)
        return respelled

    def _new_players(self, members: list[Member]) -> list[str]:
        named = dict.fromkeys(filter(None, (each.details.get("player") for each in members)))
        for name in named:
            if name in self.seats and self.seats[name].retired:
                raise Refusal(
                    _(
                        "{name} is no longer at this table. Name another player, empty that "
                        "cell, or first give them a link to their seat under People."
                    ).format(name=name)
                )
        new = [name for name in named if name not in self.seats]
        if new and (total := len(self.seats) + len(new)) > limits.SEATS:
            raise Refusal(
                _(
                    "That would make {total} seats, and a table has {most} at most. "
                    "Name fewer players."
                ).format(total=total, most=limits.SEATS)
            )
        return new


def _matched(names: list[str], stored: Iterable[str], apart: bool) -> dict[str, str]:
    """The stored name that each of these means, or else the one that it is to have.

    The exact spelling wins. A download may hold twins, as its campaign did: they stay `apart`.
    """
    spelled = {spelling(name) for name in names}
    exact: dict[str, str] = {}
    alike: dict[str, str] = {}
    for name in stored:
        exact.setdefault(spelling(name), name)
        if not (apart and spelling(name) in spelled):
            alike.setdefault(fold(name), name)
    for name in names:
        if spelling(name) not in exact:
            take = alike.pop if apart else alike.setdefault
            exact[spelling(name)] = take(fold(name), name)
    return {name: exact[spelling(name)] for name in names}


def _require_distinct(meant: Mapping[str, str], refusal: str) -> None:
    first: dict[str, str] = {}
    for written, name in meant.items():
        if first.setdefault(name, written) != written:
            raise Refusal(refusal.format(first=first[name], second=written))
