"""Making a course on its usual terms, checking its stage, and saving it."""

from typing import Any

from django.utils.translation import gettext as _

from rules.names import fold
from rules.refusal import Refusal
from sheets.models import Character, Course, MentorSkill, Skill, Stage

PENDING = (Stage.ASKED, Stage.OFFERED)
USUAL_WEEKS = 4


def in_guild(student: Character, taught: MentorSkill) -> bool:
    guild = fold(student.guild)
    return taught.shared and bool(guild) and guild == fold(taught.mentor.guild)


def with_mentor(student: Character, taught: MentorSkill) -> Course:
    """An unsaved course on a mentor's usual terms (T8, T9)."""
    mentor = taught.mentor
    course = Course(campaign_id=student.campaign_id, student=student, skill=taught.skill)
    course.mentor, course.quest = mentor, mentor.quest
    course.fee = mentor.members_fee if in_guild(student, taught) else mentor.fee
    return course


def with_tutor(student: Character, tutor: Character, skill: Skill) -> Course:
    return Course(campaign_id=student.campaign_id, student=student, skill=skill, tutor=tutor)


def expect(course: Course, *stages: Stage) -> None:
    if course.stage not in stages:
        moved = _("That course now stands at “{stage}”. Look at it again on the Training page.")
        raise Refusal(moved.format(stage=course.get_stage_display()))


def save_course(course: Course, **changes: Any) -> None:
    """Each save is a new version, so that a button drawn before it is refused."""
    for field, value in changes.items():
        setattr(course, field, value)
    course.version += 1
    course.save()
