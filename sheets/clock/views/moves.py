from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaign.guards import fingerprint, require_as_shown
from campaign.pages import TableRequest, back, page, posted, prompt
from campaign.web.decorators import FORM, at_table
from sheets.clock.actions import moves
from sheets.clock.forms import DayForm, PassForm
from sheets.clock.queries import recent_moves

NOTHING = fingerprint([])


@at_table(FORM, gm=True)
def pass_time(request: TableRequest) -> HttpResponse:
    """Days pass only once the GM has seen what they do. If that is nothing, one tap is enough."""
    form, changed = PassForm(posted(request) or request.GET, request.seat), False
    if form.is_valid() and form.passing and request.POST:
        passing, seen = form.passing, request.POST.get("outcome", NOTHING)
        with form.showing_refusals():
            moved = _("The clock has moved since you saw it, so no more time passed. Look again.")
            require_as_shown(request.POST, request.campaign.time, moved)
            if seen == fingerprint(passing.outcome):
                if form.new_rates:
                    moves.set_rates(request.write, **form.new_rates)
                moves.pass_time(request.write, passing.amount, passing.unit, form.left_out)
                return back(request)
            changed = "outcome" in request.POST
    if "alone" in request.GET and request.htmx:
        return page(request, "clock/pass.html#preview", form=form, alone=True)
    shown = {"changed": changed, "moves": recent_moves(request.campaign)}
    return prompt(request, form, _("Time passes"), "", template="clock/pass.html", **shown)


@at_table(FORM, gm=True)
def set_day(request: TableRequest) -> HttpResponse:
    form = DayForm(posted(request), initial={"day": request.campaign.day})
    if form.is_valid():
        with form.showing_refusals():
            moves.set_day(request.write, form.cleaned_data["day"])
            return back(request)
    lead = _("For a campaign that is under way already. Nobody heals or pays, and no week passes.")
    return prompt(request, form, _("Set the day"), _("Save"), lead=lead)
