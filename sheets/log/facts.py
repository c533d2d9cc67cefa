"""What many kinds of event have in them: dice, and changes to a sheet."""

import re
from collections.abc import Sequence
from itertools import chain, repeat
from typing import Literal, Self

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict

from rules.dice import Dice, Throw
from rules.marks import Marks, Rank, named
from rules.system import System
from rules.words import coins, figure, signed
from sheets.log.wording import Piece, Words
from sheets.models import Counter, Effect


class Facts(BaseModel):
    """Names and numbers as they were at the time, in no language."""

    model_config = ConfigDict(frozen=True, defer_build=True)


class Thrown(Facts):
    dice: str
    faces: tuple[int, ...]
    lucky: bool
    skill: str = ""  # if its entry rolled several

    @classmethod
    def of(cls, rules: System, throw: Throw, skill: str = "") -> Self:
        lucky = rules.is_lucky(throw)
        return cls(dice=str(throw.dice), faces=throw.faces, lucky=lucky, skill=skill)

    @property
    def sides(self) -> int:
        return Dice.parse(self.dice).sides

    @property
    def total(self) -> int:
        return sum(self.faces)

    def words(self) -> Words:
        return [Piece(str(face), "fell lucky" if self.lucky else "fell") for face in self.faces]


def thrown(rules: System, throws: Sequence[Throw], needs: int | None) -> tuple[Thrown, ...]:
    """If the first `needs` a number to raise a skill, it is luck to reach that (K5)."""
    found = [Thrown.of(rules, throw) for throw in throws]
    if needs is None:
        return tuple(found)
    return tuple(
        each.model_copy(update={"lucky": at == 0 and each.total >= needs})
        for at, each in enumerate(found)
    )


class CounterChange(Facts):
    counter: Counter
    name: str
    by: int
    before: int
    after: int
    skill: str = ""  # of a tick, or a bar on training

    def __str__(self) -> str:
        if self.counter == Counter.TICK:
            sentence = _("{skill} ticked") if self.after else _("{skill} unticked")
            return sentence.format(skill=self.skill)
        return _("{counter} {change}, now {total}").format(
            counter=self.counter.label, change=signed(self.by), total=signed(self.after).lstrip("+")
        )

    def brief(self) -> Piece:
        is_wound = self.counter == Counter.HP and self.by < 0
        return Piece(f"{signed(self.by)} {self.counter.label}", "harm" if is_wound else "")

    @property
    def deed(self) -> str:
        """To follow a name."""
        less, more = {
            Counter.HP: (_("lost {by} HP, now {total}"), _("gained {by} HP, now {total}")),
            Counter.XP: (_("lost {by} XP, now {total}"), _("gained {by} XP, now {total}")),
            Counter.COIN: (_("paid {coins}, now {total}"), _("got {coins}, now {total}")),
        }.get(self.counter) or [_("has {total} HP when unhurt")] * 2
        sentence = less if self.by < 0 else more
        by = abs(self.by)
        return sentence.format(by=figure(by), coins=coins(by), total=signed(self.after).lstrip("+"))


class Unpaid(Facts):
    """What an undo could not take back, because it had been spent."""

    name: str
    counter: Counter
    amount: int

    def __str__(self) -> str:
        sentence = (
            _("{name} could not give back {amount} XP")
            if self.counter == Counter.XP
            else _("{name} could not repay {coins}")
        )
        return sentence.format(name=self.name, amount=figure(self.amount), coins=coins(self.amount))


class PutBack(Facts):
    """What an undo did to a field, a count, a line of gear, the party's purse or the clock."""

    name: str  # whose, or "" for the party's
    of: Literal["value", "line", "nothing", "purse", "day", "turn"] = "value"
    what: str = ""
    before: str = ""
    after: str = ""

    @property
    def is_of_the_clock(self) -> bool:
        return self.of in ("day", "turn")

    def __str__(self) -> str:
        if self.of == "line":
            sentence = _("“{line}” is back") if self.after else _("“{line}” is gone")
            return sentence.format(line=self.after or self.before)
        if self.of == "nothing":
            return _("“{line}” was not found, so it got nothing back").format(line=self.what)
        what = {"purse": _("Coin"), "day": _("Day"), "turn": _("Turn")}.get(self.of, self.what)
        return f"{what} {_regrouped(self.before)} → {_regrouped(self.after)}"


def _regrouped(stored: str) -> str:
    """A count is stored as 1,200 whoever made the entry."""
    is_count = re.fullmatch(r"\d{1,3}(,\d{3})+", stored)
    return figure(int(stored.replace(",", ""))) if is_count else stored or "–"


class SkillChange(Facts):
    """`before` and `after` are labels, since the GM may yet rename a rating (B8)."""

    counter: Literal["skill"]
    name: str
    skill: str
    by: int
    before: str
    after: str
    value: int
    moved: Marks
    rank: Rank | None = None  # the new rating or number of pips, if that changed
    word: tuple[str, ...] = ()  # the letters of the one that is being spelled afterwards
    written: int = 0  # of its letters

    def __str__(self) -> str:
        return f"{self.skill} {self.before} → {self.after}"

    def words(self) -> Words:
        gained = self.by > 0
        said, style = (self.moved.gained, "earned") if gained else (self.moved.lost, "failure")
        if self.rank is None:
            return [Piece(said("".join(self.word)), style), *self._drawn()]
        outcome = _("now {grade}") if gained else _("down to {grade}")
        return [
            Piece(f"{said()},", style),
            Piece(outcome.format(grade=named(self.rank)), "grade" if gained else style),
            *self._drawn(),
        ]

    def brief(self) -> Words:
        arrow, sign, style = ("↑", "+", "gold") if self.by > 0 else ("↓", "−", "harm")
        if self.rank is not None:
            return [Piece(f"{arrow} {named(self.rank)}", f"tag {style}")]
        return self._drawn() or [Piece(f"{sign}{self.moved}", "earned")]

    def _drawn(self) -> Words:
        """The word as it then stood, with what has just come or gone."""
        if not (self.word and self.written + (self.by < 0)):
            return []
        kept = max(min(self.written, self.written - self.by), 0)
        states = ["on"] * kept + ["on new"] * (self.written - kept) + ["gone"] * -self.by
        return [Piece("", "word", tuple(zip(self.word, chain(states, repeat("")), strict=False)))]


Change = SkillChange | CounterChange


def change_of(rules: System, effect: Effect) -> Change:
    name, skill = effect.character.name, effect.skill.name if effect.skill else ""
    before, after = effect.before, effect.after
    if effect.counter != Counter.SKILL:
        counter = Counter(effect.counter)
        return CounterChange(
            counter=counter, name=name, skill=skill, by=after - before, before=before, after=after
        )
    return SkillChange(
        counter="skill",
        name=name,
        skill=skill,
        by=after - before,
        before=rules.label(before),
        after=rules.label(after),
        value=after,
        moved=rules.between(*sorted((before, after))),
        word=tuple(rules.next_word(after)),
        written=after - rules.grade_start(after) if rules.next_word(after) else 0,
        rank=None if rules.rank(before) == rules.rank(after) else rules.rank(after),
    )
