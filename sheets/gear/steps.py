"""What can be done to one line of a pack, and how each is taken back (B7)."""

from collections import Counter

from django.utils.translation import gettext as _

from rules.gear import read_line
from rules.refusal import Refusal
from rules.words import figure
from sheets.gear.packs import Pack, PackRow
from sheets.log.facts import Facts, PutBack


class Step(Facts):
    """One line before and after. A new one has no `was`, and a removed one no `now`."""

    line: str  # its handle, or in format 2 its name
    mark: str = ""  # of its text afterwards
    was: str = ""
    now: str = ""
    at: int = 0  # where a removed one stood
    label: str = ""
    counts: tuple[int, int] | None = None  # before and after, if nothing else changed

    def __str__(self) -> str:
        if self.counts:
            return f"{self.label} {figure(self.counts[0])} → {figure(self.counts[1])}"
        if self.was and self.now:
            return _("“{was}” is now “{now}”").format(was=self.was, now=self.now)
        sentence = _("added “{line}”") if self.now else _("removed “{line}”")
        return sentence.format(line=self.now or self.was)


def rewrite(pack: Pack, row: PackRow, text: str) -> Step:
    new = pack.replace(row, text)
    before, after = row.line.count, new.line.count
    if before is None or after is None or row.line.with_count(after).split() != text.split():
        return Step(line=new.handle, mark=new.mark, was=row.line.text, now=text)
    label = row.line.label or row.line.words
    return Step(line=new.handle, mark=new.mark, label=label, counts=(before, after))


def count(pack: Pack, row: PackRow, by: int) -> Step | None:
    """It stops at 0 and at its ceiling."""
    wanted = min(max((row.line.count or 0) + by, 0), row.line.most)
    return None if wanted == row.line.count else rewrite(pack, row, row.line.with_count(wanted))


def remove(pack: Pack, row: PackRow) -> Step:
    pack.remove(row)
    return Step(line=row.handle, was=row.line.text, at=row.at)


def spend(pack: Pack, name: str) -> Step | None:
    """What a roll of that line's first dice uses up."""
    row = pack.find_count(name)
    if not row.line.spends:
        return None
    if not row.line.count:
        none = _("“{line}” is used up. Rest, or tap + beside it, before you roll it again.")
        raise Refusal(none.format(line=row.line.label or row.line.words))
    return count(pack, row, -1)


def put(pack: Pack, text: str, under: str | None = None, *, is_part: bool = False) -> Step:
    """A stock of things, or part of any count, joins a like line that has room for it.

    With no `under`, that may be anywhere.
    """
    line = read_line(text)
    if line.count and (is_part or (line.is_stock and line.ceiling is None)):
        for row in pack.counts_of(line.words):
            total = (row.line.count or 0) + line.count
            if under in (None, row.under) and total <= row.line.most and row.line.dice == line.dice:
                return rewrite(pack, row, row.line.with_count(total))
    at = len(pack.text.splitlines()) if line.is_heading else pack.end_of(under or "")
    new = pack.insert(at, text)
    return Step(line=new.handle, mark=new.mark, now=text)


def take_back(pack: Pack, step: Step, *, whole: bool) -> None:
    """A count goes back as far as it can. What was given or bought must be there `whole`."""
    if step.counts:
        before, after = step.counts
        _take_count(pack, pack.find_edited(step.line, step.mark), after - before, whole)
    elif not step.now:
        heading = step.line.rpartition("\t")[0]
        above = [row for row in pack.rows() if row.at < step.at and row.line.is_heading]
        in_place = heading == (above[-1].line.label if above else "")
        is_heading = read_line(step.was).is_heading
        pack.insert(
            step.at if in_place or is_heading else pack.end_of(heading), step.was, step.line
        )
    elif not (row := pack.find(step.line, step.mark)):
        raise _no_longer(pack, step.now)
    elif row.mark == step.mark and step.was:
        pack.replace(row, step.was)
    elif row.mark == step.mark:
        pack.remove(row)
    elif not step.was and row.line.count is not None and (added := read_line(step.now).count):
        _take_count(pack, row, added, whole=True)
    else:
        raise _no_longer(pack, step.now)


def unsaved_changes(pack: Pack) -> list[PutBack]:
    """How its lines differ from those that are stored. A line that only counts on is one change."""
    name = pack.character.name if pack.character else ""
    stored, now = (
        Counter(row.line.text.strip() for row in each.rows()) for each in (Pack(pack.owner), pack)
    )
    gone, changes = [*map(read_line, (stored - now).elements())], []
    for line in map(read_line, (now - stored).elements()):
        counted = (old for old in gone if old.words == line.words and old.count is not None)
        if line.count is not None and (old := next(counted, None)) and old.count != line.count:
            gone.remove(old)
            before, after = f"{old.count:,}", f"{line.count:,}"
            what = line.label or line.words
            changes.append(PutBack(name=name, what=what, before=before, after=after))
        else:
            changes.append(PutBack(name=name, of="line", after=line.text))
    return [*(PutBack(name=name, of="line", before=line.text) for line in gone), *changes]


def _take_count(pack: Pack, row: PackRow, amount: int, whole: bool) -> None:
    if whole and (row.line.count or 0) < amount:
        raise _no_longer(pack, row.line.part(amount))
    if whole and (row.line.count or 0) - amount > row.line.most:
        full = _("{name} has no room for them in “{line}” now. Give them back by hand.")
        raise Refusal(full.format(name=pack, line=row.line.text.strip()), "B7")
    count(pack, row, -amount)


def _no_longer(pack: Pack, text: str) -> Refusal:
    gone = _("{name} no longer has “{line}”, so that cannot be undone. Change the list by hand.")
    return Refusal(gone.format(name=pack, line=text.strip()), "B7")
