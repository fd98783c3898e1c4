"""Applying a plan, first step: what each row says."""

import datetime
from collections.abc import Sequence
from itertools import groupby, pairwise

from scorekeeper.files.findings import FileError
from scorekeeper.files.spreadsheets.grids.cells import Row, is_blank, is_number, whole_number
from scorekeeper.files.spreadsheets.grids.date_cells import lacks_year, read_date
from scorekeeper.files.spreadsheets.plan import (
    End,
    Plan,
    Role,
    SheetColumn,
    Skip,
)
from scorekeeper.files.spreadsheets.vocabulary import (
    GAME_LABEL,
    ROUND_LABEL,
    TOTALS,
    plain_words,
)
from scorekeeper.gin.evenings import slip_in_year
from scorekeeper.gin.names import fold
from scorekeeper.gin.refusals import quoted
from scorekeeper.i18n import Message

from .scores import ScoreLine, ScoreReader

_ENDS_OF_SKIPPED = {Skip.TOTAL: End.TOTAL_ROWS, Skip.GAME_TITLE: End.COLUMN}
_HALF_A_YEAR = 183


def date_text(row: Row, plan: Plan, above: dict[int, str]) -> str:
    """Return the row's date as one text. `above` carries the month and year down the rows."""
    if row.number in plan.days:
        return plan.days[row.number]
    day, *others = map(plan.first, (Role.DATE, Role.MONTH, Role.YEAR))
    parts = [day.text(row) if day else ""]
    for column in filter(None, others):
        above[column.place] = _label(column, row) or above.get(column.place, "")
        if above[column.place] not in parts[0] or column.role is Role.MONTH:
            parts.append(above[column.place])
    if is_blank(parts[0]):
        return ""
    if plan.years and lacks_year(" ".join(parts)):
        parts += [year for start, year in plan.years.items() if start < row.number][-1:]
    return " ".join(parts)


def read_lines(rows: Sequence[Row], plan: Plan, scores: ScoreReader) -> list[ScoreLine]:
    """A row without scores is a draw among a game's numbered rows, and is skipped elsewhere."""
    marks = _Marks(rows, plan, scores)
    note_columns = plan.having(Role.NOTE)
    lines: list[ScoreLine] = []
    draws: list[ScoreLine] = []
    after: set[End] = set()
    notes: list[str] = []
    marking = plan.having(Role.DATE, Role.GAME, Role.ROUND)
    for index, row in enumerate(rows):
        if index and row.number > rows[index - 1].number + 1:
            after.add(End.BLANK_ROWS)
        if skip := plan.skipped.get(row.number):
            if skip is Skip.DATE:
                after |= marks.advance(Row(row.number, ()))
            if skip in _ENDS_OF_SKIPPED:
                after.add(_ENDS_OF_SKIPPED[skip])
            if lines and skip in (Skip.TOTAL, Skip.SUBTOTAL):
                texts = [lines[-1].closing_note, *(column.text(row) for column in note_columns)]
                kept = (t for t in texts if not is_blank(t) and plain_words(t) not in TOTALS)
                lines[-1].closing_note = "; ".join(kept)
            continue
        previous_round = marks.round
        after |= marks.advance(row)
        notes += [text for column in note_columns if not is_blank(text := column.text(row))]
        if End.COLUMN in after:
            draws = []
        if (line := scores.read(row)) is None:
            if marks.is_round:
                draws.append(ScoreLine(row.number, {}, tuple(after), date=marks.date))
                after = set()
            continue
        line.after, line.date, line.note = tuple(after), marks.date, "; ".join(notes)
        line.is_marked = any(column.text(row) for column in marking)
        same_round = lines and not after and not draws and marks.round == previous_round
        if scores.row_for_each_player and same_round and _belongs_to(line, lines[-1]):
            lines[-1].join(line)
        else:
            lines += [*draws, line]
        draws, after, notes = [], set(), []
    scores.bad_cells.check()
    if lines and notes:
        lines[-1].note = "; ".join(filter(None, [lines[-1].note, *notes]))
    _mark_changes_of_players(lines)
    return lines


def _belongs_to(row: ScoreLine, line: ScoreLine) -> bool:
    """Whether Bob's row completes the line that Ann's began. Named opponents must fit too."""
    if len(row.points) > 1:
        return row.points.keys() == line.points.keys() and not row.written & line.written
    return not row.points.keys() & line.points


