from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign import access
from campaign.seats.founding import runs_campaign
from sheets.demo import samples


@require_POST
def add_samples(request: HttpRequest) -> HttpResponse:
    founder = access.founder_of(request)
    with transaction.atomic():
        has_them = runs_campaign(founder, samples.SALT_ROAD)
    if not has_them:
        samples.add_samples(founder)
    return redirect("home")
