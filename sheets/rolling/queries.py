"""What a sheet's tray shows, and what is sealed or asked for."""

from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple, cast

from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from campaign.models import Campaign, Seat
from rules.notation import Roll, read
from rules.refusal import Refusal
from sheets.access import require_in_play
from sheets.dice.events import DiceRolled, DiceSealed
from sheets.log import lines
from sheets.log.events import Event, event_of, kinds
from sheets.log.lines import Line
from sheets.models import Character, Entry, Seal, SheetSkill
from sheets.rolling import checks
from sheets.rolling.calls import asked_for
from sheets.rolling.events import Called, Sealed

SEALED = (Sealed.kind, DiceSealed.kind)
ATTACK_DIE = 20
MOST_SEALED = 30  # shown at once


class Offer(NamedTuple):
    """A roll that can be bought (L6)."""

    success: Line
    skill: str
    price: int


def latest(seat: Seat, character: Character, up_to: int) -> tuple[Line | None, Line | None]:
    """The last result up to an entry, and any small change since that a seat may undo."""
    results, changes = kinds(lambda event: event.is_result), kinds(_is_small_change)
    recent = lines.tail(seat)
    result = lines.newest(
        recent,
        lambda line: (
            line.character_id == character.pk and line.kind in results and line.number <= up_to
        ),
        lambda: Entry.visible_to(seat).filter(
            character=character, kind__in=results, number__lte=up_to
        ),
    )
    if not character.is_played_by(seat):
        return result, None
    after, by = result.number if result else 0, Q() if seat.is_gm else Q(seat=seat)

    def ends_the_search(line: Line) -> bool:
        is_own = line.character_id == character.pk and (seat.is_gm or line.seat_id == seat.pk)
        return line.number <= after or (is_own and line.kind in changes and not line.undone)

    change = lines.newest(
        recent,
        ends_the_search,
        lambda: character.entries.filter(by, kind__in=changes, number__gt=after, undo=None),
    )
    return result, change if change and change.number > after and change.may_undo else None


def attack_before(result: Line | None) -> Line | None:
    """The d20 that was rolled just before other dice of the same name, to stay in view."""

    def kind_of(line: Line) -> tuple[str, bool] | None:
        if line.undone or not (isinstance(roll := line.event, DiceRolled) and roll.purpose):
            return None
        return roll.purpose, roll.faces[0].sides == ATTACK_DIE

    if not result or not (damage := kind_of(result)) or damage[1]:
        return None
    own = Entry.objects.filter(character=result.character_id, number__lt=result.number)
    earlier = lines.read(result.seat, own.order_by("-number"), 1)
    return next((line for line in earlier if kind_of(line) == (damage[0], True)), None)


def _is_small_change(event: type[Event]) -> bool:
    return event.is_bookkeeping and not (event.is_result or event.makes_a_character)


def awaited(campaign: Campaign, now: datetime | None = None) -> list[Character]:
    """Those who have yet to answer “everyone rolls”."""
    called = campaign.characters.exclude(called=None).select_related("called").order_by("pk")
    return [character for character in called if character.open_call(now)]


def still_sealed(campaign: int) -> QuerySet[Entry]:
    """Those made for a character. “Reveal all” must not show the GM's own hidden rolls."""
    sealed = Entry.with_secrets.filter(campaign=campaign, kind__in=SEALED)
    return sealed.filter(undo=None, character__undone=False, pk__in=Seal.objects.values("entry"))


def sealed_between(campaign: int, first: int, last: int) -> QuerySet[Entry]:
    return still_sealed(campaign).filter(number__gte=first, number__lte=last).order_by("number")


def success_to_follow(character: Character) -> Entry:
    """The success after which a roll can be bought now. Refuses if there is none."""
    rules = character.campaign.rules
    improvement = rules.levels.require_improvement(bought=True)
    if not improvement.may_buy(thief=character.thief):
        raise Refusal(_("Only a Thief can buy a roll, and only if the house rules allow it."), "L6")
    require_in_play(character)
    if character.xp < improvement.price:
        short = _("A roll costs {price} XP, and {name} has {xp}. Earn more first.")
        raise Refusal(short.format(price=improvement.price, name=character, xp=character.xp), "L6")
    skill = Coalesce(OuterRef("skill__merged_into"), OuterRef("skill"))
    value = SheetSkill.objects.filter(character=character, skill=skill).values("value")
    steps = character.entries.filter(kind__in=kinds(lambda event: event.ends_offer))
    steps = steps.select_related("skill__merged_into").order_by("-number")
    last: Any = steps.annotate(undone=F("undo"), value=Subquery(value)).first()
    if not (last and last.success) or last.practice or last.undone:
        raise Refusal(
            _("One roll can be bought straight after a success. Wait for the next."), "L6"
        )
    if (last.value or 0) >= rules.top:
        raise Refusal(_("That skill is at the top rating already."), "L6")
    return cast(Entry, last)


def offer(seat: Seat, character: Character) -> Offer | None:
    try:
        success = success_to_follow(character)
    except Refusal:
        return None
    assert success.skill
    price = character.campaign.rules.levels.require_improvement(bought=True).price
    return Offer(lines.just_made(seat, success), success.skill.current.name, price)


def check_asked(character: Character) -> Roll | None:
    """What to roll for a call for dice, or for a check with the number that the sheet has now."""
    call = character.open_call()
    if not call or call.skill_id:
        return None
    if isinstance(terms := event_of(call), Called) and terms.dice:
        return replace(read(terms.dice), label="" if terms.skill == terms.dice else terms.skill)
    return checks.rolls_of([character], asked_for(call)).get(character)


def rights(seat: Seat, character: Character) -> dict[str, Any]:
    """What every part of a sheet is drawn from."""
    mine = character.is_played_by(seat)
    may_roll = mine and character.in_play
    return {"character": character, "mine": mine, "may_roll": may_roll, "sees_odds": seat.sees_odds}


def in_tray(seat: Seat, character: Character) -> dict[str, Any]:
    """What both a sheet's tray and the answer to a roll are drawn from, besides a result."""
    shown = rights(seat, character)
    if shown["mine"]:
        shown |= {"check_asked": check_asked(character), "offer": offer(seat, character)}
    return shown
