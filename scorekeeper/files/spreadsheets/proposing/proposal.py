"""Settling a plan part by part: what the person chose, or else what the sheet shows."""

from dataclasses import replace

from scorekeeper.files.findings import AmbiguousFileError, FileError, Reply
from scorekeeper.files.spreadsheets.applying.games import USUAL_TARGET, split_games, top
from scorekeeper.files.spreadsheets.applying.score_lines import date_text, read_lines
from scorekeeper.files.spreadsheets.applying.scores import ScoreLine, ScoreReader
from scorekeeper.files.spreadsheets.applying.wins import counting_direction
from scorekeeper.files.spreadsheets.grids.cells import is_blank, is_number, list_rows, too_long
from scorekeeper.files.spreadsheets.grids.date_cells import ORDERS, settle_order
from scorekeeper.files.spreadsheets.plan import (
    LEAVE_OUT,
    NO_TARGET,
    ROUND_NUMBERS,
    SCORE_ROLES,
    WIN_NUMBERS,
    ZEROS,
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
from scorekeeper.gin.rules import MAX_ROUNDS
from scorekeeper.i18n import Message

from .asking import ask_about
from .column_roles import Guess, basic_columns, guess_columns, is_tick
from .columns import ColumnAccount
from .ends import propose_ends
from .headings import meaning_of
from .numbers import KINDS, odd_rows, propose_numbers
from .player_rows import other_sides
from .row_labels import label_rows
from .score_columns import score_columns, winner_columns
from .totals import Totals, find_totals

Scores = tuple[list[ScoreLine], ScoreReader]
_SAMPLE = 2000


class Proposal:
    def __init__(self, plan: Plan, table: Table, options: Options) -> None:
        self._plan, self._table, self._options = plan, table, options
        self.remarks: list[Message] = []
        plan.numbers = Numbers(options.numbers) if options.numbers else None
        plan.dates, plan.ends, plan.target = options.dates, options.ends, options.target
        if plan.target is None and options.rules:
            plan.target = options.rules.target
        self._labelled: dict[int, Skip] = {}

    def complete(self) -> Scores | None:
        """Fill in the plan, stopping at any question or bad cell. None if there are no scores."""
        plan, table, options = self._plan, self._table, self._options
        guesses = guess_columns(table, lambda column: options.leaves_out(plan.name_column(column)))
        self._choose_columns(guesses)
        if not plan.having(*SCORE_ROLES, Role.WINNER):
            return None
        unsure = self._settle_labels()
        ColumnAccount(plan, guesses, table.first_rows(but=self._labelled), options).settle()
        totals = self._settle_totals()
        self._ask_about_labels([row for row in unsure if row not in plan.skipped])
        self._settle_dates()
        plan.numbers = plan.numbers or self._evident_numbers()
        lines, scores = self._read(plan)
        if not any(line.points or line.winner for line in lines):
            return None
        for game in split_games(lines, Numbers.POINTS, {End.COLUMN}, NO_TARGET):
            if plan.having(Role.GAME) and len(game) > MAX_ROUNDS:
                raise too_long(game[0].row)
        repeats, skipped = other_sides(lines), plan.skipped
        if 2 * len(repeats) == len(lines) and not scores.row_for_each_player:
            self._labelled |= dict.fromkeys(repeats, Skip.OTHER_SIDE)
        self._settle_numbers([e for e in lines if e.row not in self._labelled], totals.fitting)
        # What looked like a sum may be just another running total.
        if plan.numbers is Numbers.TOTALS or repeats:
            totals = self._settle_totals()
        if plan.skipped != skipped:
            lines, scores = self._read(plan)
        self._ask_about_rows(lines, scores)
        if plan.ends is None and plan.numbers in ROUND_NUMBERS:
            plan.ends = frozenset(propose_ends(lines, plan))
        self._settle_zeros(lines)
        if totals.wrong and plan.numbers not in WIN_NUMBERS:
            remark = Message(
                "A total disagrees with the rows above it, which were used. See rows: %(rows)s."
            )
            self.remarks.append(remark.with_values(rows=list_rows(totals.wrong)))
        if not scores.row_for_each_player:
            used = {line.row for line in lines if line.has_result or plan.numbers in ROUND_NUMBERS}
            empty = (row.number for row in table.body if row.number not in used)
            plan.skipped = dict.fromkeys(empty, Skip.NO_SCORES) | dict(plan.skipped)
        return lines, scores

    def _choose_columns(self, guesses: list[Guess]) -> None:
        plan, table, players = self._plan, self._table, self._options.players or ()
        plan.columns = basic_columns(guesses)
        deadwood = score_columns(table, guesses, Role.DEADWOOD, players)
        counts = {column.place for column in deadwood if column.role is Role.DEADWOOD}
        kinds = (None, Numbers.TOTALS, Numbers.WINS)
        choices = (score_columns(table, guesses, Role.POINTS, players, kind) for kind in kinds)
        points = next((c for c in choices if c and counts.isdisjoint(p.place for p in c)), [])
        if deadwood and points and self._disagree(guesses, deadwood, points):
            deadwood = []
            self.remarks.append(
                Message(
                    "The sheet's points were used, since the rules give others for its deadwood."
                )
            )
        plan.columns = _merged(guesses, deadwood or points or winner_columns(guesses))
        for index, assignment in (self._options.columns or {}).items():
            if index < len(plan.columns):
                plan.columns[index] = _assigned(plan.columns[index], assignment)
        if any(meaning_of(column.heading).role is Role.DATE for column in plan.having(Role.NOTE)):
            self.remarks.append(Message("The dates have no year, so they went into the notes."))

    def _disagree(self, guesses: list[Guess], *choices: list[SheetColumn]) -> bool:
        """Whether the points differ from what the deadwood gives, as they do under house rules."""
        readings = []
        for chosen in choices:
            undated = [c for c in _merged(guesses, chosen) if c.role is not Role.DATE]
            plan = replace(self._plan, columns=undated)
            plan.skipped = label_rows(self._table, plan).skipped | self._left_out()
            readings.append({line.row: line.points for line in self._read(plan)[0]})
        latest: dict[str, int] = {}
        for row, written in readings[1].items():
            for player, points in readings[0].get(row, {}).items():
                if points and written.get(player) not in (points, latest.get(player, 0) + points):
                    return True
            latest |= written
        return False

    def _left_out(self) -> dict[int, Skip]:
        rows = (row.number for row in (*self._table.titles, *self._table.body))
        return {n: Skip.CHOSEN for n in rows if self._options.leaves_out(self._plan.name_row(n))}

    def _settle_labels(self) -> list[int]:
        """Return the rows whose label is not sure."""
        plan, table = self._plan, self._table
        first = plan.heading_row if plan.having(Role.DATE) else 0
        plan.days = {row: day for row, day in table.days.items() if row > first}
        skipped, unsure = label_rows(table, plan)
        if self._options.doubtful == LEAVE_OUT:
            skipped |= dict.fromkeys(unsure, Skip.CHOSEN)
        self._labelled = self._unless_used(skipped) | self._left_out()
        return unsure

    def _settle_totals(self) -> Totals:
        totals = find_totals(self._table, self._plan, self._labelled)
        self._plan.skipped = self._labelled | self._unless_used(totals.rows)
        return totals

    def _unless_used(self, skipped: dict[int, Skip]) -> dict[int, Skip]:
        plan, uses = self._plan, self._options.uses
        used = (row for row in skipped if row > plan.heading_row and uses(plan.name_row(row)))
        return {row: skipped[row] for row in skipped.keys() - used}

    def _ask_about_labels(self, unsure: list[int]) -> None:
        plan, options = self._plan, self._options
        above = (
            plan.name_row(row.number)
            for row in self._table.titles
            if plan.skipped[row.number] is Skip.TITLE and row.number not in self._table.years
            if all(is_blank(text) or is_number(text) for text in row.cells)
            if any(map(is_number, row.cells))
        )
        ask_about(above, options, Message("These numbers stand above the headings."), None)
        if not options.doubtful:
            hint = Message("The label may mean a total or a statistic.")
            ask_about(map(plan.name_row, unsure), options, hint, Message("Scores, like the others"))

    def _settle_dates(self) -> None:
        plan, table = self._plan, self._table
        plan.years = {
            row: year
            for row, year in table.years.items()
            if row <= plan.heading_row or row in plan.skipped
        }
        if plan.having(Role.MONTH):
            plan.dates = ORDERS[0]
        elif plan.having(Role.DATE) or plan.days:
            above: dict[int, str] = {}
            rows = (row for row in table.body if row.number not in plan.skipped)
            texts = [*plan.days.values(), *(date_text(row, plan, above) for row in rows)]
            plan.dates = settle_order(dict.fromkeys(texts), plan.dates, {})

    def _evident_numbers(self) -> Numbers | None:
        """Rows with deadwood are rounds. Rows with only a winner, or a mark such as W, are wins."""
        if self._plan.having(Role.DEADWOOD):
            return Numbers.POINTS
        texts = [t for c in self._plan.having(Role.POINTS) for t in self._table.sample(c)]
        return Numbers.WINS if 2 * sum(map(is_tick, texts)) >= len(texts) else None

    def _settle_numbers(self, lines: list[ScoreLine], fitting: set[Numbers]) -> None:
        plan = self._plan
        if plan.numbers is Numbers.WINS and counting_direction(lines):
            plan.numbers = Numbers.WIN_COUNT
        plan.numbers = plan.numbers or propose_numbers(lines[:_SAMPLE], plan, fitting)

    def _ask_about_rows(self, lines: list[ScoreLine], scores: ScoreReader) -> None:
        """Ask about a few rows that are unlike the rest. If most are, that is how the game goes."""
        plan, options = self._plan, self._options
        assert plan.numbers
        odd = odd_rows(lines, plan.numbers, plan)
        if plan.numbers is Numbers.FINALS:
            _check_opponents(odd, plan)
        if 2 * len(odd) < len(lines):
            rows = [line.row for line in odd if not (options.numbers and line.is_marked)]
            hint = Message("The numbers are unlike the others.")
            ask_about(map(plan.name_row, rows), options, hint, KINDS[plan.numbers])
        if plan.numbers is Numbers.FINALS and not scores.row_for_each_player:
            hint = Message("An earlier row has the same scores, from the other side.")
            ask_about(map(plan.name_row, other_sides(lines)), options, hint, KINDS[plan.numbers])

    def _settle_zeros(self, lines: list[ScoreLine]) -> None:
        """In a sheet with a column for each friend, 0 may stand for whoever stayed at home."""
        plan, options = self._plan, self._options
        plan.zero_is_absent = options.leaves_out(ZEROS)
        if plan.zero_is_absent or options.uses(ZEROS) or plan.numbers in WIN_NUMBERS:
            return
        games = split_games(lines[:_SAMPLE], plan.numbers, plan.ends or (), USUAL_TARGET)
        with_idle = 0
        for game in games:
            named = {player for line in game for player in line.points}
            scorers = {player for line in game for player, n in line.points.items() if n}
            with_idle += 2 <= len(scorers) < len(named) <= 4
        # In a game of rounds, a player often does score nothing.
        is_usual = with_idle == len(games) > 2 or plan.numbers is Numbers.FINALS
        if is_usual and 2 * with_idle > len(games) > 1:
            replies = [
                Reply("leave_out", ZEROS, Message("They did not play")),
                Reply("use", ZEROS, Message("They played, and scored nothing")),
            ]
            raise AmbiguousFileError(Message("Did a player with 0 play in that game?"), replies)

    def _read(self, plan: Plan) -> Scores:
        rows = [*self._table.titles, *self._table.body]
        scores = ScoreReader(rows, plan, self._options)
        return read_lines(rows, plan, scores), scores


def _check_opponents(odd: list[ScoreLine], plan: Plan) -> None:
    """Under the heading Player, a lone 45 is half of a game, and no win with 45 points."""
    names = plan.having(Role.NAME, Role.WINNER)
    if len(plan.having(Role.POINTS)) > 1 or Role.WINNER in (
        meaning_of(c.heading).role for c in names
    ):
        return
    for line in odd:
        if len(line.written) == 1 and top(line.points) < USUAL_TARGET:
            message = Message(
                "Row %(row)d has one player's score alone. Put a game's rows together."
            )
            raise FileError(message.with_values(row=line.row))


def _assigned(column: SheetColumn, chosen: Assignment) -> SheetColumn:
    role = chosen.role or column.role
    if role not in SCORE_ROLES or chosen.named_in is not None:
        return column._replace(role=role, player="", named_in=chosen.named_in)
    column = column._replace(role=role, player=column.player or column.heading, named_in=None)
    return column.renamed(chosen.player) if chosen.player else column


def _merged(guesses: list[Guess], chosen: list[SheetColumn]) -> list[SheetColumn]:
    by_cell = {(column.place, column.half): column for column in chosen}
    return [by_cell.get((column.place, column.half), column) for column in basic_columns(guesses)]
