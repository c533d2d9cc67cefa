"""What a sheet's tray shows, and what is sealed or asked for."""

from datetime import datetime
from typing import Any, NamedTuple, cast

from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from campaign.models import Campaign, Seat
from rules.notation import Roll
from rules.refusal import Refusal
from sheets.access import require_in_play
from sheets.dice.events import DiceSealed
from sheets.log import lines
from sheets.log.calls import asked_for
from sheets.log.events import Event, kinds
from sheets.log.secrets import UNANNOUNCED
from sheets.models import Character, Entry, Seal, SheetSkill
from sheets.rolling import checks
from sheets.rolling.events import Sealed

SEALED = (Sealed.kind, DiceSealed.kind)
MOST_SEALED = 30  # shown at once


class Offer(NamedTuple):
    """A roll that can be bought (L6)."""

    success: lines.Line
    skill: str
    price: int


def last_result(seat: Seat, character: Character, up_to: int) -> lines.Line | None:
    results = character.entries.filter(number__lte=up_to, kind__in=kinds(lambda e: e.is_result))
    return next(iter(lines.read(seat, results.order_by("-number"), 1)), None)


def _is_small_change(event: type[Event]) -> bool:
    """Bookkeeping, other than a whole new character or an award, which is shown as a result."""
    return event.is_bookkeeping and not event.is_result and event.kind != "creation"


def change_to_undo(seat: Seat, character: Character, after: int) -> lines.Line | None:
    """The latest change of HP, gear or the like after an entry, if this seat may undo it."""
    changes = character.entries.filter(number__gt=after, kind__in=kinds(_is_small_change))
    own = changes.filter(Q() if seat.is_gm else Q(seat=seat), undo=None).order_by("-number")
    found = lines.columns(own, gm=seat.is_gm)[:1]
    shown = lines.from_several(seat, found)[0] if found else []
    return next((line for line in shown if line.may_undo), None)


def awaited(campaign: Campaign, now: datetime | None = None) -> list[Character]:
    """Those who have yet to answer “everyone rolls”."""
    called = campaign.characters.exclude(called=None).select_related("called").order_by("pk")
    return [character for character in called if character.open_call(now)]


def still_sealed(campaign: int) -> QuerySet[Entry]:
    """Those made for a character. “Reveal all” must not show the GM's own hidden rolls."""
    sealed = Entry.objects.filter(campaign=campaign, kind__in=SEALED)
    return sealed.filter(undo=None, character__undone=False, pk__in=Seal.objects.values("entry"))


def sealed_between(campaign: int, first: int, last: int) -> QuerySet[Entry]:
    return still_sealed(campaign).filter(number__gte=first, number__lte=last).order_by("number")


def success_to_follow(character: Character) -> Entry:
    """The success after which a roll can be bought now. Refuses if there is none."""
    rules = character.campaign.rules
    improvement = rules.require_improvement(bought=True)
    if not improvement.may_buy(thief=character.thief):
        raise Refusal(_("Only a Thief can buy a roll, and only if the house rules allow it."), "L6")
    require_in_play(character)
    if character.xp < improvement.price:
        short = _("A roll costs {price} XP, and {name} has {xp}. Earn more first.")
        raise Refusal(short.format(price=improvement.price, name=character, xp=character.xp), "L6")
    skill = Coalesce(OuterRef("skill__merged_into"), OuterRef("skill"))
    value = SheetSkill.objects.filter(character=character, skill=skill).values("value")
    steps = character.entries.filter(~UNANNOUNCED, kind__in=kinds(lambda event: event.ends_offer))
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
    price = character.campaign.rules.require_improvement(bought=True).price
    return Offer(lines.Line.just_made(seat, success), success.skill.current.name, price)


def check_asked(character: Character) -> Roll | None:
    """What to roll for a call that waits for a check, with the number that the sheet has now."""
    call = character.open_call()
    if not call or call.skill_id:
        return None
    return checks.rolls_of([character], asked_for(call)).get(character)


def sheet_context(seat: Seat, character: Character) -> dict[str, Any]:
    """What both a sheet and the answer to a roll on it are drawn from."""
    mine = character.is_played_by(seat)
    return {
        "character": character,
        "mine": mine,
        "may_roll": mine and character.in_play,
        "check_asked": mine and check_asked(character),
        "offer": mine and offer(seat, character),
        "sees_odds": seat.sees_odds,
    }
