import logging
import threading
import time

from django.db import connection
from django.utils import timezone

from campaign.backups.copies import rotate_in
from rules.refusal import Refusal

RETRY_SECONDS = 600

logger = logging.getLogger(__name__)


class Daily:
    """Backs up once on each day of use, beside the request that showed it to be one."""

    def __init__(self) -> None:
        self.done = ""
        self.next_try = 0.0

    def notice_use(self) -> threading.Thread | None:
        today = timezone.now().date().isoformat()
        if self.done == today or time.monotonic() < self.next_try or connection.vendor != "sqlite":
            return None
        self.next_try = time.monotonic() + RETRY_SECONDS
        thread = threading.Thread(target=self.run, args=[today], daemon=True)
        thread.start()
        return thread

    def run(self, today: str) -> None:
        try:
            rotate_in("daily", today)
        except (Refusal, OSError) as failure:
            logger.warning("Today's backup failed, and will be tried again. %s", failure)
        else:
            self.done, self.next_try = today, 0
