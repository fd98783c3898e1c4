"""A grid as headings over a body, and the cells in it that cannot be read."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import islice

from scorekeeper.files.findings import BadCellsError, FileError, ShapeError
from scorekeeper.i18n import Message

from .grids.cells import MAX_COLUMNS, Row, column_letters, is_blank, too_wide
from .grids.date_cells import is_date
from .plan import NAME_ROLES, SCORE_ROLES, Plan, SheetColumn
from .vocabulary import plain_words

_DITTO_MARKS = frozenset({'"', "''", "“", "”", "„", "〃", '-"-', "ditto", "Ditto"})
_SAMPLE = 200
_MAX_NAMED = 50
# Fewer bad cells than this are reported singly, whatever their share of the rows.
_FEWEST_FOR_A_PATTERN = 3
_YEAR_ALONE = re.compile(
    r"(?:(?:gin|rummy|scores|games|year|season|ano|annee|jahr|saison) )*((?:19|20)\d\d)"
    r"(?: (?:gin|rummy|scores|games|season))*"
)


class Table:
    def __init__(self, rows: list[Row], heading_row: int, name: str = "") -> None:
        self.titles = [row for row in rows if row.number < heading_row]
        self.header = next((row for row in rows if row.number == heading_row), Row(0, ()))
        self.body = list(_with_dittos_filled([row for row in rows if row.number > heading_row]))
        self.width = max(len(row.cells) for row in [self.header, *self.body])
        years = {0: _year_in((name,))} | {row.number: _year_in(row.cells) for row in rows}
        self.years = {number: year for number, year in years.items() if year}
        """Each year that stands alone, by its row. A year in the tab's name has row 0."""
        self.days = {row.number: day for row in rows if (day := _date_alone(row.cells))}
        """Each date that stands alone, by its row."""

    def sample(self, column: SheetColumn) -> list[str]:
        """Return the column's first cells that are not empty."""
        rows = (row for row in self.body[: 10 * _SAMPLE] if row.number not in self.days)
        texts = map(column.text, rows)
        return list(islice((text for text in texts if not is_blank(text)), _SAMPLE))

    def first_rows(self, but: Container[int] = ()) -> list[Row]:
        return list(islice((row for row in self.body if row.number not in but), _SAMPLE))


class BadCells:
    """Gathers faults, so that they can be named together."""

    def __init__(self, rows: Sequence[Row], plan: Plan) -> None:
        self._rows, self._plan = rows, plan
        self._causes: dict[tuple[int, int], Message] = {}

    def add(self, row: int, column: SheetColumn, cause: Message | str) -> None:
        message = at_cell(row, column, cause, turned=self._plan.turned)
        self._causes.setdefault((row, column.place), message)
        if len(self._causes) > _MAX_NAMED:
            self.check()

    def check(self) -> None:
        causes = [self._causes[cell] for cell in sorted(self._causes)]
        self._check_shape()
        if len(causes) > _MAX_NAMED:
            causes[-1] = Message("More cells than these cannot be read.")
        if causes:
            raise BadCellsError(causes)

    def _check_shape(self) -> None:
        """If most rows of a column have the same fault, report it once for the column."""
        faults = Counter(place for _row, place in self._causes)
        for place, count in faults.most_common(1):
            rows = [row for row, at in self._causes if at == place]
            is_cut_short, last = len(self._causes) > _MAX_NAMED, max(rows)
            seen = sum(not is_cut_short or row.number <= last for row in self._rows)
            if count < _FEWEST_FOR_A_PATTERN or 2 * count <= seen:
                return
            if not self._plan.heading_row:
                raise ShapeError(
                    Message(
                        "This sheet needs headings. Add a first row that says what each column "
                        "holds, such as Date, Player 1, Player 2, Score 1, Score 2."
                    )
                )
            is_of_scores = any(
                c.place == place for c in self._plan.having(*SCORE_ROLES, *NAME_ROLES)
            )
            raise (ShapeError if is_of_scores else FileError)(
                Message(
                    "%(cause)s Most rows fail in that column, so check what it holds.",
                    cause=self._causes[min(rows), place],
                )
            )


def at_cell(
    row: int, column: SheetColumn, cause: Message | str, *, turned: bool = False
) -> Message:
    row, place = (column.place + 1, row - 1) if turned else (row, column.place)
    values = {"row": row, "column": column_letters(place), "name": column.label, "cause": cause}
    if column.heading:
        return Message("Row %(row)d, column %(column)s (“%(name)s”): %(cause)s", **values)
    return Message("Row %(row)d, column %(column)s: %(cause)s", **values)


def turn(rows: list[Row]) -> list[Row]:
    """Swap rows and columns."""
    if not rows:
        return []
    if rows[-1].number > MAX_COLUMNS:
        raise too_wide(1)
    turned = [[""] * rows[-1].number for _ in range(max(len(row.cells) for row in rows))]
    for row in rows:
        for place, text in enumerate(row.cells):
            turned[place][row.number - 1] = text
    return [Row(number, tuple(cells)) for number, cells in enumerate(turned, 1) if any(cells)]


def check_widths(header: Row, body: list[Row]) -> None:
    """Refuse a text file's row in which a stray separator put a cell past the last heading."""
    width = len(header.cells)
    for row in body:
        if width and any(row.cells[width : width + 1]):
            raise FileError(
                Message(
                    "Row %(row)d has more cells than the headings in row %(header)d. "
                    "Put quotation marks around a cell that holds the separator.",
                    row=row.number,
                    header=header.number,
                )
            )


def _year_in(cells: tuple[str, ...]) -> str:
    """Return the year in the row's first filled cell, if no other cell has a digit."""
    first, *others = [text for text in cells if text] or [""]
    if any(character.isdigit() for text in others for character in text):
        return ""
    return year[1] if (year := _YEAR_ALONE.fullmatch(plain_words(first))) else ""


def _date_alone(cells: tuple[str, ...]) -> str:
    filled = [text for text in cells if text]
    return filled[0] if len(filled) == 1 and is_date(filled[0]) else ""


def _with_dittos_filled(rows: list[Row]) -> Iterator[Row]:
    above: dict[int, str] = {}
    for row in rows:
        if not _DITTO_MARKS.isdisjoint(row.cells):
            cells = enumerate(row.cells)
            filled = (above.get(i, "") if text in _DITTO_MARKS else text for i, text in cells)
            row = Row(row.number, tuple(filled))
        above.update((place, text) for place, text in enumerate(row.cells) if text)
        yield row
