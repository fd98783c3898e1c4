"""How much a file may hold."""

from typing import NamedTuple

from scorekeeper.i18n import Message

from .findings import FileError

_TOO_MANY = {
    "games": Message("The file has more than %(limit)s games."),
    "rounds": Message("The file has more than %(limit)s rows or rounds."),
    "players": Message("The file has more than %(limit)s players."),
    "saved_rules": Message("The file has more than %(limit)s saved rules."),
    "payments": Message("The file has more than %(limit)s payments."),
    "earlier_records": Message("The file has more than %(limit)s earlier records."),
}
_TOO_LARGE = Message("The file needs too much memory to open.")


class LimitError(FileError):
    pass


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

    def check(self, **counts: int) -> None:
        """Each count is named for its limit, as in `check(games=12)`."""
        for name, count in counts.items():
            if count > (limit := getattr(self, name)):
                cause = _TOO_MANY.get(name, _TOO_LARGE).with_values(limit=limit)
                raise LimitError(Message("%(cause)s Split it into smaller files.", cause=cause))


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
