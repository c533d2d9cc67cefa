"""Who might teach a character."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaign.models import Seat
from rules.names import by_name, sort_key
from sheets.models import (
    Character,
    Mentor,
    MentorSkill,
    SheetSkill,
)
from sheets.skills.names import find_skill
from sheets.training.access import mentor_skills
from sheets.training.cards import CourseCard
from sheets.training.eligibility import Eligibility
from sheets.training.terms import USUAL_WEEKS, in_guild, with_mentor, with_tutor

MOST_OFFERS = 40  # past this the skill is picked first, and then the teacher


class TeacherCard(NamedTuple):
    who: Mentor | Character
    offers: list[CourseCard]  # first those that they can teach this student

    @property
    def can_teach(self) -> bool:
        return not self.offers[0].mismatch

    @property
    def has_one_price(self) -> bool:
        """A guild may lower that of some skills only."""
        return len({offer.by_guild for offer in self.offers}) == 1


class Offers(NamedTuple):
    teachers: list[TeacherCard]
    skills: list[tuple[int, str]]  # keys and names to pick from, if there are too many teachers
    is_narrowed: bool = False  # to the skill that was picked


def offers_for(
    seat: Seat, student: Character, others: list[Character], picked: Mapping[str, Any]
) -> Offers:
    """Who might teach a character: everybody or, if they are many, a picked skill's or mentor."""
    rules = seat.campaign.rules
    tutors = {each.pk: each for each in others if each.teaches and each != student}
    enough = Q(value__gte=rules.require_training().lowest_teacher)
    if rules.has_bases:  # or else each would offer every skill that they have ever rolled
        has = student.sheet_skills.filter(skill=OuterRef("skill")).values("value")
        enough = Q(value__gt=Coalesce(Subquery(has), "skill__base", rules.untrained))
    mentored = mentor_skills(seat, student)
    tutored = SheetSkill.objects.filter(enough, character__in=tutors)
    counts: Counter[tuple[int, str]] = Counter()
    for rows in mentored, tutored:
        for pk, name, count in rows.values_list("skill", "skill__name").annotate(Count("pk")):
            counts[pk, name] += count
    if counts.total() <= MOST_OFFERS:
        return Offers(_teachers(seat, student, mentored, tutored, tutors), [])
    skills = by_name(counts, lambda skill: skill[1])
    for pk, _name in skills:
        if str(pk) == picked.get("skill"):
            mentored, tutored = mentored.filter(skill=pk), tutored.filter(skill=pk)
            return Offers(_teachers(seat, student, mentored, tutored, tutors), [], is_narrowed=True)
    if (mentor := picked.get("teacher", "")[:18]).isdecimal():
        own = _teachers(seat, student, mentored.filter(mentor=mentor), tutored.none(), tutors)
        return Offers(own, [], is_narrowed=True)
    return Offers([], skills)


def _teachers(
    seat: Seat,
    student: Character,
    mentored: QuerySet[MentorSkill],
    tutored: QuerySet[SheetSkill],
    tutors: dict[int, Character],
) -> list[TeacherCard]:
    """First those who can teach the student, then those who cannot."""
    eligibility, found = Eligibility.of(seat.campaign), []
    for taught in mentored:
        eligibility.mentors[taught.mentor_id, taught.skill_id] = taught.value
        course = with_mentor(student, taught)
        found.append(CourseCard(course, eligibility, seat, in_guild(student, taught)))
    for row in tutored.select_related("skill"):
        eligibility.sheets[row.character_id, row.skill_id] = row.value
        course = with_tutor(student, tutors[row.character_id], row.skill)
        found.append(CourseCard(course, eligibility, seat))
    eligibility.read(*(card.course for card in found))
    teachers: dict[Mentor | Character, TeacherCard] = {}
    for card in sorted(found, key=lambda c: (bool(c.mismatch), sort_key(c.course.skill.name))):
        card.course.weeks, teacher = USUAL_WEEKS, card.course.teacher
        teachers.setdefault(teacher, TeacherCard(teacher, [])).offers.append(card)
    return sorted(teachers.values(), key=lambda t: (not t.can_teach, sort_key(t.who.name)))


def mentors_in(gm: Seat, student: Character, skill: str) -> list[CourseCard]:
    """Those who could teach it, hidden or not, for the GM to answer a seeking with."""
    taught = mentor_skills(gm, student).filter(skill=find_skill(gm.campaign, skill))
    teachers = _teachers(gm, student, taught, SheetSkill.objects.none(), {})
    return [teacher.offers[0] for teacher in teachers if teacher.can_teach]
