"""A pack is a text of lines: a character's gear, the party's, or the GM's own."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign import limits
from campaign.guards import fingerprint
from campaign.models import Campaign
from campaign.writing import stamps
from rules.gear import Line, read_line
from rules.names import fold
from rules.refusal import Refusal
from rules.words import figure
from sheets.gear import line_ids
from sheets.models import Character, PartySheet
from sheets.parts import Part
from sheets.versions.texts import of_gm_lines

PARTY, GM = "party", "gm"
NTH = "  #"  # the words of a line never have two spaces together
ID = "  @"

Holder = Character | str  # the string is PARTY or GM


class PackRow(NamedTuple):
    line: Line
    at: int  # among the lines of the text, blank ones too
    under: str  # the label of its heading
    id: str
    nth: int = 1  # of those that have its words and its heading

    @property
    def words(self) -> str:
        """Its heading and its words, so that like lines under two headings are told apart."""
        return f"{self.under[: limits.LINE]}\t{self.line.words}".strip()

    @property
    def name(self) -> str:
        """What it is called in a write. The number tells the second goblin from the first."""
        return self.words if self.nth == 1 else f"{self.words}{NTH}{self.nth}"

    @property
    def handle(self) -> str:
        """What pages and the log call it, which holds while other lines come and go."""
        return f"{self.words}{ID}{self.id}"

    @property
    def mark(self) -> str:
        return fingerprint(self.line.text.strip())


class Pack:
    """Changes are made to `text`, and reach the database with `save`."""

    def __init__(self, owner: Character | PartySheet, *, secret: bool = False) -> None:
        self.owner, self.secret = owner, secret
        self.character = owner if isinstance(owner, Character) else None
        self.column = "gm_lines" if secret else "gear"
        self.key = str(owner.pk) if self.character else GM if secret else PARTY
        self.text: str = getattr(owner, self.column)
        self.ids: str = getattr(owner, f"{self.column}_ids")  # as stored
        self._spliced: list[str] | None = None  # each line's id, once a line has been changed

    def __str__(self) -> str:
        if self.character:
            return self.character.name
        return _("The GM") if self.secret else _("The party")

    @classmethod
    def of_party(cls, campaign: Campaign, *, secret: bool = False) -> "Pack":
        sheet = PartySheet.objects.filter(campaign=campaign).first()
        return cls(sheet or PartySheet(campaign=campaign), secret=secret)

    @classmethod
    def of(cls, campaign: Campaign, holder: Holder) -> "Pack":
        if isinstance(holder, Character):
            return cls(holder)
        return cls.of_party(campaign, secret=holder == GM)

    @property
    def holder(self) -> Holder:
        return self.character or self.key

    def get_absolute_url(self) -> str:
        tab = "#dice" if self.secret else "#gear"
        return (self.character or self.owner.campaign).get_absolute_url() + tab

    @property
    def part(self) -> str:
        """What a change to it touches."""
        return stamps.GM if self.secret else Part.GEAR.of(self.character)

    def rows(self) -> list[PackRow]:
        rows, alike = [], Counter[str]()
        for (at, (line, under)), line_id in zip(self._placed().items(), self._ids(), strict=False):
            row = PackRow(line, at, under, line_id)
            alike[words := fold(row.words)] += 1
            rows.append(row._replace(nth=alike[words]))
        return rows

    def overflow(self) -> str:
        return "\n".join(text for _at, text in self._written()[limits.GEAR_LINES :])

    def find(self, name: str, mark: str = "", *, counted: bool = False) -> PackRow | None:
        """By its handle, or else by its mark under the name's heading, or else by its name."""
        rows = [row for row in self.rows() if row.line.count is not None or not counted]
        if line_id := name.partition(ID)[2]:
            said = fold(_words_in(name))
            return next((r for r in rows if r.id == line_id and fold(r.line.words) == said), None)
        words, numbered, _nth = name.partition(NTH)
        under = words.rpartition("\t")[0]
        marked = [r for r in rows if mark and r.under[: limits.LINE] == under and r.mark == mark]
        alike = [row for row in rows if fold(row.words) == fold(words)]
        named = [row for row in alike if not numbered or fold(row.name) == fold(name)]
        return next(iter([row for row in named if row in marked] or marked or named), None)

    def find_edited(self, name: str, mark: str) -> PackRow:
        """The count that an entry changed, though its words may have been mended since."""
        line_id = name.partition(ID)[2]
        same = (row for row in self.rows() if row.id == line_id and row.line.count is not None)
        return next(same, None) or self.find_count(name, mark)

    def below(self, heading: PackRow) -> list[PackRow]:
        """The lines as far as the next heading."""
        later = (row for row in self.rows() if row.at > heading.at)
        return list(takewhile(lambda row: not row.line.is_heading, later))

    def find_count(self, name: str, mark: str = "") -> PackRow:
        """It may have moved to another heading, as long as no other could be meant."""
        if row := self.find(name, mark, counted=True):
            return row
        moved = list(self.counts_of(name.rpartition("\t")[2]))
        if len(moved) != 1:
            raise self.lacks(name)
        return moved[0]

    def counts_of(self, words: str) -> Iterator[PackRow]:
        for row in self.rows():
            if row.line.count is not None and fold(row.line.words) == fold(words):
                yield row

    def lacks(self, name: str) -> Refusal:
        gone = _("“{line}” has been changed or removed meanwhile. Look at the list again.")
        return Refusal(gone.format(line=_words_in(name)))

    def end_of(self, heading: str) -> int:
        """Where a new line goes under that heading or, if there is none such, above them all."""
        rows = self.rows()
        named = (r for r in rows if r.line.is_heading and fold(r.line.label) == fold(heading))
        end = next((row.at + 1 for row in named if heading), 0)
        for row in rows:
            if row.at >= end:
                if row.line.is_heading:
                    break
                end = row.at + 1
        return end

    def insert(self, at: int, text: str, once_called: str = "") -> PackRow:
        """A line that comes back has the id of the handle that it was `once_called`."""
        if len(self._written()) >= limits.GEAR_LINES:
            full = _("{name} has {most} lines, the most that a list can hold. Remove one first.")
            raise Refusal(full.format(name=self, most=limits.GEAR_LINES))
        at = min(at, len(self.text.splitlines()))
        line_id = once_called.partition(ID)[2]
        if not line_id or any(row.id == line_id for row in self.rows()):
            line_id = line_ids.new()
        self._splice(at, at, {line_id: text})
        return self._row_at(at)

    def replace(self, row: PackRow, text: str) -> PackRow:
        new = row._replace(line=read_line(text))
        self._splice(row.at, row.at + 1, {row.id: text})
        return new if new.words == row.words else self._row_at(row.at)

    def remove(self, row: PackRow) -> None:
        self._splice(row.at, row.at + 1, {})

    def add_coin(self, amount: int) -> None:
        """For the party's purse. A character's changes through the ledger."""
        before = self.owner.coin
        if not 0 <= before + amount <= limits.AMOUNT:
            advice = _(
                "The party’s purse has {before}, and that would make it {after}. "
                "It holds from 0 to {most}."
            )
            raise Refusal(
                advice.format(
                    before=figure(before), after=figure(before + amount), most=figure(limits.AMOUNT)
                )
            )
        self.owner.coin += amount

    def save(self) -> None:
        """The GM's lines are not logged, so they keep a version whenever words are lost."""
        stored = getattr(self.owner, self.column)
        if self.secret and _words(stored) - _words(self.text):
            of_gm_lines(self.owner.campaign).keep(stored, self.text)
        if self._spliced is not None:
            self.ids = line_ids.written([*self._placed().values()], self._spliced)
        setattr(self.owner, self.column, self.text)
        setattr(self.owner, f"{self.column}_ids", self.ids)
        columns = [self.column, f"{self.column}_ids", *([] if self.character else ["coin"])]
        self.owner.save(update_fields=columns if self.owner.pk else None)

    def _placed(self) -> dict[int, line_ids.Placed]:
        placed, under = {}, ""
        for at, text in self._written()[: limits.GEAR_LINES]:
            line = read_line(text)
            placed[at] = line, "" if line.is_heading else under
            under = line.label if line.is_heading else under
        return placed

    def _ids(self) -> list[str]:
        return self._spliced or line_ids.read(self.ids, [*self._placed().values()])

    def _row_at(self, at: int) -> PackRow:
        return next(row for row in self.rows() if row.at == at)

    def _written(self) -> list[tuple[int, str]]:
        return [(at, text) for at, text in enumerate(self.text.splitlines()) if text.strip()]

    def _splice(self, start: int, end: int, texts: dict[str, str]) -> None:
        """`texts` are by their ids. Every other line keeps its id, and stays as it was typed."""
        # A line past the limit has no id yet, and may move up.
        ids = [*self._ids(), line_ids.new()]
        above = sum(at < start for at, _text in self._written())
        ids[above : above + end - start] = texts
        ending = "\r\n" if "\r\n" in self.text else "\n"
        is_open = self.text and not self.text.endswith("\n")
        lines = (self.text + ending if is_open else self.text).splitlines(keepends=True)
        lines[start:end] = [text + ending for text in texts.values()]
        text = "".join(lines)
        text = text if self.text.endswith("\n") else text.removesuffix(ending)
        if len(text) > max(limits.TEXT, len(self.text)):
            full = _("{name}’s list would be over {most} characters. Remove a line first.")
            raise Refusal(full.format(name=self, most=figure(limits.TEXT)))
        self.text = text
        self._spliced = ids[: len(self._written())]


def _words_in(name: str) -> str:
    return name.rpartition("\t")[2].partition("  ")[0]


def _words(text: str) -> Counter[str]:
    return Counter(read_line(line).words for line in text.splitlines() if line.strip())
