"""The rows of our export. This is a frozen format: every later version must read it.

A row shows what a person wants to see of a round. What else the game file says of the round, or
of its game, follows as JSON in the last two columns.
"""

import datetime
import json
from collections.abc import Iterable, Iterator, Mapping

from scorekeeper.codec.game_json import write_record
from scorekeeper.codec.records import Record
from scorekeeper.codec.shapes import Json
from scorekeeper.files.game_file import FORMAT
from scorekeeper.gin.rounds import GoOut, Melds, Points, Result, Round, at_tables
from scorekeeper.gin.sheet import Line, Sheet, score_game
from scorekeeper.wording.round_words import describe_upcard

Value = str | int | datetime.date
Cells = dict[str, Value]

PLAYERS, DEADWOOD, POINTS, TOTALS = _BY_SEAT = [
    [f"{word} {seat}" for seat in range(1, 5)] for word in ("Player", "Deadwood", "Points", "Total")
]
ROUND_DETAILS, GAME_DETAILS = "Round details", "Game details"
HEADINGS = (
    *("Date", "Game", "Round", "Outcome", "Who"),
    *(headings[seat] for seat in range(4) for headings in _BY_SEAT),
    *("Upcard", "Note", ROUND_DETAILS, GAME_DETAILS),
)
GAMES_WON, UNSCORABLE = "games won", "cannot be scored"
ROUND_EXTRAS = ("boxes", "seating", "cards", "entered")


def export_rows(
    records: Iterable[Record], earlier: Iterable[Mapping[str, int]]
) -> Iterator[list[Cells]]:
    """The rows of each game, and then one for each record of games won on paper."""
    for number, record in enumerate(records, 1):
        if record.fault:
            players: Cells = dict(zip(PLAYERS, record.game.players, strict=False))
            yield [players | {"Outcome": UNSCORABLE, "Note": record.fault}]
        else:
            yield _rows_of_game(record, number)
    for wins in earlier:
        names, counts = zip(PLAYERS, wins, strict=False), zip(TOTALS, wins.values(), strict=False)
        yield [{"Outcome": GAMES_WON, **dict(names), **dict(counts)}]


def _rows_of_game(record: Record, number: int) -> list[Cells]:
    """Values of the whole game are in the first row."""
    rows = list(shown_rows(record, score_game(record.game), number))
    data = write_record(record)
    details = (details for round_ in data["rounds"] for details in _details(round_))
    for row, extras in zip(rows, details, strict=False):
        if extras:
            row[ROUND_DETAILS] = _dump(extras)
    rest = {key: data[key] for key in data if key not in ("players", "note", "rounds", "stamps")}
    rows[0][GAME_DETAILS] = _dump({"format": FORMAT, **rest})
    if record.note:
        rows[0]["Note"] = record.note
    return rows


def shown_rows(record: Record, sheet: Sheet, number: int) -> Iterator[Cells]:
    """A row for each round, or each table of a partnership's. A game without rounds has one."""
    game = record.game
    common: Cells = {"Game": number, **dict(zip(PLAYERS, game.players, strict=False))}
    if record.date:
        common["Date"] = record.date
    if not game.rounds:
        yield common
    for line in sheet.lines:
        rows = [
            {**common, "Round": line.number, **_play_cells(play, line, game.players)}
            for play in at_tables(line.round)
        ]
        if line.score.result is not Result.UNCOUNTED:
            rows[-1] |= _score_cells(line, game.way.sides)
        yield from rows


def _play_cells(play: Round, line: Line, players: tuple[str, ...]) -> Cells:
    match play:
        case GoOut(by, deadwood, big_gin, upcard):
            gin = "big gin" if big_gin else "gin"
            outcome = "knock" if deadwood[by] else gin
            if any(s.play is play and s.result is Result.UNDERCUT for s in line.score.showdowns):
                outcome = "undercut"
            cells: Cells = {"Outcome": outcome, "Who": players[by]}
            if upcard:
                cells["Upcard"] = describe_upcard(upcard) if upcard.spade else upcard.value
            return cells | {DEADWOOD[seat]: count for seat, count in deadwood.items()}
        case Points(points, correction):
            cells = {"Outcome": "correction" if correction else "points"}
            return cells | {POINTS[seat]: amount for seat, amount in points.items()}
        case Melds(hands):
            return {"Outcome": "melds", **{DEADWOOD[s]: h.deadwood for s, h in hands.items()}}
    return {"Outcome": "draw"}


def _score_cells(line: Line, sides: tuple[tuple[int, ...], ...]) -> Cells:
    """A side's figures go in the columns of its first player."""
    cells: Cells = {}
    for side, (seat, *_) in enumerate(sides):
        if not isinstance(line.round, Points):
            cells[POINTS[seat]] = line.score.points[side]
        totals = [column.totals[side] for column in line.after.columns]
        # With slashes between them, Hollywood's three totals would turn into a date.
        cells[TOTALS[seat]] = totals[0] if len(totals) == 1 else " | ".join(map(str, totals))
    return cells


def _details(round_: Json) -> list[Json]:
    """Return, for each of the round's rows, the values that its other cells do not show."""
    extras = {key: round_[key] for key in ROUND_EXTRAS if key in round_}
    if "hands" in round_:
        hands = round_["hands"].items()
        extras["hands"] = {name: {"runs": h["runs"], "sets": h["sets"]} for name, h in hands}
    if "tables" not in round_:
        return [extras]
    rows = [details for play in round_["tables"] for details in _details(play)]
    return [rows[0] | {"round": extras}, *rows[1:]] if extras else rows


def _dump(data: Json) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
