"""The skills of a sheet, and of a campaign."""

from typing import Any, NamedTuple

from django.db.models import Exists, FilteredRelation, OuterRef, Q, QuerySet

from campaign.models import Campaign
from rules.names import by_name
from rules.skill_lines import Line
from rules.system import System
from sheets.models import Character, Course, Effect, Entry, MentorSkill, SheetSkill, Skill
from sheets.models.log import Entries


class SkillRow(NamedTuple):
    """A skill as a sheet shows it. `pk` is the campaign's skill."""

    pk: int
    name: str
    value: int
    chosen: bool = False
    barred: bool = False
    ticked: bool = False
    start: int = 0  # where it stands on a sheet that has not changed it
    never_ticks: bool = False


def sheet_rows(character: Character) -> list[SkillRow]:
    """The campaign's list and the character's own skills, in alphabetical order (B1)."""
    own = FilteredRelation("sheet_skills", condition=Q(sheet_skills__character=character.pk))
    found = (
        Skill.objects.annotate(own=own)
        .filter(Q(listed=True) | Q(own__isnull=False), campaign=character.campaign_id)
        .values_list(
            *("pk", "name", "base", "never_ticks"),
            *("own__value", "own__chosen", "own__barred", "own__ticked"),
        )
    )
    rows, rules = [], character.campaign.rules
    for pk, name, base, never, value, chosen, barred, ticked in by_name(found, lambda row: row[1]):
        start, flags = rules.starts_at(base), (bool(chosen), bool(barred), bool(ticked))
        rows.append(SkillRow(pk, name, start if value is None else value, *flags, start, never))
    return rows


def blank_rows(campaign: Campaign) -> list[SkillRow]:
    """Those of a sheet on which nothing is written."""
    listed, start = by_name(campaign.skills.filter(listed=True)), campaign.rules.starts_at
    return [
        SkillRow(s.pk, s.name, start(s.base), start=start(s.base), never_ticks=s.never_ticks)
        for s in listed
    ]


def arranged(rows: list[SkillRow], rules: System) -> dict[str, list[SkillRow]]:
    """What a character is good at or has ticked, the best first; what they cannot do; the rest."""
    best_first = sorted(rows, key=lambda row: -row.value)
    good = [row for row in best_first if row.value > row.start or row.ticked]
    unable = [row for row in best_first if row.value < row.start and not rules.has_bases]
    placed = {*good, *unable}
    return {"good": good, "unable": unable, "untouched": [r for r in rows if r not in placed]}


def listed_names(campaign: Campaign) -> list[str]:
    return by_name(campaign.skills.filter(listed=True).values_list("name", flat=True))


def listed_lines(campaign: Campaign) -> list[Line]:
    listed = by_name(campaign.skills.filter(listed=True))
    return [Line(each.name, each.base, never_ticks=each.never_ticks) for each in listed]


def known_skills(campaign: int) -> QuerySet[Skill]:
    """Those that the table knows of. A skill that only a hidden mentor has is a secret too."""
    known = Q(listed=True) | _has(SheetSkill.objects.all()) | _has(_played(Entry.objects.all()))
    return Skill.objects.filter(known, campaign=campaign, merged_into=None)


def unused_skills(campaign: int) -> QuerySet[Skill]:
    """Those that no sheet, mentor or course has, and that nothing standing in the log involves."""
    changes = Effect.objects.filter(entry__undo=None, entry__undoes=None, entry__reveals=None)
    uses = SheetSkill.objects.all(), MentorSkill.objects.all(), Course.objects.all()
    unused = (~_has(rows) for rows in (*uses, _played(Entry.with_secrets.all()), changes))
    return Skill.objects.filter(*unused, campaign=campaign, merged_into=None)


def leftovers(campaign: int) -> QuerySet[Skill]:
    """Unused skills that stay only because the log points to them, as after an undone typo."""
    logged = _has(Entry.with_secrets.all()) | _has(Effect.objects.all())
    return unused_skills(campaign).filter(logged, listed=False, ability="")


def all_skills(campaign: int) -> QuerySet[Skill]:
    """The skills that the GM can rename, merge or delete."""
    unmerged = Skill.objects.filter(campaign=campaign, merged_into=None)
    return unmerged.exclude(pk__in=leftovers(campaign))


def _has(rows: QuerySet[Any]) -> Exists:
    return Exists(rows.filter(skill=OuterRef("pk")))


def _played(entries: Entries) -> Entries:
    return entries.filter(undo=None, undoes=None, reveals=None).lacking("renamed")


def tied_skills(campaign: Campaign) -> QuerySet[Skill]:
    """Those that are tied to an ability which the sheets have (C4)."""
    keys = [each.key for each in campaign.abilities]
    return campaign.skills.filter(merged_into=None, ability__in=keys)
