"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url

from scorekeeper.errors import ScorekeeperError
from scorekeeper.i18n import Message
from scorekeeper.settings import Settings
from scorekeeper.store.failures import DiskError, UnavailableError

DAMAGED_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# Each list has SQLite's result codes, and then PostgreSQL's SQLSTATEs.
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

APPLICATION_NAME = "scorekeeper"
DAY = 24 * 60 * 60
BIN_DAYS = 30
_BUSY_SECONDS = 20
_RETRY_SECONDS = 0.003
_NOT_A_URL = "SCOREKEEPER_DATABASE_URL is not a database URL."
_Item = TypeVar("_Item")


def sqlite_code(error: BaseException | None) -> int | None:
    extended: int | None = getattr(error, "sqlite_errorcode", None)
    return None if extended is None else extended & _PRIMARY_CODE_MASK


def is_access_failure(error: BaseException) -> bool:
    """Whether SQLite could not get at a file, which says nothing against the file's contents."""
    return sqlite_code(error) in _NO_ACCESS_CODES


def _unavailable(error: exc.SQLAlchemyError) -> UnavailableError:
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


def now() -> int:
    return int(time.time())


def now_ms() -> int:
    return int(time.time() * 1000)


def batches(items: Sequence[_Item], size: int = 500) -> Iterator[Sequence[_Item]]:
    """The default size suits the values of one `IN`, whose number a database limits."""
    return (items[start : start + size] for start in range(0, len(items), size))


def database_url(settings: Settings) -> URL:
    if not settings.database_url:
        return sqlite_url(settings.folder() / "scorekeeper.sqlite3")
    try:
        url = make_url(settings.database_url)
    except (exc.ArgumentError, ValueError):
        raise ScorekeeperError(_NOT_A_URL) from None
    if "\0" in unquote(settings.database_url):
        raise ScorekeeperError(_NOT_A_URL)
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return sqlite_url(Path(str(url.database)).absolute())
    raise ScorekeeperError("SCOREKEEPER_DATABASE_URL must name PostgreSQL or a SQLite file.")


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


class Database:
    """Drivers run in autocommit, so `reading` and `writing` choose how a transaction begins."""

    def __init__(self, url: URL) -> None:
        self.file = Path(str(url.database)) if url.get_backend_name() == "sqlite" else None
        self.engine = _sqlite_engine(url) if self.file else _postgres_engine(url)
        self.process_locks = ExitStack()
        # SQLite waits for its write lock by sleeping, which can starve a thread. A Python lock
        # wakes the next writer at once.
        self._writer: AbstractContextManager[Any] = threading.Lock() if self.file else nullcontext()

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        """Use this for single statements, outside any transaction."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except (exc.OperationalError, exc.InterfaceError, exc.TimeoutError) as error:
            raise _unavailable(error) from error
        except exc.DatabaseError as error:
            if sqlite_code(error.orig) in DAMAGED_CODES:
                raise _unavailable(error) from error
            raise

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Read from a snapshot, which writers do not disturb."""
        begin = "BEGIN" if self.file else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        with self.connect() as connection:
            connection.exec_driver_sql(begin)
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Write all or nothing, on disk when the block ends. On PostgreSQL, lock what you read."""
        with self._writer, self.connect() as connection:
            if self.file:
                _begin_immediate(connection)
            else:
                connection.exec_driver_sql("BEGIN")
            yield connection
            connection.commit()

    def close(self) -> None:
        self.engine.dispose()
        self.process_locks.close()


def _begin_immediate(connection: Connection) -> None:
    """Take the write lock, trying every few milliseconds.

    SQLite's own retries come ten times a second, and miss the short pauses in a long import.
    """
    driver = connection.connection
    deadline = time.monotonic() + _BUSY_SECONDS
    driver.execute("PRAGMA busy_timeout = 0")
    try:
        while True:
            try:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                return
            except exc.OperationalError as error:
                if sqlite_code(error.orig) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
            time.sleep(_RETRY_SECONDS)
    finally:
        driver.execute(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000}")


def _engine(url: URL, **options: Any) -> Engine:
    # Parameters stay out of error messages, and so out of logs: they can hold a group's link.
    return create_engine(
        url,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        pool_size=8,
        pool_use_lifo=True,
        **options,
    )


def _sqlite_engine(url: URL) -> Engine:
    engine = _engine(url, connect_args={"timeout": _BUSY_SECONDS})

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = FAST")

    return engine


def _postgres_engine(url: URL) -> Engine:
    options = {
        "application_name": APPLICATION_NAME,
        "connect_timeout": url.query.get("connect_timeout", 5),
        "client_encoding": "utf8",
    }
    try:
        _check_postgres_url(url)
        return _engine(url, connect_args=options, pool_pre_ping=True)
    except ImportError:
        raise ScorekeeperError(
            'PostgreSQL needs the postgres extra: pip install ".[postgres]" in the checkout.'
        ) from None
    except (exc.ArgumentError, ValueError):
        raise ScorekeeperError(_NOT_A_URL) from None


def _check_postgres_url(url: URL) -> None:
    """Refuse now what the driver would fail on, with no clear message, when it connects."""
    from psycopg.pq import Conninfo

    known = {option.keyword.decode() for option in Conninfo.get_defaults()}
    for name in url.query:
        if name not in known:
            raise ScorekeeperError(
                f"SCOREKEEPER_DATABASE_URL has an option that PostgreSQL does not know: {name!r}."
            )
    if not str(url.query.get("connect_timeout", 0)).isdecimal():
        raise ScorekeeperError("connect_timeout in SCOREKEEPER_DATABASE_URL must be whole seconds.")
    # Both calls raise ValueError: for bytes that are not text, and for an impossible host name.
    url.render_as_string(hide_password=False).encode()
    for host in (url.host or "", *url.normalized_query.get("host", ())):
        if not host.startswith("/"):
            host.encode("idna")
