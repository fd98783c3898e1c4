"""A grid as headings over a body, and the cells in it that cannot be read."""

from collections.abc import Iterator
from itertools import islice

from scorekeeper.files.findings import BadCellsError, FileError
from scorekeeper.i18n import Message

from .grids.cells import MAX_COLUMNS, Row, column_letters, is_blank, too_wide
from .plan import SheetColumn

_DITTO_MARKS = frozenset({'"', "''", "“", "”", "„", "〃", '-"-', "ditto", "Ditto"})
_SAMPLE = 200
_MAX_NAMED = 50


class Table:
    def __init__(self, rows: list[Row], heading_row: int) -> None:
        self.titles = [row for row in rows if row.number < heading_row]
        self.header = next((row for row in rows if row.number == heading_row), Row(0, ()))
        self.body = list(_with_dittos_filled([row for row in rows if row.number > heading_row]))
        self.width = max(len(row.cells) for row in [self.header, *self.body])

    def sample(self, column: SheetColumn) -> list[str]:
        """The first cells that hold anything."""
        texts = map(column.text, self.body[: 10 * _SAMPLE])
        return list(islice((text for text in texts if not is_blank(text)), _SAMPLE))


class BadCells:
    """Gathers faults, so that they can be named together."""

    def __init__(self, turned: bool = False) -> None:
        self._turned = turned
        self._causes: dict[tuple[int, int], Message] = {}

    def add(self, row: int, column: SheetColumn, cause: Message | str) -> None:
        message = at_cell(row, column, cause, turned=self._turned)
        self._causes.setdefault((row, column.place), message)
        if len(self._causes) > _MAX_NAMED:
            self.check()

    def check(self) -> None:
        causes = [self._causes[cell] for cell in sorted(self._causes)]
        if len(causes) > _MAX_NAMED:
            causes[-1] = Message("More cells than these cannot be read.")
        if causes:
            raise BadCellsError(causes)


def at_cell(
    row: int, column: SheetColumn, cause: Message | str, *, turned: bool = False
) -> Message:
    row, place = (column.place + 1, row - 1) if turned else (row, column.place)
    values = {"row": row, "column": column_letters(place), "name": column.label, "cause": cause}
    if column.heading:
        return Message("Row %(row)d, column %(column)s (“%(name)s”): %(cause)s", **values)
    return Message("Row %(row)d, column %(column)s: %(cause)s", **values)


def turn(rows: list[Row]) -> list[Row]:
    """The columns as rows."""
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
    """In a text file, a cell just past the last heading means that a stray separator moved it."""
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


def _with_dittos_filled(rows: list[Row]) -> Iterator[Row]:
    above: dict[int, str] = {}
    for row in rows:
        if not _DITTO_MARKS.isdisjoint(row.cells):
            cells = enumerate(row.cells)
            filled = (above.get(i, "") if text in _DITTO_MARKS else text for i, text in cells)
            row = Row(row.number, tuple(filled))
        above.update((place, text) for place, text in enumerate(row.cells) if text)
        yield row
