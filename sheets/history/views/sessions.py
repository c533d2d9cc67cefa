"""Game sessions and their recaps."""

from itertools import pairwise

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.decorators import FORM, READ, WRITE, at_table
from campaign.forms import Form, ShortText
from campaign.pages import TableRequest, back, page, posted, prompt
from sheets.history import actions
from sheets.history.markdown import markdown
from sheets.history.recap import Recap
from sheets.log.actions import notes
from sheets.log.forms import NoteForm
from sheets.log.queries import get_entry
from sheets.models import GameSession

PAGE = 30


class TitleForm(Form):
    title = ShortText(gettext_lazy("Title"), required=False)


def _session_at(request: TableRequest, session_id: int) -> GameSession:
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
    session = _session_at(request, session_id)
    written = Recap(request.seat, session)
    remarks = list(session.notes.select_related("seat").order_by("pk"))
    text = markdown(written, [f"{note.text} ({note.seat})" for note in remarks])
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
    session, form = _session_at(request, session_id), NoteForm(posted(request))
    if form.is_valid():
        notes.add_note(request.write, session, form.cleaned_data["text"])
        return redirect(session)
    return prompt(
        request, form, _("A note on session {number}").format(number=session.number), _("Save")
    )


@at_table(FORM, gm=True)
def set_title(request: TableRequest, session_id: int) -> HttpResponse:
    session = _session_at(request, session_id)
    form = TitleForm(posted(request), initial={"title": session.title})
    if form.is_valid():
        actions.set_title(request.write, session, form.cleaned_data["title"])
        return redirect(session)
    return prompt(request, form, _("Session {number}").format(number=session.number), _("Save"))


@at_table(FORM, gm=True)
def merge(request: TableRequest, session_id: int) -> HttpResponse:
    session, form = _session_at(request, session_id), Form(posted(request))
    if form.is_valid():
        return redirect(actions.merge(request.write, session))
    lead = _("Any downtime between them becomes part of it. You can split it again at any entry.")
    title = _("Merge session {number} with the one before?").format(number=session.number)
    return prompt(request, form, title, _("Merge"), lead=lead)


@at_table(WRITE, gm=True)
def split(request: TableRequest, number: int) -> HttpResponse:
    return redirect(actions.split(request.write, get_entry(request.seat, number)))


@at_table(WRITE, gm=True)
def start(request: TableRequest) -> HttpResponse:
    actions.start(request.write)
    return back(request)


@at_table(WRITE, gm=True)
def end(request: TableRequest) -> HttpResponse:
    actions.end(request.write)
    return back(request)
