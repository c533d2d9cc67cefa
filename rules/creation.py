"""Making a character by the rules: what a player says, and what a system makes of it."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from rules.language import gettext as _
from rules.language import in_any_language, pgettext
from rules.names import fold
from rules.refusal import Refusal


@dataclass(frozen=True)
class StartingSkills:
    """What a form offers, in a system where a player picks starting skills (C1 to C4)."""

    most_unable: int
    most_novice: int
    gifts: Mapping[int, str]  # what a skill tied to an ability can be given; empty if none are


@dataclass(frozen=True)
class Choices:
    """The starting skills that a player picks, by name."""

    background: str
    versed: bool = False
    novice: Sequence[str] = ()
    unable: Sequence[str] = ()
    forced: Sequence[str] = ()
    gifts: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Newcomer:
    """All that decides how a character starts. A system reads the parts that it has rules for."""

    level: int = 1
    thief: bool = False
    slots: int = 0
    scores: Mapping[str, int] = field(default_factory=dict)
    tied: Mapping[str, str] = field(default_factory=dict)  # folded skill name to ability
    choices: Choices = Choices("")
    chosen: Collection[str] = ()
    placed: Mapping[str, int] = field(default_factory=dict)  # from the awards, straight away


@dataclass(frozen=True)
class Preview:
    """The sheet that a half-filled form would make, whether or not it is allowed."""

    budget: list[str]  # what there is to spend, and how much of it is spent
    values: dict[str, int]  # the skills that differ from untrained
    problem: Refusal | None = None
    granted: dict[str, int] = field(default_factory=dict)  # chosen skills, before any placing


@dataclass(frozen=True)
class Start:
    """A newcomer under one system's rules. As it is here, there is nothing to pick."""

    newcomer: Newcomer

    def check(self) -> None:
        """Refuse picks that are not allowed. What is placed is checked when it is placed."""

    def values(self) -> dict[str, int]:
        """The skills that differ from untrained before any level's award."""
        return {}

    @property
    def chosen(self) -> Collection[str]:
        """The skills that slots are given to."""
        return ()

    def preview(self) -> Preview:
        return Preview([], self.values())

    def at_random(self, random: Random, skills: Sequence[str]) -> Newcomer:
        """Pick the rest from `skills`, for one who has only scores and a background skill."""
        return self.newcomer


@dataclass(frozen=True)
class Creation:
    start: Callable[[Newcomer], Start] = Start
    starting_skills: StartingSkills | None = None


def check_distinct(skills: Collection[str], rule: str) -> None:
    times = Counter(map(fold, skills))
    for skill in skills:
        if times[fold(skill)] > 1:
            message = _("{skill} is picked twice. Pick different skills.")
            raise Refusal(message.format(skill=skill), rule)


def looks_like_thief(class_name: str) -> bool:
    """Whether to remind a player of the Thief checkbox, which is all that the rules read (L5)."""
    return fold(class_name) in map(fold, thief_words())


def looks_like_scoundrel(class_name: str) -> bool:
    """Whether to remind a player of the slots, which are all that the rules read (P6)."""
    return fold(class_name) in map(fold, in_any_language(_scoundrel))


def _scoundrel() -> str:
    # Translators: the classes that have slots, in each form that people type.
    return pgettext("typed words", "Scoundrel, Specialist")


def thief_words() -> list[str]:
    return in_any_language(_thief)


def _thief() -> str:
    # Translators: the class, in each form that people type.
    return pgettext("typed words", "Thief")
