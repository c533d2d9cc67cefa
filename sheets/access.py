"""Fetching is the permission check. Secrets are left out here, never hidden in a template."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.compiled import compiled
from campaign.models import Seat
from rules.words import fold
from sheets.actions.undo import check_undoable, latest_step
from sheets.models import Character, Course, Entry, Mentor, MentorSkill, Note, SheetSkill, Skill


@compiled
def _characters(campaign: int, pk: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign, pk=pk)


def character(seat: Seat, pk: int) -> Character:
    for found in _characters(seat.campaign_id, pk):
        found.campaign = seat.campaign
        return found
    raise Http404


def own_character(seat: Seat, pk: int) -> Character:
    found = character(seat, pk)
    require_player_of(seat, found)
    return found


def require_player_of(seat: Seat, character: Character) -> None:
    if not character.is_played_by(seat):
        raise PermissionDenied(f"Only {character}’s player or the GM can do that. Ask them.")


def entry(seat: Seat, number: int) -> Entry:
    return get_object_or_404(seat.campaign.entries, number=number)


def undoable_entry(seat: Seat, number: int) -> Entry:
    found = entry(seat, number)
    if seat.is_gm or found.seat_id == seat.pk:
        check_undoable(found)
    if not seat.is_gm and latest_step(seat) != number:
        raise PermissionDenied(
            "You can undo only the latest thing that you did yourself. Ask the GM for the rest."
        )
    return found


def skills(campaign: int) -> QuerySet[Skill]:
    """Those that the table knows of. A skill that only a hidden mentor has is a secret too."""
    on_a_sheet = Exists(SheetSkill.objects.filter(skill=OuterRef("pk")))
    in_the_log = Exists(Entry.objects.filter(skill=OuterRef("pk")))
    known = Q(listed=True) | on_a_sheet | in_the_log
    return Skill.objects.filter(known, campaign=campaign, merged_into=None)


def readable_notes(seat: int, *, gm: bool) -> Q:
    """A note on a sealed roll may tell how it fell, so it is sealed with it."""
    return Q(seat=seat) | (Q(seat__isnull=False) if gm else Q(entry__seal=None))


def notes(seat: Seat) -> QuerySet[Note]:
    return seat.campaign.notes.filter(readable_notes(seat.pk, gm=seat.is_gm))


def own_note(seat: Seat, pk: int) -> Note:
    found = get_object_or_404(notes(seat), pk=pk)
    if found.seat_id != seat.pk:
        raise PermissionDenied("Only its writer can change a note. Add one of your own.")
    return found


def at_letters(seat: Seat) -> Seat:
    """Pips has no training, so there its pages do not exist."""
    if seat.campaign.system != "letters":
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


def courses(seat: Seat) -> QuerySet[Course]:
    """Until it begins, a course is between its player and the GM: it may name a hidden mentor."""
    everyones = Course.objects.filter(campaign=seat.campaign_id)
    begun = Q(stage="open") | (Q(stage="ended") & ~Q(ending__in=["declined", "withdrawn"]))
    return everyones if seat.is_gm else everyones.filter(begun | Q(student__seat=seat))


def own_course(seat: Seat, pk: int) -> Course:
    course = get_object_or_404(courses(seat), pk=pk)
    require_player_of(seat, course.student)
    return course
