"""The reward dialog, which shows who gets what and then gives just that."""

from itertools import zip_longest
from operator import attrgetter

from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaign.decorators import FORM, at_table
from campaign.forms import fingerprint
from campaign.pages import TableRequest, back, posted, prompt
from rules.shares import Portion
from sheets.party import actions
from sheets.party.forms import ClaimForm, RewardForm


@at_table(FORM, gm=True)
def reward(request: TableRequest) -> HttpResponse:
    """The dialog sends `shown`. A POST without it is given at once, and in equal shares."""
    form, seen = RewardForm(posted(request), request.campaign), request.POST.get("shown")
    rows: list[ClaimForm] = []
    given: list[Portion] = []
    shown = ""
    if seen is not None and form.is_bound and "characters" not in form.errors:
        # In party order, wherever in the dialog they were ticked.
        ticked = sorted(form.characters(), key=attrgetter("pk"))
        rows = [ClaimForm(request.POST, each) for each in ticked]
    if form.is_valid() and all(row.is_valid() for row in rows):
        claims, why = [row.claim() for row in rows], form.cleaned_data["why"]
        with form.showing_refusals("xp", B9="share"):
            if rows:
                given = actions.work_out(claims, **form.amounts())
                shown = fingerprint([[row.character.pk for row in rows], given])
            if seen is None or (seen == shown and "again" not in request.POST):
                party = [row.character for row in rows] or form.characters()
                actions.reward(request.write, party, **form.amounts(), why=why, claims=claims)
                return back(request)
    return prompt(
        request,
        form,
        _("Give XP and coin"),
        _("Give") if shown else _("Show who gets what"),
        template="tonight/reward.html",
        rows=list(zip_longest(rows, given)),
        shown=shown,
        changed=seen and shown and seen != shown and "again" not in request.POST,
    )
