"""What a merge does to the sheets and mentors that have either skill."""

from django.db.models import Exists, F, OuterRef, Q

from campaign.writing.writes import Write
from sheets.characters.events import Corrected, Created
from sheets.log.bases import typed_or_raised
from sheets.log.ledger import Ledger
from sheets.models import Counter, Effect, Entry, SheetSkill, Skill


def point_to(kept: Skill, other: Skill) -> None:
    """The other's history and name now lead to the skill that is kept."""
    other.spellings.update(merged_into=kept)
    other.merged_into, other.listed, other.base, other.never_ticks = kept, False, None, False
    other.save()


def merge_sheets(write: Write, other: Skill, into: Skill) -> None:
    """The higher value stands, but a skill that was never touched yields, even to a weakness.

    Pips that were gained in the one that gives way go back to be placed again.
    """
    rules, touched = write.campaign.rules, _touched(write, other, into)
    rows = {row.character_id: row for row in into.sheet_skills.select_related("character", "skill")}
    olds = list(other.sheet_skills.select_related("character").order_by("character"))
    written = _written_in(rules.untrained, other, into) if rules.levels.has_slots else {}
    other.sheet_skills.all().delete()
    for old in olds:
        row = rows.get(old.character_id) or SheetSkill(
            character=old.character, skill=into, value=rules.starts_at(into.base)
        )
        value = max((each.value for each in (old, row) if each.pk in touched), default=row.value)
        value = max(value, row.value) if rules.has_bases else value  # a base is no weakness
        ledger = Ledger(write)
        lower = min(old, row, key=lambda each: each.value)
        start = written.get((lower.character_id, lower.skill_id), rules.untrained)
        ledger.add(old.character, Counter.WAITING, rules.levels.given_back(start, lower.value))
        ledger.set_skill(row, value)
        ledger.set_bar(row, row.barred or old.barred)
        if old.ticked:
            ledger.earn_tick(row)
        row.chosen = row.chosen or old.chosen
        row.save()
        gave_way = rules.label(old.value) if old.pk in touched and old.value != value else ""
        if ledger.effects or gave_way:
            ledger.log(Corrected(merged=(other.name, into.name), gave_way=gave_way), old.character)


def _written_in(untrained: int, *skills: Skill) -> dict[tuple[int, int], int]:
    """How much of each value was copied from paper or set by hand, by character and skill."""
    entries = Entry.objects.filter(campaign=skills[0].campaign_id).standing()
    effects = Effect.objects.filter(
        Q(skill__in=skills) | Q(skill__merged_into__in=skills),
        counter=Counter.SKILL,
        entry__in=entries.filter(undoes=None),
    ).annotate(
        is_merge=Q(entry__in=entries.of(Corrected).having("merged")),
        is_by_hand=Q(entry__in=entries.of(Corrected) | entries.of(Created).saying(paper=True)),
    )
    values: dict[tuple[int, int], int] = {}
    written: dict[tuple[int, int], int] = {}
    for effect in effects.order_by("entry__number"):
        assert effect.skill_id
        key, after = (effect.character_id, effect.skill_id), effect.after
        if effect.is_merge:  # the value came from another spelling, and its story with it
            winners = (each for each in values if each[0] == key[0] and values[each] == after)
            written[key] = max((written.get(each, untrained) for each in winners), default=after)
        elif effect.is_by_hand:
            written[key] = min(written.get(key, untrained) + max(after - effect.before, 0), after)
        values[key] = after
    return written


def _touched(write: Write, *skills: Skill) -> set[int]:
    """The keys of the rows that somebody has rolled or changed. A base stays one when rolled."""
    if write.campaign.rules.has_bases:
        own = typed_or_raised([skill.pk for skill in skills])
        held = SheetSkill.objects.filter(skill__in=skills)
        return {row.pk for row in held if (row.character_id, row.skill_id) in own}
    same = {"character": OuterRef("character"), "skill": OuterRef("skill")}
    rolled = Entry.with_secrets.filter(**same, undo=None, undoes=None, reveals=None)
    changed = Effect.objects.filter(
        **same, entry__undo=None, entry__undoes=None, entry__reveals=None
    )
    rows = SheetSkill.objects.filter(
        ~Q(value=write.campaign.rules.untrained)
        | Exists(rolled)
        | Exists(changed.exclude(before=F("after"))),
        skill__in=skills,
    )
    return set(rows.values_list("pk", flat=True))


def merge_mentors(other: Skill, into: Skill) -> None:
    for taught in other.mentor_skills.all():
        kept, _created = into.mentor_skills.get_or_create(
            mentor_id=taught.mentor_id, defaults={"value": 0}
        )
        kept.value, kept.shared = max(kept.value, taught.value), kept.shared or taught.shared
        kept.save()
        taught.delete()
