"""Exporting a game or a whole group.

An export is written in full to a temporary file, which is deleted when it is closed. A slow reader
then holds no database snapshot, and a failure gives a message instead of half a file.
"""

import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import IO, Literal

from sqlalchemy import Connection

from scorekeeper.codec.records import Record
from scorekeeper.codec.shapes import Json
from scorekeeper.codec.stamps import CopyStamps, EarlierRecord
from scorekeeper.copies.players import named_records
from scorekeeper.files.game_file import write_game_file
from scorekeeper.files.spreadsheets.export.export_writing import write_csv, write_xlsx
from scorekeeper.gin.evenings import evening_of, server_time
from scorekeeper.i18n import Message
from scorekeeper.services.games.changing import GameAddress
from scorekeeper.services.nights.night_files import club_of
from scorekeeper.store.database.connection import Database
from scorekeeper.store.failures import DiskError, UnavailableError
from scorekeeper.store.games.game_rows import all_games, load_game
from scorekeeper.store.games.saved_game import SavedGame
from scorekeeper.store.games.stamping import deleted_games, markers_by_game, markers_of, stamps_of
from scorekeeper.store.groups import saved_rules
from scorekeeper.store.imports import group_ledger
from scorekeeper.store.players import list_players, stamped_players
from scorekeeper.store.statistics.earlier_wins import earlier_records
from scorekeeper.wording.figures import describe_day

FileKind = Literal["json", "csv", "xlsx"]

# A large group takes seconds to write. Two are written at a time, so that play stays quick, and
# only a few more may wait, because each one that waits holds one of the server's threads.
MAX_EXPORTS_IN_PROGRESS = 8
_in_progress = threading.BoundedSemaphore(MAX_EXPORTS_IN_PROGRESS)
_being_written = threading.BoundedSemaphore(2)


def export_game(address: GameAddress, kind: FileKind) -> IO[bytes]:
    with address.database.reading() as connection:
        saved = load_game(connection, address.group_id, address.uid)
        record = _stamped(saved, markers_of(connection, saved.id))
        players = stamped_players(connection, address.group_id)
    stamps = CopyStamps(_today(), [players[id_] for id_ in saved.player_ids])
    if kind == "json":
        return _temporary_file(write_game_file([record], stamps=stamps))
    return _spreadsheet([record], kind)


def export_group(database: Database, group_id: int, kind: FileKind) -> IO[bytes]:
    with _turn_to_write(), database.reading() as connection:
        if kind == "json":
            return _temporary_file(group_file(connection, group_id))
        records = map(_record_of, all_games(connection, group_id))
        return _spreadsheet(records, kind, _uncleared(_earlier_by_name(connection, group_id)))


def group_file(connection: Connection, group_id: int) -> Iterator[str]:
    hidden = [player.name for player in list_players(connection, group_id) if player.hidden]
    saved = list(saved_rules(connection, group_id).values())
    club = club_of(connection, group_id)
    players = stamped_players(connection, group_id)
    earlier = _earlier_by_name(connection, group_id)
    ledger = group_ledger(connection, group_id, _uncleared(earlier))
    stamps = CopyStamps(
        _today(), list(players.values()), earlier, deleted_games(connection, group_id)
    )
    markers = markers_by_game(connection, group_id)
    records = (_stamped(game, markers.get(game.id, {})) for game in all_games(connection, group_id))
    return write_game_file(records, hidden, saved, club, ledger, stamps)


def _earlier_by_name(connection: Connection, group_id: int) -> Sequence[EarlierRecord]:
    records = earlier_records(connection, group_id).values()
    return named_records(records, stamped_players(connection, group_id))


def _uncleared(records: Sequence[EarlierRecord]) -> list[Mapping[str, int]]:
    return [wins for wins, _stamp in records if any(wins.values())]


@contextmanager
def _turn_to_write() -> Iterator[None]:
    if not _in_progress.acquire(blocking=False):
        raise UnavailableError(Message("The app is busy with other exports."))
    try:
        with _being_written:
            yield
    finally:
        _in_progress.release()


def _stamped(saved: SavedGame, markers: Json) -> Record:
    return replace(_record_of(saved), stamps=stamps_of(saved, markers))


def _record_of(saved: SavedGame) -> Record:
    if not saved.fault:
        return saved.record
    message = Message(
        "The game of %(players)s (%(date)s) cannot be scored. %(cause)s",
        players=", ".join(saved.players),
        date=describe_day(saved.facts["date"]),
        cause=saved.fault.message,
    )
    return replace(saved.record, fault=str(message))


def _today() -> str:
    return evening_of(server_time()).isoformat()


def _spreadsheet(
    records: Iterable[Record], kind: FileKind, earlier: Sequence[Mapping[str, int]] = ()
) -> IO[bytes]:
    is_workbook = kind == "xlsx"
    return _temporary_file(
        [write_xlsx(records, earlier)] if is_workbook else write_csv(records, earlier)
    )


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
