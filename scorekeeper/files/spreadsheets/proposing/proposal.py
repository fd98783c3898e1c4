"""Settling a plan part by part: what the person chose, or else what the sheet shows."""

from collections import Counter
from dataclasses import replace

from scorekeeper.files.findings import FileError
from scorekeeper.files.spreadsheets.applying.games import split_games
from scorekeeper.files.spreadsheets.applying.score_lines import ScoreLine, date_text, read_lines
from scorekeeper.files.spreadsheets.applying.scores import ScoreReader
from scorekeeper.files.spreadsheets.grids.cells import is_blank, list_rows, too_long
from scorekeeper.files.spreadsheets.grids.date_cells import ORDERS, settle_order
from scorekeeper.files.spreadsheets.plan import (
    NO_TARGET,
    SCORE_ROLES,
    USE,
    Assignment,
    End,
    Numbers,
    Options,
    Plan,
    Role,
    SheetColumn,
    Skip,
)
from scorekeeper.files.spreadsheets.table import Table
from scorekeeper.files.spreadsheets.vocabulary import WIN_MARKS
from scorekeeper.gin.names import fold
from scorekeeper.gin.refusals import quoted
from scorekeeper.gin.rules import MAX_ROUNDS
from scorekeeper.i18n import Message

from .column_roles import Guess, basic_columns, guess_columns
from .doubts import Unused, ask_about_games, ask_about_unused, unused_columns
from .ends import propose_ends
from .headings import meaning_of
from .numbers import propose_numbers
from .rows import RowsFound, propose_rows
from .score_columns import score_columns, winner_columns
from .statistics import ask_about_players, number_or_none

Scores = tuple[list[ScoreLine], ScoreReader]


def complete_plan(
    plan: Plan, table: Table, options: Options, remarks: list[Message]
) -> Scores | None:
    """Fill in `plan`, stopping at any question or bad cell. Return None if there are no scores."""
    plan.numbers = Numbers(options.numbers) if options.numbers else None
    plan.dates, plan.ends, plan.target = options.dates, options.ends, options.target
    if plan.target is None and options.rules:
        plan.target = options.rules.target
    _settle_columns(plan, table, options, remarks)
    if not plan.having(*SCORE_ROLES, Role.WINNER):
        return None
    unused = _settle_unused_columns(plan, table, options)
    found = _settle_rows(plan, table, options)
    if not options.doubtful:
        chosen = {*(options.rows_put_back or ()), *(options.rows_left_out or ())}
        ask_about_unused(unused, [row for row in found.doubtful if row not in chosen])
    _settle_dates(plan, table)
    plan.numbers = plan.numbers or _evident_numbers(plan, table)
    lines, scores = _read(plan, table, options)
    if not any(line.points or line.winner for line in lines):
        return None
    for game in split_games(lines, Numbers.POINTS, {End.COLUMN}, NO_TARGET):
        if plan.having(Role.GAME) and len(game) > MAX_ROUNDS:
            raise too_long(game[0].row)
    if plan.numbers is None:
        fitting = _allowed_by_headings(plan) or found.fitting
        plan.numbers = propose_numbers(lines, plan, fitting, scores.spellings)
        if plan.numbers is Numbers.TOTALS:
            # Settle the rows again: what looked like a sum may be just another running total.
            skipped, found = plan.skipped, _settle_rows(plan, table, options)
            if plan.skipped != skipped:
                lines, scores = _read(plan, table, options)
    if found.wrong_totals and plan.numbers is not Numbers.WINS:
        remarks.append(
            Message(
                "A total disagrees with the rows above it, which were used. See rows: %(rows)s.",
                rows=list_rows(found.wrong_totals),
            )
        )
    if plan.ends is None and plan.numbers in (Numbers.POINTS, Numbers.TOTALS):
        plan.ends = frozenset(propose_ends(lines, plan))
    if options.numbers is None and options.ends is None and plan.target is None:
        ask_about_games(lines, plan, scores.spellings)
    if not scores.row_for_each_player:
        are_games = plan.numbers in (Numbers.FINALS, Numbers.WINS)
        used = {line.row for line in lines if line.has_result or not are_games}
        empty = (row.number for row in table.body if row.number not in used)
        plan.skipped = dict.fromkeys(empty, Skip.NO_SCORES) | dict(plan.skipped)
    return lines, scores


def _settle_columns(plan: Plan, table: Table, options: Options, remarks: list[Message]) -> None:
    guesses, players = guess_columns(table), options.players or ()
    plan.columns = basic_columns(guesses)
    points = score_columns(table, guesses, Role.POINTS, players)
    totals = score_columns(table, guesses, Role.POINTS, players, totals=True)
    deadwood = score_columns(table, guesses, Role.DEADWOOD, players)
    if points and {column.place for column in points} & {
        c.place for c in deadwood if c.role is Role.DEADWOOD
    }:
        points = []
    if deadwood and (points or totals):
        by_deadwood = replace(plan, columns=_merged(guesses, deadwood))
        by_points = replace(plan, columns=_merged(guesses, points or totals))
        if _disagree(by_deadwood, by_points, table, options):
            deadwood = []
            remarks.append(
                Message(
                    "The sheet's points were used, since the rules give others for its deadwood."
                )
            )
    plan.columns = _merged(guesses, deadwood or points or totals or winner_columns(guesses))
    for index, assignment in (options.columns or {}).items():
        if index < len(plan.columns):
            plan.columns[index] = _assigned(plan.columns[index], assignment)
    owners = Counter(fold(column.player) for column in plan.having(*SCORE_ROLES) if column.player)
    for column in reversed(plan.having(*SCORE_ROLES)):
        if owners[fold(column.player)] > 1:
            name = quoted(column.player)
            raise FileError(
                Message("Two columns are headed %(name)s. Rename or remove one.", name=name)
            )
    unnamed = any(not c.player and c.named_in is None for c in plan.having(Role.POINTS))
    if unnamed or not (players or options.columns):
        ask_about_players(table, plan.columns)
    if any(meaning_of(column.heading).role is Role.DATE for column in plan.having(Role.NOTE)):
        remarks.append(Message("The dates have no year, so they went into the notes."))


