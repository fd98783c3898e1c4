"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url

from scorekeeper.errors import ScorekeeperError
from scorekeeper.settings import Settings

from .driver_errors import DAMAGED_CODES, sqlite_code, unavailable

APPLICATION_NAME = "scorekeeper"
DAY = 24 * 60 * 60
BIN_DAYS = 30
_BUSY_SECONDS = 20
_RETRY_SECONDS = 0.003
_NOT_A_URL = "SCOREKEEPER_DATABASE_URL is not a database URL."


def now() -> int:
    return int(time.time())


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
        """For single statements, outside any transaction."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except (exc.OperationalError, exc.InterfaceError, exc.TimeoutError) as error:
            raise unavailable(error) from error
        except exc.DatabaseError as error:
            if sqlite_code(error.orig) in DAMAGED_CODES:
                raise unavailable(error) from error
            raise

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A snapshot, which writers do not disturb."""
        begin = "BEGIN" if self.file else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        with self.connect() as connection:
            connection.exec_driver_sql(begin)
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All or nothing, and on disk when the block ends. On PostgreSQL, lock what you read."""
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
    # Both raise ValueError: for bytes that are not text, and for a name that no host can have.
    url.render_as_string(hide_password=False).encode()
    for host in (url.host or "", *url.normalized_query.get("host", ())):
        if not host.startswith("/"):
            host.encode("idna")
