"""Sheets with a Player column, where each player of a round or game may have a row."""

from collections import Counter
from collections.abc import Hashable
from itertools import groupby

from scorekeeper.files.findings import FileError
from scorekeeper.files.spreadsheets.applying.scores import ScoreLine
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
    if names or not (players and own) or len(scores) > 1:
        return columns
    rows = [row for row in table.body if players.text(row) and is_number(own.text(row))]
    if opponents:
        if _come_in_pairs([(fold(players.text(row)), fold(opponents.text(row))) for row in rows]):
            return columns
    else:
        _refuse_if_sorted(rows, players, guesses)
        if _come_in_runs([fold(players.text(row)) for row in rows]):
            return columns + _table_as_session(guesses)
    return [c._replace(role=Role.WINNER) if c is players else c for c in columns]


def other_sides(lines: list[ScoreLine]) -> list[int]:
    """The rows that repeat an earlier one of that date, with the players the other way round."""
    unanswered, rows = Counter[Hashable](), []
    for line in (line for line in lines if len(line.written) == 2):
        scores = tuple(line.points.items())
        if unanswered[line.date, scores[::-1]]:
            unanswered[line.date, scores[::-1]] -= 1
            rows.append(line.row)
        else:
            unanswered[line.date, scores] += 1
    return rows


def _come_in_runs(names: list[str]) -> bool:
    """Whether the names come in runs of several players, and not as one winner after another."""
    run: set[str] = set()
    for name in names:
        if run == {name}:
            return False
        run = {name} if name in run else run | {name}
    return True


def _come_in_pairs(names: list[tuple[str, str]]) -> bool:
    """Whether Bob against Ann follows each Ann against Bob."""
    return names[::2] == [pair[::-1] for pair in names[1::2]]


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
