"""The format, as docs/campaign-file.md describes it. Its names are a promise: never change one."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field, fields
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from django.conf import settings
from django.db.models import Model
from django.utils.translation import gettext as _
from pydantic import AfterValidator, AwareDatetime, Base64Bytes, BeforeValidator, ConfigDict, Field

from campaign import limits
from campaign import models as people
from rules.abilities import ABILITIES
from rules.clock import Unit
from rules.systems import SYSTEMS
from sheets import models
from sheets.log.events import KINDS

FORMAT = "skillbook-campaign"
VERSION = 3


def _one_of(allowed: Collection[str]) -> AfterValidator:
    def check(value: str) -> str:
        if value not in allowed:
            choices = ", ".join(filter(None, allowed))
            raise ValueError(_("it must be one of {choices}").format(choices=choices))
        return value

    return AfterValidator(check)


def _packed(facts: object) -> str:
    if not isinstance(facts, dict):
        raise ValueError(_("it must be an object"))
    return json.dumps(facts, allow_nan=False, separators=(",", ":"))


EARLIEST, LATEST = (datetime(year, 1, 1, tzinfo=UTC) for year in (1000, 9000))
Time = Annotated[AwareDatetime, Field(gt=EARLIEST, lt=LATEST)]
Name = Annotated[str, Field(max_length=limits.NAME, pattern=r"\S")]
AbilityName = Annotated[str, Field(max_length=limits.ABILITY_NAME, pattern=r"\S")]
Short = Annotated[str, Field(max_length=limits.NAME)]
Line = Annotated[str, Field(max_length=limits.LINE)]
Text = Annotated[str, Field(max_length=limits.TEXT)]
Ref = Annotated[int, Field(ge=1, le=limits.AMOUNT)]  # the `number` of a row in another list
Amount = Annotated[int, Field(ge=0, le=limits.AMOUNT)]
Signed = Annotated[int, Field(ge=-limits.AMOUNT, le=limits.AMOUNT)]
Level = Annotated[int, Field(ge=1, le=limits.LEVEL)]
Day = Annotated[int, Field(ge=1, le=limits.DAY)]
Turn = Annotated[int, Field(ge=0, le=limits.TURN)]
Value = Annotated[int, Field(ge=0, le=200)]
Chance = Annotated[float, Field(ge=0, le=1)]
Marks = Annotated[float, Field(ge=0, le=2)]
Earned = Annotated[int, Field(ge=0, le=2)]
Facts = Annotated[str, BeforeValidator(_packed)]  # held as JSON, which takes far less memory


class Strict:
    """Rows are dataclasses with slots, as a model of Pydantic's takes ten times its text."""

    __slots__ = ()
    __pydantic_config__ = ConfigDict(strict=True, extra="forbid")


@dataclass(slots=True, kw_only=True)
class Row(Strict):
    number: Ref  # its place in its list, from 1


@dataclass(slots=True, kw_only=True)
class Ability(Strict):
    key: AbilityName
    name: Annotated[str, Field(max_length=limits.ABILITY_NAME)] = ""
    left_out: bool = False


@dataclass(slots=True, kw_only=True)
class Campaign(Strict):
    name: Name
    system: Annotated[str, _one_of(SYSTEMS)]
    time_zone: Name
    language: Annotated[str, _one_of(dict(settings.LANGUAGES))] = "en"
    house_rules: dict[str, bool | int | str | list[list[str]]]
    own_abilities: Annotated[list[Ability], Field(max_length=limits.ABILITIES)] = field(
        default_factory=list
    )
    playing_until: Time | None = None
    day: Day = 1
    turn: Turn = 0
    healing: Annotated[int, Field(ge=0, le=limits.HP)] = 0
    upkeep: Amount = 0


@dataclass(slots=True, kw_only=True)
class Seat(Row):
    name: Name
    is_gm: bool = False
    is_owner: bool = False
    retired: bool = False


@dataclass(slots=True, kw_only=True)
class Skill(Row):
    name: Name
    listed: bool = False
    ability: Annotated[str, _one_of(["", *ABILITIES])] = ""
    base: Value | None = None
    never_ticks: bool = False
    merged_into: Ref | None = None


