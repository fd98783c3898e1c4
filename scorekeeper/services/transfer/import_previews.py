"""Taking an upload, and showing what importing it would do."""

import hashlib
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from scorekeeper.codec.records import SavedRules, fingerprint
from scorekeeper.errors import ScorekeeperError
from scorekeeper.files.findings import Reading
from scorekeeper.files.limits import UPLOAD_LIMITS
from scorekeeper.files.reading import examine_file
from scorekeeper.files.spreadsheets.plan import Options
from scorekeeper.i18n import Message
from scorekeeper.store import imports
from scorekeeper.store.database.connection import Database
from scorekeeper.store.failures import UnavailableError
from scorekeeper.store.groups import saved_rules
from scorekeeper.store.players import Player, list_players

from .import_matching import Choices, Matches, SeatedTwiceError, match_games
from .importing import ImportAddress, open_import

_PIECE = 1_000_000
# One file is read at a time, which bounds the memory. Only a few may wait for their turn, so that
# the server keeps threads for the tables in play.
_reading = threading.Lock()
_reading_or_waiting = threading.Semaphore(3)


class Preview(NamedTuple):
    reading: Reading
    matches: Matches | None
    """None if there is a problem."""
    problem: ScorekeeperError | None

    @property
    def version(self) -> str:
        """Return a digest that changes whenever importing would store something else."""
        if not self.matches:
            return ""
        digest = hashlib.sha256(ascii(sorted(self.matches.players.items())).encode())
        for outcome in self.matches.plan.outcomes:
            # A person's answers come with the tap on Import, and change what these games become.
            if not outcome.answers:
                record = outcome.result.record
                digest.update(
                    ascii((outcome.effect, record and (fingerprint(record), record.note))).encode()
                )
        return digest.hexdigest()[:16]


class GroupChoices(NamedTuple):
    players: list[Player]
    saved_rules: dict[int, SavedRules]


def receive_upload(
    database: Database, group_id: int, name: str, data: bytes
) -> tuple[ImportAddress, Preview]:
    """Raises FileError, and stores nothing, if no plan could make the file readable."""
    with _turn_to_read():
        preview = _preview(database, group_id, data, Options(), Choices())
    address = open_import(database, group_id, name)
    for number, start in enumerate(range(0, len(data), _PIECE)):
        with database.writing() as connection:
            piece = data[start : start + _PIECE]
            imports.add_upload_piece(connection, address.import_id, number, piece)
    return address, preview


def preview_import(address: ImportAddress, options: Options, choices: Choices) -> Preview:
    with _turn_to_read():
        with address.database.reading() as connection:
            imports.find_import(connection, address.group_id, address.import_id)
            data = imports.read_upload(connection, address.import_id)
        return _preview(address.database, address.group_id, data, options, choices)


def group_choices(database: Database, group_id: int) -> GroupChoices:
    with database.reading() as connection:
        return GroupChoices(list_players(connection, group_id), saved_rules(connection, group_id))


def _preview(
    database: Database, group_id: int, data: bytes, options: Options, choices: Choices
) -> Preview:
    reading = examine_file(data, options, UPLOAD_LIMITS)
    if reading.problem:
        return Preview(reading, None, reading.problem)
    with database.reading() as connection:
        try:
            return Preview(reading, match_games(connection, group_id, reading, choices), None)
        except SeatedTwiceError as error:
            return Preview(reading, None, error)


@contextmanager
def _turn_to_read() -> Iterator[None]:
    if not _reading_or_waiting.acquire(blocking=False):
        raise UnavailableError(Message("The app is busy reading other files."))
    try:
        with _reading:
            yield
    finally:
        _reading_or_waiting.release()
