"""Undo (B7): a later entry that takes back an earlier one's effects."""

from django.db.models import QuerySet

from campaign.compiled import compiled
from campaign.models import Seat
from campaign.turns import Turn
from rules.refusal import Refusal
from sheets.actions import calls, weeks
from sheets.actions.ledger import SCALES, Ledger
from sheets.actions.skills import on_sheet
from sheets.models import Character, Counter, Effect, Entry, Kind, SheetSkill

PLAYERS_KINDS = (Kind.ROLL, Kind.BOUGHT, Kind.SPEND, Kind.LEVEL, Kind.COUNTER)
UNDOABLE = (*PLAYERS_KINDS, Kind.SEALED, Kind.GIFT, Kind.CORRECTION, Kind.WEEK)


@compiled
def _last_step(seat: int) -> QuerySet[Entry, tuple[int, str, int | None]]:
    steps = Entry.objects.filter(seat=seat, kind__in=(*PLAYERS_KINDS, Kind.UNDO))
    return steps.order_by("-number").values_list("number", "kind", "character__seat")[:1]


def latest_step(seat: Seat) -> int | None:
    """The number of the one entry that a player may undo, if there is one."""
    for number, kind, player in _last_step(seat.pk):
        if kind != Kind.UNDO and player == seat.pk:
            return number
    return None


def check_undoable(entry: Entry) -> None:
    if entry.kind not in UNDOABLE:
        raise Refusal(
            "Only rolls, weeks, levels, spent awards, corrections and changes of HP, XP or coin "
            "can be undone.",
            "B7",
        )
    if hasattr(entry, "undo"):
        raise Refusal(f"{entry.undo.seat} has undone that already.", "B7")


def undo(turn: Turn, entry: Entry, why: str = "") -> Entry:
    check_undoable(entry)
    undone = [entry, entry.reveal] if hasattr(entry, "reveal") else [entry]
    effects = list(Effect.objects.filter(entry__in=undone).order_by("pk"))
    characters = Character.objects.in_bulk({effect.character_id for effect in effects})
    if entry.kind == Kind.LEVEL and entry.character:
        _forget_levels(characters[entry.character.pk], entry, effects)
    if entry.course:
        weeks.check_newest(entry, entry.course)

    ledger = Ledger(turn)
    for effect in effects:
        _take_back(ledger, characters[effect.character_id], effect)
    if entry.course:
        weeks.forget_week(turn, entry.course)
    facts = {"of": entry.number, "kind": entry.kind, "why": why}
    logged = ledger.log(Kind.UNDO, entry.character, entry.skill, facts, undoes=entry)
    for effect in effects:
        if effect.joined:
            _drop_if_unused(turn, effect)
    calls.ask_again(turn, entry)
    return logged


def _take_back(ledger: Ledger, character: Character, effect: Effect) -> None:
    rules = ledger.turn.campaign.rules
    if not effect.skill:
        counter = Counter(effect.counter)
        low, high = SCALES[counter]
        value = getattr(character, counter) + effect.before - effect.after
        ledger.set_counter(character, counter, min(max(value, low), high))
        return
    held = on_sheet(ledger.turn, character, effect.skill.current)
    if effect.counter == Counter.BAR:
        ledger.set_bar(held, bool(effect.before) and held.value < rules.untrained)
    elif held.pk or not effect.joined:
        ledger.set_skill(held, rules.take_back(held.value, effect.before, effect.after))


def _forget_levels(character: Character, entry: Entry, effects: list[Effect]) -> None:
    given = sum(e.after - e.before for e in effects if e.counter == Counter.WAITING)
    if character.waiting < given:
        raise Refusal(
            f"{character} has spent what that level brought. Undo the spending first, "
            "or just change the level.",
            "B7",
        )
    character.awarded = sorted(set(character.awarded) - set(entry.facts["awarded"]))
    character.save(update_fields=["awarded"])


def _drop_if_unused(turn: Turn, effect: Effect) -> None:
    """A skill that joined the sheet by mistake, as a typing slip does, leaves it again."""
    which = {"character": effect.character_id, "skill": effect.skill_id}
    since = Entry.objects.filter(**which, number__gt=effect.entry.number)
    if not since.filter(undo=None, undoes=None, reveals=None).exists():
        untouched = {"value": turn.campaign.rules.untrained, "chosen": False}
        SheetSkill.objects.filter(**which, **untouched).delete()
