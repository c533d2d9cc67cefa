"""The floor: the least that any Django view could do for a roll."""

import secrets

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from campaign.config import urls
from campaign.models import Campaign, Receipt
from sheets.models import SheetSkill
from sheets.queries import Row


def floor(request: HttpRequest, campaign_id: int, seat_id: int, held_id: int) -> HttpResponse:
    if not request.user.is_authenticated:
        raise Http404
    with transaction.atomic():
        campaign = Campaign.objects.select_for_update().get(pk=campaign_id)
        Campaign.objects.filter(pk=campaign_id).update(revision=campaign.revision + 1)
        SheetSkill.objects.filter(pk=held_id).update(value=campaign.revision % 30)
        Receipt.objects.create(seat_id=seat_id, key=secrets.token_hex(8))
    row = Row(held_id, "Climb", campaign.revision % 30)
    context: dict[str, object] = {
        "row": row,
        "rules": campaign.rules,
        "may_roll": True,
        "sees_odds": True,
    }
    context |= {"character": 1, "here": "/", "alone": True}
    return render(request, "rolling/skill.html", context)


urlpatterns = [
    path("floor/<int:campaign_id>/<int:seat_id>/<int:held_id>/", floor),
    *urls.urlpatterns,
]
