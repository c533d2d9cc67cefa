from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaign import backups
from rules.refusal import Refusal


def prepare() -> None:
    """Migrate the database if it is behind. One that is ahead is left untouched."""
    # Without the pool, which would hide why PostgreSQL refuses behind a timeout.
    with connection.wrap_database_errors:
        connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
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
