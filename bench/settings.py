"""The real settings, with one more route and no daily backup."""

from datetime import date

from campaign.config.settings import *  # noqa: F403

ROOT_URLCONF = "bench.floor"
DAILY_BACKUP = "bench.settings.no_backup"


def no_backup(today: date) -> None:
    """It would run beside what is timed, and refuse sheets that are set here without an entry."""
