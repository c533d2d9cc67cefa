from django.db import models
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.models import Campaign
from rules.clock import WEEK, weeks_due
from sheets.models.characters import Character, Colour, Skill


def face_of(mentor: str) -> dict[str, str]:
    """It follows from the name. That ends in its own part, as Mother Ash and The Hermit do."""
    return {
        "name": mentor.rpartition(" ")[2],
        "colour": Colour.values[sum(map(ord, mentor)) % len(Colour)],
    }


class Mentor(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="mentors")
    name = models.CharField(max_length=limits.NAME)
    place = models.CharField(max_length=limits.LINE, blank=True)
    about = models.CharField(max_length=limits.LINE, blank=True, db_default="")
    teaching = models.PositiveSmallIntegerField(null=True, blank=True)  # their TEACHER value
    fee = models.PositiveIntegerField(default=0)
    quest = models.CharField(max_length=limits.LINE, blank=True)
    guild = models.CharField(max_length=limits.NAME, blank=True)
    members_fee = models.PositiveIntegerField(default=0)
    notes = models.TextField(blank=True)  # the GM's alone
    shown = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def face(self) -> dict[str, str]:
        return face_of(self.name)


class MentorSkill(models.Model):
    mentor = models.ForeignKey(Mentor, models.CASCADE, db_index=False, related_name="skills")
    skill = models.ForeignKey(Skill, models.CASCADE, related_name="mentor_skills")
    value = models.PositiveSmallIntegerField()
    shared = models.BooleanField(default=False)  # with the mentor's guild (T9)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["mentor", "skill"], name="one_rating_per_skill")
        ]


class Stage(models.TextChoices):
    ASKED = "asked", gettext_lazy("Waiting for the GM")
    OFFERED = "offered", gettext_lazy("Waiting for the player")
    OPEN = "open", gettext_lazy("Under way")
    ENDED = "ended", gettext_lazy("Ended")


class Ending(models.TextChoices):
    TEACHER_FAILED = "teacher_failed", gettext_lazy("the teacher failed")
    UNABLE = "unable", gettext_lazy("the student dropped to the lowest rating")
    OUTGROWN = "outgrown", gettext_lazy("the teacher has no more to teach")
    LEARNED = "learned", gettext_lazy("the skill grew")
    WEEKS_DONE = "weeks_done", gettext_lazy("the agreed weeks are over")
    STOPPED = "stopped", gettext_lazy("it was stopped")
    DECLINED = "declined", gettext_lazy("the GM declined")
    WITHDRAWN = "withdrawn", gettext_lazy("the player withdrew")


class Course(models.Model):
    """One student, one teacher and one skill. The teacher is a mentor or a character."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="courses")
    student = models.ForeignKey(Character, models.CASCADE, related_name="courses")
    skill = models.ForeignKey(Skill, models.CASCADE, related_name="courses")
    mentor = models.ForeignKey(
        Mentor, models.CASCADE, null=True, blank=True, related_name="courses"
    )
    tutor = models.ForeignKey(
        Character, models.CASCADE, null=True, blank=True, related_name="courses_taught"
    )
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.ASKED)
    ending = models.CharField(max_length=15, choices=Ending, blank=True)
    weeks = models.PositiveSmallIntegerField()
    weeks_done = models.PositiveSmallIntegerField(default=0)
    fee = models.PositiveIntegerField(default=0)
    quest = models.CharField(max_length=limits.LINE, blank=True)
    waived = models.BooleanField(default=False, db_default=False)  # the next week's fee (T8)
    quest_done = models.BooleanField(default=False)
    began = models.PositiveIntegerField(null=True, blank=True)  # the day that it could (W3)
    word = models.CharField(max_length=limits.LINE, blank=True)  # from the GM to the player
    closed = models.BooleanField(default=False)  # this teacher may not try again (T3)
    unseen = models.BooleanField(default=False, db_default=False)  # the GM's answer, by the player
    # Raised by every change. A form names the one it saw, so two taps count once.
    version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["student"], condition=models.Q(stage="open"), name="one_course_at_a_time"
            ),
            models.CheckConstraint(
                condition=models.Q(mentor=None) ^ models.Q(tutor=None), name="one_teacher"
            ),
        ]

    @property
    def owes_quest(self) -> bool:
        return bool(self.quest) and not self.quest_done

    @property
    def next_fee(self) -> int:
        return 0 if self.waived else self.fee

    @property
    def can_pay(self) -> bool:
        return self.student.coin >= self.next_fee

    def weeks_due(self, today: int) -> int:
        if self.stage != Stage.OPEN or self.owes_quest:
            return 0
        return weeks_due(self.began, today, rolled=self.weeks_done, weeks=self.weeks)

    @property
    def next_due(self) -> int:
        """The day on which its next week falls due."""
        return (self.began or 0) + WEEK * (self.weeks_done + 1)

    @property
    def teacher(self) -> Mentor | Character:
        teacher = self.mentor or self.tutor
        assert teacher  # by the constraint
        return teacher


class Seeking(models.Model):
    """A character looks for a teacher. Only their player and the GM know of it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seekings")
    student = models.ForeignKey(Character, models.CASCADE, related_name="seekings")
    skill = models.CharField(max_length=limits.NAME)  # as typed: it may be one that nobody has
    # The GM's answer: a mentor, a word, or both.
    mentor = models.ForeignKey(
        Mentor, models.CASCADE, null=True, blank=True, related_name="seekings"
    )
    word = models.CharField(max_length=limits.LINE, blank=True)
    closed = models.BooleanField(default=False)  # withdrawn, or its answer was seen

    @property
    def is_answered(self) -> bool:
        return bool(self.mentor_id or self.word)
