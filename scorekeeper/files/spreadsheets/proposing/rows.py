"""Which rows are totals, titles or statistics, and not rounds."""

from itertools import zip_longest
from typing import NamedTuple

from scorekeeper.files.spreadsheets.applying.games import USUAL_TARGET
from scorekeeper.files.spreadsheets.grids.cells import Row
from scorekeeper.files.spreadsheets.plan import NAME_ROLES, Numbers, Plan, Role, SheetColumn, Skip
from scorekeeper.files.spreadsheets.table import Table

from .row_labels import label_rows
from .statistics import number_or_none

# A footer has at most 3 rows, and follows at least 3 rows that all have dates.
_MOST_IN_A_FOOTER, _FEWEST_DATED = 3, 3
Figures = tuple[int, ...]


class RowsFound(NamedTuple):
    skipped: dict[int, Skip]
    fitting: set[Numbers]
    """The readings with which the labelled totals agree."""
    wrong_totals: list[int]
    doubtful: list[int]
    """Rows that may as well be rounds."""


def propose_rows(table: Table, plan: Plan, *, uses_doubtful: bool) -> RowsFound:
    skipped = dict.fromkeys((row.number for row in table.titles), Skip.TITLE)
    found = RowsFound(skipped, {Numbers.POINTS, Numbers.TOTALS}, [], [])
    columns = plan.having(Role.POINTS)
    labels = label_rows(table, plan)
    sums, dates = _Sums(len(columns)), plan.first(Role.DATE)
    marks = plan.having(Role.DATE, Role.ROUND, *NAME_ROLES)
    starts = plan.having(Role.DATE, Role.GAME, Role.SESSION)
    above = table.header
    for row, below in zip_longest(table.body, table.body[1:]):
        given = [number_or_none(column.text(row)) for column in columns]
        label = labels.get(row.number)
        skip = label.skip if label else None
        if label and label.may_be_a_name and not (skip is Skip.TOTAL and sums.fitting(given)):
            if label.is_among_names or uses_doubtful:
                skip = None
            else:
                found.doubtful.append(row.number)
        figures = tuple(number or 0 for number in given)
        if starts_block := _starts_block(row, above, starts):
            sums.mark_start()
        ends_block = below is None or _starts_block(below, row, starts)
        if skip is Skip.TOTAL and any(figures):
            fitting = sums.fitting(given)
            found.fitting.intersection_update(fitting or found.fitting)
            if not fitting:
                found.wrong_totals.append(row.number)
            skipped |= sums.close(row.number, figures)
        elif (
            not skip
            and _is_unlabelled_total(figures, sums, plan.numbers, starts_block or ends_block)
            and not _has_own_mark(row, above, marks)
        ):
            skipped |= sums.close(row.number, figures)
        elif skip:
            skipped[row.number] = skip
        else:
            sums.add(given)
        above = row
    first = next((row for row in table.body if row.number not in skipped), None)
    if first and not _has_own_mark(first, table.header, marks) and sums.first_is_sum_of_rest():
        skipped[first.number] = Skip.TOTAL
    if dates:
        skipped |= dict.fromkeys(_footer(table, dates, columns, skipped), Skip.STATISTIC)
    return found


def _starts_block(row: Row, above: Row, columns: list[SheetColumn]) -> bool:
    """Whether the row follows a blank row, or has a new date, game or session."""
    is_new = any(column.text(row) not in ("", column.text(above)) for column in columns)
    return is_new or row.number > above.number + 1


def _has_own_mark(row: Row, above: Row, marks: list[SheetColumn]) -> bool:
    """Whether the row has its own name, date or round number, which a total row would not."""
    filled = (column for column in marks if column.text(row))
    return any(c.role is not Role.DATE or _is_new_day(c.text(row), c.text(above)) for c in filled)


def _is_new_day(text: str, above: str) -> bool:
    """Whether the text is a new date. A word alone, such as “May”, is the label of a total."""
    return text != above and any(map(str.isdigit, text))


def _is_unlabelled_total(
    figures: Figures, sums: "_Sums", numbers: Numbers | None, stands_apart: bool
) -> bool:
    won = max(figures, default=0) >= USUAL_TARGET
    if numbers is Numbers.TOTALS:
        return won and stands_apart and list(figures) == sums.latest
    if sum(figures) == sum(sums.latest) + 1 > 2:
        # The row continues a count of wins, and equals a sum only by chance.
        return False
    several = sum(figure != 0 for figure in figures) > 1
    return (won or (stands_apart and (several or len(figures) == 1))) and sums.adds_up(figures)


def _footer(
    table: Table, dates: SheetColumn, scores: list[SheetColumn], skipped: dict[int, Skip]
) -> list[int]:
    """Return the few full rows of figures without dates that stand apart below the dated rows."""
    rows = [row for row in table.body if row.number not in skipped]
    count = next((index for index, row in enumerate(rows) if not dates.text(row)), 0)
    footer = rows[count:]
    if count < _FEWEST_DATED or len(footer) > _MOST_IN_A_FOOTER:
        return []
    if footer[0].number == rows[count - 1].number + 1:
        return []
    full = all(column.text(row) not in ("", "0") for row in footer for column in scores)
    undated = not any(map(dates.text, footer))
    return [row.number for row in footer] if full and undated and len(scores) > 1 else []


class _Sums:
    """The columns' sums so far, and the sums at each row from which a total could start."""

    def __init__(self, width: int) -> None:
        self.latest = [0] * width
        self._sums: Figures = (0,) * width
        self._count = self._count_at_total = self._total_row = 0
        self._counts = {self._sums: 0}
        self._starts = {self._sums}

    def add(self, given: list[int | None]) -> None:
        self._sums = tuple(old + (n or 0) for old, n in zip(self._sums, given, strict=True))
        self.latest = [old if n is None else n for old, n in zip(self.latest, given, strict=True)]
        self._count += 1
        self._counts.setdefault(self._sums, self._count)

    def first_is_sum_of_rest(self) -> bool:
        first = next((sums for sums, count in self._counts.items() if count == 1), ())
        several = sum(figure != 0 for figure in first) > 1
        return several and self._count > 2 and tuple(2 * n for n in first) == self._sums

    def mark_start(self) -> None:
        self._starts.add(self._sums)

    def adds_up(self, figures: Figures) -> bool:
        """Whether the figures sum two rows or more since the top, a blank row or a total."""
        start = self._start_of(figures)
        return (
            start in self._starts
            and self._counts[start] < self._count - 1
            and list(figures) != self.latest
        )

    def fitting(self, given: list[int | None]) -> set[Numbers]:
        """Return the readings under which a labelled total is right.

        It may sum any rows just above it.
        """
        figures = tuple(number or 0 for number in given)
        if all(n in (None, last) for n, last in zip(given, self.latest, strict=True)):
            return (
                {Numbers.TOTALS, Numbers.POINTS}
                if self._start_of(figures) in self._starts
                else {Numbers.TOTALS}
            )
        return {Numbers.POINTS} if self._start_of(figures) in self._counts else set()

    def close(self, row: int, figures: Figures) -> dict[int, Skip]:
        """Record a total row. If it includes the previous total's rows, both are subtotals."""
        found, start = {row: Skip.TOTAL}, self._start_of(figures)
        count = self._counts[self._sums]
        if self._counts.get(start, count) < self._count_at_total < count:
            found = dict.fromkeys((self._total_row, row), Skip.SUBTOTAL)
        self._total_row, self._count_at_total = row, count
        self.mark_start()
        return found

    def _start_of(self, figures: Figures) -> Figures:
        return tuple(total - figure for total, figure in zip(self._sums, figures, strict=True))
