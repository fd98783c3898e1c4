"""How much a file may hold."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.codec.records import Record
from scorekeeper.i18n import Message

from .findings import FileError


class Limits(NamedTuple):
    games: int
    rounds: int
    """The most rounds in all games together, and the most rows in all tabs together."""
    players: int
    saved_rules: int
    payments: int
    earlier_records: int
    values: int
    """The most cells in a spreadsheet."""
    texts: int
    """The most different texts in cells or JSON. A text that repeats takes hardly any memory."""
    memory: int
    """The bytes that a file's text, or the process that opens a workbook, may take."""

    def check_games(self, count: int) -> None:
        if count > self.games:
            raise _past(Message("The file has more than %(limit)s games.", limit=self.games))

    def check_rounds(self, count: int) -> None:
        if count > self.rounds:
            limit = self.rounds
            raise _past(Message("The file has more than %(limit)s rows or rounds.", limit=limit))

    def check_players(self, count: int) -> None:
        if count > self.players:
            raise _past(Message("The file has more than %(limit)s players.", limit=self.players))

    def check_saved_rules(self, count: int) -> None:
        if count > self.saved_rules:
            limit = self.saved_rules
            raise _past(Message("The file has more than %(limit)s saved rules.", limit=limit))

    def check_ledger(self, payments: int, earlier_records: int) -> None:
        if payments > self.payments:
            raise _past(Message("The file has more than %(limit)s payments.", limit=self.payments))
        if earlier_records > self.earlier_records:
            limit = self.earlier_records
            raise _past(Message("The file has more than %(limit)s earlier records.", limit=limit))

    def check_values(self, count: int) -> None:
        if count > self.values:
            raise too_large()

    def check_texts(self, count: int) -> None:
        if count > self.texts:
            raise too_large()

    def check_memory(self, size: int) -> None:
        if size > self.memory:
            raise too_large()

    def check_records(self, records: Sequence[Record]) -> None:
        self.check_games(len(records))
        self.check_rounds(sum(len(record.game.rounds) for record in records))
        self.check_players(len({name for record in records for name in record.game.players}))


MAX_UPLOAD_MB = 50
# An upload shares the server with tables in play. A command has a process of its own.
UPLOAD_LIMITS = Limits(
    games=20_000,
    rounds=150_000,
    players=1_000,
    saved_rules=200,
    payments=5_000,
    earlier_records=500,
    values=4_000_000,
    texts=250_000,
    memory=200 * 10**6,
)
COMMAND_LIMITS = Limits(
    games=2_000_000,
    rounds=20_000_000,
    players=100_000,
    saved_rules=100_000,
    payments=1_000_000,
    earlier_records=100_000,
    values=500_000_000,
    texts=50_000_000,
    memory=8_000 * 10**6,
)


class LimitError(FileError):
    pass


def too_large() -> LimitError:
    return _past(Message("The file needs too much memory to open."))


def _past(cause: Message) -> LimitError:
    return LimitError(Message("%(cause)s Split it into smaller files.", cause=cause))
