"""Checks that every sheet is what its log adds up to."""

from collections.abc import Iterator

from django.db.models import Count, F, Max, QuerySet, Sum
from django.utils.translation import gettext as _

from campaign.models import Campaign
from sheets.clock.queries import logged_time
from sheets.gear.packs import Pack
from sheets.gear.queries import logged_purse
from sheets.log.events import Undone
from sheets.log.ledger import SCALES
from sheets.models import Character, Counter, Effect, Entry, SheetSkill
from sheets.skills.events import SkillsChanged


def differences(campaign: Campaign) -> Iterator[str]:
    """Call it in a `snapshot`, or a roll made meanwhile will look like a difference."""
    entries = Entry.with_secrets.filter(campaign=campaign)
    log = entries.aggregate(count=Count("pk"), last=Max("number", default=0))
    if not log["count"] == log["last"] == campaign.last_entry:
        yield _("The log should have entries 1 to {last}, but has {count}.").format(
            last=campaign.last_entry, count=log["count"]
        )

    if (purse := Pack.of_party(campaign).owner.coin) != (paid_in := logged_purse(campaign)):
        yield _("The party’s purse holds {purse} and the log says {logged}.").format(
            purse=purse, logged=paid_in
        )

    if campaign.time != logged_time(campaign):
        yield _("The clock is at day {day}, turn {turn}, and the log does not lead there.").format(
            day=campaign.day, turn=campaign.turn
        )
    effects = Effect.objects.filter(character__campaign=campaign)
    change = Sum(F("after") - F("before"))
    totals = effects.values_list("character", "counter", "skill").annotate(total=change)
    sums = {(who, counter, skill): total for who, counter, skill, total in totals}

    characters = {}
    everyone = Character.with_undone.filter(campaign=campaign).order_by("pk")
    for pk, character, *counters in everyone.values_list("pk", "name", *map(str, SCALES)):
        characters[pk] = character
        for counter, shown in zip(SCALES, counters, strict=True):
            if shown != (logged := sums.get((pk, counter, None), 0)):
                yield _differs(f"{character}, {counter.label}", shown, logged)

    rules = campaign.rules
    skills = dict(campaign.skills.filter(merged_into=None).values_list("pk", "name"))
    rows = SheetSkill.objects.filter(character__campaign=campaign)
    on_sheets = {
        (who, skill): rest
        for who, skill, *rest in rows.values_list("character", "skill", "value", "barred", "ticked")
    }
    since_joining = _since_joining(effects) if rules.has_bases else {}

    def label_of(value: int) -> str:
        if 0 <= value <= rules.top:
            return rules.label(value)
        return _("{value} (off the scale)").format(value=value)

    in_log = {(who, skill) for who, _counter, skill in sums if skill}
    for who, skill in sorted(on_sheets.keys() | in_log):
        if skill not in skills:
            continue
        logged = rules.untrained + sums.get((who, Counter.SKILL, skill), 0)
        logged, without_a_row = since_joining.get((who, skill), (logged, rules.untrained))
        shown, barred, ticked = on_sheets.get((who, skill), (without_a_row, False, False))
        name = f"{characters[who]}, {skills[skill]}"
        if shown != logged:
            yield _differs(name, label_of(shown), label_of(logged))
        if ticked != sums.get((who, Counter.TICK, skill), 0):
            yield _("{name}: the sheet and the log disagree about a tick.").format(name=name)
        if barred != sums.get((who, Counter.BAR, skill), 0):
            yield _("{name}: the sheet and the log disagree about a bar on training.").format(
                name=name
            )


def _since_joining(effects: QuerySet[Effect]) -> dict[tuple[int, int], tuple[int, int]]:
    """Where bases move, a skill counts from the one that it last joined its sheet at (K1).

    Each has the value that the log leads to, and the last at which it could have left the sheet.
    """
    found: dict[tuple[int, int], tuple[int, int]] = {}
    rows = effects.filter(counter=Counter.SKILL).order_by("entry__number", "pk")
    for who, skill, before, after, joined, kind in rows.values_list(
        "character", "skill", "before", "after", "joined", "entry__kind"
    ):
        value, bare = (before, before) if joined else found.get((who, skill), (before, before))
        value += after - before
        is_unmarked = before == after or kind in (Undone.kind, SkillsChanged.kind)
        found[who, skill] = value, value if is_unmarked else bare
    return found


def _differs(name: str, shown: object, logged: object) -> str:
    sentence = _("{name}: the sheet says {shown} and the log says {logged}.")
    return sentence.format(name=name, shown=shown, logged=logged)
