import logging
import shutil
from contextlib import ExitStack, suppress
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign import access
from campaign.backups import alarms, copies
from campaign.config.folder import drafting
from campaign.models import Campaign
from campaign.web.errors import explain
from rules.refusal import Refusal
from sheets.files.backups import campaign_files

logger = logging.getLogger(__name__)


@require_safe
def download(request: HttpRequest) -> HttpResponseBase:
    """A new, checked backup. It is made whole first, so that a failure is a page and no file."""
    access.host_of(request)
    on_sqlite = connection.vendor == "sqlite"
    with ExitStack() as unless_sent:
        try:
            file = unless_sent.enter_context(TemporaryFile(dir=settings.DATA))
            (_copy_database if on_sqlite else _zip_campaigns)(file)
            file.seek(0)
        except (Refusal, OSError) as failure:
            logger.error("A backup could not be downloaded. %s", failure)
            advice = _("Check that the disk has room. Skillbook’s log says what went wrong.")
            if alarms.DAMAGED.is_raised():
                advice = str(alarms.DAMAGED)
            return explain(request, 503, _("No backup could be made"), advice)
        unless_sent.pop_all()
    name = f"skillbook-{timezone.now():%Y-%m-%d}.{'sqlite3' if on_sqlite else 'zip'}"
    return FileResponse(file, as_attachment=True, filename=name)


def _copy_database(file: IO[bytes]) -> None:
    with drafting(settings.DATA, settings.DATA, "download") as draft:
        copies.back_up(draft)
        with draft.open("rb") as copy:
            shutil.copyfileobj(copy, file)


def _zip_campaigns(file: IO[bytes]) -> None:
    with (
        drafting(settings.DATA, settings.DATA, "download") as draft,
        ZipFile(file, "w", ZIP_DEFLATED) as archive,
    ):
        for campaign in Campaign.objects.order_by("pk"):
            with suppress(Campaign.DoesNotExist):  # deleted meanwhile
                campaign_files.back_up(campaign, draft)
                name = slugify(campaign.name, allow_unicode=True)
                archive.write(draft, f"{campaign.pk}-{name}.json")
