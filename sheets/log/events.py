"""What an entry says. Each kind of entry is one subclass of Event, in its feature's `events`."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from enum import Enum, auto
from operator import itemgetter
from typing import TYPE_CHECKING, Any, ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from campaign.writing.writes import Write
from rules.system import System
from sheets.log import released
from sheets.log.facts import Change, CounterChange, Facts, PutBack, SkillChange, Unpaid
from sheets.log.wording import Brief, Words, aside, say, styled
from sheets.models import Counter, Entry
from sheets.models.log import KIND_LENGTH

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

FORMAT = 2
SUMMED = ("success", "chance", "expected", "earned")  # fields that an entry keeps as columns


class Who(Enum):
    NOBODY = auto()
    GM = auto()
    PLAYER = auto()  # who made the entry, or the GM


KINDS: dict[str, type["Event"]] = {}


class Event(Facts):
    kind: ClassVar[str] = ""  # what is stored and filtered by, so never change one
    label: ClassVar["StrOrPromise"] = ""
    nameless: ClassVar["StrOrPromise"] = gettext_lazy("The party")  # whose, with no character
    icon: ClassVar[str] = "users"  # in place of a face, with no character
    undone_by: ClassVar[Who] = Who.NOBODY
    is_bookkeeping: ClassVar[bool] = False  # a player may undo more than the latest of these
    is_play: ClassVar[bool] = False  # it starts a game session, or keeps one going
    makes_an_evening: ClassVar[bool] = False  # as one person's ordinary dice alone do not
    is_result: ClassVar[bool] = False  # the sheet's tray shows the latest
    is_earned: ClassVar[bool] = False  # a rating or pip that it brings is a milestone
    is_of_the_evening: ClassVar[bool] = False  # it counts in the latest one, even after its end
    instead_of_undo: ClassVar["StrOrPromise"] = ""  # what to do, if it cannot be undone
    uses_ticks: ClassVar[bool] = False
    ends_offer: ClassVar[bool] = False  # of a roll to buy (L6)
    ends_calls: ClassVar[bool] = False  # after it, an undone answer is not asked for again
    makes_a_character: ClassVar[bool] = False
    may_move_bases: ClassVar[bool] = False  # which is all that its effects on skills are
    may_merge_skills: ClassVar[bool] = False  # it did, if it has something in a field `merged`

    real: bool = False  # its dice were rolled by hand
    unannounced: bool = False  # players do not know that it happened: see `secrets`
    in_making: bool = False  # its character came with it, so it is no news

    # `record` and the ledger fill these in.
    day: int = 0  # in the game, or 0 if it is from before there was a clock
    who: str = ""
    name: str = ""
    skill: str = ""
    changes: tuple[Change, ...] = ()

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            assert KINDS.setdefault(cls.kind, cls) is cls, f"Two events are called {cls.kind}"
            assert len(cls.kind) <= KIND_LENGTH, "SQLite would store it, but not PostgreSQL"

    @classmethod
    def can_happen(cls, rules: System) -> bool:
        return True

    @classmethod
    def label_in(cls, rules: System) -> str:
        return str(cls.label)

    def words(self) -> Words:
        raise NotImplementedError

    def brief(self) -> Brief | None:
        """What a list shows until the line is opened. Without one, it shows the `words`."""
        return None

    def rule(self, rules: System) -> str:
        """The paragraph of the rulebook that explains it, if there is one."""
        return ""

    def check_undo(self, entry: Entry) -> None:
        """Refuse, if something has happened since that stands in the way of an undo."""

    def put_back(self, entry: Entry) -> list[PutBack]:
        """What `after_undo` is about to change, for the undo's own line to say."""
        return []

    def after_undo(self, write: Write, entry: Entry, undo: Entry) -> None:
        """Put back whatever the entry changed outside the ledger, whose effects are undone."""

    def unsealed(self, outcome: Any) -> "Event":
        """What the GM sees in its place, if it has a seal (B6)."""
        return self

    def _from_seal(self, outcome: Any, event: type["Event"]) -> "Event":
        """A seal holds that event as it would be stored, but for the names in this one."""
        named = self.model_dump(include={"who", "name", "skill"}, exclude_defaults=True)
        return read(event.kind, outcome | {"facts": outcome.get("facts", {}) | named})

    @property
    def can_be_undone(self) -> bool:
        return self.undone_by != Who.NOBODY

    @property
    def is_from_party(self) -> bool:
        """Then its character only received, and whoever made it may undo it all the same."""
        return False

    @property
    def stands_for(self) -> int | None:
        """The number of an earlier entry, if undoing this one means undoing that."""
        return None

    @property
    def subject(self) -> Words:
        return styled(self.name, "name")

    @property
    def skill_changes(self) -> list[SkillChange]:
        return [change for change in self.changes if isinstance(change, SkillChange)]

    def counter_changes(self, *counters: Counter) -> list[CounterChange]:
        changes = (change for change in self.changes if isinstance(change, CounterChange))
        return [change for change in changes if change.counter in counters]

    @property
    def unticked(self) -> list[str]:
        """For an entry that is about no one sheet."""
        said = _("{name}: {changes}")
        return [said.format(name=c.name, changes=c) for c in self.counter_changes(Counter.TICK)]

    @property
    def has_ticked(self) -> bool:
        return any(change.after for change in self.counter_changes(Counter.TICK))

    @property
    def growth(self) -> Words:
        ticked = styled(_("ticked"), "earned") if self.has_ticked else []
        return [piece for change in self.skill_changes for piece in change.words()] + ticked

    @property
    def growth_in_brief(self) -> Words:
        ticked = styled(_("ticked"), "tag gold") if self.has_ticked else []
        return [piece for change in self.skill_changes for piece in change.brief()] + ticked

    @property
    def is_milestone(self) -> bool:
        has_risen = any(change.rank and change.by > 0 for change in self.skill_changes)
        return has_risen and self.is_earned and not self.in_making

    def stored(self) -> dict[str, Any]:
        """As an entry's columns."""
        facts = self.model_dump(mode="json", exclude_defaults=True)
        columns = {name: facts.pop(name) for name in SUMMED if name in facts}
        return columns | {"facts": {"format": FORMAT, **facts}}


