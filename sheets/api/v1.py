"""The API's addresses. Each docstring is published in openapi.json."""

from typing import Any

from django.http import HttpResponse
from ninja import Header, NinjaAPI, Query

from campaign import limits
from campaign.web import rates
from sheets import access
from sheets.api import authentication, queries, rolling, schemas
from sheets.api.authentication import ApiRequest
from sheets.rolling.forms import LAST_NUMBER

CAMPAIGN = "/campaigns/{id:campaign_id}"
CHARACTER = CAMPAIGN + "/characters/{id:character_id}"

AFTER = Query(0, ge=0, le=LAST_NUMBER)  # type: ignore[type-arg]
KEY = Header(  # type: ignore[type-arg]
    None, alias="Idempotency-Key", min_length=1, max_length=limits.IDEMPOTENCY_KEY
)

api = NinjaAPI(
    title="Skillbook",
    version="1",
    description=(
        "A token reads what every member may. If its maker ticked them, it also rolls as its "
        "seat, and shows that seat's secrets. Make one under People."
    ),
    urls_namespace="api",
    docs_url=None,
    auth=authentication.SeatToken(),
)
for kind in authentication.REFUSALS:
    api.add_exception_handler(kind, authentication.refuse)


def _route(name: str, answers: dict[int, Any], *problems: int) -> dict[str, Any]:
    refusals = dict.fromkeys((401, 404, *problems, 503), schemas.Problem)
    return {"url_name": name, "operation_id": name, "response": answers | refusals}


@api.get(CAMPAIGN, **_route("campaign", {200: schemas.Campaign}))
def campaign(request: ApiRequest, campaign_id: int) -> schemas.Campaign:
    """The campaign, and whose token this is."""
    return queries.campaign(request.auth)


@api.get(CAMPAIGN + "/characters", **_route("characters", {200: list[schemas.Character]}))
def characters(request: ApiRequest, campaign_id: int) -> list[schemas.Character]:
    """Every character, the retired and the dead too, by name."""
    return queries.characters(request.auth)


@api.get(CHARACTER, **_route("character", {200: schemas.Sheet}))
def character(request: ApiRequest, campaign_id: int, character_id: int) -> schemas.Sheet:
    """One character's sheet."""
    return queries.sheet(request.auth, access.character(request.auth.seat, character_id))


@api.get(CAMPAIGN + "/entries", **_route("entries", {200: schemas.Entries}, 422))
def entries(request: ApiRequest, campaign_id: int, after: int = AFTER) -> schemas.Entries:
    """The entries of the log whose numbers are above `after`, a page at a time."""
    return queries.entries(request.auth, after)


@api.post(CHARACTER + "/rolls", **_route("roll", {201: schemas.Entry}, 400, 403, 409, 422, 429))
def roll(
    request: ApiRequest,
    campaign_id: int,
    character_id: int,
    body: schemas.ToRoll,
    key: str | None = KEY,
) -> HttpResponse:
    """Roll openly. Sent again with the same Idempotency-Key, it gives the first answer."""
    if refusal := rates.limit_seat(request, request.auth.seat):
        return refusal
    answer = rolling.roll_once(request, character_id, body, key)
    return HttpResponse(answer, status=201, content_type="application/json")