@dataclass(slots=True, kw_only=True)
class Character(Row):
    name: Name
    seat: Ref | None = None
    status: Annotated[str, _one_of(models.Status.values)] = "active"
    class_name: Short = ""
    background: Line = ""
    scores: dict[AbilityName, Annotated[int, Field(ge=1, le=limits.SCORE)]] = field(
        default_factory=dict
    )
    gear: Text = ""
    gear_ids: Text = ""
    notes: Text = ""
    private_notes: Text = ""
    colour: Annotated[str, _one_of(["", *models.Colour.values])] = ""  # none: the next in turn
    xp_mark: Amount | None = None
    thief: bool = False
    slots: Annotated[int, Field(ge=0, le=limits.SLOTS)] = 0
    guild: Short = ""
    teaches: bool = False
    share: Annotated[str, _one_of(models.Share.values)] = "full"
    xp_bonus: Annotated[int, Field(ge=0, le=100)] = 0
    picked: bool = False
    lent_to: Ref | None = None
    level: Annotated[int, Field(ge=0, le=limits.LEVEL)] = 0  # in a system that has none
    xp: Amount = 0
    hp: Annotated[int, Field(ge=-limits.HP, le=limits.HP)] = 0
    hp_max: Annotated[int, Field(ge=0, le=limits.HP)] = 0
    coin: Amount = 0
    waiting: Amount = 0
    awarded: list[Level] = field(default_factory=list)
    called: Ref | None = None
    undone: bool = False


@dataclass(slots=True, kw_only=True)
class SheetSkill(Row):
    character: Ref
    skill: Ref
    value: Value
    chosen: bool = False
    barred: bool = False
    ticked: bool = False


@dataclass(slots=True, kw_only=True)
class Portrait(Row):
    character: Ref
    image: Base64Bytes


@dataclass(slots=True, kw_only=True)
class SheetField(Row):
    name: Name
    group: Short = ""
    kind: Annotated[str, _one_of(models.FieldKind.values)] = "number"
    dice: Short = ""
    pinned: bool = False
    position: Annotated[int, Field(ge=0, le=limits.FIELDS)] = 0


@dataclass(slots=True, kw_only=True)
class FieldValue(Row):
    character: Ref
    field: Ref
    text: Name


@dataclass(slots=True, kw_only=True)
class PartySheet(Row):
    gear: Text = ""
    gear_ids: Text = ""
    coin: Amount = 0
    gm_lines: Text = ""


@dataclass(slots=True, kw_only=True)
class Mentor(Row):
    name: Name
    place: Line = ""
    about: Line = ""
    teaching: Value | None = None
    fee: Amount = 0
    quest: Line = ""
    guild: Short = ""
    members_fee: Amount = 0
    notes: Text = ""
    shown: bool = False
    retired: bool = False


@dataclass(slots=True, kw_only=True)
class MentorSkill(Row):
    mentor: Ref
    skill: Ref
    value: Value
    shared: bool = False


@dataclass(slots=True, kw_only=True)
class Course(Row):
    student: Ref
    skill: Ref
    mentor: Ref | None = None
    tutor: Ref | None = None
    stage: Annotated[str, _one_of(models.Stage.values)]
    ending: Annotated[str, _one_of(["", *models.Ending.values])] = ""
    weeks: Annotated[int, Field(ge=1, le=limits.WEEKS)]
    weeks_done: Amount = 0
    fee: Amount = 0
    quest: Line = ""
    waived: bool = False
    quest_done: bool = False
    began: Day | None = None
    word: Line = ""
    closed: bool = False


@dataclass(slots=True, kw_only=True)
class Seeking(Row):
    student: Ref
    skill: Name
    mentor: Ref | None = None
    word: Line = ""
    closed: bool = False


@dataclass(slots=True, kw_only=True)
class Timer(Row):
    character: Ref | None = None
    is_secret: bool = False
    name: Name
    day: Day
    turn: Turn
    length: Annotated[int, Field(ge=1, le=limits.DAYS_AT_ONCE)]
    extra: Annotated[int, Field(ge=0, le=limits.DAYS_AT_ONCE)] = 0
    unit: Annotated[str, _one_of(list(Unit))]
    repeats: bool = False
    cancelled: bool = False


@dataclass(slots=True, kw_only=True)
class GameSession(Row):
    title: Short = ""
    write_up: Annotated[str, Field(max_length=limits.WRITE_UP)] = ""
    began: Time
    first_entry: Ref
    last_entry: Ref | None = None


@dataclass(slots=True, kw_only=True)
class Entry(Row):
    kind: Annotated[str, _one_of(KINDS)]
    at: Time
    seat: Ref
    character: Ref | None = None
    skill: Ref | None = None
    course: Ref | None = None
    call: Ref | None = None
    undoes: Ref | None = None
    reveals: Ref | None = None
    success: bool | None = None
    practice: bool = False
    chance: Chance = 0
    expected: Marks = 0
    earned: Earned = 0
    facts: Facts


