"""A box into which skills are typed or pasted with their numbers (K1)."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext as _

from campaign import limits
from campaign.forms import LongText
from rules.names import fold
from rules.skill_lines import Line, read_lines
from rules.system import System
from rules.words import listed
from sheets.skills.asking import AskingForm

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LONGEST_LINE = limits.NAME + 40
MOST_NAMED = 30  # of the lines that cannot be read


class SkillLines(LongText):
    """Cleaned, it is still its text. The form reads it, since it may have to ask about a line."""

    def __init__(self, label: "StrOrPromise", **kwargs: Any) -> None:
        super().__init__(label, LONGEST_LINE * limits.SKILLS_ON_SHEET, **kwargs)


def read_field(
    form: AskingForm, field: str, rules: System, known: Iterable[str] = (), *, bare: bool = True
) -> list[Line]:
    """The lines that can be read. Unless it is `bare`, a name must have a number.

    The others are named, and saving again goes on without them.
    """
    lines: dict[str, Line] = {}
    unread = []
    text = form.cleaned_data.get(field, "")
    for written, line in read_lines(text, set(map(fold, known)), LONGEST_LINE):
        if not line or len(line.name) > limits.NAME or (line.number is None and not bare):
            unread.append(written)
        elif (line.number or 0) > rules.top:
            unread.append(_("{line} (skills stop at {top})").format(line=written, top=rules.top))
        elif lines.setdefault(fold(line.name), line)[1:] != line[1:]:
            unread.append(_("{line} (it is there twice)").format(line=written))
    if len(lines) > limits.SKILLS_ON_SHEET:
        too_many = _("List {most} skills at most.").format(most=limits.SKILLS_ON_SHEET)
        form.add_error(field, forms.ValidationError(too_many))
    elif unread:
        question = _(
            "This cannot be read: {lines}. Write a name and a number, like “{example}”, or save "
            "again to keep the rest without it."
        )
        example = Line(_("Climb"), rules.sample)
        form.ask(field, question.format(lines=_quoted(unread), example=example), about=unread)
    if without := [line.name for line in lines.values() if line.number is None]:
        question = _("This has no number: {lines}. Add one, or save again to start it at {number}.")
        form.ask(field, question.format(lines=_quoted(without), number=rules.untrained), without)
    return list(lines.values())


def _quoted(lines: list[str]) -> str:
    named = [_("“{words}”").format(words=each[:LONGEST_LINE]) for each in lines[:MOST_NAMED]]
    more = len(lines) - len(named)
    return listed(named + [_("{count} more").format(count=more)] * bool(more))
