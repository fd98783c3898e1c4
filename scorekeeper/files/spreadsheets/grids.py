"""From a file's grids to its games, by whichever layout each one has."""

from dataclasses import replace
from itertools import chain

from scorekeeper.gin.errors import quoted
from scorekeeper.gin.rules import PRESETS
from scorekeeper.gin.words import counted

from ..records import AmbiguousFileError, FileError, Options, Reading
from . import deadwood_layout, numbers
from .cells import Grid
from .deadwood_layout import DeadwoodLayout
from .entries import Stretches, read_entries
from .games import check_winners, make_records, split_games
from .header import check_widths, find_header
from .headings import Role
from .own_layout import is_export, read_export
from .points_layout import PointsLayout
from .table import Table

_NO_SCORES = (
    "No scores were found. A sheet needs a row of headings with scores below it: the names of two "
    "or more players, or Winner and Points, or Went out and each player's deadwood."
)


def read_grids(grids: list[Grid], options: Options) -> Reading:
    found, sheet_remarks = [], []
    for grid in grids:
        place = f"Sheet {quoted(grid.name)}: " if len(grids) > 1 else ""
        try:
            reading = None if grid.hidden else _read_grid(grid, options)
        except AmbiguousFileError:
            raise
        except FileError as error:
            raise FileError(f"{place}{error}") from None
        if reading:
            found.append(reading)
            count = [f"{counted(len(reading.records), 'game')}."] if place else []
            sheet_remarks += [place + remark for remark in count + reading.remarks]
        elif grid.rows:
            why = "it is hidden" if grid.hidden else "no scores were found in it"
            sheet_remarks.append(f"{place}Left out, since {why}.")
    if not found:
        raise FileError(_NO_SCORES)
    return Reading(
        [record for reading in found for record in reading.records],
        "; ".join(dict.fromkeys(reading.layout for reading in found)),
        list(dict.fromkeys(label for reading in found for label in reading.left_out)),
        sheet_remarks,
    )


def _read_grid(grid: Grid, options: Options) -> Reading | None:
    if (index := find_header(grid.rows)) is None:
        return None
    if not grid.name:
        check_widths(grid.rows[index], grid.rows[index + 1 :])
    if is_export(grid.rows[index]):
        return read_export(grid.rows, index, options.dates)
    table = Table(grid.rows, index)
    layout = DeadwoodLayout.find(table) or PointsLayout.find(table)
    if layout is None:
        return None
    stretches = read_entries(table, layout.read_row, options.dates)
    if not stretches.entries:
        return None
    if isinstance(layout, PointsLayout):
        return _read_points(table, layout, stretches, options.numbers)
    table.remarks.append("The points were worked out from the deadwood, by the standard rules.")
    games = split_games(stretches, table.remarks)
    records = make_records(games, deadwood_layout.RULES, layout.roster.spellings, table.remarks)
    return Reading(records, "who went out, and the deadwood", table.left_out(), table.remarks)


def _read_points(
    table: Table, layout: PointsLayout, stretches: Stretches, answer: str | None
) -> Reading:
    spellings, remarks = layout.roster.spellings, table.remarks
    title, rules, columns = layout.title, PRESETS["simple"], layout.columns
    by_sums = numbers.check_sums(table, columns)
    if answer != numbers.TOTALS and numbers.are_final_scores(
        stretches,
        may_guess=answer is None and not table.find(Role.ROUND),
        names_winner=layout.winners is not None,
    ):
        title, rules = "one row for each game", replace(rules, round_limit=1)
        games = [[entry] for entry in chain.from_iterable(stretches.entries)]
        remarks.append("Each row was read as the final score of a game.")
    elif (answer or _kind_of_numbers(table, layout, stretches, by_sums)) == numbers.TOTALS:
        title = "running totals"
        games = split_games(numbers.from_totals(stretches), remarks)
        remarks.append("The numbers were read as running totals.")
    else:
        games = split_games(stretches, remarks)
        remarks.append("The numbers were read as each round's points.")
    if layout.winners:
        check_winners(games, layout.winners, spellings)
    records = make_records(games, rules, spellings, remarks)
    return Reading(records, title, table.left_out(), remarks)


def _kind_of_numbers(
    table: Table, layout: PointsLayout, stretches: Stretches, by_sums: set[str]
) -> str:
    first = layout.columns[0]
    if first.role is Role.TOTAL:
        return numbers.TOTALS
    if len(layout.columns) == 1 or table.find(Role.TOTAL, first.owner):
        return numbers.POINTS
    return numbers.points_or_totals(stretches, by_sums, layout.roster.spellings)
