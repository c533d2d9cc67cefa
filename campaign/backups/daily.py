import logging
import threading
import time
from datetime import date

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone
from django.utils.module_loading import import_string

from campaign.backups import alarms
from campaign.config.folder import lock

RETRY_SECONDS = 600

logger = logging.getLogger(__name__)


class Daily:
    """Backs up once on each day of use, beside the request that showed it to be one."""

    def __init__(self) -> None:
        self.done: date | None = None
        self.next_try = 0.0

    def notice_use(self) -> threading.Thread | None:
        today = timezone.now().date()
        if self.done == today or time.monotonic() < self.next_try:
            return None
        self.next_try = time.monotonic() + RETRY_SECONDS
        thread = threading.Thread(target=self.run, args=[today], daemon=True)
        thread.start()
        return thread

    def run(self, today: date) -> None:
        try:
            self.back_up(today)
            import_string(settings.DAILY_TIDYING)()
        except Error:
            logger.exception("Deleted campaigns could not be cleared away today")
        finally:
            connection.close()

    def back_up(self, today: date) -> None:
        try:
            with lock(settings.DATA):
                import_string(settings.DAILY_BACKUP)(today)
        except Exception as failure:  # whatever it was, the host must hear of it
            alarms.NO_BACKUP.sound(" ".join(str(failure).split()))
        else:
            alarms.NO_BACKUP.clear()
            self.done, self.next_try = today, 0
