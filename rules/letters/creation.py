"""A new character's skills in Letters (C1 to C4)."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TYPE_CHECKING

from rules.abilities import HIGHEST, ability_name, modifier
from rules.creation import Newcomer, Preview, Start, StartingSkills, check_distinct
from rules.language import gettext as _
from rules.language import ngettext
from rules.names import fold
from rules.refusal import Refusal

if TYPE_CHECKING:
    from rules.letters import Letters

WEAKNESSES = 2


def starting_skills(rules: "Letters") -> StartingSkills:
    def gift(count: int) -> str:
        if rules.house.ability_skills == "ratings":
            return ngettext("+{count} rating", "+{count} ratings", count).format(count=count)
        return ngettext("+{count} letter", "+{count} letters", count).format(count=count)

    most = 0 if rules.house.ability_skills == "off" else modifier(HIGHEST)
    return StartingSkills(
        most_unable=WEAKNESSES,
        most_novice=WEAKNESSES + rules.house.thief_extra_skills,
        gifts={count: gift(count) for count in range(1, most + 1)},
    )


@dataclass(frozen=True)
class LettersStart(Start):
    rules: "Letters"

    @property
    def free_skills(self) -> int:
        return self.rules.house.thief_extra_skills if self.newcomer.thief else 0

    @property
    def purchases(self) -> int:
        choices = self.newcomer.choices
        return choices.versed + max(len(choices.novice) - self.free_skills, 0)

    @property
    def modifiers(self) -> dict[str, int]:
        if self.rules.house.ability_skills == "off":
            return {}
        return {ability: modifier(score) for ability, score in self.newcomer.scores.items()}

    @property
    def unable(self) -> str:
        return self.rules.rating_words["UNABLE"]

    def per_ability(self, amounts: Mapping[str, int]) -> Counter[str]:
        totals: Counter[str] = Counter()
        for skill, amount in amounts.items():
            totals[self.newcomer.tied.get(fold(skill), "")] += amount
        return totals

    def due(self, ability: str) -> int:
        """A point lapses if no tied skill but the background one is left to force (C4)."""
        tied, background = self.newcomer.tied, fold(self.newcomer.choices.background)
        left = sum(tie == ability and skill != background for skill, tie in tied.items())
        return min(max(-self.modifiers.get(ability, 0), 0), left)

    def values(self) -> dict[str, int]:
        rules, choices = self.rules, self.newcomer.choices
        values = dict.fromkeys(choices.novice, rules.value_of("NOVICE"))
        values |= dict.fromkeys([*choices.unable, *choices.forced], 0)
        if choices.background:
            values[choices.background] = rules.value_of("VERSED" if choices.versed else "NOVICE")
        spelled = {fold(name): name for name in values}
        for skill, points in choices.gifts.items():
            name = spelled.setdefault(fold(skill), skill)
            values[name] = self._gifted(values.get(name, rules.untrained), points)
        return values

    def _gifted(self, value: int, points: int) -> int:
        if self.rules.house.ability_skills != "ratings":
            return self.rules.gain(value, points)
        grades = self.rules.grades
        return grades[min(self.rules.rung(value) + max(points, 0), len(grades) - 1)]

    def at_random(self, random: Random, skills: Sequence[str]) -> Newcomer:
        newcomer, choices = self.newcomer, self.newcomer.choices
        names = {fold(skill): skill for skill in skills}
        for ability, points in self.modifiers.items():
            tied = [name for key, name in names.items() if newcomer.tied.get(key) == ability]
            weak = [name for name in tied if fold(name) != fold(choices.background)]
            forced = random.sample(weak, self.due(ability))
            choices = replace(choices, forced=[*choices.forced, *forced])
            for skill in random.choices(tied, k=points) if tied and points > 0 else ():
                gifts = Counter(choices.gifts) + Counter([skill])
                gifted = replace(newcomer, choices=replace(choices, gifts=gifts))
                if max(replace(self, newcomer=gifted).values().values()) <= self.rules.value_of(
                    "EXPERT"
                ):
                    choices = gifted.choices
        return replace(newcomer, choices=choices)

    def preview(self) -> Preview:
        problem = None
        try:
            self.check()
        except Refusal as refusal:
            # A form that has only just been opened is not wrong yet.
            problem = refusal if self.newcomer.choices.background else None
        return Preview(list(self._budget()), self.values(), problem)

    def _budget(self) -> Iterator[str]:
        choices = self.newcomer.choices
        yield _("Weaknesses: {taken} of {most} taken, {spent} spent").format(
            taken=len(choices.unable), most=WEAKNESSES, spent=self.purchases
        )
        if self.free_skills:
            yield _("A Thief’s extra skills: {chosen} of {most} chosen").format(
                chosen=min(len(choices.novice), self.free_skills), most=self.free_skills
            )
        forced, given = self.per_ability(Counter(choices.forced)), self.per_ability(choices.gifts)
        for ability, points in self.modifiers.items():
            if self.due(ability):
                yield _("{ability}: {forced} of {due} set to {unable}").format(
                    ability=ability_name(ability),
                    forced=forced[ability],
                    due=self.due(ability),
                    unable=self.unable,
                )
            elif points > 0:
                yield self._given(ability, given[ability], points)
        if self.newcomer.thief and (levels := self.newcomer.level - 1):
            yield ngettext(
                "{count} level to spend, on the sheet",
                "{count} levels to spend, on the sheet",
                levels,
            ).format(count=levels)

    def _given(self, ability: str, given: int, count: int) -> str:
        if self.rules.house.ability_skills == "ratings":
            message = ngettext(
                "{ability}: {given} of {count} rating given",
                "{ability}: {given} of {count} ratings given",
                count,
            )
        else:
            message = ngettext(
                "{ability}: {given} of {count} letter given",
                "{ability}: {given} of {count} letters given",
                count,
            )
        return message.format(ability=ability_name(ability), given=given, count=count)

    def check(self) -> None:
        choices = self.newcomer.choices
        if not choices.background.strip():
            raise Refusal(_("Name a background skill: what did they do before all this?"), "C1")
        check_distinct(
            [choices.background, *choices.novice, *choices.unable, *choices.forced], "C2"
        )
        if len(choices.unable) > WEAKNESSES:
            message = _("Two skills at {unable} is the most. Take fewer.")
            raise Refusal(message.format(unable=self.unable), "C2")
        if self.purchases > len(choices.unable):
            raise Refusal(
                _(
                    "Each {unable} buys one thing. You have bought {bought} and taken {taken}. "
                    "Take a weakness for each, two at most, or buy less."
                ).format(unable=self.unable, bought=self.purchases, taken=len(choices.unable)),
                "C2",
            )
        self._check_forced()
        self._check_points()
        self._check_gifts()

    def _check_forced(self) -> None:
        forced = self.per_ability(Counter(self.newcomer.choices.forced))
        for ability in sorted({*forced, *self.modifiers}):
            if forced[ability] == (due := self.due(ability)):
                continue
            if not ability:
                message = _(
                    "With no ability, that forces 0 skills to {unable}, and you have marked "
                    "{marked}. Mark 0, below the ability scores."
                )
            else:
                message = ngettext(
                    "{ability} forces {count} skill to {unable}, and you have marked {marked}. "
                    "Mark {count}, below the ability scores.",
                    "{ability} forces {count} skills to {unable}, and you have marked {marked}. "
                    "Mark {count}, below the ability scores.",
                    due,
                )
            marked = forced[ability]
            raise Refusal(
                message.format(
                    ability=ability_name(ability), count=due, unable=self.unable, marked=marked
                ),
                "C4",
            )

    def _check_points(self) -> None:
        for ability, given in self.per_ability(self.newcomer.choices.gifts).items():
            if given <= (points := max(self.modifiers.get(ability, 0), 0)):
                continue
            if ability:
                message = ngettext(
                    "{ability} has {count} point to give, and you have given {given}. Give fewer.",
                    "{ability} has {count} points to give, and you have given {given}. Give fewer.",
                    points,
                )
            else:
                message = _(
                    "With no ability, that skill has 0 points to give, and you have given {given}. "
                    "Give fewer."
                )
            raise Refusal(
                message.format(ability=ability_name(ability), count=points, given=given), "C4"
            )

    def _check_gifts(self) -> None:
        choices = self.newcomer.choices
        weak = {fold(skill) for skill in (*choices.unable, *choices.forced)}
        for skill, points in choices.gifts.items():
            if points < 0 or (points and fold(skill) in weak):
                message = _("{skill} cannot take that gift. Give it to another skill.")
                raise Refusal(message.format(skill=skill), "C4")
        for skill, value in self.values().items():
            if value > self.rules.value_of("EXPERT"):
                raise Refusal(
                    _(
                        "Gifts stop at {expert}, and {skill} would pass it. "
                        "Give some to another skill."
                    ).format(expert=self.rules.rating_words["EXPERT"], skill=skill),
                    "C4",
                )
