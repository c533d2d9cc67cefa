from typing import Annotated, Any, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import AfterValidator, Field

from campaign.writing.writes import Write
from rules.abilities import ability_name
from rules.names import fold
from rules.notation import Roll
from rules.system import Attempt, System
from rules.terms import Degree, Terms
from rules.words import listed, signed
from sheets.log.events import Event, Who
from sheets.log.facts import Thrown
from sheets.log.flags import require_tick_unspent
from sheets.log.record import ask_again
from sheets.log.wording import Brief, Piece, Words, aside, fell, say, styled, verdict
from sheets.models import Counter, Entry

Throws = Annotated[tuple[Thrown, ...], Field(min_length=1)]


def _can_be_asked(degree: Degree) -> Degree:
    if degree not in (Degree.HARD, Degree.EXTREME):
        raise ValueError(degree)
    return degree


class OnTerms(Event):
    edge: int = 0
    needs: Annotated[Degree, AfterValidator(_can_be_asked)] | None = None

    @property
    def terms(self) -> Terms:
        return Terms(self.edge, self.needs)


class Called(OnTerms):
    kind = "call"
    label = gettext_lazy("Everyone rolls")
    is_play = makes_an_evening = ends_calls = True

    names: tuple[str, ...]
    modifier: int
    sealed: bool = False
    is_check: bool = False  # then `skill` is the name of a check field or an ability
    lacking: tuple[str, ...] = ()  # who had no number for the check
    dice: str = ""  # if it is for ordinary dice. Then `skill` is their label, or else the same

    def is_answered_by(self, dice: Roll, name_now: str) -> bool:
        """A tap that was waiting while the check was renamed has the old name."""
        if self.dice:
            return (str(dice), fold(dice.name)) == (self.dice, fold(self.skill))
        return (
            self.is_check
            and bool(dice.target)
            and fold(dice.label) in (fold(self.skill), fold(name_now))
        )

    def words(self) -> Words:
        call = say(_("Everyone rolls {skill}"), skill=styled(ability_name(self.skill), "skill"))
        lacking = _("no number for it: {names}").format(names=listed(self.lacking))
        return call + aside(listed(self.names)) + aside(lacking if self.lacking else "")


class StoppedWaiting(Event):
    kind = "call-stopped"
    label = gettext_lazy("Stopped waiting")
    ends_calls = True

    names: tuple[str, ...]

    def words(self) -> Words:
        stopped = say(
            _("Stopped waiting for {skill}"), skill=styled(ability_name(self.skill), "skill")
        )
        return stopped + aside(listed(self.names))


class Rolled(OnTerms):
    kind = "roll"
    label = gettext_lazy("Roll")
    undone_by = Who.PLAYER
    is_play = makes_an_evening = is_result = is_earned = ends_offer = True

    rating: str
    value: int
    throws: Throws  # the attempt, and then any improvement roll or second try
    modifier: int
    real: bool
    degree: Degree | None = None
    set_aside: tuple[int, ...] = ()  # the results that its edge passed over
    asked: bool = False  # it is a phone's answer to a call
    success: bool
    chance: float
    expected: float
    earned: int

    @classmethod
    def of_attempt(cls, rules: System, attempt: Attempt, value: int, modifier: int) -> Self:
        throws = (each for each in (attempt.first, attempt.second) if each)
        return cls(
            rating=rules.label(value),
            value=value,
            throws=tuple(Thrown.of(rules, each) for each in throws),
            modifier=modifier,
            **rules.terms._asdict(),
            real=False,
            degree=attempt.degree,
            set_aside=attempt.set_aside,
            success=attempt.success,
            chance=float(rules.chance(value, modifier)),
            expected=float(rules.expected(value, modifier)),
            earned=attempt.earned,
        )

    def rule(self, rules: System) -> str:
        return rules.attempt_rule

    def words(self) -> Words:
        first, *later = self.throws
        attempt = self.subject + styled(self.skill, "skill") + first.words()
        attempt += [Piece(str(result), "fell struck") for result in self.set_aside]
        if self.modifier:
            attempt += styled(signed(self.modifier))
        attempt += aside(", ".join(self.terms.words))
        then = [
            piece for t in later for piece in say(_("rolled again {dice}"), "quiet", dice=t.words())
        ]
        outcome = [self.verdict, *then] if self.success else [*then, self.verdict]
        return attempt + outcome + self.growth

    @property
    def verdict(self) -> Piece:
        [plain] = verdict(self.success)
        return plain._replace(text=self.degree.label) if self.degree else plain

    @property
    def attempted(self) -> str:
        skill = f"{self.skill} {signed(self.modifier)}" if self.modifier else self.skill
        return ", ".join([skill, *self.terms.words])

    def brief(self) -> Brief:
        total = fell(sum(self.throws[0].faces), self.success)
        is_plain = self.degree in (None, Degree.SUCCESS, Degree.FAILURE)
        degree = [] if is_plain else styled(self.verdict.text, "quiet")
        return Brief(self.attempted, self.growth_in_brief + degree + total)

    def check_undo(self, entry: Entry) -> None:
        require_tick_unspent(entry)

    def after_undo(self, write: Write, entry: Entry, undo: Entry) -> None:
        if self.asked:
            ask_again(write, entry)


class Sealed(Event):
    """How it fell is in its seal, until a reveal moves that to the log (B6)."""

    kind = "sealed"
    label = gettext_lazy("Sealed roll")
    undone_by = Who.GM
    is_play = makes_an_evening = is_result = ends_offer = True

    def rule(self, rules: System) -> str:
        return "B6"

    def words(self) -> Words:
        skill = styled(self.skill, "skill")
        return say(_("{name} {skill} rolled in secret"), name=self.subject, skill=skill)

    def unsealed(self, outcome: Any) -> Event:
        return self._from_seal(outcome, Rolled)

    def check_undo(self, entry: Entry) -> None:
        require_tick_unspent(entry)


class Revealed(Rolled):
    kind = "reveal"
    label = gettext_lazy("Revealed roll")
    undone_by = Who.NOBODY
    is_play = makes_an_evening = ends_offer = False
    is_of_the_evening = True

    of: int

    def rule(self, rules: System) -> str:
        return "B6"

    @property
    def stands_for(self) -> int:
        return self.of


class Bought(Event):
    kind = "bought"
    label = gettext_lazy("Bought roll")
    undone_by = Who.PLAYER
    is_result = is_earned = ends_offer = True

    throws: Throws
    real: bool

    @classmethod
    def can_happen(cls, rules: System) -> bool:
        return bool(rules.levels.improvement)

    def rule(self, rules: System) -> str:
        return "L6"

    def words(self) -> Words:
        return say(
            _("{name} bought a roll in {skill} for {price} XP: {dice}"),
            name=self.subject,
            skill=styled(self.skill, "skill"),
            price=sum(-change.by for change in self.counter_changes(Counter.XP)),
            dice=self.throws[0].words(),
        ) + (self.growth or styled(_("no letter"), "quiet"))
