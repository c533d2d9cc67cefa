"""What the table will talk about: luck, near things and notes."""

from collections.abc import Iterator
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.words import listed, percent
from sheets.history.recap.items import Item, Section, section
from sheets.history.recap.pastimes import pastimes
from sheets.history.recap.reading import place
from sheets.history.recap.record import Record

SHORTEST_BAD_RUN = 3


def colour(record: Record) -> list[Section]:
    moments = [*long_shot(record), *_worst_run(record), *_nearly_there(record), *_ticks(record)]
    return [
        *section(_("Moments"), moments),
        *section(_("Dice and gear"), pastimes(record)),
        *section(_("Notes on the rolls"), _notes(record)),
    ]


def long_shot(record: Record) -> Iterator[Item]:
    successes = [line for own in record.rolls.values() for line in own if line.success]
    if long_shots := [line for line in successes if line.chance < 0.5]:
        best = min(long_shots, key=lambda line: (line.chance, line.number))
        text = _("The least likely success: {name} at {skill}")
        odds = _("{chance} chance").format(chance=percent(best.chance))
        yield Item(
            text.format(name=record.name(best), skill=record.skill(best)),
            best.number,
            f" ({odds})" if record.seat.sees_odds else "",
            best.character_id,
            _("The least likely success, at {skill}").format(skill=record.skill(best)),
        )


def _worst_run(record: Record) -> Iterator[Item]:
    runs = [
        list(run)
        for own in record.rolls.values()
        for success, run in groupby(own, key=lambda line: line.success)
        if not success
    ]
    if len(worst := max(runs, key=len, default=[])) >= SHORTEST_BAD_RUN:
        text = ngettext(
            "The worst run: {name} failed {count} time in a row",
            "The worst run: {name} failed {count} times in a row",
            len(worst),
        )
        text = text.format(name=record.name(worst[0]), count=len(worst))
        short = ngettext(
            "Failed {count} time in a row", "Failed {count} times in a row", len(worst)
        ).format(count=len(worst))
        yield Item(text, worst[0].number, character=worst[0].character_id, short=short)


def _nearly_there(record: Record) -> Iterator[Item]:
    """Of the skills used in this game session, those that it left one mark short."""
    rules = record.rules
    rolled = {record.key(line) for own in record.rolls.values() for line in own}
    gone = {line.character_id for line, _event in record.departures}
    for key, growth in record.growth.items():
        used = key in rolled or growth.gains
        if used and rules.is_one_short(growth.left_at) and key.character not in gone:
            rank = rules.rank(growth.left_at + 1)
            text = rules.phrases.one_short(growth.name, rank, growth.skill)
            yield Item(text, character=key.character, growth=growth)


def _ticks(record: Record) -> Iterator[Item]:
    for character, rolls in record.rolls.items():
        if ticked := dict.fromkeys(record.skill(line) for line in rolls if line.event.has_ticked):
            names = {"name": record.name(rolls[0]), "skills": listed(ticked)}
            text, short = _("{name} ticked {skills}"), _("Ticked {skills}")
            yield Item(text.format(**names), character=character, short=short.format(**names))


def _notes(record: Record) -> Iterator[Item]:
    sentences = {
        True: _("“{note}” ({about}, success)"),
        False: _("“{note}” ({about}, failure)"),
        None: _("“{note}” ({about})"),
    }
    for line in record.standing:
        for note, who in record.reading.notes.get(place(line), []):
            about = ", ".join(filter(None, [record.name(line), record.skill(line)]))
            text = sentences[line.success].format(note=note, about=about or who)
            short = sentences[line.success].format(note=note, about=record.skill(line) or who)
            yield Item(text, line.number, character=line.character_id, short=short)