def _settle_unused_columns(plan: Plan, table: Table, options: Options) -> list[Unused]:
    if options.columns:
        return []
    found = unused_columns(table, plan, has_players=bool(options.players))
    if options.doubtful == USE:
        used = {(c.place, c.half): c for unused in found for c in unused.if_used}
        plan.columns = [used.get((c.place, c.half), c) for c in plan.columns]
    return found


def _assigned(column: SheetColumn, chosen: Assignment) -> SheetColumn:
    role = chosen.role or column.role
    if role not in SCORE_ROLES or chosen.named_in is not None:
        return column._replace(role=role, player="", named_in=chosen.named_in)
    return column._replace(
        role=role, player=chosen.player or column.player or column.heading, named_in=None
    )


def _merged(guesses: list[Guess], chosen: list[SheetColumn]) -> list[SheetColumn]:
    by_cell = {(column.place, column.half): column for column in chosen}
    return [by_cell.get((column.place, column.half), column) for column in basic_columns(guesses)]


def _disagree(by_deadwood: Plan, by_points: Plan, table: Table, options: Options) -> bool:
    """Whether the points differ from what the deadwood gives, as they do under house rules."""
    readings = []
    for plan in (by_deadwood, by_points):
        plan.columns = [
            c._replace(role=Role.LEFT_OUT) if c.role is Role.DATE else c for c in plan.columns
        ]
        _settle_rows(plan, table, options)
        readings.append({line.row: line.points for line in _read(plan, table, options)[0]})
    latest: dict[str, int] = {}
    for row, written in readings[1].items():
        for player, points in readings[0].get(row, {}).items():
            if points and written.get(player) not in (points, latest.get(player, 0) + points):
                return True
        latest |= written
    return False


def _settle_rows(plan: Plan, table: Table, options: Options) -> RowsFound:
    found = propose_rows(table, plan, uses_doubtful=options.doubtful == USE)
    put_back = options.rows_put_back or ()
    skipped = {row: skip for row, skip in found.skipped.items() if row not in put_back}
    plan.skipped = skipped | dict.fromkeys(options.rows_left_out or (), Skip.CHOSEN)
    return found


def _settle_dates(plan: Plan, table: Table) -> None:
    plan.years = {
        row: year
        for row, year in table.years.items()
        if row <= plan.heading_row or row in plan.skipped
    }
    if plan.having(Role.MONTH):
        plan.dates = ORDERS[0]
    elif plan.having(Role.DATE):
        above: dict[int, str] = {}
        texts = (
            date_text(row, plan, above) for row in table.body if row.number not in plan.skipped
        )
        plan.dates = settle_order(dict.fromkeys(texts), plan.dates, {})


def _evident_numbers(plan: Plan, table: Table) -> Numbers | None:
    """Rows with deadwood are rounds.

    Rows with only a winner, or a mark for the winner, are wins.
    """
    if plan.having(Role.DEADWOOD):
        return Numbers.POINTS
    columns = plan.having(Role.POINTS)
    if not columns:
        return Numbers.WINS
    rows = [row for row in table.body if row.number not in plan.skipped]
    games = [column.text(row) for column in plan.having(Role.GAME, Role.ROUND) for row in rows]
    if len(set(games)) < len(games) or plan.having(Role.ROUND) or len(columns) < 2:
        return None
    wins = 0
    for row in rows:
        texts = [text for column in columns if not is_blank(text := column.text(row))]
        marks = [WIN_MARKS.get(text.lower(), number_or_none(text)) for text in texts]
        if not set(marks) <= {0, 1} or marks.count(1) > 1:
            return None
        wins += marks.count(1)
    return Numbers.WINS if 2 * wins > len(rows) else None


def _allowed_by_headings(plan: Plan) -> set[Numbers]:
    """Numbers headed Total are totals. Numbers beside a winner or beside totals are points."""
    columns = plan.having(Role.POINTS)
    if all(meaning_of(column.heading).is_total for column in columns):
        return {Numbers.TOTALS}
    totals = sum(meaning_of(column.heading).is_total for column in plan.columns)
    one_winner = len(columns) == 1 and plan.having(Role.WINNER)
    return {Numbers.POINTS} if one_winner or totals >= max(len(columns), 2) else set()


def _read(plan: Plan, table: Table, options: Options) -> Scores:
    scores = ScoreReader(table.body, plan, options)
    return read_lines(table.body, plan, scores), scores
