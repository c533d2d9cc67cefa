"""The campaign's list of skills, and their spellings (B1)."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q
from django.utils.translation import gettext as _

from campaign.access import require_gm
from campaign.writing import stamps
from campaign.writing.writes import Write, action
from rules.names import by_name, fold, pick, spelling, tidy
from rules.refusal import Refusal
from rules.skill_lines import Line
from sheets.campaigns.skill_list.bases import Base, move_bases
from sheets.campaigns.skill_list.merging import merge_mentors, merge_sheets, point_to
from sheets.log.record import record
from sheets.models import Skill
from sheets.skills.events import SkillsChanged
from sheets.skills.names import check_room, finder, new_skill, respell
from sheets.skills.queries import all_skills, known_skills, leftovers, unused_skills

UNLISTED = {"listed": False, "base": None, "never_ticks": False}


@action
def rename_skill(write: Write, skill: Skill, name: str) -> None:
    require_gm(write.seat)
    taken = pick(name, all_skills(write.campaign.pk).exclude(pk=skill.pk))
    # Two skills whose names already compare equal (see skills/twins.py) may keep doing so.
    if taken and (fold(name) != fold(skill.name) or taken.folded == spelling(name)):
        raise Refusal(
            _("There is a skill called {name} already. Merge the two instead.").format(name=taken),
            "B1",
        )
    for gone in leftovers(write.campaign.pk).filter(folded=spelling(name)).exclude(pk=skill.pk):
        point_to(skill, gone)
    if _is_unseen(skill):
        write.touch_only(stamps.GM)
    _rename(write, skill, name)


def _rename(write: Write, skill: Skill, name: str) -> None:
    if name != skill.name:
        renamed = SkillsChanged(renamed=skill.name, unannounced=_is_secret(skill))
        if not renamed.unannounced:
            write.campaign.seekings.filter(skill=skill.name).update(skill=tidy(name))
        record(write, renamed, skill=respell(skill, name))


def _is_secret(skill: Skill) -> bool:
    """Whether the log must not name it, as when only a hidden mentor has the skill."""
    return not known_skills(skill.campaign_id).filter(pk=skill.pk).exists()


def _is_unseen(skill: Skill) -> bool:
    """A secret that is on no player's training page either (T9)."""
    offered = skill.mentor_skills.filter(Q(mentor__shown=True) | Q(shared=True))
    return _is_secret(skill) and not offered.exists() and not skill.courses.exists()


@action
def merge_skills(write: Write, other: Skill, into: Skill) -> None:
    """Make two skills one. A call for either stays open."""
    require_gm(write.seat)
    if other == into:
        raise Refusal(_("Pick a different skill to merge it into."), "B1")
    merged = SkillsChanged(
        merged=other.name,
        added=(into.name,) if other.listed and not into.listed else (),
        tied="" if into.ability else other.ability,
        unannounced=_is_secret(other),
    )
    record(write, merged, skill=into)
    if _is_unseen(other) and _is_unseen(into):
        write.touch_only()
    into.listed, into.ability = into.listed or other.listed, into.ability or other.ability
    into.save()
    if into.base is None and other.base is not None:
        move_bases(write, {into: Base(other.base, other.never_ticks)})
    merge_sheets(write, other, into)
    merge_mentors(other, into)
    other.courses.update(skill=into)
    if not (merged.unannounced or _is_secret(into)):
        write.campaign.seekings.filter(skill=other.name).update(skill=into.name)
    point_to(into, other)
    check_room(write.campaign)


@action
def delete_skill(write: Write, skill: Skill) -> None:
    """If the log points to it, its row stays behind as one of the `leftovers`."""
    require_gm(write.seat)
    if not unused_skills(write.campaign.pk).filter(pk=skill.pk).exists():
        used = _("{skill} has been used, so it stays. Rename it, or merge it into another.")
        raise Refusal(used.format(skill=skill), "B1")
    if skill.listed:
        record(write, SkillsChanged(removed=(skill.name,)))
    else:
        write.touch_only(stamps.GM)
    Skill.objects.filter(pk=skill.pk).update(ability="", **UNLISTED)
    if not leftovers(write.campaign.pk).filter(pk=skill.pk).exists():
        skill.delete()


@action
def set_list(write: Write, names: Iterable[str]) -> None:
    """Choose the skills on every sheet. One taken off stays on the sheets that have used it."""
    require_gm(write.seat)
    current = set(write.campaign.skills.filter(listed=True))
    wanted = _skills_for(write, names)
    added, removed = wanted - current, current - wanted
    Skill.objects.filter(pk__in=[skill.pk for skill in added]).update(listed=True)
    Skill.objects.filter(pk__in=[skill.pk for skill in removed]).update(**UNLISTED)
    check_room(write.campaign)
    if added or removed:
        record(write, SkillsChanged(added=_names(added), removed=_names(removed)))


@action
def set_lines(write: Write, lines: Iterable[Line]) -> None:
    """Choose the skills on every sheet, with their bases. One with no number gets `untrained`."""
    require_gm(write.seat)
    named, rules = {line.name: line for line in lines}, write.campaign.rules
    set_list(write, named)
    if rules.has_bases:
        find = finder(write.campaign)
        bases = {
            skill: Base(rules.starts_at(line.number), line.never_ticks)
            for name, line in named.items()
            if (skill := find(name))
        }
        move_bases(write, bases)


def _skills_for(write: Write, names: Iterable[str]) -> set[Skill]:
    """A listed skill that is typed in another way is renamed.

    A spelling that was merged away, typed beside the one that was kept, is its own skill again.
    """
    find, gone = finder(write.campaign), set(leftovers(write.campaign.pk))
    typed: dict[Skill, list[str]] = defaultdict(list)
    new: dict[str, str] = {}
    for name in map(tidy, names):
        if skill := find(name):
            typed[skill].append(name)
        else:
            new.setdefault(fold(name), name)
    for skill, spellings in typed.items():
        name = (
            skill.name if skill.name in spellings else pick(skill.name, spellings) or spellings[0]
        )
        new |= {fold(each): each for each in spellings if fold(each) != fold(name)}
        if skill in gone:
            respell(skill, name)
        elif skill.listed:
            _rename(write, skill, name)
    return {*typed, *(new_skill(write.campaign, name) for name in new.values())}


def _names(skills: Iterable[Skill]) -> tuple[str, ...]:
    return tuple(by_name(skill.name for skill in skills))
