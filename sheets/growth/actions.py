from collections.abc import Collection, Mapping

from django.db.models import Q
from django.utils.translation import gettext as _

from campaign.access import require_gm
from campaign.writing.writes import Write, action
from rules.growth import Growth
from rules.names import by_name
from rules.refusal import Refusal
from sheets.access import require_in_play, require_player_of
from sheets.growth.events import Grew, GrowthOpened, Ticked, Tried
from sheets.growth.queries import latest_opening, ready, with_the_chance
from sheets.log.facts import thrown
from sheets.log.ledger import Ledger
from sheets.log.record import record
from sheets.models import Character, Entry
from sheets.skills.names import on_sheet


def _growth(write: Write) -> Growth:
    if not (growth := write.campaign.rules.growth):
        raise Refusal(_("In this campaign, skills are not ticked."))
    return growth


@action
def set_ticks(write: Write, character: Character, ticks: Mapping[str, bool]) -> Entry | None:
    """Tick or untick skills by hand, by name."""
    require_player_of(write.seat, character)
    top, ledger = _growth(write).top, Ledger(write)
    for name, ticked in ticks.items():
        row = on_sheet(write, character, name)
        if ticked == row.ticked:
            already = _("{skill} is ticked already.") if ticked else _("{skill} has no tick.")
            raise Refusal(already.format(skill=row.skill), "K4")
        if ticked and not ledger.can_tick(row):
            why = _("{skill} never ticks.") if row.value < top else _("{skill} can grow no more.")
            raise Refusal(why.format(skill=row.skill), "K4")
        ledger.set_tick(row, ticked)
    return ledger.log(Ticked(), character) if ticks else None


@action
def open_growth(write: Write) -> Entry:
    require_gm(write.seat)
    _growth(write)
    return record(write, GrowthOpened())


@action
def grow(write: Write, character: Character) -> Entry:
    """Roll all of a character's ticks."""
    require_player_of(write.seat, character)
    require_in_play(character)
    growth, ledger, tries = _growth(write), Ledger(write), []
    _require_the_chance(character)
    ticked = character.sheet_skills.filter(ticked=True).select_related("skill")
    for row in by_name(ticked, lambda row: row.skill.name):
        was, needs = row.value, growth.needs(row.value)
        purpose = _("{name}’s {skill}, which grows on {number}+")
        purpose = purpose.format(name=character, skill=row.skill, number=needs)
        throws, now = growth.attempt(was, write.dice, purpose)
        ledger.set_skill(row, now)
        ledger.set_tick(row, False)
        ledger.set_bar(row, row.barred and now == was)
        dice = thrown(ledger.rules, throws, needs)
        tries.append(Tried(skill=row.skill.name, was=was, needs=needs, throws=dice, now=now))
    if not tries:
        none = _("{name} has no tick to roll. Use a skill, or tick one by hand.")
        raise Refusal(none.format(name=character), "K5")
    return ledger.log(Grew(tries=tuple(tries), real=write.dice.real), character)


def _require_the_chance(character: Character) -> None:
    if with_the_chance(character.campaign).filter(pk=character.pk).exists():
        return
    if (opening := latest_opening(character.campaign)) and not opening.ended:
        used = _("{name}’s ticks have been rolled already. Any new ones wait for the next growth.")
        raise Refusal(used.format(name=character), "K5")
    if opening:
        over = _(
            "Growth ended with the first skill roll of a new game session. The ticks wait until "
            "the GM opens it again."
        )
        raise Refusal(over, "K5")
    raise Refusal(_("Growth is not open. The ticks wait until the GM opens it."), "K5")


@action
def grow_for(write: Write, characters: Collection[int]) -> None:
    """The GM rolls for those of them who have not done so meanwhile."""
    require_gm(write.seat)
    if not (still := ready(write.campaign, Q(pk__in=characters))):
        raise Refusal(_("Nobody there has ticks left to roll."), "K5")
    for character in still:
        grow(write, character)
