"""Copying either database to a SQLite file, with the locks and scratch files that make it safe."""

import datetime
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from sqlalchemy import Connection, Table, insert, select

from scorekeeper.store.failures import StoreError

from .connection import DAY, batches, is_access_failure, now, sqlite_code

_FOLDER_PREFIX = ".partial-"
_FILE_NAME = "copy"
_OWN_NAMES = {"copy", "copy-journal", "copy-shm", "copy-wal", "copy.lock", "copy.lock-journal"}

_ROWS_PER_INSERT = 2000


@contextmanager
def file_lock(database: Path, name: str, *, shared: bool, wait: float, busy: str) -> Iterator[None]:
    """Wait up to `wait` seconds for the lock, then refuse with the message `busy`."""
    path = database.with_name(f"{database.name}.{name}")
    try:
        lock = sqlite3.connect(path, timeout=wait, isolation_level=None, check_same_thread=False)
    except sqlite3.Error:
        raise StoreError(f"Cannot write to the folder {path.parent}.") from None
    with closing(lock):
        try:
            lock.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.Error as error:
            if sqlite_code(error) == sqlite3.SQLITE_BUSY:
                raise StoreError(busy) from None
            raise StoreError(f"Cannot lock {path}: {error}.") from None
        yield


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """An empty file in `folder` that only its owner can read, removed when the block ends."""
    remove_abandoned_files(folder)
    with tempfile.TemporaryDirectory(dir=folder, prefix=_FOLDER_PREFIX) as scratch_folder:
        scratch = Path(scratch_folder) / _FILE_NAME
        with _writers_lock(scratch):
            scratch.touch(0o600)
            yield scratch


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file that takes the place of `path` only once it is whole and on disk."""
    try:
        with scratch_file(path.parent) as scratch:
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            scratch.replace(path)
        _sync_folder(path.parent)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from None


def remove_abandoned_files(folder: Path) -> None:
    """Remove the scratch files of killed processes, which are large and hold every group's link."""
    for scratch_folder in folder.glob(f"{_FOLDER_PREFIX}*"):
        with suppress(OSError):
            if _is_abandoned(scratch_folder):
                shutil.rmtree(scratch_folder)


def _is_abandoned(scratch_folder: Path) -> bool:
    names = {path.name for path in scratch_folder.iterdir()}
    if not names or not names <= _OWN_NAMES:
        # A backup can go to any folder, so this file may be another program's.
        return False
    if not {_FILE_NAME, f"{_FILE_NAME}.lock"} <= names:
        # Without a lock, its writer may be starting or finishing.
        return scratch_folder.stat().st_mtime < now() - DAY
    try:
        with _writers_lock(scratch_folder / _FILE_NAME):
            return True
    except StoreError:
        return False


def _writers_lock(scratch: Path) -> AbstractContextManager[None]:
    return file_lock(scratch, "lock", shared=False, wait=0, busy=f"{scratch} is being written.")


def _sync_folder(folder: Path) -> None:
    """A rename is on disk only when its folder is. Windows neither needs nor allows this."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def open_read_only(path: Path) -> sqlite3.Connection:
    uri = urlsplit(path.absolute().as_uri())
    # SQLite refuses a host in a URI. It takes a Windows share as the path //host/share/file.
    share_host = f"//{uri.netloc}" if uri.netloc else ""
    return sqlite3.connect(f"file://{share_host}{uri.path}?mode=ro", uri=True, timeout=20)


def copy_sqlite(source: Path, target: Path) -> None:
    with closing(open_read_only(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def is_sound(path: Path) -> bool:
    try:
        with closing(open_read_only(path)) as connection:
            return bool(connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if is_access_failure(error):
            raise
        return False


def copy_even_if_damaged(source: Path, target: Path) -> None:
    """Copy a database that nobody is using. A damaged one is copied byte for byte."""
    with replacing(target) as scratch:
        try:
            copy_sqlite(source, scratch)
        except (sqlite3.DatabaseError, UnicodeDecodeError):
            shutil.copyfile(source, scratch)
            if (log := Path(f"{source}-wal")).exists():
                shutil.copyfile(log, f"{target}-wal")


def copy_tables(source: Connection, target: Connection, tables: Iterable[Table]) -> None:
    for table in tables:
        # Page by hand: a server-side cursor is not available to a driver in autocommit.
        key = table.primary_key.columns.values()[0]
        values = source.scalars(select(key).distinct().order_by(key)).all()
        for page in batches(values):
            rows = source.execute(select(table).where(key.between(page[0], page[-1])).order_by(key))
            for batch in rows.mappings().partitions(_ROWS_PER_INSERT):
                target.execute(insert(table), [dict(row) for row in batch])


def timestamped_path(folder: Path, reason: str) -> Path:
    moment = datetime.datetime.now(datetime.UTC).strftime("%Y-%m-%d-%H%M%S-%f")
    return folder / f"{reason}-{moment}.sqlite3"
