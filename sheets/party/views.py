from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaign.decorators import FORM, READ, at_table
from campaign.pages import TableRequest, back, page, posted, prompt
from campaign.seats.queries import knocks_for
from sheets.dice import queries as dice
from sheets.gear import queries as gear
from sheets.party import actions, queries, roster
from sheets.party.forms import RewardForm


@at_table(READ)
def party(request: TableRequest) -> HttpResponse:
    seat, everyone = request.seat, roster.read_party(request.campaign)
    recent, call, sealed, older_sealed = queries.lately(seat, everyone)
    return page(
        request,
        "party/page.html",
        **(dice.panel(seat, None) if seat.is_gm else {}),
        **gear.on_party_page(seat),
        party=everyone,
        cards=roster.cards(seat, everyone),
        checks=roster.checks(request.campaign, everyone) if seat.is_gm else (),
        lines=recent,
        call=call and call[0],
        asked=call and queries.skill_asked(call[0]),
        answers=call[1:],
        sealed=sealed,
        older_sealed=older_sealed,
        knocks=knocks_for(seat),
        requests=queries.requests(seat) if seat.is_gm else (),
    )


@at_table(FORM, gm=True)
def reward(request: TableRequest) -> HttpResponse:
    form = RewardForm(posted(request), request.campaign)
    if form.is_valid():
        said = form.cleaned_data
        with form.showing_refusals("xp"):
            actions.reward(
                request.write,
                form.characters(),
                xp=said["xp"],
                coin=said["coin"],
                split=said["share"] == "split",
            )
            return back(request)
    return prompt(request, form, _("Give XP and coin"), _("Give"))
