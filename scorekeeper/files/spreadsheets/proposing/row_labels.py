"""Which rows say in words that they are totals, titles or statistics."""

from typing import NamedTuple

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
    FINALS,
    GAME_LABEL,
    SMALL_WORDS,
    STATISTICS,
    TOTALS,
    WIN_MARKS,
    plain_words,
)

_LABEL_WORDS = SMALL_WORDS | STATISTICS | TOTALS | FINALS | {"max", "min"}


class Labels(NamedTuple):
    skipped: dict[int, Skip]
    unsure: list[int]
    """Rows whose label may as well be a place or a name, such as Best Western."""


def label_rows(table: Table, plan: Plan) -> Labels:
    found = Labels(dict.fromkeys((row.number for row in table.titles), Skip.TITLE), [])
    found.skipped.update(dict.fromkeys(plan.days, Skip.DATE))
    columns, scores = _own_columns(table, plan), plan.having(*SCORE_ROLES)
    dates, seats = plan.first(Role.DATE), plan.having(*NAME_ROLES)
    names = [column.player for column in scores] + [n for c in seats for n in table.sample(c)]
    known = _LABEL_WORDS.union(*(plain_words(name).split() for name in names))
    worded = {c for c in columns if 2 * len(table.sample(c)) > len(table.first_rows())}
    for above, row in zip([table.header, *table.body], table.body, strict=False):
        filled = [text for text in row.cells if not is_blank(text)]
        is_year = row.number in table.years and not any(column.text(row) for column in scores)
        is_title = row.cells == table.header.cells or _is_ruled(row, above is table.header)
        is_new_day = dates and is_date(dates.text(row)) and dates.text(row) != dates.text(above)
        column = next((c for c in columns if c.text(row)[:1].isalpha()), None)
        if is_title or (is_year and not plan.having(Role.YEAR)):
            found.skipped[row.number] = Skip.TITLE
        elif len(filled) == 1 and GAME_LABEL.fullmatch(filled[0]):
            found.skipped[row.number] = Skip.GAME_TITLE
        elif column and not is_new_day and sum(bool(seat.text(row)) for seat in seats) < 2:
            text = column.text(row)
            words = {word for word in plain_words(text).split() if not word.isdigit()}
            is_free_text = column.role in (Role.LEFT_OUT, Role.GAME, Role.SESSION)
            if not (skip := _skip_for(text, column, is_alone=len(filled) == 1)):
                continue
            if column in seats and skip is Skip.STATISTIC and AVERAGES.isdisjoint(words):
                found.unsure.append(row.number)
            elif skip is Skip.TITLE or not is_free_text or words <= known or words & AVERAGES:
                found.skipped[row.number] = skip
            elif column not in worded:
                found.unsure.append(row.number)
    return found


def is_label(text: str) -> bool:
    """Whether the text has a word such as “Total” or “Wins”."""
    label = plain_words(text)
    return label in FINALS or not (TOTALS | STATISTICS).isdisjoint(label.split())


def _skip_for(text: str, column: SheetColumn, *, is_alone: bool) -> Skip | None:
    label = plain_words(text)
    if is_number(text) or is_date(text) or text.lower() in WIN_MARKS:
        return None
    if label in FINALS or not TOTALS.isdisjoint(label.split()):
        return Skip.TOTAL
    if column.role in NAME_ROLES:
        return Skip.STATISTIC if label in STATISTICS else None
    if is_label(text) or label in ("max", "min"):
        return Skip.STATISTIC
    is_sentence = is_alone and " " in text and not any(map(str.isdigit, label))
    return Skip.TITLE if is_sentence else None


def _own_columns(table: Table, plan: Plan) -> list[SheetColumn]:
    """Where a row's label can be. Past the scores or before an empty column is a side table."""
    used = [column.place for column in plan.having(*SCORE_ROLES, *NAME_ROLES)]
    empty = [c.place for c in plan.columns[: min(used)] if not c.heading and not table.sample(c)]
    near = range(max(empty, default=0), max(used))
    columns = (column for column in plan.columns if column.role not in (Role.NOTE, Role.OUTCOME))
    return [
        column for column in columns if column.role is not Role.LEFT_OUT or column.place in near
    ]


def _is_ruled(row: Row, is_first: bool) -> bool:
    """Whether the row is “-----”, or “pts” under the headings. Single dashes below are a draw."""
    if is_first:
        return all(plain_words(text) in ("", "pts", "points") for text in row.cells)
    return all(map(is_blank, row.cells)) and any(len(text) > 2 for text in row.cells)
