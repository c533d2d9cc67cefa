"""The floors: the least that any Django view could do for a roll (POST), or a page (GET)."""

import secrets

from django.core.cache import cache
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from campaign.config import urls
from campaign.models import Campaign, Receipt
from sheets.models import SheetSkill
from sheets.skills.queries import SkillRow


def floor(request: HttpRequest, campaign_id: int, seat_id: int, row_id: int) -> HttpResponse:
    if not request.user.is_authenticated:
        raise Http404
    if request.method == "POST":
        with transaction.atomic():
            campaign = Campaign.objects.select_for_update().get(pk=campaign_id)
            Campaign.objects.filter(pk=campaign_id).update(revision=campaign.revision + 1)
            SheetSkill.objects.filter(pk=row_id).update(value=campaign.revision % 30)
            Receipt.objects.create(seat_id=seat_id, key=secrets.token_hex(8))
    else:
        campaign = Campaign.objects.get(pk=campaign_id)
    row = SkillRow(row_id, "Climb", campaign.revision % 30)
    context: dict[str, object] = {
        "row": row,
        "campaign": campaign,
        "rules": campaign.rules,
        "may_roll": True,
        "sees_odds": True,
    }
    context |= {"character": {"pk": 1}, "alone": True}
    return render(request, "rolling/skill.html", context)


def forget(request: HttpRequest) -> HttpResponse:
    cache.clear()
    return HttpResponse()


urlpatterns = [
    path("forget/", forget),
    path("floor/<int:campaign_id>/<int:seat_id>/<int:row_id>/", floor),
    *urls.urlpatterns,
]
