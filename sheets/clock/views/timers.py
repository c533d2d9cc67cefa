from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaign.pages import TableRequest, back, posted, prompt
from campaign.web.decorators import FORM, WRITE, at_table
from sheets import access
from sheets.clock.actions import timers
from sheets.clock.forms import LengthenForm, TimerForm
from sheets.clock.queries import timers_known_to, used_before
from sheets.models import Timer


@at_table(FORM)
def start(
    request: TableRequest, character_id: int | None = None, secret: bool = False
) -> HttpResponse:
    """The GM's own have a form of their own, so that no slip can show one to the players."""
    seat = request.seat
    whose = None if character_id is None else access.character(seat, character_id)
    timers.require_may_set(seat, whose, secret=secret)
    used = used_before(seat, secret=secret)
    form = TimerForm(posted(request), seat, whose, used, secret=secret)
    if form.is_valid():
        with form.showing_refusals():
            timers.start(request.write, secret=secret, **form.details())
            return back(request, whose.get_absolute_url() if whose else "")
    title = _("A timer behind the screen") if secret else _("Start a timer")
    return prompt(request, form, title, _("Start it"), template="clock/start.html", used=used)


def _timer(request: TableRequest, pk: int) -> Timer:
    timer = get_object_or_404(timers_known_to(request.seat), pk=pk)
    timers.require_may_set(request.seat, timer.character, secret=timer.is_secret)
    return timer


@at_table(FORM)
def lengthen(request: TableRequest, timer_id: int) -> HttpResponse:
    timer = _timer(request, timer_id)
    form = LengthenForm(posted(request), timer)
    if form.is_valid():
        with form.showing_refusals():
            timers.lengthen(request.write, timer, form.cleaned_data["by"])
            return back(request)
    left = 0 if timer.cancelled else timer.span.left(request.campaign.time)
    lead = _("Time left: {time}").format(time=timer.span.unit.counted(left))
    shown = {"template": "clock/timer.html", "timer": timer, "lead": lead}
    return prompt(request, form, timer.name, _("Lengthen it"), **shown)


@at_table(WRITE)
def cancel(request: TableRequest, timer_id: int) -> HttpResponse:
    timers.cancel(request.write, _timer(request, timer_id))
    return back(request)
