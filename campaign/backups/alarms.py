"""What the host must be told. An alarm is an empty file, which even a full disk has room for."""

import logging
from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Alarm:
    name: str
    words: str

    def __str__(self) -> str:
        return gettext(self.words)

    def is_raised(self) -> bool:
        return (settings.DATA / self.name).exists()

    def sound(self, cause: object) -> None:
        logger.error("%s The cause: %s", self.words, cause)
        with suppress(OSError):
            (settings.DATA / self.name).touch()

    def clear(self) -> None:
        (settings.DATA / self.name).unlink(missing_ok=True)


DAMAGED = Alarm(
    "alarm-damaged",
    gettext_noop(
        "The database is damaged, so no backup is being made. The earlier ones are safe. "
        "Export each campaign that you can, stop Skillbook, and run “skillbook restore” "
        "with the newest daily file in its backups folder."
    ),
)
NO_BACKUP = Alarm(
    "alarm-no-backup",
    gettext_noop(
        "The last backup failed. The earlier ones are safe. Check that the disk has room. "
        "Skillbook’s log says what went wrong, and it keeps trying."
    ),
)


def raised() -> list[Alarm]:
    """The gravest alarm, if any is raised."""
    return [alarm for alarm in (DAMAGED, NO_BACKUP) if alarm.is_raised()][:1]


def context(request: HttpRequest) -> dict[str, object]:
    return {"backup_alarms": raised}
