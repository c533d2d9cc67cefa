from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaign.backups import copies
from rules.refusal import Refusal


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
            copies.before_migration()
        call_command("migrate", verbosity=0, interactive=False)
