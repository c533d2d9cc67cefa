from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.refusal import Refusal
from rules.system import System
from sheets.log.events import Event, Who
from sheets.log.facts import Facts
from sheets.log.wording import Brief, Words, say, styled
from sheets.models import Counter, Entry
from sheets.rolling.events import Throws


class OfGrowth(Event):
    @classmethod
    def can_happen(cls, rules: System) -> bool:
        return bool(rules.growth)


class Ticked(OfGrowth):
    """It is unticked, not undone (K7)."""

    kind = "tick"
    label = gettext_lazy("Tick by hand")

    def rule(self, rules: System) -> str:
        return "K4"

    def words(self) -> Words:
        changes = ", ".join(map(str, self.counter_changes(Counter.TICK)))
        return say(_("{name} {changes}, by hand"), name=self.subject, changes=changes)


class GrowthOpened(OfGrowth):
    kind = "growth-open"
    label = gettext_lazy("Growth opened")
    icon = "sprout"

    def rule(self, rules: System) -> str:
        return "K5"

    def words(self) -> Words:
        return styled(_("Growth is open: everyone may roll their ticks"))


class Tried(Facts):
    """One tick."""

    skill: str
    was: int
    needs: int
    throws: Throws  # the roll, and then any die of its gain
    now: int

    @property
    def gain(self) -> int:
        return self.now - self.was

    def words(self) -> Words:
        grew = styled(_("grew from {old} to {new}").format(old=self.was, new=self.now), "grade")
        stays = styled(_("stays {number}").format(number=self.was), "quiet")
        return styled(self.skill, "skill") + self.throws[0].words() + (grew if self.gain else stays)


class Grew(OfGrowth):
    kind = "growth"
    label = gettext_lazy("Growth")
    undone_by = Who.PLAYER
    is_result = is_earned = is_of_the_evening = uses_ticks = True

    tries: tuple[Tried, ...]
    real: bool

    def rule(self, rules: System) -> str:
        return "K5"

    @property
    def gains(self) -> str:
        return ", ".join(f"{each.skill} {each.now}" for each in self.tries if each.gain)

    def words(self) -> Words:
        parted = [piece for each in self.tries for piece in styled("·", "quiet") + each.words()]
        return say(_("{name} rolled for growth: {skills}"), name=self.subject, skills=parted[1:])

    def brief(self) -> Brief:
        if not self.gains:
            return Brief(str(self.label), styled(_("Nothing grew"), "quiet"))
        return Brief(self.gains, styled(f"↑ {self.label}", "tag gold"))

    def check_undo(self, entry: Entry) -> None:
        assert entry.character
        if entry.campaign.entries.of(GrowthOpened).filter(number__gt=entry.number).exists():
            again = _(
                "Growth has been opened again since, so that one stands. "
                "The GM can use “Correct skills” on the sheet."
            )
            raise Refusal(again, "K7")
        used = entry.effects.filter(counter=Counter.TICK).values("skill")
        for row in entry.character.sheet_skills.filter(skill__in=used, ticked=True):
            since = _("{skill} has been ticked again since. Undo that roll or untick it first.")
            raise Refusal(since.format(skill=row.skill), "K7")