@dataclass(slots=True, kw_only=True)
class Effect(Row):
    entry: Ref
    character: Ref
    counter: Annotated[str, _one_of(models.Counter.values)]
    skill: Ref | None = None
    before: Signed
    after: Signed
    joined: bool = False


@dataclass(slots=True, kw_only=True)
class Outcome(Strict):
    """That of ordinary dice has only facts."""

    success: bool | None = None
    chance: Chance | None = None
    expected: Marks | None = None
    earned: Earned | None = None
    facts: Facts


@dataclass(slots=True, kw_only=True)
class Seal(Row):
    entry: Ref
    outcome: Outcome


@dataclass(slots=True, kw_only=True)
class Note(Row):
    entry: Ref | None = None
    game_session: Ref | None = None
    seat: Ref
    at: Time
    text: Annotated[str, Field(min_length=1, max_length=limits.NOTE)]


@dataclass(slots=True, kw_only=True)
class FormerText(Row):
    kind: Annotated[str, _one_of(models.TextKind.values)]
    seat: Ref | None = None
    character: Ref | None = None
    mentor: Ref | None = None
    entry: Ref | None = None
    game_session: Ref | None = None
    text: Annotated[str, Field(min_length=1, max_length=limits.WRITE_UP)]


@dataclass(slots=True, kw_only=True)
class File:
    format: str
    version: int
    campaign: Campaign
    seats: list[Seat]
    skills: list[Skill]
    characters: list[Character]
    sheet_skills: list[SheetSkill]
    portraits: list[Portrait]
    sheet_fields: list[SheetField]
    field_values: list[FieldValue]
    party_sheets: list[PartySheet]
    mentors: list[Mentor]
    mentor_skills: list[MentorSkill]
    courses: list[Course]
    seekings: list[Seeking]
    timers: list[Timer]
    game_sessions: list[GameSession]
    entries: list[Entry]
    effects: list[Effect]
    seals: list[Seal]
    notes: list[Note]
    former_texts: list[FormerText]


HEAD: dict[str, Any] = {
    "format": Literal["skillbook-campaign"],
    "version": Literal[1, 2, 3],
    "campaign": Campaign,
}
# Each list of the file, in order: its rows, their model, and the model's way to a campaign.
LISTS: dict[str, tuple[type[Row], type[Model], str]] = {
    "seats": (Seat, people.Seat, "campaign"),
    "skills": (Skill, models.Skill, "campaign"),
    "characters": (Character, models.Character, "campaign"),
    "sheet_skills": (SheetSkill, models.SheetSkill, "character__campaign"),
    "portraits": (Portrait, models.Portrait, "character__campaign"),
    "sheet_fields": (SheetField, models.SheetField, "campaign"),
    "field_values": (FieldValue, models.FieldValue, "character__campaign"),
    "party_sheets": (PartySheet, models.PartySheet, "campaign"),
    "mentors": (Mentor, models.Mentor, "campaign"),
    "mentor_skills": (MentorSkill, models.MentorSkill, "mentor__campaign"),
    "courses": (Course, models.Course, "campaign"),
    "seekings": (Seeking, models.Seeking, "campaign"),
    "timers": (Timer, models.Timer, "campaign"),
    "game_sessions": (GameSession, models.GameSession, "campaign"),
    "entries": (Entry, models.Entry, "campaign"),
    "effects": (Effect, models.Effect, "entry__campaign"),
    "seals": (Seal, models.Seal, "entry__campaign"),
    "notes": (Note, models.Note, "campaign"),
    "former_texts": (FormerText, models.FormerText, "campaign"),
}
# The lists that each format added, which an earlier file lacks.
ADDED_IN = {
    2: ("portraits", "sheet_fields", "field_values", "party_sheets"),
    3: ("former_texts", "seekings", "timers"),
}


def field_names(shape: Any) -> list[str]:
    return [each.name for each in fields(shape)]


def references(name: str) -> dict[str, str]:
    """The fields of a list's rows that hold another row's number, and the list it is in."""
    row, model, _ = LISTS[name]
    lists: dict[object, str] = {model: name for name, (_, model, _) in LISTS.items()}
    held = (each for each in model._meta.fields if each.name in field_names(row))
    return {each.name: lists[each.related_model] for each in held if each.is_relation}
