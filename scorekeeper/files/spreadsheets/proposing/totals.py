"""Which rows arithmetic proves to be totals, and what the labelled totals agree with."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import NamedTuple

from scorekeeper.files.spreadsheets.applying.games import USUAL_TARGET
from scorekeeper.files.spreadsheets.grids.cells import Row, number_or_none
from scorekeeper.files.spreadsheets.plan import NAME_ROLES, Numbers, Plan, Role, SheetColumn, Skip
from scorekeeper.files.spreadsheets.table import Table

Figures = tuple[int, ...]


class Totals(NamedTuple):
    rows: dict[int, Skip]
    fitting: set[Numbers]
    """The readings with which the labelled totals agree."""
    wrong: list[int]


def find_totals(table: Table, plan: Plan, labelled: Mapping[int, Skip]) -> Totals:
    found = Totals({}, {Numbers.POINTS, Numbers.TOTALS}, [])
    columns = plan.having(Role.POINTS)
    sums = _Sums(len(columns))
    marks = plan.having(Role.DATE, Role.ROUND, *NAME_ROLES)
    starts = plan.having(Role.DATE, Role.GAME, Role.SESSION)
    above = table.header
    for row, below in zip_longest(table.body, table.body[1:]):
        given = [number_or_none(column.text(row)) for column in columns]
        figures, skip = tuple(number or 0 for number in given), labelled.get(row.number)
        if (starts_block := _starts_block(row, above, starts)) or skip:
            sums.mark_start()
        stands_apart = starts_block or below is None or _starts_block(below, row, starts)
        if skip is Skip.TOTAL and any(figures):
            if fitting := sums.fitting(given):
                found.fitting.intersection_update(fitting)
            else:
                found.wrong.append(row.number)
            found.rows.update(sums.close(row.number, figures))
        elif not skip:
            is_total = _is_unlabelled_total(figures, sums, plan.numbers, stands_apart)
            if is_total and not _has_own_mark(row, above, marks):
                found.rows.update(sums.close(row.number, figures))
            else:
                sums.add(given)
        above = row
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

    def mark_start(self) -> None:
        self._starts.add(self._sums)

    def adds_up(self, figures: Figures) -> bool:
        """Whether the figures sum two rows or more since the top, a blank row or a total."""
        start = self._start_of(figures)
        return (
            start in self._starts
            and self._counts[start] < self._count - 1
            and list(figures) != self.latest
            and not self._spans_a_total(start)
        )

    def fitting(self, given: list[int | None]) -> set[Numbers]:
        """The readings under which a labelled total is right. It may sum any rows just above."""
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
        found = {row: Skip.TOTAL}
        if self._spans_a_total(self._start_of(figures)):
            found = dict.fromkeys((self._total_row, row), Skip.SUBTOTAL)
        self._total_row, self._count_at_total = row, self._counts[self._sums]
        self.mark_start()
        return found

    def _spans_a_total(self, start: Figures) -> bool:
        count = self._counts[self._sums]
        return self._counts.get(start, count) < self._count_at_total < count

    def _start_of(self, figures: Figures) -> Figures:
        return tuple(total - figure for total, figure in zip(self._sums, figures, strict=True))
