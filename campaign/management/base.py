from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from django.core.management import BaseCommand

from campaign.backups import upgrading
from rules.refusal import Refusal

LONG_WORK = 2_000
DJANGO_OPTIONS = {
    *("--verbosity", "--settings", "--pythonpath"),
    *("--traceback", "--no-color", "--force-color"),
}


class SkillbookCommand(BaseCommand):
    """Brings the database up to date first, and fails with one plain line."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = DJANGO_OPTIONS
    needs_database = True

    def get_version(self) -> str:
        return f"Skillbook {version('skillbook')}"

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs_database:
                upgrading.prepare()
            return super().execute(*args, **options)
        except Refusal as refusal:
            self.stderr.write(str(refusal))
        except OSError as error:
            self.stderr.write(f"{error.filename or 'Skillbook stopped'}: {error.strerror}.")
        raise SystemExit(1)

    def progress(self, unit: str, total: int) -> Callable[[int], None]:
        """Reports on standard error, on long work only, and at most twenty times."""
        reported = 0

        def report(done: int) -> None:
            nonlocal reported
            if total >= LONG_WORK and (step := 20 * done // total) > reported:
                reported = step
                self.stderr.write(f"{min(done, total):,} of {total:,} {unit}", str)

        return report
