"""What a merge does to the sheets and mentors that have either skill."""

from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q

from campaign.writing.writes import Write
from sheets.characters.events import Corrected, Created
from sheets.log.bases import typed_or_raised
from sheets.log.events import event_of
from sheets.log.ledger import Ledger
from sheets.models import Counter, Effect, Entry, SheetSkill, Skill
from sheets.skills.events import SkillsChanged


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
        lower = min(
            Held(each.value, written.get((each.character_id, each.skill_id), rules.untrained))
            for each in (old, row)
        )
        back = rules.levels.given_back(lower.written, lower.value)
        ledger.add(old.character, Counter.WAITING, back)
        ledger.set_skill(row, value)
        ledger.set_bar(row, row.barred or old.barred)
        if old.ticked:
            ledger.earn_tick(row)
        row.chosen = row.chosen or old.chosen
        row.save()
        counted = old.pk in touched or (rules.has_bases and old.value > value)
        gave_way = rules.label(old.value) if counted and old.value != value else ""
        if ledger.effects or gave_way:
            ledger.log(Corrected(merged=(other.name, into.name), gave_way=gave_way), old.character)


class Held(NamedTuple):
    """Of two that tie, the one with more gained in it is the lower, and gives that back."""

    value: int
    written: int  # how much of it was copied from paper or set by hand


def _written_in(untrained: int, *skills: Skill) -> dict[tuple[int, int], int]:
    """By character and skill, as the log tells it through corrections and earlier merges."""
    entries = Entry.with_secrets.filter(campaign=skills[0].campaign_id)
    spellings = Skill.objects.filter(Q(merged_into__in=skills) | Q(pk__in=[s.pk for s in skills]))
    by_hand = entries.of(Corrected) | entries.of(Created).saying(paper=True)
    changes = entries.exclude(pk__in=entries.of(Corrected).having("merged"))
    effects = Effect.objects.filter(skill__in=spellings, counter=Counter.SKILL, entry__in=changes)
    typed = set(effects.filter(entry__in=by_hand.standing()).values_list("pk", flat=True))
    steps = [
        *effects.annotate(number=F("entry__number")),
        *entries.of(SkillsChanged).having("merged").filter(skill__in=spellings),
    ]
    merged_away = dict(spellings.exclude(merged_into=None).values_list("name", "pk"))
    held: dict[tuple[int, int], Held] = {}
    for step in sorted(steps, key=lambda step: step.number):
        assert step.skill_id
        if isinstance(step, Effect):
            key = step.character_id, step.skill_id
            written = held[key].written if key in held else untrained
            if step.pk in typed:
                written = min(written + max(step.after - step.before, 0), step.after)
            held[key] = Held(step.after, written)
        elif isinstance(merge := event_of(step), SkillsChanged):
            for (who, skill), was in [*held.items()]:
                if skill == merged_away.get(merge.merged):
                    held[who, step.skill_id] = max(was, held.get((who, step.skill_id), was))
    return {key: each.written for key, each in held.items()}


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
