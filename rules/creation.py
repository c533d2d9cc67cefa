"""Making a character by the rules (C1 to C4, P5 and P6)."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from rules.abilities import modifier
from rules.ladder import WORD
from rules.letters import Letters
from rules.pips import Pips
from rules.refusal import Refusal
from rules.words import counted, fold

WEAKNESSES = 2


@dataclass(frozen=True)
class Choices:
    """What a player picks for a new Letters character. Skills are given by name."""

    background: str
    versed: bool = False
    novice: Sequence[str] = ()
    unable: Sequence[str] = ()
    forced: Sequence[str] = ()
    gifts: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Start:
    """Those choices, with all that decides whether they are allowed."""

    rules: Letters
    choices: Choices
    thief: bool = False
    scores: Mapping[str, int] = field(default_factory=dict)
    tied: Mapping[str, str] = field(default_factory=dict)  # folded skill name to ability

    @property
    def free_skills(self) -> int:
        return self.rules.house.thief_extra_skills * self.thief

    @property
    def purchases(self) -> int:
        return self.choices.versed + max(len(self.choices.novice) - self.free_skills, 0)

    @property
    def modifiers(self) -> dict[str, int]:
        used = self.rules.house.ability_skills != "off"
        return {ability: modifier(score) for ability, score in self.scores.items() if used}

    def word(self, printed: str) -> str:
        return self.rules.grade(self.rules.value_of(printed))

    def per_ability(self, amounts: Mapping[str, int]) -> Counter[str]:
        totals: Counter[str] = Counter()
        for skill, amount in amounts.items():
            totals[self.tied.get(fold(skill), "")] += amount
        return totals

    def budget(self) -> list[str]:
        """What there is to spend, and how much of it is spent."""
        choices = self.choices
        said = [f"Weaknesses: {len(choices.unable)} of {WEAKNESSES} taken, {self.purchases} spent"]
        if self.free_skills:
            used = min(len(choices.novice), self.free_skills)
            said.append(f"A Thief’s extra skills: {used} of {self.free_skills} chosen")
        forced, given = self.per_ability(Counter(choices.forced)), self.per_ability(choices.gifts)
        for ability, points in self.modifiers.items():
            if points < 0:
                said.append(
                    f"{ability}: {forced[ability]} of {-points} set to {self.word('UNABLE')}"
                )
            elif points:
                unit = self.rules.house.ability_skills.removesuffix("s")
                said.append(f"{ability}: {given[ability]} of {counted(points, unit)} given")
        return said

    def values(self) -> dict[str, int]:
        """The skills that differ from untrained, whether or not the choices are allowed."""
        rules, choices = self.rules, self.choices
        values = dict.fromkeys(choices.novice, rules.value_of("NOVICE"))
        values |= dict.fromkeys([*choices.unable, *choices.forced], 0)
        if choices.background:
            values[choices.background] = rules.value_of("VERSED" if choices.versed else "NOVICE")
        spelled = {fold(name): name for name in values}
        step = WORD if rules.house.ability_skills == "ratings" else 1
        for skill, points in choices.gifts.items():
            name = spelled.setdefault(fold(skill), skill)
            values[name] = rules.gain(values.get(name, rules.untrained), points * step)
        return values

    def check(self) -> None:
        choices, unable = self.choices, self.word("UNABLE")
        if not choices.background.strip():
            raise Refusal("Name a background skill: what did they do before all this?", "C1")
        check_distinct(
            [choices.background, *choices.novice, *choices.unable, *choices.forced], "C2"
        )
        if len(choices.unable) > WEAKNESSES:
            raise Refusal(f"Two skills at {unable} is the most. Take fewer.", "C2")
        if self.purchases > len(choices.unable):
            raise Refusal(
                f"Each {unable} buys one thing. You have bought {self.purchases} and taken "
                f"{len(choices.unable)}. Take a weakness for each, two at most, or buy less.",
                "C2",
            )
        self._check_forced()
        self._check_gifts()

    def _check_forced(self) -> None:
        forced = self.per_ability(Counter(self.choices.forced))
        for ability in sorted({*forced, *self.modifiers}):
            if forced[ability] != (due := max(-self.modifiers.get(ability, 0), 0)):
                advice = f"Mark {due}, below the ability scores."
                if list(self.tied.values()).count(ability) < due:
                    advice = f"Ask the GM to tie more skills to {ability}."
                raise Refusal(
                    f"{ability or 'With no ability, that'} forces {counted(due, 'skill')} to "
                    f"{self.word('UNABLE')}, and you have marked {forced[ability]}. {advice}",
                    "C4",
                )

    def _check_gifts(self) -> None:
        choices = self.choices
        for ability, given in self.per_ability(choices.gifts).items():
            if given > (points := max(self.modifiers.get(ability, 0), 0)):
                raise Refusal(
                    f"{ability or 'With no ability, that skill'} has {counted(points, 'point')} "
                    f"to give, and you have given {given}. Give fewer.",
                    "C4",
                )
        weak = {fold(skill) for skill in (*choices.unable, *choices.forced)}
        for skill, points in choices.gifts.items():
            if points < 0 or (points and fold(skill) in weak):
                raise Refusal(f"{skill} cannot take that gift. Give it to another skill.", "C4")
        for skill, value in self.values().items():
            if value > self.rules.value_of("EXPERT"):
                raise Refusal(
                    f"Gifts stop at {self.word('EXPERT')}, and {skill} would pass it. "
                    "Give some to another skill.",
                    "C4",
                )


def check_distinct(skills: Collection[str], rule: str) -> None:
    times = Counter(map(fold, skills))
    for skill in skills:
        if times[fold(skill)] > 1:
            raise Refusal(f"{skill} is picked twice. Pick different skills.", rule)


def check_chosen(rules: Pips, slots: int, chosen: Collection[str]) -> None:
    check_distinct(chosen, "P6")
    if len(chosen) != (due := 0 if rules.house.scoundrel == "extra" else slots):
        raise Refusal(
            f"With {counted(slots, 'slot')}, a character here has {counted(due, 'chosen skill')}. "
            f"You have named {len(chosen)}. Name {due}, or change the slots.",
            "P6",
        )
