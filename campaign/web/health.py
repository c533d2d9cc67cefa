import logging
import shutil

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from campaign import limits
from campaign.backups import alarms

logger = logging.getLogger(__name__)


def trouble() -> str:
    """Why a roll could not be saved now, if it could not.

    A full or locked database still reads, so this writes: one expired session, always the same.
    """
    if alarms.DAMAGED.is_raised():
        return "The database is damaged. Restore a backup."
    try:
        Session.objects.bulk_create(
            [Session("health", expire_date=timezone.now())],
            update_conflicts=True,
            update_fields=["expire_date"],
            unique_fields=["session_key"],
        )
    except Error:
        logger.exception("The health check failed")
        return "The database cannot save: it is busy, out of reach or out of disk space."
    # That row can fit in the room that a failed roll left behind.
    if connection.vendor == "sqlite" and shutil.disk_usage(settings.DATA).free < limits.MB:
        return "The disk is full."
    return ""


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """Anybody may ask, so an answer is kept for a second."""
    found = cache.get_or_set("trouble", trouble, 1)
    return HttpResponse(f"{found or 'ok'}\n", "text/plain", status=503 if found else 200)
