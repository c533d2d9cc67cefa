"""What each character did with ordinary dice and gear. Some evenings have nothing else."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from rules.abilities import ability_name
from rules.dice import as_written
from rules.gear_words import pattern
from rules.words import figure, listed
from sheets.characters.events import Created
from sheets.dice.events import DiceRolled
from sheets.gear.events import GearChanged
from sheets.history.recap.items import Item
from sheets.history.recap.record import Record

MOST = 8  # things in one sentence


def pastimes(record: Record) -> Iterator[Item]:
    sentences = [
        (_rolled(record), _("{name} rolled {things}"), _("Rolled {things}")),
        (_used(record), _("{name} used {things}"), _("Used {things}")),
        (_gained(record), _("{name} came by {things}"), _("Came by {things}")),
    ]
    for tallies, sentence, short in sentences:
        for character, tally in tallies.items():
            if things := _in_words(+tally):
                text = sentence.format(
                    name=record.name_of(character) or _("The party"), things=things
                )
                yield Item(text, character=character, short=short.format(things=things))


Tallies = dict[int | None, Counter[str]]


def _rolled(record: Record) -> Tallies:
    found: Tallies = defaultdict(Counter)
    for line, roll in record.of_kind(DiceRolled):
        if line.character_id and not line.practice:
            found[line.character_id][ability_name(roll.purpose) or as_written(roll.dice)] += 1
    return found


def _used(record: Record) -> Tallies:
    """What rolls spent, and what was tapped down and not up again. A rest takes none back."""
    found: Tallies = defaultdict(Counter)
    for line, change in record.of_kind(GearChanged):
        for step in change.steps:
            is_wound = pattern(r"\bHIT_POINTS").search(step.line)
            if step.counts and not is_wound and (by := step.counts[0] - step.counts[1]):
                is_slip = by == -1 and not (change.is_rest or change.price or change.steps[1:])
                found[line.character_id][step.label] += by if by > 0 or is_slip else 0
    for line, roll in record.of_kind(DiceRolled):
        if roll.spent:
            used = found[line.character_id]
            used[roll.spent.label] = max(used[roll.spent.label], 0) + 1
    return found


def _gained(record: Record) -> Tallies:
    """New lines that were not bought, as they were last written. A new character's are no news."""
    new = {line.character_id for line, _made in record.of_kind(Created)}
    lines: dict[int | None, list[str]] = defaultdict(list)
    for line, change in record.of_kind(GearChanged):
        own = lines[line.character_id]
        for step in change.steps:
            if step.was in own:
                own[own.index(step.was)] = step.now
            elif step.now and not (step.was or change.price or step.now.rstrip().endswith(":")):
                own.append(step.now)
    return {who: Counter(filter(None, own)) for who, own in lines.items() if who not in new}


def _in_words(tally: Counter[str]) -> str:
    named = [
        thing.strip() + (f" (×{figure(count)})" if count > 1 else "")
        for thing, count in tally.most_common(MOST)
    ]
    return listed([*named, _("more")] if len(tally) > MOST else named)
