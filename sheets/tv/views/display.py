"""The TV's side. It is drawn without the request, so whoever is signed in makes no difference."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.views.decorators.http import require_safe

from campaign.models import Campaign
from sheets.moments.queries import recent
from sheets.portraits.views import picture_of
from sheets.tv import queries
from sheets.tv.codes import tidied


@require_safe
def display(request: HttpRequest, code: str, overlay: bool = False) -> HttpResponse:
    if not (campaign := _campaign_of(code)):
        return _page("tv/off.html", status=404, overlay=overlay)
    timezone.activate(campaign.zone)
    translation.activate(campaign.language)
    roll = queries.latest_roll(campaign)
    return _page(
        "tv/display.html",
        overlay=overlay,
        campaign=campaign,
        game_session=queries.game_session(campaign),
        roll=roll,
        lately=queries.lately(campaign, besides=roll),
        party=queries.party(campaign),
        moments=recent(campaign),
    )


@require_safe
def picture(request: HttpRequest, code: str, character_id: int) -> HttpResponse:
    if not (campaign := _campaign_of(code)):
        return _page("tv/off.html", status=404)
    return picture_of(request, get_object_or_404(campaign.characters, pk=character_id))


def _campaign_of(code: str) -> Campaign | None:
    return Campaign.objects.filter(tv_code=tidied(code)).first()


def _page(template: str, status: int = 200, **context: Any) -> HttpResponse:
    html = render_to_string(template, context | {"LANGUAGE_CODE": translation.get_language()})
    return HttpResponse(html, status=status, headers={"Referrer-Policy": "no-referrer"})
