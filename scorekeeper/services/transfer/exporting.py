"""Exporting a game or a whole group.

An export is written out in full before any of it is sent. A slow reader then holds no database
snapshot, and a failure gives a message where there would have been half a file.
"""

import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Literal

from sqlalchemy import Connection

from scorekeeper.codec.records import Record
from scorekeeper.files.game_file import write_game_file
from scorekeeper.files.spreadsheets.export.export_writing import write_csv, write_xlsx
from scorekeeper.i18n import Message
from scorekeeper.services.nights.night_files import club_of
from scorekeeper.store.database.connection import Database
from scorekeeper.store.failures import DiskError, UnavailableError
from scorekeeper.store.games.game_rows import all_games
from scorekeeper.store.groups import saved_rules
from scorekeeper.store.imports import group_ledger
from scorekeeper.store.players import list_players

FileKind = Literal["json", "csv", "xlsx"]

# A large group takes seconds to write. Two are written at a time, so that play stays quick, and
# only a few more may wait, because each one that waits holds one of the server's threads.
MAX_EXPORTS_IN_PROGRESS = 8
_in_progress = threading.BoundedSemaphore(MAX_EXPORTS_IN_PROGRESS)
_being_written = threading.BoundedSemaphore(2)


def export_game(record: Record, kind: FileKind) -> IO[bytes]:
    """Return a temporary file, which is deleted when it is closed."""
    return _temporary_file(_contents([record], kind))


def export_group(database: Database, group_id: int, kind: FileKind) -> IO[bytes]:
    """Return a temporary file, which is deleted when it is closed."""
    with _turn_to_write(), database.reading() as connection:
        if kind == "json":
            return _temporary_file(group_file(connection, group_id))
        return _temporary_file(_contents(group_records(connection, group_id), kind))


def group_records(connection: Connection, group_id: int) -> Iterator[Record]:
    return (saved.record for saved in all_games(connection, group_id))


def group_file(connection: Connection, group_id: int) -> Iterator[str]:
    hidden = [player.name for player in list_players(connection, group_id) if player.hidden]
    saved = list(saved_rules(connection, group_id).values())
    club = club_of(connection, group_id)
    ledger = group_ledger(connection, group_id)
    return write_game_file(group_records(connection, group_id), hidden, saved, club, ledger)


@contextmanager
def _turn_to_write() -> Iterator[None]:
    if not _in_progress.acquire(blocking=False):
        raise UnavailableError(Message("The app is busy with other exports."))
    try:
        with _being_written:
            yield
    finally:
        _in_progress.release()


def _contents(records: Iterable[Record], kind: FileKind) -> Iterator[str | bytes]:
    if kind == "xlsx":
        yield write_xlsx(records)
    elif kind == "csv":
        yield from write_csv(records)
    else:
        yield from write_game_file(records)


def _temporary_file(pieces: Iterable[str | bytes]) -> IO[bytes]:
    """A small file stays in memory, so that games can still be exported when the disk is full."""
    try:
        with ExitStack() as on_failure:
            file = on_failure.enter_context(tempfile.SpooledTemporaryFile(max_size=2**20))
            for piece in pieces:
                file.write(piece.encode() if isinstance(piece, str) else piece)
            file.seek(0)
            on_failure.pop_all()
    except OSError as error:
        raise DiskError(
            Message("The server cannot write to its disk, which may be full.")
        ) from error
    return file
