"""Levels, what they bring, and spending it (B4, L5, L6, P5, P6)."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaign.compiled import compiled
from campaign.turns import Turn
from rules.letters import ROLL_PRICE, Letters
from rules.pips import Pips
from rules.refusal import Refusal
from sheets.actions.ledger import Ledger
from sheets.actions.rolls import require_in_play, throw_fact
from sheets.actions.skills import on_sheet
from sheets.models import Character, Counter, Entry, Kind, SheetSkill
from sheets.queries import sheet_rows

ENDS_AN_OFFER = (Kind.ROLL, Kind.SEALED, Kind.BOUGHT, Kind.LEVEL, Kind.SPEND, Kind.WEEK)


def give_awards(ledger: Ledger, character: Character) -> list[int]:
    """Give the award of each level reached that has not had one, and return those levels."""
    rules = ledger.turn.campaign.rules
    levels = [n for n in range(1, character.level + 1) if n not in character.awarded]
    awards = [rules.award(n, thief=character.thief, slots=character.slots) for n in levels]
    ledger.add(character, Counter.WAITING, sum(award.waiting for award in awards))
    if isinstance(rules, Pips) and (pips := sum(award.on_chosen for award in awards)):
        for held in character.sheet_skills.filter(chosen=True).order_by("skill__folded"):
            ledger.set_skill(held, rules.granted(held.value, pips))
    character.awarded = sorted([*character.awarded, *levels])
    character.save(update_fields=["awarded"])
    return levels


def set_level(turn: Turn, character: Character, level: int) -> Entry | None:
    if level == character.level:
        return None
    ledger, rising = Ledger(turn), level > character.level
    ledger.set_counter(character, Counter.LEVEL, level)
    awarded = give_awards(ledger, character) if rising else []
    return ledger.log(Kind.LEVEL, character, facts={"awarded": awarded})


def require_waiting(turn: Turn, character: Character) -> None:
    if not character.waiting:
        rule = turn.campaign.rules.award_rule
        raise Refusal(
            f"{character} has nothing waiting to be spent. A new level may bring some.", rule
        )


def place(turn: Turn, character: Character, amounts: Mapping[str, int]) -> Entry:
    """Spend a Thief's level on three letters, or place some pips."""
    require_waiting(turn, character)
    rules, ledger = turn.campaign.rules, Ledger(turn)
    if any(amount < 0 for amount in amounts.values()):
        raise Refusal("An award can only add to a skill.", rules.award_rule)
    cost = rules.cost(sum(amounts.values()), character.waiting)
    for skill, amount in amounts.items():
        if amount:
            held = on_sheet(turn, character, skill)
            ledger.set_skill(held, rules.placed(held.value, amount, held.skill.name))
    ledger.add(character, Counter.WAITING, -cost)  # last: a refused form shows this character
    return ledger.log(Kind.SPEND, character)


def roll_all(turn: Turn, character: Character) -> Entry:
    """Spend a Thief's level on one improvement roll for every skill."""
    rules, ledger, throws = turn.campaign.rules, Ledger(turn), []
    if not isinstance(rules, Letters):
        raise Refusal("Pips are placed, not rolled for.", "P5")
    require_waiting(turn, character)
    for row in sheet_rows(character):
        if row.value < rules.top:
            throw, value = rules.improve(row.value, turn.dice, skill=row.name)
            throws.append(throw_fact(turn, throw) | {"skill": row.name})
            if value != row.value:
                ledger.set_skill(on_sheet(turn, character, row.name), value)
    if not throws:
        raise Refusal("No skill on this sheet can improve by a roll. Place three letters.", "L5")
    ledger.add(character, Counter.WAITING, -1)
    return ledger.log(Kind.SPEND, character, facts={"throws": throws, "real": turn.dice.real})


@compiled
def _last_step(character: int) -> QuerySet[Any]:
    skill = Coalesce(OuterRef("skill__merged_into"), OuterRef("skill"))
    value = SheetSkill.objects.filter(character=character, skill=skill).values("value")
    steps = Entry.objects.filter(character=character, kind__in=ENDS_AN_OFFER)
    return steps.annotate(undone=F("undo"), value=Subquery(value)).order_by("-number")[:1]


def success_to_follow(character: Character) -> Entry:
    """The success after which a roll can be bought now. Refuses if there is none."""
    rules = character.campaign.rules
    if not isinstance(rules, Letters):
        raise Refusal("Rolls cannot be bought in Pips. Tallies come from natural 1s.", "P3")
    if not (rules.house.buy_rolls and character.thief):
        raise Refusal("Only a Thief can buy a roll, and only if the house rules allow it.", "L6")
    require_in_play(character)
    last = next(iter(_last_step(character.pk)), None)
    if character.xp < ROLL_PRICE:
        raise Refusal(
            f"A roll costs {ROLL_PRICE} XP, and {character} has {character.xp}. Earn more first.",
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


def buy_roll(turn: Turn, character: Character, after: int | None = None) -> Entry:
    """`after` is the number of the success that the player was looking at."""
    rules, success = turn.campaign.rules, success_to_follow(character)
    assert isinstance(rules, Letters)
    assert success.skill
    if after not in (None, success.number):
        raise Refusal(f"{character} has rolled again since, so that offer has passed.", "L6")
    held, ledger = on_sheet(turn, character, success.skill.current), Ledger(turn)
    throw, value = rules.improve(held.value, turn.dice, skill=held.skill.name)
    ledger.add(character, Counter.XP, -ROLL_PRICE)
    ledger.set_skill(held, value)
    facts = {"throws": [throw_fact(turn, throw)], "real": turn.dice.real}
    return ledger.log(Kind.BOUGHT, character, held.skill, facts)


def reward(
    turn: Turn, characters: Sequence[Character], *, xp: int = 0, coin: int = 0, split: bool = False
) -> Entry:
    """Give XP and coin to each, or split them. What does not divide goes to the first in line."""
    ledger = Ledger(turn)
    for counter, amount in {Counter.XP: xp, Counter.COIN: coin}.items():
        for position, character in enumerate(characters):
            share, left_over = divmod(amount, len(characters)) if split else (amount, 0)
            ledger.add(character, counter, share + (position < left_over))
    if not ledger.effects:
        raise Refusal("Type some XP or coin, and tick who gets it.")
    return ledger.log(Kind.GIFT)