def _mark_changes_of_players(lines: list[ScoreLine]) -> None:
    """Mark where Ann and Bob give way to Ann and Cy. A line with one player marks nothing."""
    playing: set[str] = set()
    for line in lines:
        if len(line.points) > 1 and playing != line.points.keys():
            if playing:
                line.after += (End.PLAYERS,)
            playing = set(line.points)


class _Marks:
    """The current date, session, game and round. Each holds for the rows below."""

    def __init__(self, rows: Sequence[Row], plan: Plan, scores: ScoreReader) -> None:
        self.date: datetime.date | None = None
        self.round = 0
        self.is_round = False
        self._plan, self._bad_cells = plan, scores.bad_cells
        self._dates, self._sessions = plan.first(Role.DATE), plan.first(Role.SESSION)
        self._games, self._rounds = plan.first(Role.GAME), plan.first(Role.ROUND)
        self._above: dict[int, str] = {}
        self._yearless: list[datetime.date] = []
        self._session = ""
        played = (row for row in rows if row.number not in plan.skipped)
        labels = (_label(self._games, row) for row in played)
        runs = [label for label, _ in groupby(filter(None, labels))]
        self._numbered = 2 * sum(map(is_number, runs)) > len(runs)
        self._numbered_daily = len(set(runs)) < len(runs)
        # If the first label is game 1, the rows above that label belong to game 1 too.
        self._game = "1" if runs[:1] == ["1"] else ""

    def advance(self, row: Row) -> set[End]:
        """Move on to the row, and say what changed."""
        changed = set()
        if (date := self._date(row)) and date != self.date:
            self.date = date
            changed.add(End.DATE)
        if (session := _label(self._sessions, row)) and session != self._session:
            self._session = session
            changed.add(End.SESSION)
        game, number = _label(self._games, row), self._round_number(row)
        if self._games and game and self._numbered and not is_number(game):
            cell = quoted(self._games.text(row))
            cause = Message("%(cell)s is not a number, as the other games' are.", cell=cell)
            self._bad_cells.add(row.number, self._games, cause)
        new_game = game and (game != self._game or (self._numbered_daily and changed))
        if new_game or (number == 1 and self.round > 1):
            changed.add(End.COLUMN)
            self.round = 0
        elif self._rounds and number is not None and number < self.round:
            cause = Message(
                "Round %(number)d follows round %(before)d. Sort the rows.",
                number=number,
                before=self.round,
            )
            self._bad_cells.add(row.number, self._rounds, cause)
        self.is_round = number is not None or bool(game and not new_game)
        self._game, self.round = game or self._game, number or self.round
        return changed

    def _date(self, row: Row) -> datetime.date | None:
        if not (text := date_text(row, self._plan, self._above)):
            return None
        column = self._dates or SheetColumn(0, "")
        try:
            date = read_date(text, self._plan.dates)
            if slip := slip_in_year(date.year):
                raise FileError(slip)
            if self._plan.years and lacks_year(column.text(row)):
                self._check_year(date)
        except FileError as error:
            self._bad_cells.add(row.number, column, error.message)
            return None
        return date

    def _check_year(self, date: datetime.date) -> None:
        """Refuse dates that go back by half a year, since they must belong to another year."""
        run = [*(d for d in self._yearless[-2:] if d.year == date.year), date]
        if run[-2:-1] == [date]:
            return
        self._yearless = run
        moves = [(later - earlier).days for earlier, later in pairwise(run)]
        if moves and min(moves) < 0 < max(moves) and max(map(abs, moves)) > _HALF_A_YEAR:
            self._yearless = [date]
            raise FileError(
                Message("The dates seem to cross New Year here. Give each year a row of its own.")
            )

    def _round_number(self, row: Row) -> int | None:
        if self._rounds:
            labelled = ROUND_LABEL.fullmatch(text := self._rounds.text(row))
            try:
                return whole_number(labelled[1] if labelled else text)
            except FileError as error:
                self._bad_cells.add(row.number, self._rounds, error.message)
        return None


def _label(column: SheetColumn | None, row: Row) -> str:
    """Return a game's or round's number, so that #1, 01, 1.0 and Game 1 are equal."""
    if column is None or is_blank(text := fold(column.text(row)).removeprefix("#").strip()):
        return ""
    if labelled := GAME_LABEL.fullmatch(text):
        text = labelled[1]
    if is_number(text):
        return text.removesuffix(".0").removesuffix(",0").removesuffix(".").lstrip("0") or "0"
    return text
