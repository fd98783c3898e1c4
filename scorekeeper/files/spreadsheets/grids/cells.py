"""Rows of text, whatever file they came from, and the numbers in them."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.files.findings import FileError
from scorekeeper.gin.refusals import quoted
from scorekeeper.gin.rules import MAX_POINTS, MAX_ROUNDS
from scorekeeper.i18n import Message

# As many as a sheet holds in Excel.
MAX_ROWS = 1_048_576
MAX_COLUMNS = 256
# Two scores in one cell, such as 102-45.
PAIR = re.compile(r"(-?\d{1,6}) ?(?:[-–—:/]|to) ?(-?\d{1,6})")

_MOST_LISTED = 8
_DASHES = "-−–—"
_SIGNS = str.maketrans(_DASHES, "-" * len(_DASHES))
_DECIMAL = re.compile(r"[+-]?[0-9]{1,20}(?:[.,][0-9]{0,20})?(?:[eE][+-]?[0-9]{1,2})?")
_GROUPED = re.compile(r"([+-]?[1-9][0-9]{0,2}(?:([ ,.'’])[0-9]{3}){1,3})(?:(?!\2)[.,]0+)?")
_THOUSANDS_OR_WHOLE = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,]000")
# A bonus plus the deadwood, as in 25+23.
_ADDED = re.compile(r"[0-9]+(?: ?\+ ?[0-9]+)+")
# What people write beside a score: 48 (gin), gin 48, 48G, 48*.
_MARK = (
    r"[(\[][^\W\d][^()\[\]]*[)\]]|[*!†]+|"
    r"(?:big ?)?gin|under ?cut|knock(?:ed)?|u/?c|bg|[gku]|pts?\.?"
)
_MARKED = re.compile(
    rf"(?:(?:{_MARK})[ :,]*)?([+-]?[0-9]+)(?:[ ,-]*(?:{_MARK}|points)){{0,2}}", re.IGNORECASE
)


class Row(NamedTuple):
    """`number` is the one that a spreadsheet shows. The cells are stripped of spaces."""

    number: int
    cells: tuple[str, ...]


class Grid(NamedTuple):
    """The rows that hold anything. Only a workbook's tabs have a name."""

    rows: list[Row]
    name: str = ""
    hidden: bool = False


def is_blank(text: str) -> bool:
    """Whether the cell is empty, or has only a dash."""
    return not text.strip(_DASHES + ":")


@lru_cache(2048)
def is_number(text: str) -> bool:
    plain = _plain(text)
    return bool(_DECIMAL.fullmatch(plain) or _GROUPED.fullmatch(plain))


@lru_cache(2048)
def whole_number(text: str) -> int | None:
    """None for a blank. Raises FileError, with the cause but not the place."""
    if is_blank(text):
        return None
    plain, cell = _plain(text), quoted(text)
    if _THOUSANDS_OR_WHOLE.fullmatch(plain):
        small = plain[:-4]
        raise FileError(
            Message(
                "%(cell)s can be %(small)s or %(small)s000. Write it so.", cell=cell, small=small
            )
        )
    if grouped := _GROUPED.fullmatch(plain):
        plain = re.sub(r"[ ,.'’]", "", grouped[1])
    if not _DECIMAL.fullmatch(plain):
        raise FileError(Message("%(cell)s is not a number.", cell=cell))
    number = Decimal(plain.replace(",", "."))
    if abs(number) > MAX_POINTS:
        raise FileError(
            Message("%(cell)s does not lie within ±%(max)s.", cell=cell, max=MAX_POINTS)
        )
    if number != int(number):
        raise FileError(Message("%(cell)s is not a whole number.", cell=cell))
    return int(number)


def number_or_none(text: str) -> int | None:
    with suppress(FileError):
        return whole_number(text) if is_number(text) else None
    return None


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def list_rows(rows: Sequence[int | str]) -> str:
    return ", ".join(map(str, rows[:_MOST_LISTED])) + (", …" if rows[_MOST_LISTED:] else "")


def too_wide(row: int) -> FileError:
    return FileError(
        Message("Row %(row)d has more than %(max)s columns.", row=row, max=MAX_COLUMNS)
    )


def too_long(row: int) -> FileError:
    return FileError(
        Message(
            "The game that starts in row %(row)d has more than %(max)s rounds, which is the limit.",
            row=row,
            max=MAX_ROUNDS,
        )
    )


def _plain(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text[:50]).translate(_SIGNS)
    if marked := _MARKED.fullmatch(plain):
        return marked[1]
    if _ADDED.fullmatch(plain):
        return str(sum(map(int, plain.split("+"))))
    # Accountants' formats put a negative number in brackets, or its sign behind it.
    if plain.endswith("-"):
        return f"-{plain[:-1]}"
    return f"-{plain[1:-1]}" if plain.startswith("(") and plain.endswith(")") else plain
