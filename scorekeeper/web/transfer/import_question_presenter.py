"""A sheet's one open question, beside the sheet's own cells."""

from typing import NamedTuple

from scorekeeper.files.findings import AmbiguousFileError, Reading
from scorekeeper.files.spreadsheets.grids.cells import Row, column_letters
from scorekeeper.files.spreadsheets.tabs import tabs_of

from .import_plan_presenter import cut_short

_ROWS_SHOWN, _ROWS_ABOVE, _COLUMNS_SHOWN = 9, 6, 12


class Question(NamedTuple):
    text: str
    hint: str
    replies: list[tuple[str, str, str]]
    """Each button's value, which is `field=answer`, its words, and its result."""
    letters: list[str]
    rows: list[Row]
    parts: set[str]
    """The rows and columns to mark."""


def present_question(reading: Reading) -> Question | None:
    question, tabs = reading.problem, tabs_of(reading)
    if not isinstance(question, AmbiguousFileError):
        return None
    index, tab = next((index, tab) for index, tab in enumerate(tabs) if tab.problem)
    replies = []
    for option, value, words, result in question.replies:
        # One order of day and month holds for a whole workbook.
        field = "dates" if option == "dates" else f"tabs-{index}-{option}"
        replies.append((f"{field}={value.rpartition('!')[2]}", str(words), str(result or "")))
    parts = set(question.parts)
    rows = _rows_around(tab.rows, parts)
    letters = [column_letters(place) for place in range(max(len(row.cells) for row in rows))]
    first = next((place for place, letter in enumerate(letters) if letter in parts), 0)
    start = max(first + 3 - _COLUMNS_SHOWN, 0)
    places = range(start, min(start + _COLUMNS_SHOWN, len(letters)))
    shown = [
        Row(number, tuple(cut_short(cells[place]) if cells[place:] else "" for place in places))
        for number, cells in rows
    ]
    hint = str(question.hint or "")
    return Question(str(question), hint, replies, letters[places.start : places.stop], shown, parts)


def _rows_around(rows: list[Row], parts: set[str]) -> list[Row]:
    """The first row, which mostly has the headings, and a few up to the first in question."""
    first = next((index for index, row in enumerate(rows) if str(row.number) in parts), 0)
    start = max(first - _ROWS_ABOVE, 1)
    return [rows[0], *rows[start : start + _ROWS_SHOWN - 1]]
