"""Game sessions and their recaps."""

from itertools import pairwise

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaign.forms import Form, Line
from campaign.pages import TableRequest, back, page, posted, prompt
from campaign.table import FORM, READ, WRITE, at_table
from sheets import access
from sheets.actions import notes, sessions
from sheets.forms.play import NoteForm
from sheets.history.recap import Recap
from sheets.models import GameSession

PAGE = 30


class TitleForm(Form):
    title = Line("Title", required=False)


def session_at(request: TableRequest, session_id: int) -> GameSession:
    return get_object_or_404(request.campaign.game_sessions, pk=session_id)


@at_table(READ)
def game_sessions(request: TableRequest) -> HttpResponse:
    campaign = request.campaign
    found = campaign.game_sessions.order_by("-number")
    if (before := request.GET.get("before", "")[:9]).isdecimal():
        found = found.filter(number__lt=before)
    shown = list(found[: PAGE + 1])
    ends = [session.last_entry or campaign.last_entry for session in shown]
    return page(
        request,
        "history/sessions.html",
        # Each with its length, and that of the downtime before it.
        sessions=[
            (session, end - session.first_entry + 1, session.first_entry - 1 - previous)
            for session, (end, previous) in zip(shown, pairwise([*ends, 0]), strict=True)
        ][:PAGE],
        since=0 if before else campaign.last_entry - max(ends, default=0),
        older=shown[PAGE - 1].number if len(shown) > PAGE else None,
        playing=campaign.is_playing(),
    )


@at_table(READ)
def recap(request: TableRequest, session_id: int) -> HttpResponse:
    session = session_at(request, session_id)
    written = Recap(request.seat, session)
    remarks = list(session.notes.select_related("seat").order_by("pk"))
    text = written.markdown([f"{note.text} ({note.seat})" for note in remarks])
    if "text" in request.GET:
        return HttpResponse(text, content_type="text/plain; charset=utf-8")
    beside = request.campaign.game_sessions.filter(number__in=[session.number + n for n in (-1, 1)])
    return page(
        request,
        "history/recap.html",
        session=session,
        recap=written,
        remarks=remarks,
        text=text,
        beside=beside.order_by("number"),
    )


@at_table(FORM)
def add_note(request: TableRequest, session_id: int) -> HttpResponse:
    session, form = session_at(request, session_id), NoteForm(posted(request))
    if form.is_valid():
        notes.add_note(request.turn, session, form.cleaned_data["text"])
        return redirect(session)
    return prompt(request, form, f"A note on session {session.number}", "Save")


@at_table(FORM, gm=True)
def set_title(request: TableRequest, session_id: int) -> HttpResponse:
    session = session_at(request, session_id)
    form = TitleForm(posted(request), initial={"title": session.title})
    if form.is_valid():
        sessions.set_title(request.turn, session, form.cleaned_data["title"])
        return redirect(session)
    return prompt(request, form, f"Session {session.number}", "Save")


@at_table(FORM, gm=True)
def merge(request: TableRequest, session_id: int) -> HttpResponse:
    session, form = session_at(request, session_id), Form(posted(request))
    if form.is_valid():
        return redirect(sessions.merge(request.turn, session))
    lead = "Any downtime between them becomes part of it. You can split it again at any entry."
    title = f"Merge session {session.number} with the one before?"
    return prompt(request, form, title, "Merge", lead=lead)


@at_table(WRITE, gm=True)
def split(request: TableRequest, number: int) -> HttpResponse:
    return redirect(sessions.split(request.turn, access.entry(request.seat, number)))


@at_table(WRITE, gm=True)
def start(request: TableRequest) -> HttpResponse:
    sessions.start(request.turn)
    return back(request)


@at_table(WRITE, gm=True)
def end(request: TableRequest) -> HttpResponse:
    sessions.end(request.turn)
    return back(request)
