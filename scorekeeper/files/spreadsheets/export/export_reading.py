"""Reading our export back, also after a spreadsheet has saved it or a person has edited it.

The cells are put together as a game file's JSON. The game is then written out again and compared
with its rows, so that no edited cell can pass unseen.
"""

import datetime
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby, repeat
from operator import itemgetter

from scorekeeper.codec.game_json import read_scored
from scorekeeper.codec.ledger_json import Ledger, read_wins
from scorekeeper.codec.records import Record
from scorekeeper.codec.shapes import Json, as_object
from scorekeeper.files.findings import FileError, Reading
from scorekeeper.files.game_file import FORMAT
from scorekeeper.files.limits import Limits
from scorekeeper.files.spreadsheets.grids.cells import (
    MAX_COLUMNS,
    Row,
    is_blank,
    is_number,
    list_rows,
    too_long,
    whole_number,
)
from scorekeeper.files.spreadsheets.grids.date_cells import read_date, settle_order
from scorekeeper.files.spreadsheets.plan import SheetColumn
from scorekeeper.files.spreadsheets.table import at_cell
from scorekeeper.files.spreadsheets.vocabulary import plain_words
from scorekeeper.gin.names import fold
from scorekeeper.gin.refusals import GinError, RoundError, quoted
from scorekeeper.gin.rules import MAX_ROUNDS
from scorekeeper.i18n import Message

from .export_rows import (
    DEADWOOD,
    GAME_DETAILS,
    GAMES_WON,
    HEADINGS,
    PLAYERS,
    POINTS,
    ROUND_DETAILS,
    ROUND_EXTRAS,
    TOTALS,
    UNSCORABLE,
    Value,
    shown_rows,
)
from .export_writing import GUARD

_BY_WORDS = {plain_words(heading): heading for heading in HEADINGS}
_SHOWN = [heading for heading in HEADINGS if heading not in ("Note", ROUND_DETAILS, GAME_DETAILS)]
_GAME_EXTRAS = ("format", "id", "date", "dealer", "rules", "abandoned", "opening", "in_play")
_GOING_OUT = {"knock": "knock", "undercut": "knock", "gin": "gin", "big gin": "big_gin"}
_UPCARD = re.compile(r"(A|\d{1,2}) ?[♠S]", re.IGNORECASE)
_FAULTS = {"by": "Who", "upcard": "Upcard", "outcome": "Outcome", "points": POINTS[0]}
_REMARKS = {
    "total": Message("Rows left out as totals: %(rows)s."),
    "date": Message("The date was changed after the export, and is used. See rows: %(rows)s."),
    "emptied": Message("Empty cells were worked out again from the rest. See rows: %(rows)s."),
}
_BY_SEAT = {"deadwood": DEADWOOD, "hands": DEADWOOD, "points": POINTS, "players": PLAYERS}


def is_export(header: Row) -> bool:
    headings = {_BY_WORDS.get(plain_words(cell)) for cell in header.cells}
    return GAME_DETAILS in headings or {ROUND_DETAILS, PLAYERS[0]} <= headings


def read_export(
    rows: Sequence[Row], header: Row, date_order: str | None, limits: Limits
) -> Reading:
    below = (row for row in rows if row.number > header.number and row.cells != header.cells)
    body = [row for row in below if not all(map(is_blank, row.cells))]
    columns, left_out = {}, []
    for place in range(max(len(row.cells) for row in [header, *body])):
        column = SheetColumn(place, SheetColumn(place, "").text(header))
        heading = _BY_WORDS.get(plain_words(column.heading))
        if heading and heading not in columns:
            columns[heading] = column
        elif column.heading or any(map(column.text, body)):
            left_out.append(column.label)
    for heading in ("Game", "Round", "Outcome", *PLAYERS[:2], GAME_DETAILS):
        if heading not in columns:
            raise FileError(
                Message(
                    "Row %(row)d: The export has lost its column “%(name)s”.",
                    row=header.number,
                    name=heading,
                )
            )
    reader = _ExportReader(columns)
    records = reader.read(body, date_order, limits)
    remarks = [
        _REMARKS[kind].with_values(rows=list_rows(numbers))
        for kind, numbers in reader.remarks.items()
    ]
    remarks += [Message("%(game)s It is left out.", game=game) for game in reader.unscorable]
    return Reading(
        records, left_out, remarks, ledger=Ledger(earlier_records=reader.earlier_records)
    )


