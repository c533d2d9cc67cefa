"""Making a character, by the rules or from paper."""

from collections.abc import Collection, Mapping
from typing import Any

from django.utils.translation import gettext as _

from campaign import limits
from campaign.access import require_gm
from campaign.writing.writes import Write, action
from rules.creation import Choices, Newcomer
from rules.refusal import Refusal
from sheets.characters.actions.editing import check_name, choose_skills
from sheets.characters.events import Created
from sheets.characters.starting import start_for
from sheets.fields.values import read_value, store
from sheets.levels.actions import give_awards, place
from sheets.log.ledger import Ledger
from sheets.models import Character, Counter, SheetField
from sheets.portraits.queries import least_used_colour
from sheets.skills.names import on_sheet


def _begin(
    ledger: Ledger, name: str, values: Mapping[SheetField, str] | None = None, **details: Any
) -> Character:
    """Save a new character, with `values` in the GM's fields. Counters go through the ledger."""
    campaign = ledger.write.campaign
    if details.get("seat") != ledger.write.seat:  # for somebody else, or for nobody
        require_gm(ledger.write.seat)
    check_name(campaign, name)
    if campaign.characters.count() >= limits.CHARACTERS:
        raise Refusal(
            _(
                "This campaign has {most} characters, the most it can hold. Reuse a retired "
                "one, or start a new campaign."
            ).format(most=limits.CHARACTERS)
        )
    counters = {Counter(key): details.pop(key) for key in Counter.values if key in details}
    details.setdefault("colour", least_used_colour(campaign))
    character = campaign.characters.create(name=name, **details)
    first = {Counter.LEVEL: 1} if ledger.rules.has_levels else {}
    for counter, value in (first | counters).items():
        ledger.set_counter(character, counter, value)
    for field, text in (values or {}).items():
        store(character, field, read_value(field, text))
    return character


@action
def copy_from_paper(
    write: Write,
    /,
    name: str,
    skills: Mapping[str, int],
    chosen: Collection[str] = (),
    ticked: Collection[str] = (),
    **details: Any,
) -> Character:
    """A character as it stands on paper: any values, and no awards waiting (B4)."""
    ledger = Ledger(write)
    character = _begin(ledger, name, **details)
    character.awarded = list(range(1, character.level + 1))
    character.save(update_fields=["awarded"])
    for skill, value in skills.items():
        ledger.set_skill(row := on_sheet(write, character, skill), value)
        ledger.set_tick(row, skill in ticked)
    choose_skills(ledger, character, chosen)
    ledger.log(Created(paper=not ledger.rules.has_bases), character)
    return character


@action
def create(
    write: Write,
    /,
    name: str,
    choices: Choices | None = None,
    chosen: Collection[str] = (),
    placed: Mapping[str, int] | None = None,
    **details: Any,
) -> Character:
    """A system reads those of `choices`, `chosen` and `placed` that it has rules for."""
    ledger = Ledger(write)
    character = _begin(ledger, name, **details)
    newcomer = Newcomer(
        thief=character.thief,
        slots=character.slots,
        scores=character.scores,
        choices=choices or Choices(""),
        chosen=chosen,
    )
    start = start_for(write.campaign, newcomer)
    start.check()
    choose_skills(ledger, character, start.chosen)
    for skill, value in start.values().items():
        ledger.set_skill(on_sheet(write, character, skill), value)
    give_awards(ledger, character)
    ledger.log(Created(paper=False), character)
    if placed:
        place(write, character, placed, in_making=True)
    return character
