"""The real settings, with one more route and no backups."""

from datetime import date

from campaign.config.settings import *  # noqa: F403

ROOT_URLCONF = "bench.floor"


def no_backup(today: date, changed: list[int]) -> None:
    """It would run beside what is timed, and refuse sheets that are set here without an entry."""
