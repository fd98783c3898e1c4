"""A sheet as `scorekeeper score` prints it: as JSON, or as text."""

import unicodedata
from collections.abc import Iterator, Sequence

from scorekeeper.codec.records import Record
from scorekeeper.codec.shapes import Json
from scorekeeper.gin.rounds import Draw, Round
from scorekeeper.gin.sheet import Sheet, score_game
from scorekeeper.gin.stakes import debts_between_parties, nets
from scorekeeper.wording.round_words import describe_deal, describe_round
from scorekeeper.wording.rule_words import rules_in_brief, way_title

_BONUS_LINES = {
    "boxes": "Boxes",
    "game_bonus": "Game",
    "shutout_bonus": "Shutout",
    "doubling": "Doubled",
}


def sheet_json(record: Record) -> Json:
    sheet, way = score_game(record.game), record.game.way

    def named(side: int | None) -> str | None:
        return None if side is None else way.side_names[side]

    gains = nets(way, sheet.balance(abandoned=record.abandoned))
    return {
        "date": record.date and record.date.isoformat(),
        "sides": list(way.side_names),
        "rounds": [
            {"result": line.score.result.value, "points": list(line.score.points)}
            for line in sheet.lines
        ],
        "columns": [
            {
                "totals": list(column.totals),
                "winner": named(column.winner),
                "final": tally and list(tally.totals),
            }
            for column, tally in zip(sheet.standing.columns, sheet.tallies, strict=True)
        ],
        "winner": named(sheet.standing.winner),
        "net": gains and {name: f"{gains[seat]:f}" for seat, name in enumerate(way.players)},
    }


def sheet_text(record: Record) -> str:
    game = record.game
    sheet = score_game(game)
    title = [" v ".join(game.way.side_names), way_title(game)]
    if record.date:
        title.append(str(record.date))
    table = _aligned(list(_rows(sheet)))
    ending = " ".join(_ending(sheet, abandoned=record.abandoned))
    return "\n".join([", ".join(title), ", ".join(rules_in_brief(game)), "", *table, "", ending])


def _ending(sheet: Sheet, *, abandoned: bool) -> Iterator[str]:
    game, way, winner = sheet.game, sheet.game.way, sheet.standing.winner
    if winner is None:
        yield "Abandoned." if abandoned else "Not finished."
    elif way.layout.columns > 1 and (finals := sheet.finals):
        yield f"{way.side_names[winner]} won the series, {finals[winner]} to {finals[1 - winner]}."
    else:
        yield f"{way.side_names[winner]} won."
    if balance := sheet.balance(abandoned=abandoned):
        for payer, payee, amount in debts_between_parties(way, balance):
            owes = "owe" if len(payer) > 1 else "owes"
            yield f"{way.name_of(payer)} {owes} {way.name_of(payee)} {amount:f}."
    if game.deal.finished or game.deal.upcards:
        yield f"In play: {describe_deal(game.deal, game.players, _describe_play)}."


def _describe_play(play: Round, players: Sequence[str]) -> str:
    return "Draw" if isinstance(play, Draw) else describe_round(play, players)


def _rows(sheet: Sheet) -> Iterator[list[str]]:
    """Each row has a label, a cell for each side in each column, and a remark."""
    sides, columns = sheet.game.way.side_names, range(len(sheet.start.columns))

    def row(label: str, by_column: Sequence[Sequence[int] | None], remark: str = "") -> list[str]:
        cells = [
            _with_minus(str(amounts[side])) if amounts else ""
            for amounts in by_column
            for side in range(len(sides))
        ]
        return [label, *cells, remark]

    if len(columns) > 1:
        yield ["", *(f"{side} {column + 1}" for column in columns for side in sides), ""]
    else:
        yield ["", *sides, ""]
    if sheet.game.opening:
        yield row("Opening", [column.totals for column in sheet.start.columns])
    for line in sheet.lines:
        scored = ", ".join(
            f"{side} {_with_minus(f'{amount:+}')}"
            for side, amount in zip(sides, line.score.points, strict=True)
            if amount
        )
        totals = [line.after.columns[c].totals if c in line.written else None for c in columns]
        remark = f"{line.score.working} ({scored})" if scored else str(line.score.working)
        yield row(str(line.number), totals, remark)
    yield row("Points", [column.totals for column in sheet.standing.columns])
    for part, label in _BONUS_LINES.items():
        amounts = [tally and getattr(tally, part) for tally in sheet.tallies]
        if any(any(by_side) for by_side in amounts if by_side):
            yield row(label, amounts)
    if any(sheet.tallies):
        yield row("Final tally", [tally and tally.totals for tally in sheet.tallies])


def _with_minus(number: str) -> str:
    return number.replace("-", "−")


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for *cells, remark in rows:
        padded = [" " * (widths[index] - _width(cell)) + cell for index, cell in enumerate(cells)]
        yield "  ".join([*padded, remark]).rstrip()


def _width(text: str) -> int:
    """In a terminal, marks and joiners take no cell, and East Asian characters take two."""
    shown = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in shown)
