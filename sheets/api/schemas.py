"""What the API takes and gives. It is public: a key may be added, but never changed."""

from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from campaign import limits
from rules import notation
from rules.terms import Degree

Chance = Annotated[float | None, Field(description="From 0 to 1. Null if the token sees no odds.")]
Rating = Annotated[str, Field(description="As on paper: NOVICE+VER, 4+2 or 45.")]


class Seat(BaseModel):
    name: str
    is_gm: bool


class Timer(BaseModel):
    name: str
    left: int = Field(description="Until it ends or, if it repeats, next rings.")
    unit: str = Field(description="turns or days.")
    repeats: bool
    secret: bool = Field(description="Whether it is the GM's own.")


class Course(BaseModel):
    skill: str
    teacher: str
    weeks: int
    weeks_done: int
    weeks_due: int


class Campaign(BaseModel):
    id: int
    name: str
    system: str = Field(description="letters, pips or ticks.")
    language: str = Field(description="Of each entry's text, and of the game's refusals.")
    playing: bool = Field(description="Whether a game session is under way.")
    last_entry: int = Field(description="The number of the latest that this token shows, or 0.")
    day: int = Field(description="In the game, from 1.")
    turn: int = Field(description="Within that day, from 0.")
    timers: list[Timer] = Field(description="The party's, and the GM's if the token shows those.")
    seat: Seat = Field(description="Whose token this is.")


class Character(BaseModel):
    id: int
    name: str
    player: str | None
    status: str = Field(description="active, retired or dead.")
    class_name: str | None = Field(description="Null in Ticks, as are the next two.")
    level: int | None
    xp: int | None
    hp: int
    hp_max: int
    coin: int
    may_roll: bool = Field(description="Whether this token may roll for them now.")


class Skill(BaseModel):
    name: str
    rating: Rating
    dice: str
    chance: Chance
    ticked: bool


class Stat(BaseModel):
    name: str
    group: str
    value: str


class Sheet(Character):
    background: str
    scores: dict[str, int] = Field(
        description="By ability, such as STR. One that is renamed or left out keeps its key."
    )
    fields: list[Stat] = Field(description="Those that the GM has added to every sheet.")
    skills: list[Skill]
    may_grow: bool = Field(description="Whether growth is open, and they have ticks to roll.")
    timers: list[Timer]
    course: Course | None = Field(description="Of training, if one is under way.")
    gear: str
    notes: str
    private_notes: str | None = Field(
        description="Null unless the token shows secrets, and is their player's or a GM's."
    )


class Roll(BaseModel):
    dice: str
    label: str = Field(description="What ordinary dice were for.")
    faces: list[int] = Field(description="Those that count.")
    dropped: list[int]
    again: list[int] = Field(description="Of a skill's improvement roll or second try.")
    modifier: int
    edge: int = Field(default=0, description="Boons, or banes if it is below zero.")
    degree: str | None = Field(default=None, description=f"In Ticks: {', '.join(Degree)}.")
    total: int | None = Field(
        description="Of ordinary dice. With the modifier, unless that moved the target."
    )
    target: int | None = Field(
        description="Of ordinary dice: the least total that succeeds, or the most in a roll-under."
    )
    success: bool | None = Field(description="Null for ordinary dice with no target.")
    real: bool = Field(description="Whether it was rolled by hand.")


class SkillChange(BaseModel):
    character: str
    skill: str
    before: Rating
    after: Rating


class TickChange(BaseModel):
    character: str
    skill: str
    ticked: bool


class CounterChange(BaseModel):
    character: str
    counter: str = Field(description="level, xp, hp, hp_max or coin.")
    before: int
    after: int


class Entry(BaseModel):
    number: int
    kind: str = Field(description="Such as roll, dice, sealed, undo or level. More may be added.")
    at: datetime
    day: int | None = Field(description="In the game. Null if it is older than the clock.")
    by: str = Field(description="The person who did it.")
    character_id: int | None
    character: str | None
    skill: str | None
    text: str = Field(description="The log's sentence, for people to read. Its wording may change.")
    roll: Roll | None = Field(description="Of a skill or of ordinary dice, if the token shows it.")
    skill_changes: list[SkillChange]
    tick_changes: list[TickChange]
    counter_changes: list[CounterChange]
    milestone: bool = Field(description="Whether it earned a new rating, pip or number.")
    practice: bool
    sealed: bool = Field(description="Whether `roll` and `text` tell what only a GM may see.")
    undone: bool
    undoes: int | None = Field(description="The number of the entry that it takes back.")
    reveals: int | None = Field(description="The number of the sealed roll that it shows.")


class Entries(BaseModel):
    entries: list[Entry] = Field(description=f"Oldest first, and at most {limits.API_PAGE}.")
    next_after: int = Field(description="Send it as `after` to go on.")
    has_more: bool
    epoch: str = Field(description="Changes with a restore or a new database: numbers start over.")


class ToRoll(BaseModel):
    """A skill or ordinary dice, but not both."""

    model_config = ConfigDict(
        extra="forbid",
        json_schema_extra={
            "oneOf": [{"required": ["skill"]}, {"required": ["dice"]}],
            "examples": [{"skill": "Climb"}, {"dice": "2d6+1"}],
        },
    )

    skill: str = Field(default_factory=str, min_length=1, max_length=limits.NAME)
    dice: str = Field(default_factory=str, min_length=1, max_length=notation.LONGEST)
    new: bool = Field(
        default=False, strict=True, description="Add the skill, even if its name is near another's."
    )


class Problem(BaseModel):
    detail: str = Field(description="Why, for people to read. Its wording may change.")
