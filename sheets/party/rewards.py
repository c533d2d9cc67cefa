"""The reward dialog, which shows who gets what and then gives just that."""

from itertools import zip_longest
from operator import attrgetter

from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaign.guards import fingerprint
from campaign.pages import TableRequest, back, posted, prompt
from campaign.web.decorators import FORM, at_table
from rules.shares import Portion
from sheets.party import actions
from sheets.party.forms import ClaimForm, RewardForm


@at_table(FORM, gm=True)
def reward(request: TableRequest) -> HttpResponse:
    form, was_shown = RewardForm(posted(request), request.campaign), request.POST.get("shown")
    has_xp = request.campaign.rules.has_levels
    form.fields["xp"].disabled = not has_xp
    # Not from the cleaned data: if one has left play, the others' rows must stay as they were.
    ticked = [each for each in form.playing if str(each.pk) in request.POST.getlist("characters")]
    rows = [ClaimForm(request.POST, each) for each in sorted(ticked, key=attrgetter("pk"))]
    given: list[Portion] = []
    shown = ""
    if form.is_valid() and all(row.is_valid() for row in rows):
        claims, why = [row.claim() for row in rows], form.cleaned_data["why"]
        with form.showing_refusals("xp" if has_xp else "coin", B9="share"):
            given = actions.work_out(claims, **form.amounts())
            shown = fingerprint([[row.character.pk for row in rows], given])
            if was_shown == shown and "again" not in request.POST:
                party = [row.character for row in rows]
                actions.reward(request.write, party, **form.amounts(), why=why, claims=claims)
                return back(request)
    title = _("Give XP and coin") if has_xp else _("Give coin")
    return prompt(
        request,
        form,
        title,
        _("Give") if shown else _("Show who gets what"),
        label=title,
        template="party/tonight/reward.html",
        rows=list(zip_longest(rows, given)),
        shown=shown,
        changed=was_shown and shown and was_shown != shown and "again" not in request.POST,
    )
