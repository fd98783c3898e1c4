"""Opening the database: check it, keep a copy, and bring its schema up to date."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import JSON, Connection, MetaData, exc, inspect

from scorekeeper.settings import Settings
from scorekeeper.store.failures import StoreError, UnavailableError
from scorekeeper.store.games.game_rows import rebuild_summaries

from .connection import Database, database_url, driver_message, is_access_failure, sqlite_url
from .copies import (
    copy_sqlite,
    copy_tables,
    file_lock,
    open_read_only,
    remove_abandoned_files,
    replacing,
    timestamped_path,
)

MIGRATIONS = Path(__file__).parent.parent / "migrations"
# Any number will do for PostgreSQL's advisory lock, if every release uses the same.
_MIGRATION_LOCK = 0x67696E
# This is the first version of SQLite with RETURNING.
_MIN_SQLITE = (3, 35)


def revisions() -> list[str]:
    """Oldest first. They are read from the file names, so most starts need not import Alembic."""
    return sorted(path.name.split("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def open_database(settings: Settings) -> Database:
    database = Database(database_url(settings))
    try:
        remove_abandoned_files(settings.data_dir / "backups")
        if database.file:
            _open_sqlite(database, database.file, settings)
        else:
            migrate(database, settings)
    except BaseException as error:
        database.close()
        if isinstance(error, UnavailableError):
            raise UnavailableError(f"{error} ({driver_message(error.__cause__)})") from None
        raise
    return database


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < _MIN_SQLITE:
        needed = ".".join(map(str, _MIN_SQLITE))
        raise StoreError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the app needs {needed} or "
            "newer. Use a Python that has a newer one, or PostgreSQL."
        )


def check_sqlite(path: Path, advice: str) -> str | None:
    """Return the revision, or None if there are no tables. A damaged or foreign file is refused."""
    try:
        with closing(open_read_only(path)) as connection:
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if not tables:
                return None
            if not {"alembic_version", "groups"} <= tables:
                raise StoreError(f"{path} is not a database of this app. {advice}")
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            found = connection.execute("SELECT version_num FROM alembic_version").fetchone()
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if is_access_failure(error):
            raise StoreError(f"Cannot open {path}: {error}.") from None
        verdict, found = str(error), None
    if verdict != "ok" or found is None:
        raise StoreError(f"{path} is damaged, and was left as it is. {advice}")
    return _known_revision(found[0], str(path))


def migrate(database: Database, settings: Settings | None = None) -> None:
    """With `settings`, a database that needs an upgrade is first copied to the backups."""
    with database.connect() as connection:
        if database.file:
            # With foreign keys on, rebuilding a table deletes the rows that refer to it.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql("BEGIN")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        try:
            if (revision := _revision(connection)) != revisions()[-1]:
                if revision and settings:
                    _keep_copy(database, connection, settings)
                _upgrade(connection, "head")
                rebuild_summaries(connection)
            if database.file and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise StoreError(
                    "The database has rows without their parents, and was left as it is. "
                    "Restore a backup."
                )
            connection.commit()
        except exc.ProgrammingError as error:
            raise StoreError(f"Cannot set up the database: {driver_message(error)}.") from None
        finally:
            # Discard SQLite's connection, whose foreign keys are off. PostgreSQL's stays open,
            # because a restore finds running servers by their connections.
            if database.file:
                connection.invalidate()


def write_copy(source: Connection, path: Path) -> None:
    """Write a PostgreSQL database of any release as the SQLite file of that release."""
    with closing(Database(sqlite_url(path))) as copy, copy.writing() as target:
        _upgrade(target, str(_revision(source)))
        schema = MetaData()
        schema.reflect(target, only=lambda name, _schema: name != "alembic_version")
        for column in (column for table in schema.tables.values() for column in table.columns):
            if isinstance(column.type, JSON):
                column.type = JSON(none_as_null=True)
        copy_tables(source, target, schema.sorted_tables)


def _keep_copy(database: Database, connection: Connection, settings: Settings) -> None:
    with replacing(timestamped_path(settings.folder("backups"), "before-upgrade")) as scratch:
        if database.file:
            copy_sqlite(database.file, scratch)
        else:
            write_copy(connection, scratch)


def _open_sqlite(database: Database, path: Path, settings: Settings) -> None:
    require_recent_sqlite()
    restoring = "A backup is being restored. Try again when that has finished."
    in_use = file_lock(path, "in-use", shared=True, wait=5, busy=restoring)
    database.process_locks.enter_context(in_use)
    remove_abandoned_files(path.parent)
    with file_lock(path, "opening", shared=False, wait=600, busy="The database is being upgraded."):
        backups = settings.data_dir / "backups"
        advice = f"Run `scorekeeper restore FILE` with a backup, such as one in {backups}."
        _roll_back_unfinished(path)
        revision = check_sqlite(path, advice) if path.exists() else None
        if revision != revisions()[-1]:
            migrate(database, settings)
        with database.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")


def _roll_back_unfinished(path: Path) -> None:
    """A migration that was killed leaves a journal, which a read-only check cannot get past."""
    if path.exists() and Path(f"{path}-journal").exists():
        with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as connection:
            connection.execute("SELECT count(*) FROM sqlite_master")


def _revision(connection: Connection) -> str | None:
    tables = inspect(connection).get_table_names()
    if "alembic_version" not in tables:
        return None
    if "groups" not in tables:
        raise StoreError("That is not a database of this app. Give it an empty one of its own.")
    found = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    return _known_revision(str(found), "The database")


def _known_revision(revision: str, what: str) -> str:
    if revision not in revisions():
        raise StoreError(
            f"{what} is from a newer version of the app, and was left as it is. Upgrade the app."
        )
    return revision


def _upgrade(connection: Connection, revision: str) -> None:
    from alembic import command, config

    alembic = config.Config(attributes={"connection": connection})
    alembic.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(alembic, revision)
