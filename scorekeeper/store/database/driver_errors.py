"""What an error from SQLite or PostgreSQL means, told from its code and never from its text."""

import sqlite3

from sqlalchemy import exc

from scorekeeper.i18n import Message
from scorekeeper.store.failures import DiskError, UnavailableError

DAMAGED_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# Each has SQLite's result codes, then PostgreSQL's SQLSTATEs.
_DISK_FULL_CODES = (sqlite3.SQLITE_FULL, "53100")
_CANNOT_WRITE_CODES = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, "58030")
_BUSY_CODES = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, "40P01", "55P03")
_NO_ACCESS_CODES = (
    *_DISK_FULL_CODES,
    *_CANNOT_WRITE_CODES,
    *_BUSY_CODES,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PERM,
)
# The higher bits of SQLite's extended result code only add detail.
_PRIMARY_CODE_MASK = 0xFF


def sqlite_code(error: BaseException | None) -> int | None:
    extended: int | None = getattr(error, "sqlite_errorcode", None)
    return None if extended is None else extended & _PRIMARY_CODE_MASK


def is_access_failure(error: BaseException) -> bool:
    """Whether SQLite could not get at a file, which says nothing against the file's contents."""
    return sqlite_code(error) in _NO_ACCESS_CODES


def unavailable(error: exc.SQLAlchemyError) -> UnavailableError:
    cause = getattr(error, "orig", None)
    code = sqlite_code(cause) or getattr(cause, "sqlstate", None)
    if code in _DISK_FULL_CODES:
        return DiskError(Message("The server's disk is full."))
    if code in _CANNOT_WRITE_CODES:
        return DiskError(Message("The server cannot write to its disk, which may be full."))
    if code in _BUSY_CODES or isinstance(error, exc.TimeoutError):
        return UnavailableError(Message("The database is busy."))
    if code in DAMAGED_CODES:
        return UnavailableError(Message("The database is damaged. Restore a backup."))
    if code == sqlite3.SQLITE_ERROR:
        return UnavailableError("The database failed. The server's log has the cause.")
    return UnavailableError(Message("The database cannot be reached."))


def driver_message(error: BaseException | None) -> str:
    """The first line of the driver's own message, for the terminal."""
    first_line = str(getattr(error, "orig", "")).partition("\n")[0]
    return " ".join(first_line.split())
