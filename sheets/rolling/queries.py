"""What a sheet's tray shows: the latest result, and any roll that can be bought after it."""

from typing import Any, cast

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from campaign.models import Seat
from rules.refusal import Refusal
from sheets.access import require_in_play
from sheets.log import lines
from sheets.log.events import kinds
from sheets.models import Character, Entry, Seal, SheetSkill
from sheets.rolling.events import Sealed


def last_result(seat: Seat, character: Character, up_to: int) -> lines.Line | None:
    results = character.entries.filter(number__lte=up_to, kind__in=kinds(lambda e: e.is_result))
    return next(iter(lines.read(seat, results.order_by("-number"), 1)), None)


def still_sealed(campaign: int) -> QuerySet[Entry]:
    sealed = Entry.objects.filter(campaign=campaign, kind=Sealed.kind, undo=None)
    return sealed.filter(pk__in=Seal.objects.values("entry"))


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
    steps = character.entries.filter(kind__in=kinds(lambda event: event.ends_offer))
    last = steps.annotate(undone=F("undo"), value=Subquery(value)).order_by("-number").first()
    if not (last and last.success) or last.practice or last.undone:
        raise Refusal(
            _("One roll can be bought straight after a success. Wait for the next."), "L6"
        )
    if (last.value or 0) >= rules.top:
        raise Refusal(_("That skill is at the top rating already."), "L6")
    return cast(Entry, last)


def offer(character: Character) -> Entry | None:
    try:
        return success_to_follow(character)
    except Refusal:
        return None


def sheet_context(seat: Seat, character: Character) -> dict[str, Any]:
    """What both a sheet and the answer to a roll on it are drawn from."""
    mine = character.is_played_by(seat)
    return {
        "character": character,
        "mine": mine,
        "may_roll": mine and character.in_play,
        "offer": mine and offer(character),
        "sees_odds": seat.sees_odds,
    }
