"""A table's rows as entries, in the stretches that the sheet marks as games."""

import datetime
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from scorekeeper.gin.errors import quoted
from scorekeeper.gin.names import fold

from .cells import Row, is_blank, is_number, name_rows
from .header import Column
from .headings import Role
from .table import Table

_GAME_TITLE = re.compile(r"game\s*#?\d+:?", re.IGNORECASE)
_ROUND_LABEL = re.compile(r"(?:round|hand|deal|[rh#])\s*(\d{1,6})", re.IGNORECASE)


class Knock(NamedTuple):
    by: str
    deadwood: dict[str, int]
    big_gin: bool


@dataclass(slots=True)
class Entry:
    """What one row says. Players are known by their folded names."""

    row: Row
    points: dict[str, int]
    knock: Knock | None = None
    winner: str | None = None
    date: datetime.date | None = None
    note: str = ""
    was_total: bool = False
    """Whether the points were worked out from running totals."""


class Stretches(NamedTuple):
    """If `marked`, each stretch is one game. If not, there is one, to be split by its totals."""

    entries: list[list[Entry]]
    marked: bool


class _Mark(NamedTuple):
    """Where a row stands. Equal values of `game` mean the same game."""

    game: int
    date: datetime.date | None
    is_round: bool


def read_entries(
    table: Table, read_row: Callable[[Row], Entry | None], date_order: str | None
) -> Stretches:
    """`read_row` gives None for a row without scores, which is a draw only amid numbered rounds."""
    note_columns = table.find(Role.NOTE)
    table.use(note_columns)
    marks = _marks(table, date_order)
    stretches: list[list[Entry]] = []
    unplayed: list[int] = []
    stray_notes: list[str] = []
    for _, marked_rows in groupby(zip(table.rows, marks, strict=True), lambda pair: pair[1].game):
        rows = [(row, mark, None if _is_title(row) else read_row(row)) for row, mark in marked_rows]
        last_scored = max((i for i, (_, _, entry) in enumerate(rows) if entry), default=-1)
        entries: list[Entry] = []
        for index, (row, mark, entry) in enumerate(rows):
            notes = [text for column in note_columns if not is_blank(text := column.text(row))]
            if entry or (mark.is_round and index < last_scored):
                entry = entry or Entry(row, {})
                entry.date, entry.note = mark.date, "; ".join([*stray_notes, *notes])
                entries.append(entry)
                stray_notes = []
            else:
                unplayed.append(row.number)
                stray_notes += notes
        if entries:
            entries[-1].note = "; ".join(filter(None, [entries[-1].note, *stray_notes]))
            stretches.append(entries)
            stray_notes = []
    if unplayed:
        table.remarks.append(f"No scores stand in {name_rows(unplayed)}.")
    return Stretches(stretches, any(mark.game for mark in marks))


def _marks(table: Table, date_order: str | None) -> list[_Mark]:
    """A date or a game's label holds for the rows below it, until the next one."""
    rows = [row for row in table.rows if not _is_title(row)]
    date_column, games, rounds = map(table.take, (Role.DATE, Role.GAME, Role.ROUND))
    dates = date_column.dates(rows, date_order, {}) if date_column else {}
    labels = [label for label, _ in groupby(filter(None, (_label(games, row) for row in rows)))]
    numbered_daily = len(set(labels)) < len(labels)
    marks, game, date, label, number = [], 0, None, "", 0
    for row in table.rows:
        if _is_title(row):
            game, number = game + 1, 0
            marks.append(_Mark(game, date, False))
            continue
        new_date = dates.get(date_column.text(row), date) if date_column else None
        new_label, new_number = _label(games, row), _round_number(rounds, row)
        relabelled = new_label and (new_label != label or (numbered_daily and new_date != date))
        if relabelled or (new_number == 1 and number > 1):
            game, number = game + 1, 0
        elif rounds and new_number is not None and new_number < number:
            raise rounds.error(row, f"Round {new_number} follows round {number}. Sort the rows.")
        is_round = new_number is not None or bool(new_label and not relabelled)
        date, label, number = new_date, new_label or label, new_number or number
        marks.append(_Mark(game, date, is_round))
    return marks


def _is_title(row: Row) -> bool:
    """A row that holds only words such as “Game 2”."""
    filled = [cell for cell in row.cells if cell]
    return len(filled) == 1 and bool(_GAME_TITLE.fullmatch(filled[0]))


def _label(column: Column | None, row: Row) -> str:
    if column is None or is_blank(text := column.text(row)):
        return ""
    if text.startswith("#") and not text[1:].strip().isdigit():
        raise column.error(row, f"{quoted(text)} does not name a game.")
    return str(column.number(row)) if len(text) < 7 and is_number(text) else fold(text)


def _round_number(column: Column | None, row: Row) -> int | None:
    if column is None:
        return None
    labelled = _ROUND_LABEL.fullmatch(column.text(row))
    return int(labelled[1]) if labelled else column.number(row)
