from typing import Annotated, Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from campaign.writing.writes import Write
from rules.abilities import ability_name
from rules.dice import as_written
from rules.notation import Face, Target
from rules.refusal import Refusal
from rules.system import System
from rules.words import signed
from sheets.gear.packs import PARTY, Pack
from sheets.gear.steps import Step, take_back, unsaved_changes
from sheets.log.events import Event, Who, event_of
from sheets.log.facts import PutBack
from sheets.log.record import ask_again
from sheets.log.wording import Brief, Piece, Words, aside, fell, say, styled, verdict
from sheets.models import Entry


class DiceEvent(Event):
    nameless = gettext_lazy("The GM")
    icon = "dices"
    is_result = True

    spent: Step | None = None  # from a line of its character's gear, or else of the party's

    @property
    def subject(self) -> Words:
        return styled(self.name or self.nameless, "name")

    def put_back(self, entry: Entry) -> list[PutBack]:
        if not (spent := self._spent(entry)):
            return []
        if pack := _unspent(entry, spent):
            return unsaved_changes(pack)
        name = entry.character.name if entry.character else ""
        return [PutBack(name=name, of="nothing", what=spent.label)]

    def after_undo(self, write: Write, entry: Entry, undo: Entry) -> None:
        if (spent := self._spent(entry)) and (pack := _unspent(entry, spent)):
            pack.save()

    def _spent(self, entry: Entry) -> Step | None:
        """An unannounced roll spent at its reveal."""
        latest = event_of(entry.reveal) if hasattr(entry, "reveal") else self
        return latest.spent if isinstance(latest, DiceEvent) else None


def _unspent(entry: Entry, spent: Step) -> Pack | None:
    """The pack as it would be without the roll, unsaved."""
    pack = Pack.of(entry.campaign, entry.character or PARTY)
    try:
        take_back(pack, spent, whole=False)
    except Refusal:  # a line that has gone is no reason to keep the roll
        return None
    return pack


class DiceRolled(DiceEvent):
    """It has no `success`, since that is what the figures of skills add up."""

    kind = "dice"
    label = gettext_lazy("Dice")
    undone_by = Who.PLAYER
    is_play = True

    dice: str
    purpose: str = ""  # the roll's label
    faces: Annotated[tuple[Face, ...], Field(min_length=1)]
    modifier: int = 0
    total: int
    target: Target | None = None  # as it was written
    moved_to: Target | None = None  # by the modifier, which is then no part of the total (D3)
    asked: bool = False  # it is a phone's answer to a call

    def rule(self, rules: System) -> str:
        return "D3" if self.moved_to else "D2" if self.target else "D1"

    def after_undo(self, write: Write, entry: Entry, undo: Entry) -> None:
        super().after_undo(write, entry, undo)
        if self.asked:
            ask_again(write, entry)

    @property
    def notation(self) -> str:
        return f"{self.dice} {self.target}" if self.target else self.dice

    @property
    def aim(self) -> Target | None:
        return self.moved_to or self.target

    @property
    def succeeded(self) -> bool | None:
        return self.aim.is_met(self.total) if self.aim else None

    @property
    def modified(self) -> str:
        """To follow the dice, where a bare -4 would read as taken from them."""
        by = signed(self.modifier) if self.modifier else ""
        return _("at {modifier}").format(modifier=by) if self.moved_to else by

    def words(self) -> Words:
        words = self.subject + styled(ability_name(self.purpose), "skill")
        words += styled(as_written(self.dice), "quiet") + styled(self.modified)
        for _sides, shows, kept in self.faces:
            words.append(Piece(str(shows), "fell" if kept else "fell struck"))
        if [face.shows for face in self.faces] != [self.total]:
            words += styled(f"= {signed(self.total).lstrip('+')}", "total")
        if aim := self.aim:
            needs = _("needs {number} or less") if aim.under else _("needs {number} or more")
            words += verdict(aim.is_met(self.total)) + aside(needs.format(number=aim.number))
        if self.spent and self.spent.counts:
            words += aside(_("{count} left").format(count=self.spent.counts[1]))
        return words

    def brief(self) -> Brief:
        """A weapon has two rolls, so its dice tell them apart. A check has one."""
        dice = "" if self.purpose and self.target else as_written(self.dice)
        thing = f"{ability_name(self.purpose)} {dice}".strip()
        return Brief(f"{thing} {self.modified}", fell(self.total, self.succeeded))


class DiceSealed(DiceEvent):
    """Its dice and its label are in its seal, until a reveal moves them to the log (B6)."""

    kind = "dice-sealed"
    label = gettext_lazy("Sealed dice")
    undone_by = Who.GM
    is_play = True

    def rule(self, rules: System) -> str:
        return "B6"

    def words(self) -> Words:
        return say(_("{name} dice rolled in secret"), name=self.subject)

    def unsealed(self, outcome: Any) -> Event:
        return self._from_seal(outcome, DiceRolled)


class DiceRevealed(DiceRolled):
    kind = "dice-reveal"
    label = gettext_lazy("Revealed dice")
    undone_by = Who.NOBODY
    is_play = False

    of: int

    @property
    def stands_for(self) -> int:
        return self.of
