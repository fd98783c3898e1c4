"""A sheet as templates/shared/sheet.html shows it. static/play/views/ shows the same."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.gin.columns import Column, is_at_end
from scorekeeper.gin.sheet import Line, Sheet
from scorekeeper.gin.stakes import has_stake
from scorekeeper.gin.ways import Way
from scorekeeper.i18n import _, ngettext
from scorekeeper.wording.figures import UNKNOWN, figure, signed
from scorekeeper.wording.line_words import line_detail, line_headline
from scorekeeper.wording.result_words import describe_level_series, tally_lines, title_of_unwon
from scorekeeper.wording.rule_words import goal


class BoardCell(NamedTuple):
    heading: str
    total: int | None
    """None if it is unknown."""
    note: str
    boxes: str
    is_closed: bool


class BoardSide(NamedTuple):
    names: list[str]
    badge: str
    cells: list[BoardCell]


class Board(NamedTuple):
    title: str
    shape: str
    target: int | None
    sides: list[BoardSide]
    remark: str


class RowTotal(NamedTuple):
    side: int
    name: str
    total: str
    change: str
    scored: bool


class RoundRow(NamedTuple):
    number: int
    headline: str
    points: str
    detail: str
    totals: list[RowTotal]
    result: str = ""


class TallyTable(NamedTuple):
    title: str
    lines: list[tuple[str, list[str], Sequence[str]]]
    """A label, a figure for each side, and any sums behind them. The last is the total."""


class ShownSheet(NamedTuple):
    side_names: Sequence[str]
    board: Board
    opening: list[RowTotal]
    """Empty unless the game carries on an old score."""
    rows: list[RoundRow]
    tallies: list[TallyTable]
    is_won: bool


def present_sheet(sheet: Sheet, lines: Sequence[Line], *, abandoned: bool) -> ShownSheet:
    """`lines` are those of the sheet's rounds that the page has room for."""
    game = sheet.game
    opening = [
        RowTotal(side, game.way.side_names[side], figure(total), "", scored=True)
        for side, total in enumerate(game.opening_totals)
        if game.opening
    ]
    return ShownSheet(
        game.way.side_names,
        _board(sheet, abandoned=abandoned),
        opening,
        [_row(sheet, line) for line in lines],
        _tallies(sheet),
        is_won=sheet.standing.winner is not None and not abandoned,
    )


def _board(sheet: Sheet, *, abandoned: bool) -> Board:
    way = sheet.game.way
    playing = sheet.standing.winner is None and not abandoned
    sides = [
        BoardSide(
            [way.players[seat] for seat in seats],
            "" if abandoned else _badge(sheet, side),
            [
                BoardCell("", None, "", "", is_closed=True)
                if side in sheet.unknown_sides
                else _cell(way, column, index, side, playing=playing)
                for index, column in enumerate(sheet.standing.columns)
            ],
        )
        for side, seats in enumerate(way.sides)
    ]
    title = title_of_unwon(sheet, abandoned=True) if abandoned else _title(sheet)
    remark = _remark(sheet) if playing else describe_level_series(sheet)
    return Board(title, _shape_of(way), way.rules.target, sides, remark)


def _shape_of(way: Way) -> str:
    """The class by which the styles lay out the board and the rounds."""
    if way.layout.columns > 1:
        return "series"
    return "many" if len(way.sides) > 2 else "pair"


def _row(sheet: Sheet, line: Line) -> RoundRow:
    way, score = sheet.game.way, line.score
    totals = _row_totals(line, way)
    if sheet.is_final_score_only:
        totals = [
            cell._replace(
                total=UNKNOWN if cell.side in sheet.unknown_sides else cell.total, change=""
            )
            for cell in totals
        ]
        return RoundRow(line.number, _("Final score"), "", "", totals)
    points = signed(score.points[score.winners[0]]) if score.winners else ""
    headline, detail = line_headline(line, way), line_detail(line, way)
    return RoundRow(line.number, headline, points, detail, totals, score.result.value)


