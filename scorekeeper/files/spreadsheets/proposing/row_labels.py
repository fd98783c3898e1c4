"""Which rows say in words that they are totals, titles or statistics."""

from typing import NamedTuple

from scorekeeper.files.spreadsheets.applying.games import USUAL_TARGET
from scorekeeper.files.spreadsheets.grids.cells import Row, is_blank, is_number
from scorekeeper.files.spreadsheets.grids.date_cells import is_date
from scorekeeper.files.spreadsheets.plan import (
    NAME_ROLES,
    SCORE_ROLES,
    Plan,
    Role,
    SheetColumn,
    Skip,
)
from scorekeeper.files.spreadsheets.table import Table
from scorekeeper.files.spreadsheets.vocabulary import (
    AVERAGES,
    DRAWS,
    GAME_LABEL,
    SMALL_WORDS,
    STATISTICS,
    TOTALS,
    WIN_MARKS,
    plain_words,
)

from .statistics import number_or_none

_FINALS = ("final", "final score", "final scores", "resultado", "resultat", "ergebnis")
_LABEL_WORDS = SMALL_WORDS | STATISTICS | TOTALS | {"max", "min", *_FINALS}


class Label(NamedTuple):
    skip: Skip
    may_be_a_name: bool = False
    """The row is shaped like the others, and its label may be a place such as Best Western."""
    is_among_names: bool = False
    """Whether the other rows have words in the same column."""


class _Shape(NamedTuple):
    ends_a_game: bool
    is_a_gin_round: bool


def label_rows(table: Table, plan: Plan) -> dict[int, Label]:
    columns, scores = _own_columns(table, plan), plan.having(*SCORE_ROLES)
    dates, found = plan.first(Role.DATE), {}
    for above, row in zip([table.header, *table.body], table.body, strict=False):
        is_year = row.number in table.years and not any(column.text(row) for column in scores)
        is_title = row.cells == table.header.cells or _is_ruled(row, above is table.header)
        if is_title or (is_year and not plan.having(Role.YEAR)):
            found[row.number] = Label(Skip.TITLE)
        elif skip := _by_label(row, above, columns, dates):
            found[row.number] = Label(skip)
    if not found:
        return found
    plain = table.first_rows(but=found)
    shapes = {_shape(row, scores) for row in plain} - {None}
    names = {column.player for column in scores}
    names |= {column.text(row) for column in plan.having(*NAME_ROLES) for row in plain}
    known = _LABEL_WORDS.union(*(plain_words(name).split() for name in names))
    for row in (row for row in table.body if row.number in found):
        column = _labelling(row, columns)
        if column and column.role is not Role.DATE and _shape(row, scores) in shapes:
            words = [word for word in plain_words(column.text(row)).split() if not word.isdigit()]
            seats = [seat for seat in plan.having(*NAME_ROLES) if seat.text(row)]
            is_strange = not known.issuperset(words) and AVERAGES.isdisjoint(words)
            if is_strange or (column in seats and len(seats) > 1):
                worded = sum(_labelling(other, [column]) is not None for other in plain)
                found[row.number] = Label(found[row.number].skip, True, 2 * worded > len(plain))
    return found


def _shape(row: Row, scores: list[SheetColumn]) -> _Shape | None:
    texts = [text for column in scores if not is_blank(text := column.text(row))]
    numbers = [number for text in texts if (number := number_or_none(text)) is not None]
    if len(numbers) < len(texts) or not any(numbers):
        return None
    ends_a_game = max(numbers) >= USUAL_TARGET
    return _Shape(ends_a_game, not ends_a_game and sum(map(bool, numbers)) == 1)


def _labelling(row: Row, columns: list[SheetColumn]) -> SheetColumn | None:
    return next((column for column in columns if column.text(row)[:1].isalpha()), None)


def _own_columns(table: Table, plan: Plan) -> list[SheetColumn]:
    """Return the columns in which a row's label can be.

    A label past the scores, or before an empty column, belongs to a side table.
    """
    used = [column.place for column in plan.having(*SCORE_ROLES, *NAME_ROLES)]
    empty = [c.place for c in plan.columns[: min(used)] if not c.heading and not table.sample(c)]
    near = range(max(empty, default=0), max(used))
    columns = (column for column in plan.columns if column.role is not Role.NOTE)
    return [
        column for column in columns if column.role is not Role.LEFT_OUT or column.place in near
    ]


def _is_ruled(row: Row, is_first: bool) -> bool:
    """Whether the row is a line of dashes, or the units under the headings.

    Single dashes further down are a draw.
    """
    if is_first:
        return all(plain_words(text) in ("", "pts", "points") for text in row.cells)
    return all(map(is_blank, row.cells)) and any(len(text) > 2 for text in row.cells)


def _by_label(
    row: Row, above: Row, columns: list[SheetColumn], dates: SheetColumn | None
) -> Skip | None:
    filled = [text for text in row.cells if not is_blank(text)]
    if len(filled) == 1 and GAME_LABEL.fullmatch(filled[0]):
        return Skip.GAME_TITLE
    column = _labelling(row, columns)
    if column is None or is_number(text := column.text(row)) or text.lower() in WIN_MARKS:
        return None
    label = plain_words(text)
    is_dated = dates is not None and is_date(dates.text(row))
    is_aside = is_dated and column.role in (Role.LEFT_OUT, Role.GAME, Role.SESSION)
    is_new_day = dates is not None and dates.text(row) != dates.text(above) != ""
    if not TOTALS.isdisjoint(label.split()) and not (is_aside and is_new_day):
        return Skip.TOTAL
    if is_aside or label in DRAWS:
        return None
    if label in _FINALS:
        return Skip.TOTAL
    is_name = column.role in NAME_ROLES
    if label in STATISTICS or (not is_name and STATISTICS.intersection(label.split())):
        return Skip.STATISTIC
    if label in ("max", "min") and not is_name:
        return Skip.STATISTIC
    is_sentence = len(filled) == 1 and " " in label and not is_name and not is_dated
    return Skip.TITLE if is_sentence and not any(map(str.isdigit, label)) else None
