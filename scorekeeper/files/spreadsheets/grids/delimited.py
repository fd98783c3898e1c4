"""CSV, TSV and pasted cells, as rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from scorekeeper.files.findings import FileError
from scorekeeper.files.limits import Limits
from scorekeeper.files.spreadsheets.proposing.orientation import find_header, header_rank
from scorekeeper.i18n import Message

from .cells import MAX_COLUMNS, MAX_ROWS, Grid, Row, is_number, too_wide

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'\s*"?sep=([^\w\r\n"])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_LONGEST_LINE = 1_000_000
_SAMPLE_ROWS = 60
_SHORTEST_EXPORTED = 30
# This mark is put after the last line. If it ends up inside a cell, a quote was left open.
_END = "\ud800"


def split_text(text: str, limits: Limits) -> Grid:
    # Short rows cost far more memory than their size. Those of our export are never short.
    if max(text.count("\n"), text.count("\r")) > max(MAX_ROWS, len(text) // _SHORTEST_EXPORTED):
        raise FileError(Message("The file has more than %(max)s rows. Split it.", max=MAX_ROWS))
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _find_separator(text[:_LONGEST_LINE])
    # Names and numbers repeat, and one copy of each halves the memory.
    shared: dict[str, str] = {}
    rows, cells = [], 0
    for row in _rows(text, separator):
        rows.append(Row(row.number, tuple(map(shared.setdefault, row.cells, row.cells))))
        cells += len(row.cells)
        limits.check(texts=len(shared), rounds=len(rows), values=cells)
    return Grid(rows)


def _find_separator(text: str) -> str:
    fits = {separator: _fit(_sample(text, separator)) for separator in _SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    # Spaces cannot mark an empty cell, so they only separate if every row is full.
    spaced = {sum(map(bool, row.cells)) for row in _sample(text, " ")}
    return " " if not any(fits[best]) and len(spaced) == 1 else best


def _fit(rows: list[Row]) -> tuple[int, int, int]:
    """How many rows share a width, how good their header is, and how many numbers they give."""
    index = find_header(rows)
    if index is None:
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        numbers = sum(is_number(cell) for row in rows if len(row.cells) > 1 for cell in row.cells)
        return max(widths.values(), default=0), 0, numbers
    width = len(rows[index].cells)
    return sum(2 <= len(row.cells) <= width for row in rows[index:]), header_rank(rows[index]), 0


def _sample(text: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(FileError):
        rows.extend(islice(_rows(text[: _LONGEST_LINE // 10], separator), _SAMPLE_ROWS))
    return rows


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines = chain(_lines(text, separator), [_END])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, raw in enumerate(reader, 1):
            if raw and raw[-1].endswith(_END):
                if raw != [_END]:
                    raise FileError(
                        Message(
                            "Row %(row)d opens a quotation mark that is never closed.", row=number
                        )
                    )
            elif any(cells := list(map(str.strip, raw))):
                if any(cells[MAX_COLUMNS:]):
                    raise too_wide(number)
                yield Row(number, tuple(cells[:MAX_COLUMNS]))
    except csv.Error:
        raise FileError(
            Message(
                "Row %(row)d is too long, or opens a quotation mark that is never closed.",
                row=number + 1,
            )
        ) from None


def _lines(text: str, separator: str) -> Iterator[str]:
    """Yield the lines, with quotes around any cell that would swallow the rows below it.

    Such a cell is a ditto mark, or a pasted cell that merely starts with a quotation mark.
    """
    inside = rf"[^{re.escape(separator)}\r\n]"
    opening = rf'"(?:(?<!{inside}")|(?<= ")(?<!{inside} "))'
    ending = rf"(?= *+(?!{inside}))"
    quoted, unescaped = rf'(?:[^"]|"")*+"{ending}', "(?!)"
    if separator == "\t":
        # A cell that holds both a tab and a line end is far more likely two rows.
        quoted, unescaped = rf'(?:(?:[^"\t]|"")*+|(?:[^"\r\n]|"")*+)"{ending}', f"{inside}*+"
    cell = re.compile(rf"{opening}(?:(?P<ditto>{ending})|{quoted}|(?P<unescaped>{unescaped}))")
    loose = (found for found in cell.finditer(text) if found.lastgroup)
    upcoming = next(loose, None)
    for line in _LINE.finditer(text):
        if line.end() - line.start() > _LONGEST_LINE:
            raise csv.Error
        pieces, done = [], line.start()
        while upcoming and upcoming.start() < line.end():
            pieces += [text[done : upcoming.start()], '"', upcoming[0].replace('"', '""'), '"']
            done, upcoming = upcoming.end(), next(loose, None)
        yield "".join(pieces) + text[done : line.end()]
