"""Backing up and restoring, on either database."""

import datetime
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, Table, delete, exc, func, select, text

from scorekeeper.errors import ScorekeeperError
from scorekeeper.settings import Settings
from scorekeeper.store.failures import DiskError, StoreError
from scorekeeper.store.models import Base

from .connection import APPLICATION_NAME, Database, database_url, sqlite_url
from .copies import (
    copy_even_if_damaged,
    copy_sqlite,
    copy_tables,
    file_lock,
    is_sound,
    open_read_only,
    remove_abandoned_files,
    replacing,
    scratch_file,
    timestamped_path,
)
from .schema import check_sqlite, migrate, require_recent_sqlite, write_copy

DAILY_COPIES = 7
_IN_USE = "A server is using the database. Stop it, then restore."


def back_up(database: Database, path: Path) -> None:
    if database.file and path.resolve().parent == database.file.resolve().parent:
        own_names = [database.file.name + ending for ending in ("", "-wal", "-shm")]
        if path.resolve().name in own_names:
            raise StoreError("That is the database itself. Name another file.")
    if path.exists() and not path.is_file():
        raise StoreError(f"{path} is not a plain file. Name a file to write.")
    with replacing(path) as scratch:
        if database.file:
            copy_sqlite(database.file, scratch)
            if not is_sound(scratch):
                raise StoreError("The database is damaged, so no copy was made. Restore a backup.")
        else:
            with database.reading() as source:
                write_copy(source, scratch)


def keep_daily_copy(database: Database, settings: Settings, today: datetime.date) -> None:
    if not database.file:
        return
    folder = settings.folder("backups")
    remove_abandoned_files(folder)
    if not (todays := folder / f"daily-{today}.sqlite3").exists():
        back_up(database, todays)
    for old in sorted(folder.glob("daily-*.sqlite3"))[:-DAILY_COPIES]:
        old.unlink(missing_ok=True)


def restore(settings: Settings, backup: Path) -> Path | None:
    """Replace everything with the backup. Returns where the replaced data was kept."""
    if not backup.is_file():
        raise StoreError(f"There is no file {backup}.")
    if check_sqlite(backup, "Try another backup.") is None:
        raise StoreError(f"{backup} is empty. Try another backup.")
    replaced = timestamped_path(settings.folder("backups"), "replaced")
    with closing(Database(database_url(settings))) as database:
        if database.file:
            return _restore_sqlite(database.file, backup, replaced)
        with scratch_file(replaced.parent) as upgraded:
            _copy_and_upgrade(backup, upgraded)
            _refuse_if_served(database)
            migrate(database, settings)
            _restore_postgres(database, upgraded, replaced)
        return replaced


def _copy_and_upgrade(backup: Path, target: Path) -> None:
    """Copy the backup, upgrade it to today's schema, and read every table to check it."""
    try:
        copy_sqlite(backup, target)
    except sqlite3.Error as error:
        raise StoreError(f"Cannot copy {backup}: {error}.") from None
    with closing(Database(sqlite_url(target))) as copy:
        try:
            migrate(copy)
            with copy.reading() as connection:
                sound = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() == "ok"
                for table in Base.metadata.sorted_tables:
                    for _ in connection.execute(select(table)):
                        pass
        except DiskError:
            raise
        # Migrations and summaries raise any of the first three errors on rows that make no sense.
        except (LookupError, TypeError, ValueError, exc.DatabaseError, ScorekeeperError):
            sound = False
    if not sound:
        raise StoreError(f"{backup} is damaged. Try another backup.")


def _restore_sqlite(path: Path, backup: Path, replaced: Path) -> Path | None:
    require_recent_sqlite()
    with file_lock(path, "in-use", shared=False, wait=0, busy=_IN_USE), replacing(path) as scratch:
        _copy_and_upgrade(backup, scratch)
        if existed := path.exists():
            copy_even_if_damaged(path, replaced)
            _keep_links(path, scratch)
        # SQLite would replay any of these files into the restored database, even a deleted
        # database's.
        for ending in ("-wal", "-shm", "-journal"):
            Path(f"{path}{ending}").unlink(missing_ok=True)
    return replaced if existed else None


def _restore_postgres(database: Database, upgraded: Path, replaced: Path) -> None:
    tables = Base.metadata.sorted_tables
    with closing(Database(sqlite_url(upgraded))) as copy, database.writing() as target:
        names = map(target.dialect.identifier_preparer.format_table, tables)
        target.exec_driver_sql(f"LOCK TABLE {', '.join(names)}")
        with replacing(replaced) as scratch:
            write_copy(target, scratch)
        _keep_links(replaced, upgraded)
        for table in reversed(tables):
            target.execute(delete(table))
        with copy.reading() as source:
            copy_tables(source, target, tables)
        for table in tables:
            _continue_numbering(target, table)


def _continue_numbering(connection: Connection, table: Table) -> None:
    """Move PostgreSQL's sequence past the ids that were copied in."""
    if (column := table.autoincrement_column) is not None:
        following = select(func.coalesce(func.max(column), 0) + 1).scalar_subquery()
        sequence = func.pg_get_serial_sequence(table.name, column.name)
        connection.execute(select(func.setval(sequence, following, False)))


def _refuse_if_served(database: Database) -> None:
    others = text(
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
        "AND application_name = :name AND pid <> pg_backend_pid()"
    )
    with database.connect() as connection:
        # The connections of a server that has just stopped take a moment to go.
        for _ in range(10):
            if not connection.scalar(others, {"name": APPLICATION_NAME}):
                return
            time.sleep(0.1)
    raise StoreError(_IN_USE)


def _keep_links(current: Path, restored: Path) -> None:
    """A link that was replaced since the backup must not work again, and its successor must."""
    try:
        with closing(open_read_only(current)) as connection:
            links = connection.execute("SELECT id, created_at, secret FROM groups").fetchall()
            games = set(connection.execute("SELECT group_id, uid FROM games"))
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return
    with closing(sqlite3.connect(restored)) as connection, connection:
        for id_, created_at, secret in links:
            own = set(
                connection.execute("SELECT group_id, uid FROM games WHERE group_id = ?", [id_])
            )
            # A backup from another install may have another group under the same id.
            if not own or own & games:
                connection.execute(
                    "UPDATE OR IGNORE groups SET secret = ?, form = NULL"
                    " WHERE id = ? AND created_at = ? AND secret != ?",
                    [secret, id_, created_at, secret],
                )
