"""Undo (B7): a later entry that takes back an earlier one's effects."""

from django.utils.translation import gettext as _

from campaign.writing.writes import Write, action
from rules.refusal import Refusal
from sheets.log.bases import moved_since, typed_or_raised
from sheets.log.events import Undone, event_of
from sheets.log.facts import Unpaid
from sheets.log.flags import supports
from sheets.log.hit_points import worth_now
from sheets.log.ledger import SCALES, Ledger, sheet_skill_of
from sheets.log.record import drop_session_if_empty
from sheets.log.undoable import require_undoable
from sheets.models import Character, Counter, Effect, Entry, SheetSkill, Skill


@action
def undo(write: Write, entry: Entry, why: str = "") -> Entry:
    require_undoable(write.seat, entry)
    if entry.is_secret:
        write.touch_only()
    event = event_of(entry)
    undone = [entry, entry.reveal] if hasattr(entry, "reveal") else [entry]
    effects = list(Effect.objects.filter(entry__in=undone).order_by("pk"))
    characters = Character.objects.in_bulk({effect.character_id for effect in effects})

    ledger, unpaid = Ledger(write), []
    for effect in effects:
        character = characters[effect.character_id]
        if effect.skill:
            _take_back_skill(ledger, character, effect.skill.current, effect, undone)
        elif effect.counter == Counter.HP:
            _take_back_hp(ledger, character, effect)
        elif short := _take_back_counter(ledger, character, effect):
            unpaid.append(
                Unpaid(name=character.name, counter=Counter(effect.counter), amount=short)
            )
    restored, subject = event.put_back(entry), entry.character.name if entry.character else ""
    said = Undone(
        of=entry.number,
        of_kind=entry.kind,
        why=why,
        named=any(pk != entry.character_id for pk in characters)
        or any(each.name != subject for each in restored),
        restored=tuple(restored),
        unannounced=entry.is_secret,
        unpaid=tuple(unpaid),
    )
    logged = ledger.log(said, entry.character, entry.skill, undoes=entry)
    for effect in effects:
        if effect.joined and effect.skill and effect.skill.base is None:
            _drop_if_unused(effect)
    event.after_undo(write, entry, logged)
    drop_session_if_empty(write)
    return logged


def _take_back_counter(ledger: Ledger, character: Character, effect: Effect) -> int:
    """Returns how much XP or coin was no longer there to take."""
    counter = Counter(effect.counter)
    low, high = SCALES[counter]
    value: int = getattr(character, counter) + effect.before - effect.after
    if counter == Counter.HP_MAX and value <= 0 < min(effect.before, character.hp_max):
        none_left = _(
            "{name}’s full HP has been lowered since, and this would leave none. "
            "Undo that first, or just type a new total."
        )
        raise Refusal(none_left.format(name=character), "B7")
    ledger.set_counter(character, counter, min(max(value, low), high))
    hit_points = character.effects.filter(entry=effect.entry_id, counter=Counter.HP)
    if counter == Counter.HP_MAX and not hit_points.exists():  # it may have made room for healing
        _take_back_hp(ledger, character, effect)
    return max(low - value, 0) if counter in (Counter.XP, Counter.COIN) else 0


def _take_back_hp(ledger: Ledger, character: Character, effect: Effect) -> None:
    low, high = SCALES[Counter.HP]
    value = character.hp - worth_now(character, effect.entry_id)
    ledger.set_counter(character, Counter.HP, min(max(value, low), high))


def _take_back_skill(
    ledger: Ledger, character: Character, skill: Skill, effect: Effect, undone: list[Entry]
) -> None:
    rules, row = ledger.rules, sheet_skill_of(ledger.write, character, skill)
    if effect.counter != Counter.SKILL:
        is_bar = effect.counter == Counter.BAR
        is_set = row.barred if is_bar else row.ticked
        if is_set == bool(effect.after):  # or else it is as this undo would leave it
            rests = supports(effect, without=[entry.number for entry in undone]).now
            (ledger.set_bar if is_bar else ledger.set_tick)(row, bool(rests))
    elif skill.base is not None:
        own = typed_or_raised([skill.pk], without=[entry.pk for entry in undone])
        back = rules.take_back(row.value - moved_since(effect), effect.before, effect.after)
        if (character.pk, skill.pk) not in own:
            ledger.set_skill(row, skill.base)
        elif effect.before != effect.after:
            ledger.set_skill(row, back)
    elif row.pk or not effect.joined:
        ledger.set_skill(row, rules.take_back(row.value, effect.before, effect.after))


def _drop_if_unused(effect: Effect) -> None:
    """A skill that joined the sheet by mistake, as a typing slip does, leaves it again."""
    which = {"character": effect.character_id, "skill": effect.skill_id}
    since = Entry.objects.filter(**which, number__gt=effect.entry.number)
    if not since.filter(undo=None, undoes=None, reveals=None).exists():
        untouched = {"value": effect.before, "chosen": False, "ticked": False, "barred": False}
        SheetSkill.objects.filter(**which, **untouched).delete()
