"""Game sessions and their recaps."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.forms import Form
from campaign.guards import AsShownForm
from campaign.pages import TableRequest, back, page, posted, prompt
from campaign.web.decorators import FORM, READ, WRITE, at_table
from sheets.growth.actions import open_growth
from sheets.history import actions, queries
from sheets.history.forms import TitleForm, WriteUpForm
from sheets.history.recap import Recap
from sheets.history.recap.downtime import downtimes_at
from sheets.history.recap.markdown import markdown
from sheets.log.actions import notes
from sheets.log.forms import NoteForm
from sheets.log.queries import get_entry
from sheets.models import Entry, GameSession
from sheets.rolling.queries import still_sealed


def _session_at(request: TableRequest, session_id: int) -> GameSession:
    """The game session with this id or, if it was merged away, the one that it joined."""
    sessions = request.campaign.game_sessions
    found = sessions.filter(pk=session_id).first()
    return found or get_object_or_404(sessions, former_sessions=session_id)


@at_table(READ)
def recap(request: TableRequest, session_id: int) -> HttpResponse:
    session = _session_at(request, session_id)
    if session.pk != session_id:
        return redirect(reverse("recap", args=[session.campaign_id, session.pk], query=request.GET))
    written = Recap(request.seat, session)
    text = markdown(written)
    if "text" in request.GET:
        return HttpResponse(text, content_type="text/plain; charset=utf-8")
    return page(
        request,
        "history/recap.html",
        session=session,
        recap=written,
        text=text,
        previous=queries.session_before(session),
    )


@at_table(READ)
def downtime(request: TableRequest, number: int) -> HttpResponse:
    """The one that holds an entry. A merge may since have made that part of a game session."""
    if not (number and Entry.visible_to(request.seat).filter(number__gte=number).exists()):
        raise Http404
    for found in downtimes_at(request.seat, [number]):
        return page(request, "history/downtime.html", downtime=found)
    return redirect(request.campaign.game_sessions.filter(first_entry__lte=number).latest("number"))


@at_table(FORM)
def add_note(request: TableRequest, session_id: int) -> HttpResponse:
    session = _session_at(request, session_id)
    form = NoteForm(posted(request), request.seat, session)
    if form.is_valid():
        notes.add_note(request.write, session, form.cleaned_data["text"])
        return redirect(session)
    return prompt(
        request, form, _("A note on session {number}").format(number=session.number), _("Save")
    )


@at_table(FORM)
def write_up(request: TableRequest, session_id: int) -> HttpResponse:
    session = _session_at(request, session_id)
    form = WriteUpForm(posted(request), session)
    if form.is_valid():
        actions.set_write_up(request.write, session, form.changes.get("write_up", session.write_up))
        return redirect(session)
    return page(request, "history/write_up.html", session=session, form=form)


@at_table(FORM, gm=True)
def set_title(request: TableRequest, session_id: int) -> HttpResponse:
    session = _session_at(request, session_id)
    form = TitleForm(posted(request), initial={"title": session.title})
    if form.is_valid():
        actions.set_title(request.write, session, form.changes.get("title", session.title))
        return redirect(session)
    return prompt(request, form, _("Session {number}").format(number=session.number), _("Save"))


@at_table(FORM, gm=True)
def merge(request: TableRequest, session_id: int) -> HttpResponse:
    session = _session_at(request, session_id)
    if session.pk != session_id:  # somebody else has just merged it
        return redirect(session)
    earlier = queries.require_session_before(session)
    form = AsShownForm(posted(request), about=(earlier.pk, earlier.title, session.title))
    if form.is_valid():
        return redirect(actions.merge(request.write, session))
    lead = _("Any downtime between them becomes part of it. You can split it again at any entry.")
    if earlier.title and session.title not in ("", earlier.title):
        titles = _("It will be called “{kept}”, and the title “{lost}” goes.")
        lead = f"{titles.format(kept=earlier.title, lost=session.title)} {lead}"
    if earlier.write_up and session.write_up:
        lead += " " + _("Both write-ups are kept, one after the other.")
    title = _("Merge session {number} with the one before?").format(number=session.number)
    return prompt(request, form, title, _("Merge"), lead=lead)


@at_table(FORM, gm=True)
def split(request: TableRequest, number: int) -> HttpResponse:
    entry, form = get_entry(request.seat, number), Form(posted(request))
    if form.is_valid():
        return redirect(actions.split(request.write, entry))
    lead = _(
        "Entry {number} begins a new game session, and the later ones are renumbered. "
        "The title, the write-up and the notes stay with the earlier half."
    ).format(number=number)
    return prompt(request, form, _("Split the game session here?"), _("Split"), lead=lead)


@at_table(WRITE, gm=True)
def start(request: TableRequest) -> HttpResponse:
    actions.start(request.write)
    return back(request)


@at_table(FORM, gm=True)
def end(request: TableRequest) -> HttpResponse:
    latest = request.campaign.game_sessions.order_by("number").last()
    form = AsShownForm(posted(request), about=latest)
    if form.is_valid():
        actions.end(request.write)
        if "grow" in request.POST:
            open_growth(request.write)
        return back(request)
    lead = _("Rolls that phones still owe are called off, and the next roll starts a new one.")
    offer = {"template": "growth/ending.html", "sealed": still_sealed(request.campaign.pk)}
    shown = offer if request.campaign.rules.growth else {}
    return prompt(request, form, _("End this game session?"), _("End it"), lead=lead, **shown)
