from typing import Any, cast

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaign.pages import TableRequest
from rules.refusal import Refusal
from sheets.access import require_in_play
from sheets.log import lines
from sheets.log.events import kinds
from sheets.models import Character, Entry, Seal, SheetSkill
from sheets.rolling.events import Sealed


def _last_step(character: int) -> QuerySet[Any]:
    skill = Coalesce(OuterRef("skill__merged_into"), OuterRef("skill"))
    value = SheetSkill.objects.filter(character=character, skill=skill).values("value")
    steps = Entry.objects.filter(
        character=character, kind__in=kinds(lambda event: event.ends_offer)
    )
    return steps.annotate(undone=F("undo"), value=Subquery(value)).order_by("-number")[:1]


def success_to_follow(character: Character) -> Entry:
    """The success after which a roll can be bought now. Refuses if there is none."""
    rules = character.campaign.rules
    improvement = rules.require_improvement(bought=True)
    if not improvement.may_buy(thief=character.thief):
        raise Refusal("Only a Thief can buy a roll, and only if the house rules allow it.", "L6")
    require_in_play(character)
    last = next(iter(_last_step(character.pk)), None)
    if character.xp < improvement.price:
        raise Refusal(
            f"A roll costs {improvement.price} XP, and {character} has {character.xp}. Earn more first.",
            "L6",
        )
    if not (last and last.success) or last.practice or last.undone:
        raise Refusal("One roll can be bought straight after a success. Wait for the next.", "L6")
    if (last.value or 0) >= rules.top:
        raise Refusal("That skill is at the top rating already.", "L6")
    return cast(Entry, last)


def offer(character: Character) -> Entry | None:
    try:
        return success_to_follow(character)
    except Refusal:
        return None


def still_sealed(campaign: int) -> QuerySet[Entry]:
    sealed = Entry.objects.filter(campaign=campaign, kind=Sealed.kind, undo=None)
    return sealed.filter(pk__in=Seal.objects.values("entry"))


def last_result(character: int, up_to: int, *, gm: bool) -> lines.Rows:
    results = Entry.objects.filter(
        character=character, number__lte=up_to, kind__in=kinds(lambda event: event.is_result)
    )
    return lines.columns(results.order_by("-number"), gm=gm)[:1]


def sheet_context(request: TableRequest, character: Character) -> dict[str, Any]:
    mine = character.is_played_by(request.seat)
    return {
        "character": character,
        "mine": mine,
        "may_roll": mine and character.in_play,
        "offer": mine and offer(character),
        "sees_odds": request.seat.sees_odds,
    }
