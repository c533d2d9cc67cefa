"""Makes the database ready for a command or the server, or says why it will not do."""

import logging
import sqlite3
import time
from contextlib import nullcontext
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from campaign.backups import copies, keeping_out, moving_in
from campaign.backups.checking import is_damage
from campaign.backups.state import State
from campaign.backups.tables import ask
from campaign.config import epoch
from campaign.config.folder import keep_private, lock, read_note, remove_stale_drafts, write_note
from rules.refusal import Refusal

NOTE = "database"  # in the data folder: the name of the one last used
OLDEST_SQLITE = (3, 35)  # the first with RETURNING, which an import needs
MIGRATION_LOCK = 0x5B111B00  # PostgreSQL's advisory locks have numbers for names
TRY_MIGRATION_LOCK = f"SELECT pg_try_advisory_xact_lock({MIGRATION_LOCK})"

logger = logging.getLogger(__name__)


def prepare() -> None:
    """Migrate the database if it is behind. One that is ahead, or emptied, is left untouched."""
    with lock(settings.DATA):
        remove_stale_drafts(settings.DATA)
        _require_suitable()
        _keep_private()
        executor = MigrationExecutor(connection)
        applied, known = set(executor.loader.applied_migrations), set(executor.loader.graph.nodes)
        if applied - known:
            raise Refusal(
                "This database was last used by a newer Skillbook, so it was left untouched. "
                "Upgrade Skillbook, or restore a backup made before that upgrade."
            )
        if not applied:
            _require_never_used()
            epoch.begin()  # a browser may know this address, and these ids, from another database
            if last := _last_used():
                logger.warning("This is a new, empty database. The last one used was %s.", last)
        elif known - applied:
            copies.before_migration()
        if known - applied:
            _migrate()
        _note_use()
        _after_any_restore()


def _require_suitable() -> None:
    if connection.vendor == "postgresql":
        if (encoding := ask("SHOW server_encoding")[0][0]) != "UTF8":
            raise Refusal(
                f"This database’s encoding is {encoding}, which cannot hold every name. Make one "
                "with “createdb --encoding=UTF8 --locale=C --template=template0 NAME”, and move "
                "any campaigns to it with pg_dump and pg_restore."
            )
    elif sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Refusal(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Skillbook needs 3.35 or newer. "
            "Install it with a Python that has one, or set DATABASE_URL to use PostgreSQL."
        )
    elif not copies.database().exists() or copies.database().stat().st_size == 0:
        _require_never_used()  # before connecting, which would delete what is left of it


def _keep_private() -> None:
    keep_private(settings.DATA / "backups")
    if connection.vendor == "sqlite":
        if not (database := copies.database()).exists():
            database.touch(mode=0o600)  # SQLite gives its other files the same mode
        keep_private(*(Path(f"{database}{part}") for part in copies.PARTS))


def _require_never_used() -> None:
    backups = settings.DATA / "backups"
    if connection.vendor == "postgresql":
        if _last_used() == _name():
            raise Refusal(
                f"The database {_name()} is empty, but Skillbook has used it before. Restore "
                f"a dump into it, or load the newest .sql.gz file in {backups}. Or delete "
                f"{settings.DATA / NOTE} to start with nothing."
            )
    elif _last_used() == _name() or any(backups.glob("*.sqlite3")):
        raise Refusal(
            f"The database {copies.database()} is missing or empty, but Skillbook has used it "
            f"before. Put it back, or run “skillbook restore” with a recent file from {backups}. "
            "To start with nothing, set SKILLBOOK_DATA to a new folder."
        )


def _migrate() -> None:
    """All migrations and their records in one transaction, so that a kill leaves none or all.

    Django would commit each by itself, and some before recording them.
    """
    on_sqlite = connection.vendor == "sqlite"  # its checks cannot be switched off in a transaction
    unchecked = connection.constraint_checks_disabled() if on_sqlite else nullcontext()
    with unchecked, transaction.atomic():
        # A server with another data folder may be migrating the same database.
        while not on_sqlite and not ask(TRY_MIGRATION_LOCK)[0][0]:
            time.sleep(0.2)
        executor = MigrationExecutor(connection, _after_each)
        # `fake_initial` carries on where the first release was killed before its record.
        executor.migrate(executor.loader.graph.leaf_nodes(), fake_initial=True)


def _after_each(step: str, *details: object) -> None:
    """PostgreSQL will not alter a table whose changed rows still await their checks."""
    if step == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


def _last_used() -> str:
    return read_note(settings.DATA / NOTE)


def _name() -> str:
    if connection.vendor == "sqlite":
        return copies.database().name
    return "{HOST}:{PORT}/{NAME}".format_map(connection.settings_dict)


def _note_use() -> None:
    """PostgreSQL is restored behind Skillbook's back, so any other database may be a restore."""
    if (last := _last_used()) != _name():
        if last or connection.vendor == "postgresql":
            epoch.begin()
        write_note(settings.DATA / NOTE, _name())


def _after_any_restore() -> None:
    """At every start, since a snapshot or a copied file is put back without a word to Skillbook."""
    try:
        if State.now().is_behind(State.saved()):
            epoch.begin()
        with transaction.atomic():
            moved_in, closed = moving_in.replace_ways_in(), keeping_out.close_again()
    except DatabaseError as error:
        if not is_damage(error):
            raise
        return  # the server's own check raises the alarm, and lets what can be read be exported
    if moved_in:
        logger.warning(
            "This database comes from another data folder, so who was shut out since it was "
            "backed up is not known. Its invitations are replaced, its TV links, one-time links "
            "and tokens have ended, and each GM is asked to look over People."
        )
    if closed:
        logger.warning("These were shut out after the backup, and stay so: %s.", "; ".join(closed))
