import logging
import shutil

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from campaign import backups, limits
from rules.refusal import Refusal

logger = logging.getLogger(__name__)


def prepare() -> None:
    """Migrate the database if it is behind. One that is ahead is left untouched."""
    executor = MigrationExecutor(connection)
    known = executor.loader.graph
    if set(executor.loader.applied_migrations) - set(known.nodes):
        raise Refusal(
            "This database was last used by a newer Skillbook, so it was left untouched. "
            "Upgrade Skillbook, or restore a backup made before that upgrade."
        )
    if executor.migration_plan(known.leaf_nodes()):
        if executor.loader.applied_migrations:
            backups.before_migration()
        call_command("migrate", verbosity=0, interactive=False)


def trouble() -> str:
    """Why a roll could not be saved now, if it could not.

    A full or locked database still reads, so this writes: one expired session, always the same.
    """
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
