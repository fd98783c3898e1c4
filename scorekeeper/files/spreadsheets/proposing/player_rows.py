"""Sheets with a Player column, where each player of a round or game may have a row."""

from itertools import groupby

from scorekeeper.files.findings import FileError
from scorekeeper.files.spreadsheets.grids.cells import Row, is_number
from scorekeeper.files.spreadsheets.plan import Role, SheetColumn
from scorekeeper.files.spreadsheets.table import Table
from scorekeeper.files.spreadsheets.vocabulary import TABLES, plain_words
from scorekeeper.gin.names import fold
from scorekeeper.i18n import Message

from .column_roles import Guess
from .headings import LOSER, Meaning

_OPPONENT = Meaning(Role.NAME, LOSER)


def as_rows_of_players(
    table: Table, guesses: list[Guess], columns: list[SheetColumn]
) -> list[SheetColumn]:
    """The columns of names and scores, with the roles that the order of the rows shows."""
    meanings = {guess.column.place: guess.meaning for guess in guesses}
    names = {meanings[c.place]: c for c in columns if c.role is not Role.POINTS}
    scores = [column for column in columns if column.role is Role.POINTS]
    players, opponents = names.pop(Meaning(Role.NAME), None), names.pop(_OPPONENT, None)
    own = next((c for c in scores if players and c.named_in == players.place), None)
    if names or not (players and own):
        return columns
    rows = [row for row in table.body if players.text(row) and is_number(own.text(row))]
    if opponents:
        if _come_in_pairs(rows, players, opponents, scores):
            return [own, players, opponents]
    else:
        _refuse_if_sorted(rows, players, guesses)
        if _come_in_runs([fold(players.text(row)) for row in rows]):
            return columns + _table_as_session(guesses)
    if len(scores) > 1:
        return columns
    return [c._replace(role=Role.WINNER) if c is players else c for c in columns]


def _come_in_runs(names: list[str]) -> bool:
    """Whether the names come in runs of several players, and not as one winner after another."""
    run: set[str] = set()
    for name in names:
        if run == {name}:
            return False
        run = {name} if name in run else run | {name}
    return True


def _come_in_pairs(
    rows: list[Row], players: SheetColumn, opponents: SheetColumn, scores: list[SheetColumn]
) -> bool:
    """Whether every second row repeats the row above from the opponent's side."""

    def cells(row: Row, columns: list[SheetColumn]) -> list[str]:
        return [fold(column.text(row)) for column in columns]

    mirrored = [[players, opponents], scores] if len(scores) > 1 else [[players, opponents]]
    return len(rows) % 2 == 0 and all(
        cells(first, columns) == cells(second, columns[::-1])
        for first, second in zip(rows[::2], rows[1::2], strict=True)
        for columns in mirrored
    )


def _refuse_if_sorted(rows: list[Row], players: SheetColumn, guesses: list[Guess]) -> None:
    """Refuse a sheet that is sorted by player, with all of one player's games before the next's."""
    marks = [g.column for g in guesses if g.meaning.role in (Role.DATE, Role.GAME, Role.ROUND)]
    runs = [
        (name, {tuple(column.text(row) for column in marks) for row in run})
        for name, run in groupby(rows, lambda row: fold(players.text(row)))
    ]
    visited = [mark for _, own in runs for mark in own]
    if len(dict(runs)) == len(runs) and len(visited) >= 2 * len(set(visited)) > 2:
        raise FileError(
            Message("The rows are sorted by player. Sort them by game, or by date, and try again.")
        )


def _table_as_session(guesses: list[Guess]) -> list[SheetColumn]:
    """Treat a column of tables as sessions, since rows at another table belong to another game."""
    if any(guess.meaning.role is Role.SESSION for guess in guesses):
        return []
    tables = [guess.column for guess in guesses if plain_words(guess.column.heading) in TABLES]
    return [column._replace(role=Role.SESSION) for column in tables[:1]]