class Unreadable(Event):
    """Stands in for an entry from a damaged database, or from a file that somebody edited."""

    def words(self) -> Words:
        return styled(_("This entry cannot be read."), "quiet")


def kinds(wanted: Callable[[type[Event]], object]) -> list[str]:
    return [kind for kind, event in KINDS.items() if wanted(event)]


def labels(rules: System) -> list[tuple[str, str]]:
    named = ((kind, event.label_in(rules)) for kind, event in KINDS.items())
    return sorted(named, key=itemgetter(1))


def read(kind: str, stored: Mapping[str, Any]) -> Event:
    """The event in some columns of an entry, as `Event.stored` gives them."""
    try:
        facts = stored["facts"]
        if facts.get("format") != FORMAT:
            facts = released.upgraded(kind, facts)
        return KINDS[kind].model_validate(facts | {name: stored.get(name) for name in SUMMED})
    except (LookupError, TypeError, ValueError, AttributeError):
        return Unreadable()


def event_of(entry: Entry) -> Event:
    return read(entry.kind, {name: getattr(entry, name) for name in ("facts", *SUMMED)})


AMOUNTS = (Counter.HP, Counter.HP_MAX, Counter.XP, Counter.COIN)


class Undone(Event):
    kind = "undo"
    label = pgettext_lazy("kind of entry", "Undo")

    of: int
    of_kind: str
    why: str
    named: bool = False  # it changed other sheets than its subject's, so it says whose
    unpaid: tuple[Unpaid, ...] = ()
    restored: tuple[PutBack, ...] = ()

    def rule(self, rules: System) -> str:
        return "B7"

    def words(self) -> Words:
        undone = KINDS.get(self.of_kind, Event)
        said = self._taken_back() or ([f"({self.skill})"] if self.skill else [])
        return [
            *say(
                _("{name} {kind} undone"),
                name=self.subject or styled(undone.nameless, "name"),
                kind=undone.label,
            ),
            *styled("; ".join([*said, *map(str, self.unpaid)])),
            *aside(self.why),
        ]

    def _taken_back(self) -> list[str]:
        if KINDS.get(self.of_kind, Event).makes_a_character:  # the whole sheet went
            return []
        changes: list[Change | PutBack] = [*self.skill_changes]
        changes += [*self.counter_changes(Counter.TICK, *AMOUNTS), *self.restored]
        whose = defaultdict(list)
        for change in changes:
            is_named = self.named and not (isinstance(change, PutBack) and change.is_of_the_clock)
            whose[(change.name or str(self.nameless)) if is_named else ""].append(str(change))
        return [
            (_("{name}: {changes}") if name else "{changes}").format(
                name=name, changes=", ".join(said)
            )
            for name, said in sorted(whose.items(), key=lambda each: bool(each[0]))
        ]