def _tallies(sheet: Sheet) -> list[TallyTable]:
    """Return a table for each closed column, after a table of their sum if there are several."""
    if sheet.unknown_sides:
        return []
    lines, tallies = tally_lines(sheet), sheet.tallies
    titles = [_("Game %(number)d", number=index + 1) for index in range(len(tallies))]
    tables = []
    if len(tallies) > 1 and sheet.finals:
        games = [
            (title, [figure(total) for total in tally.totals], ())
            for title, tally in zip(titles, tallies, strict=True)
            if tally
        ]
        total = (_("All three"), [figure(total) for total in sheet.finals], ())
        tables.append(TallyTable(_("The series"), [*games, total]))
    for index, tally in enumerate(tallies):
        if tally:
            shown = [
                (
                    line.label,
                    [figure(n) if n or line in (lines[0], lines[-1]) else "" for n in amounts],
                    line.sums[index] if line.sums else (),
                )
                for line in lines
                if any(amounts := line.amounts[index] or ()) or line is lines[-1]
            ]
            tables.append(TallyTable(titles[index] if len(tallies) > 1 else "", shown))
    return tables


def _title(sheet: Sheet) -> str:
    way, standing = sheet.game.way, sheet.standing
    if standing.winner is None:
        return _("Round %(number)s · %(goal)s", number=standing.entered + 1, goal=goal(way.rules))
    name, rounds = way.side_names[standing.winner], standing.played
    if sheet.is_final_score_only:
        return _("Final score")
    if len(way.sides[standing.winner]) > 1:
        return ngettext(
            "%(names)s win in %(num)s round", "%(names)s win in %(num)s rounds", rounds, names=name
        )
    return ngettext(
        "%(name)s wins in %(num)s round", "%(name)s wins in %(num)s rounds", rounds, name=name
    )


def _badge(sheet: Sheet, side: int) -> str:
    way, seating = sheet.game.way, sheet.seating
    seats = way.sides[side]
    if sheet.standing.winner is not None:
        return _("winner") if side == sheet.standing.winner else ""
    if seating.dealer in seats:
        return (
            _("%(name)s deals", name=way.players[seating.dealer]) if len(seats) > 1 else _("deals")
        )
    is_seated = any(seat in table for seat in seats for table in seating.tables)
    return "" if is_seated else _("sits out")


def _cell(way: Way, column: Column, index: int, side: int, *, playing: bool) -> BoardCell:
    rules, total, in_series = way.rules, column.totals[side], way.layout.columns > 1
    note = boxes = ""
    if column.winner is not None:
        if in_series:
            note = _("won ✓") if column.winner == side else _("closed")
    elif playing and rules.target and way.ends_below_zero and -rules.target < total < 0:
        note = _("%(points)s to %(limit)s", points=rules.target + total, limit=-rules.target)
    elif playing and rules.target and total < rules.target:
        note = _("needs %(points)s", points=rules.target - total)
    played_for = rules.gin_boxes or rules.undercut_boxes or has_stake(rules)
    if played_for and rules.box_bonus and not rules.is_running_tally:
        boxes = ngettext("%(num)s box", "%(num)s boxes", column.boxes[side])
    heading = _("Game %(number)d", number=index + 1) if in_series else ""
    return BoardCell(heading, total, note, boxes, column.winner is not None)


def _remark(sheet: Sheet) -> str:
    """Why play goes on at a tie, or who leads a running tally."""
    way, standing = sheet.game.way, sheet.standing
    for column in standing.columns:
        if column.winner is None and is_at_end(column.totals, way, standing.played):
            return _("Tied at %(points)s, so play goes on.", points=max(column.totals))
    totals = standing.columns[0].totals
    best, second, *_rest = sorted(totals, reverse=True)
    if not way.rules.is_running_tally or best == second:
        return ""
    leader = totals.index(best)
    if len(way.sides[leader]) > 1:
        return _(
            "%(names)s lead by %(points)s.", names=way.side_names[leader], points=best - second
        )
    return _("%(name)s leads by %(points)s.", name=way.side_names[leader], points=best - second)


def _row_totals(line: Line, way: Way) -> list[RowTotal]:
    """Each side's total, or with several columns, the winner's total in each."""
    score, columns = line.score, line.after.columns
    if len(columns) > 1:
        return [
            RowTotal(side, way.side_names[side], figure(column.totals[side]), "", scored=True)
            if index in line.written
            else RowTotal(side, "", "–", "", scored=False)
            for side in score.winners
            for index, column in enumerate(columns)
        ]
    return [
        RowTotal(
            side,
            way.side_names[side],
            figure(total),
            signed(score.points[side]) if score.points[side] and side not in score.winners else "",
            scored=bool(score.points[side]) or side in score.winners,
        )
        for side, total in enumerate(columns[0].totals)
        if line.written
    ]
