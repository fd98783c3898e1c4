"""Writing rounds as CSV and as an .xlsx workbook."""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from scorekeeper.codec.records import Record
from scorekeeper.files.spreadsheets.grids.cells import MAX_ROWS
from scorekeeper.files.spreadsheets.grids.date_cells import MONTHS

from .export_rows import HEADINGS, PLAYERS, Value, export_rows

GUARD = "'"
_WORD_AND_FIGURES = re.compile(r"([^\W\d_]+)[\d\s,./:-]*")
_TRUTHS = ("true", "false", "wahr", "falsch", "vrai", "faux")
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9a-fA-F]{4}_)")
# Excel has no earlier dates, and counts a 29 February 1900 that never was.
_FIRST_EXCEL_DATE = datetime.date(1900, 3, 1)
_WIDTHS = {"Date": 12, "Who": 14, "Note": 30, **dict.fromkeys(PLAYERS, 14)}


def write_csv(
    records: Iterable[Record], earlier: Iterable[Mapping[str, int]] = ()
) -> Iterator[str]:
    """Yield one piece for each game. The byte order mark makes Excel read the file as UTF-8."""
    yield "\ufeff" + _csv_lines([HEADINGS])
    for rows in export_rows(records, earlier):
        yield _csv_lines([_csv_cell(h, row.get(h, "")) for h in HEADINGS] for row in rows)


def write_xlsx(records: Iterable[Record], earlier: Iterable[Mapping[str, int]] = ()) -> bytes:
    """When a sheet is full, the next game starts another."""
    # The import is here so that the server starts without loading openpyxl.
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    sheet, used = _add_sheet(workbook), 1
    for rows in export_rows(records, earlier):
        if used + len(rows) > MAX_ROWS:
            sheet, used = _add_sheet(workbook), 1
        for row in rows:
            sheet.append([_xlsx_cell(sheet, row.get(heading)) for heading in HEADINGS])
        used += len(rows)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _csv_lines(rows: Iterable[Iterable[Value]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _csv_cell(heading: str, value: Value) -> Value:
    typed = heading in PLAYERS or heading in ("Who", "Note")
    if typed and isinstance(value, str) and value and _would_convert(value):
        return GUARD + value
    return value


def _would_convert(text: str) -> bool:
    """Whether a spreadsheet might take the text for a formula, a number, a date or a boolean."""
    if not text[0].isalpha() or text.lower() in _TRUTHS:
        return True
    dated = _WORD_AND_FIGURES.fullmatch(text)
    return dated is not None and dated[1] != text and dated[1].lower() in MONTHS


def _add_sheet(workbook: Any) -> Any:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    count = len(workbook.worksheets)
    sheet = workbook.create_sheet(f"Rounds {count + 1}" if count else "Rounds")
    sheet.freeze_panes = "A2"
    header = [WriteOnlyCell(sheet, heading) for heading in HEADINGS]
    for place, (heading, cell) in enumerate(zip(HEADINGS, header, strict=True), 1):
        cell.font = Font(bold=True)
        width = _WIDTHS.get(heading, len(heading) + 3)
        sheet.column_dimensions[get_column_letter(place)].width = width
    sheet.append(header)
    return sheet


def _xlsx_cell(sheet: Any, value: Value | None) -> object:
    if isinstance(value, datetime.date) and value < _FIRST_EXCEL_DATE:
        return value.isoformat()
    if not isinstance(value, str):
        return value
    text = _LIKE_AN_ESCAPE.sub("_x005F_", GUARD + value if value.startswith(GUARD) else value)
    if not text.startswith(("=", "#", "+", "-", "@")):
        return text
    from openpyxl.cell import WriteOnlyCell

    # openpyxl would store it as a formula or an error, and so would Excel once it is edited.
    cell = WriteOnlyCell(sheet, text)
    cell.data_type, cell.number_format = "s", "@"
    return cell
