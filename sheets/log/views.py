"""Undoing an entry, notes on one, and cancelling a write that is waiting."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from campaign.pages import TableRequest, back, page, posted, prompt
from campaign.web.decorators import FORM, WRITE, at_table
from sheets.log import queries
from sheets.log.actions import cancelling, notes
from sheets.log.actions.undo import undo
from sheets.log.forms import NoteForm, UndoForm
from sheets.log.lines import line_of
from sheets.log.undoable import require_undoable


@at_table(FORM)
def undo_entry(request: TableRequest, number: int) -> HttpResponse:
    entry = queries.get_entry(request.seat, number)
    require_undoable(request.seat, entry)
    sealed = hasattr(entry, "seal")
    form = UndoForm(posted(request), sealed=sealed, unannounced=sealed and entry.is_secret)
    if form.is_valid():
        with form.showing_refusals():
            undo(request.write, entry, form.cleaned_data["why"])
            if entry.character and entry.character.undone:  # the page may have been theirs
                return redirect(request.campaign)
            return back(request, (entry.character or entry).get_absolute_url())
    told = line_of(request.seat, getattr(entry, "reveal", entry))
    return prompt(request, form, _("Undo this?"), _("Undo it"), lead=told.html)


@at_table(FORM)
def add_note(request: TableRequest, number: int) -> HttpResponse:
    entry = queries.get_entry(request.seat, number)
    form = NoteForm(posted(request), request.seat, entry)
    if form.is_valid():
        notes.add_note(request.write, entry, form.cleaned_data["text"])
        return back(request, entry.get_absolute_url())
    return prompt(request, form, _("Add a note"), _("Save"), lead=line_of(request.seat, entry).html)


@at_table(FORM)
def edit_note(request: TableRequest, note_id: int) -> HttpResponse:
    note = get_object_or_404(queries.notes_for(request.seat), pk=note_id)
    queries.require_writer(request.seat, note)
    form = NoteForm(posted(request), request.seat, note.about, note.text)
    if form.is_valid():
        notes.edit_note(request.write, note, form.changes.get("text", note.text))
        return back(request, note.about.get_absolute_url())
    lead = _("Empty it to remove it.")
    return prompt(request, form, _("Change your note"), _("Save"), lead=lead)


@at_table(WRITE)
def cancel(request: TableRequest) -> HttpResponse:
    try:
        for unpaid in cancelling.cancel(request.write, request.POST.get("write", "")):
            messages.info(request, f"{unpaid}.")
    except cancelling.TooLate as refusal:
        return page(request, "refused.html", title=_("Too late to cancel"), refusal=refusal)
    return back(request)
