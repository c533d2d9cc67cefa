"""Which mentors and courses a seat may see."""

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.models import Seat
from rules.names import fold
from sheets.access import require_owner_of
from sheets.models import Character, Course, Mentor, MentorSkill, Seeking, Stage, Status

# Courses whose next week could be rolled, as far as that depends on who is in play.
RUNNING = Q(stage=Stage.OPEN, student__status=Status.ACTIVE) & (
    Q(mentor__retired=False) | Q(tutor__teaches=True, tutor__status=Status.ACTIVE)
)
UNANSWERED = Q(closed=False, mentor=None, word="")


def with_training(seat: Seat) -> Seat:
    """Pips has no training, so there its pages do not exist."""
    if not seat.campaign.rules.training:
        raise Http404
    return seat


def mentor_skills(seat: Seat, student: Character) -> QuerySet[MentorSkill]:
    """What mentors teach, as far as a character knows of them (T9). The GM knows them all."""
    mentors = Mentor.objects.filter(campaign=seat.campaign_id, retired=False)
    taught = MentorSkill.objects.filter(mentor__in=mentors).select_related("mentor", "skill")
    if seat.is_gm:
        return taught
    guilds = mentors.exclude(guild="").values_list("guild", flat=True)
    own = [guild for guild in guilds if fold(guild) == fold(student.guild)]
    known = Q(mentor__shown=True) | Q(shared=True, mentor__guild__in=own)
    return taught.filter(known).defer("mentor__notes")


def visible_courses(seat: Seat) -> QuerySet[Course]:
    """Until it begins, a course is between its player and the GM: it may name a hidden mentor."""
    everyones = Course.objects.filter(campaign=seat.campaign_id, student__undone=False)
    begun = Q(stage="open") | (Q(stage="ended") & ~Q(ending__in=["declined", "withdrawn"]))
    return everyones if seat.is_gm else everyones.filter(begun | Q(student__seat=seat))


def own_course(seat: Seat, pk: int) -> Course:
    course = get_object_or_404(visible_courses(seat), pk=pk)
    require_owner_of(seat, course.student)
    return course


def open_seekings(seat: Seat) -> QuerySet[Seeking]:
    """A GM's are those that wait for an answer, and those of their own characters."""
    found = Seeking.objects.filter(campaign=seat.campaign_id, closed=False)
    waiting = UNANSWERED if seat.is_gm else Q()
    found = found.filter(waiting | Q(student__seat=seat), student__status=Status.ACTIVE)
    return found.select_related("student", "mentor").defer("mentor__notes").order_by("pk")


def own_seeking(seat: Seat, pk: int) -> Seeking:
    own = Q() if seat.is_gm else Q(student__seat=seat)
    return get_object_or_404(seat.campaign.seekings.filter(own), pk=pk)
