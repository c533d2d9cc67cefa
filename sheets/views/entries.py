"""One entry of the log: reading it, undoing it, and notes on it."""

from django.http import HttpResponse

from campaign.models import Seat
from campaign.pages import TableRequest, back, page, posted, prompt
from campaign.table import FORM, READ, at_table
from sheets import access
from sheets.actions import notes, sessions
from sheets.actions import undo as undoing
from sheets.forms.play import NoteForm, UndoForm
from sheets.log import lines
from sheets.models import Entry


def line_of(seat: Seat, entry: Entry) -> lines.Line:
    return lines.read(seat, Entry.objects.filter(pk=entry.pk))[0]


@at_table(READ)
def entry(request: TableRequest, number: int) -> HttpResponse:
    found = access.entry(request.seat, number)
    changed = found.effects.exclude(skill=None).select_related("character", "skill__merged_into")
    touched = [(found.character, found.skill), *((e.character, e.skill) for e in changed)]
    return page(
        request,
        "history/entry.html",
        entry=found,
        lines=[line_of(request.seat, found)],
        session=sessions.holding(found),
        stories=list({(who, skill.current): 0 for who, skill in touched if who and skill}),
    )


@at_table(FORM)
def undo(request: TableRequest, number: int) -> HttpResponse:
    found = access.undoable_entry(request.seat, number)
    form = UndoForm(posted(request))
    if form.is_valid():
        with form.showing_refusals():
            undoing.undo(request.turn, found, form.cleaned_data["why"])
            return back(request, (found.character or found).get_absolute_url())
    return prompt(request, form, "Undo this?", "Undo it", lead=line_of(request.seat, found).html)


@at_table(FORM)
def add_note(request: TableRequest, number: int) -> HttpResponse:
    found = access.entry(request.seat, number)
    form = NoteForm(posted(request))
    if form.is_valid():
        notes.add_note(request.turn, found, form.cleaned_data["text"])
        return back(request, found.get_absolute_url())
    return prompt(request, form, "Add a note", "Save", lead=line_of(request.seat, found).html)


@at_table(FORM)
def edit_note(request: TableRequest, note_id: int) -> HttpResponse:
    note = access.own_note(request.seat, note_id)
    form = NoteForm(posted(request), initial={"text": note.text})
    if form.is_valid():
        notes.edit_note(request.turn, note, form.changes.get("text", note.text))
        return back(request, (note.entry or note.game_session or note.campaign).get_absolute_url())
    return prompt(request, form, "Change your note", "Save", lead="Empty it to remove it.")
