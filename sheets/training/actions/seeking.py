"""Looking for a teacher. Nothing here is logged, as it is between one player and the GM."""

from django.utils.translation import gettext as _

from campaign import limits
from campaign.access import require_gm
from campaign.writing.writes import Write, action
from rules.names import fold, pick
from rules.refusal import Refusal
from sheets.access import require_in_play, require_owner_of
from sheets.models import Character, Mentor, Seeking
from sheets.skills.queries import sheet_rows
from sheets.training.access import UNANSWERED
from sheets.training.actions.mentors import write_down
from sheets.training.progress import between
from sheets.training.queries import value_in


@action
def seek(write: Write, student: Character, skill: str) -> Seeking:
    require_owner_of(write.seat, student)
    require_in_play(student)
    write.touch_only(*between(student))
    skill = pick(skill, [row.name for row in sheet_rows(student)]) or skill
    if write.campaign.rules.require_training().usual_teacher(value_in(student, skill)) is None:
        best = _("Nobody is far enough ahead of {student} to teach them {skill}.")
        raise Refusal(best.format(student=student, skill=skill), "T1")
    waiting = student.seekings.filter(UNANSWERED)
    names = [fold(each.skill) for each in waiting]
    if fold(skill) in names:
        again = _("{student} is seeking a teacher in {skill} already. Wait for the GM’s answer.")
        raise Refusal(again.format(student=student, skill=skill))
    if len(names) >= limits.SEEKINGS:
        many = _("{student} is seeking {most} teachers already. Withdraw one first.")
        raise Refusal(many.format(student=student, most=limits.SEEKINGS))
    return write.campaign.seekings.create(student=student, skill=skill)


@action
def answer(write: Write, seeking: Seeking, mentor: Mentor | None = None, word: str = "") -> None:
    """A mentor who was hidden is now shown, to every player (T9)."""
    require_gm(write.seat)
    write.touch_only(*between(seeking.student))
    if seeking.closed or seeking.is_answered:
        raise Refusal(_("That was answered or withdrawn meanwhile, so nothing was done."))
    if not (mentor or word):
        raise Refusal(_("Show a mentor, or type a word to the player."))
    if mentor:
        write_down(write, mentor, {}, shown=True)
    seeking.mentor, seeking.word = mentor, word
    seeking.closed = not seeking.student.seat_id  # there is nobody to tell
    seeking.save()


@action
def close(write: Write, seeking: Seeking) -> None:
    """Withdraw it or, if it has its answer, put that away."""
    require_owner_of(write.seat, seeking.student)
    write.touch_only(*between(seeking.student))
    seeking.closed = True
    seeking.save(update_fields=["closed"])
