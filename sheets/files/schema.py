"""The format, as docs/campaign-file.md describes it. Its names are a promise: never change one."""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from django.db.models import Model
from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field

from campaign import limits
from campaign import models as people
from rules.abilities import ABILITIES, HIGHEST, LOWEST
from rules.systems import SYSTEMS
from sheets import models
from sheets.log.events import KINDS

FORMAT = "skillbook-campaign"
VERSION = 2


def one_of(allowed: Collection[str]) -> AfterValidator:
    def check(value: str) -> str:
        if value not in allowed:
            raise ValueError(f"it must be one of {', '.join(filter(None, allowed))}")
        return value

    return AfterValidator(check)


EARLIEST, LATEST = (datetime(year, 1, 1, tzinfo=UTC) for year in (1000, 9000))
Time = Annotated[AwareDatetime, Field(strict=False, gt=EARLIEST, lt=LATEST)]
Name = Annotated[str, Field(max_length=limits.NAME, pattern=r"\S")]
Short = Annotated[str, Field(max_length=limits.NAME)]
Line = Annotated[str, Field(max_length=limits.LINE)]
Text = Annotated[str, Field(max_length=limits.TEXT)]
Ref = Annotated[int, Field(ge=1, le=limits.AMOUNT)]  # the `number` of a row in another list
Amount = Annotated[int, Field(ge=0, le=limits.AMOUNT)]
Signed = Annotated[int, Field(ge=-limits.AMOUNT, le=limits.AMOUNT)]
Level = Annotated[int, Field(ge=1, le=limits.LEVEL)]
Value = Annotated[int, Field(ge=0, le=200)]
Chance = Annotated[float, Field(ge=0, le=1)]
Marks = Annotated[float, Field(ge=0, le=2)]
Earned = Annotated[int, Field(ge=0, le=2)]


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Row(Strict):
    number: Ref  # its place in its list, from 1


class Campaign(Strict):
    name: Name
    system: Annotated[str, one_of(SYSTEMS)]
    time_zone: Name
    house_rules: dict[str, bool | int | str | list[list[str]]]
    playing_until: Time | None = None


class Seat(Row):
    name: Name
    is_gm: bool = False
    retired: bool = False


class Skill(Row):
    name: Name
    listed: bool = False
    ability: Annotated[str, one_of(["", *ABILITIES])] = ""
    merged_into: Ref | None = None


class Character(Row):
    name: Name
    seat: Ref | None = None
    status: Annotated[str, one_of(models.Status.values)] = "active"
    class_name: Short = ""
    background: Line = ""
    scores: dict[
        Annotated[str, one_of(ABILITIES)], Annotated[int, Field(ge=LOWEST, le=HIGHEST)]
    ] = {}
    gear: Text = ""
    notes: Text = ""
    thief: bool = False
    slots: Annotated[int, Field(ge=0, le=limits.SLOTS)] = 0
    guild: Short = ""
    teaches: bool = False
    level: Level
    xp: Amount = 0
    hp: Annotated[int, Field(ge=-limits.HP, le=limits.HP)] = 0
    hp_max: Annotated[int, Field(ge=0, le=limits.HP)] = 0
    coin: Amount = 0
    waiting: Amount = 0
    awarded: list[Level] = []
    called: Ref | None = None


class SheetSkill(Row):
    character: Ref
    skill: Ref
    value: Value
    chosen: bool = False
    barred: bool = False


class Mentor(Row):
    name: Name
    place: Line = ""
    teaching: Value | None = None
    fee: Amount = 0
    quest: Line = ""
    guild: Short = ""
    members_fee: Amount = 0
    notes: Text = ""
    shown: bool = False
    retired: bool = False


class MentorSkill(Row):
    mentor: Ref
    skill: Ref
    value: Value
    shared: bool = False


class Course(Row):
    student: Ref
    skill: Ref
    mentor: Ref | None = None
    tutor: Ref | None = None
    stage: Annotated[str, one_of(models.Stage.values)]
    ending: Annotated[str, one_of(["", *models.Ending.values])] = ""
    weeks: Annotated[int, Field(ge=1, le=limits.WEEKS)]
    weeks_done: Amount = 0
    fee: Amount = 0
    quest: Line = ""
    quest_done: bool = False
    word: Line = ""
    closed: bool = False


class GameSession(Row):
    title: Short = ""
    began: Time
    first_entry: Ref
    last_entry: Ref | None = None


class Entry(Row):
    kind: Annotated[str, one_of(KINDS)]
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
    facts: dict[str, Any]


class Effect(Row):
    entry: Ref
    character: Ref
    counter: Annotated[str, one_of(models.Counter.values)]
    skill: Ref | None = None
    before: Signed
    after: Signed
    joined: bool = False


class Outcome(Strict):
    success: bool
    chance: Chance
    expected: Marks
    earned: Earned
    facts: dict[str, Any]


class Seal(Row):
    entry: Ref
    outcome: Outcome


class Note(Row):
    entry: Ref | None = None
    game_session: Ref | None = None
    seat: Ref
    at: Time
    text: Annotated[str, Field(min_length=1, max_length=limits.NOTE)]


class File(Strict):
    format: Literal["skillbook-campaign"]
    version: Literal[1, 2]
    campaign: Campaign
    seats: Annotated[list[Seat], Field(max_length=limits.SEATS)]
    skills: list[Skill]
    characters: Annotated[list[Character], Field(max_length=limits.CHARACTERS)]
    sheet_skills: list[SheetSkill]
    mentors: Annotated[list[Mentor], Field(max_length=limits.MENTORS)]
    mentor_skills: list[MentorSkill]
    courses: list[Course]
    game_sessions: list[GameSession]
    entries: list[Entry]
    effects: list[Effect]
    seals: list[Seal]
    notes: list[Note]


# Each list of the file, in order: its rows, their model, and the model's way to a campaign.
LISTS: dict[str, tuple[type[Row], type[Model], str]] = {
    "seats": (Seat, people.Seat, "campaign"),
    "skills": (Skill, models.Skill, "campaign"),
    "characters": (Character, models.Character, "campaign"),
    "sheet_skills": (SheetSkill, models.SheetSkill, "character__campaign"),
    "mentors": (Mentor, models.Mentor, "campaign"),
    "mentor_skills": (MentorSkill, models.MentorSkill, "mentor__campaign"),
    "courses": (Course, models.Course, "campaign"),
    "game_sessions": (GameSession, models.GameSession, "campaign"),
    "entries": (Entry, models.Entry, "campaign"),
    "effects": (Effect, models.Effect, "entry__campaign"),
    "seals": (Seal, models.Seal, "entry__campaign"),
    "notes": (Note, models.Note, "campaign"),
}


def references(name: str) -> dict[str, str]:
    """The fields of a list's rows that hold another row's number, and the list it is in."""
    row, model, _ = LISTS[name]
    lists: dict[object, str] = {model: name for name, (_, model, _) in LISTS.items()}
    fields = (field for field in model._meta.fields if field.name in row.model_fields)
    return {field.name: lists[field.related_model] for field in fields if field.is_relation}