class _ExportReader:
    def __init__(self, columns: dict[str, SheetColumn]) -> None:
        self.remarks = defaultdict[str, list[int]](list)
        self.unscorable: list[str] = []
        self.earlier_records: list[dict[str, int]] = []
        self._shown = [heading for heading in _SHOWN if heading in columns]
        self._pick_shown = itemgetter(*(columns[heading].place for heading in self._shown))
        self._padding = ("",) * max(column.place + 1 for column in columns.values())
        # A deleted column gets a place past the end of every row, so that its cells read as empty.
        self._columns = {h: columns.get(h, SheetColumn(MAX_COLUMNS, h)) for h in HEADINGS}
        self._dates: dict[str, datetime.date] = {}

    def read(self, body: list[Row], date_order: str | None, limits: Limits) -> list[Record]:
        games: dict[int, list[Row]] = {}
        kept, dates = [], self._columns["Date"]
        for row in body:
            if row.cells[0].lower() in ("total", "sum") and not self._text("Outcome", row):
                self.remarks["total"].append(row.number)
            elif self._text("Outcome", row) == UNSCORABLE:
                self.unscorable.append(self._text("Note", row))
            elif self._text("Outcome", row) == GAMES_WON:
                players = [self._text(heading, row) for heading in PLAYERS[:2]]
                self.earlier_records.append(read_wins(self._numbers(TOTALS, row, players)))
            elif (number := self._number("Game", row)) is None:
                raise self._error("Game", row, Message("The game's number is missing."))
            else:
                games.setdefault(number, []).append(row)
                kept.append(row)
                if len(games[number]) > 2 * MAX_ROUNDS:
                    raise too_long(games[number][0].number)
        limits.check(games=len(games))
        # The details repeat the date, which shows how a spreadsheet has respelt the column.
        written = {}
        for row in kept:
            if dates.text(row) not in written and self._text(GAME_DETAILS, row):
                with suppress(ValueError):
                    date = self._details(GAME_DETAILS, row, _GAME_EXTRAS).get("date")
                    written[dates.text(row)] = datetime.date.fromisoformat(str(date))
        first_rows = {text: row for row in reversed(kept) if not is_blank(text := dates.text(row))}
        order = settle_order(first_rows, date_order, written)
        for text, row in first_rows.items():
            try:
                self._dates[text] = read_date(text, order)
            except FileError as error:
                raise self._error("Date", row, error.message) from None
        return [self._record(number, rows) for number, rows in games.items()]

    def _record(self, number: int, rows: list[Row]) -> Record:
        round_of = partial(self._number, "Round")
        rows.sort(key=lambda row: round_of(row) or 0)
        first = self._only(GAME_DETAILS, rows)
        if not self._text(GAME_DETAILS, first):
            raise self._error(
                GAME_DETAILS,
                first,
                Message("The details of game %(number)d are missing.", number=number),
            )
        data = self._details(GAME_DETAILS, first, _GAME_EXTRAS)
        if data.get("format") != FORMAT:
            raise self._error(
                GAME_DETAILS, first, Message("This format is unknown. Upgrade to read it.")
            )
        date = self._dates.get(self._text("Date", first))
        if (date and date.isoformat()) != data.get("date"):
            self.remarks["date"].append(first.number)
        players = [name for heading in PLAYERS if (name := self._text(heading, first))]
        played = [row for row in rows if len(rows) > 1 or self._text("Outcome", row)]
        rounds = [list(tables) for _, tables in groupby(played, round_of)]
        data |= {
            "date": date and date.isoformat(),
            "players": players,
            "note": self._text("Note", self._only("Note", rows)),
            "rounds": [self._round(tables, players) for tables in rounds],
        }
        try:
            record, sheet = read_scored(data)
        except GinError as error:
            raise self._located(error, first, rounds) from None
        for row, cells in zip(rows, shown_rows(record, sheet, number), strict=True):
            self._compare(row, cells)
        return record

    def _round(self, rows: list[Row], players: list[str]) -> Json:
        plays = [self._play(row, players) for row in rows]
        if len(rows) == 1 and "round" not in plays[0]:
            return plays[0]
        if len(rows) != 2 or len(players) != 4:
            raise self._error(
                "Round", rows[-1], Message("A round has one row, or two in a partnership.")
            )
        extras = plays[0].pop("round", {}) | plays[1].pop("round", {})
        return {**extras, "outcome": "tables", "tables": plays}

    def _play(self, row: Row, players: list[str]) -> Json:
        outcome = plain_words(self._text("Outcome", row))
        allowed = (*ROUND_EXTRAS, "hands" if outcome == "melds" else "round")
        data = self._details(ROUND_DETAILS, row, allowed)
        if outcome in _GOING_OUT:
            data |= {"outcome": _GOING_OUT[outcome], "by": self._text("Who", row) or None}
            return data | self._upcard(row) | {"deadwood": self._numbers(DEADWOOD, row, players)}
        if outcome in ("points", "correction"):
            data |= {"outcome": "points", "correction": outcome == "correction"}
            return data | {"points": self._numbers(POINTS, row, players)}
        if outcome == "melds":
            counts = self._numbers(DEADWOOD, row, players)
            for name, hand in data.get("hands", {}).items():
                if isinstance(hand, dict):
                    hand["deadwood"] = counts.get(name)
        return data | {"outcome": outcome or None}

    def _upcard(self, row: Row) -> Json:
        if spade := _UPCARD.fullmatch(self._text("Upcard", row)):
            return {"upcard": 1 if spade[1] in "aA" else int(spade[1]), "spade": True}
        return {"upcard": self._number("Upcard", row)}

    def _numbers(self, headings: list[str], row: Row, players: list[str]) -> dict[str, int]:
        return {
            name: number
            for name, heading in zip(players, headings, strict=False)
            if (number := self._number(heading, row)) is not None
        }

    def _details(self, heading: str, row: Row, allowed: Iterable[str]) -> Json:
        if not (text := self._text(heading, row)):
            return {}
        try:
            data = as_object(json.loads(text), "The details")
            for key in data.keys() & {"round", "hands"}:
                as_object(data[key], f"“{key}”")
        except (ValueError, RecursionError):
            cause = Message("%(cell)s is not as it was exported.", cell=quoted(text))
            raise self._error(heading, row, cause) from None
        if unknown := data.keys() - allowed:
            cause = Message("%(key)s does not belong here.", key=quoted(min(unknown)))
            raise self._error(heading, row, cause)
        return data

    def _compare(self, row: Row, cells: dict[str, Value]) -> None:
        texts = self._pick_shown(row.cells + self._padding)
        values = list(map(cells.get, self._shown, repeat("")))
        if texts == tuple(map(str, values)):
            return
        emptied = False
        for heading, text, value in zip(self._shown, texts, values, strict=True):
            if text == str(value):
                continue
            if not text:
                emptied = True
            elif not self._agrees(heading, row, value):
                cause = Message(
                    "%(cell)s does not agree with the rest of the game, which gives %(value)s.",
                    cell=quoted(text),
                    value=quoted(value),
                )
                raise self._error(heading, row, cause)
        if emptied:
            self.remarks["emptied"].append(row.number)

    def _agrees(self, heading: str, row: Row, value: Value) -> bool:
        text = self._columns[heading].text(row)
        if isinstance(value, datetime.date):
            return self._dates.get(text) == value
        if isinstance(value, int):
            return is_number(text) and self._number(heading, row) == value
        if heading == "Outcome":
            return plain_words(text) == value
        return fold(text.removeprefix(GUARD)) == fold(value)

    def _only(self, heading: str, rows: list[Row]) -> Row:
        """Return the row that fills a once-a-game column, or else the game's first row."""
        filled = list(filter(self._columns[heading].text, rows)) or rows[:1]
        for row in filled:
            if self._text(heading, row) != self._text(heading, filled[0]):
                cause = Message("This game has another in row %(row)d.", row=filled[0].number)
                raise self._error(heading, row, cause)
        return filled[0]

    def _located(self, error: GinError, first: Row, rounds: list[list[Row]]) -> FileError:
        """Point at the cell that the error's round and field stand for."""
        values = error.message.values if isinstance(error.message, Message) else {}
        number = (
            values.get("number") if isinstance(error, RoundError) and "cause" in values else None
        )
        rows = rounds[number - 1] if number and number <= len(rounds) else []
        kind, _, rest = re.sub(r"^tables\.\d\.", "", error.field).partition(".")
        seat = rest.partition(".")[0]
        row = first
        if rows:
            row = rows[-1] if error.field.startswith("tables.1") else rows[0]
        if seat.isdigit() and kind in _BY_SEAT:
            heading = _BY_SEAT[kind][int(seat)]
        elif kind in ("note", "players"):
            heading = "Note" if kind == "note" else PLAYERS[1]
        else:
            heading = _FAULTS.get(kind, ROUND_DETAILS) if rows else GAME_DETAILS
        return self._error(heading, row, error.message)

    def _number(self, heading: str, row: Row) -> int | None:
        try:
            return whole_number(self._columns[heading].text(row))
        except FileError as error:
            raise self._error(heading, row, error.message) from None

    def _text(self, heading: str, row: Row) -> str:
        return self._columns[heading].text(row).removeprefix(GUARD)

    def _error(self, heading: str, row: Row, cause: Message | str) -> FileError:
        column = self._columns[heading]
        if column.place == MAX_COLUMNS:
            return FileError(
                Message(
                    "Row %(row)d, the missing column “%(name)s”: %(cause)s",
                    row=row.number,
                    name=heading,
                    cause=cause,
                )
            )
        return FileError(at_cell(row.number, column, cause))
