"""The scores in one row, and whose they are."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from scorekeeper.files.findings import FileError
from scorekeeper.files.spreadsheets.grids.cells import Row, is_blank, is_number, whole_number
from scorekeeper.files.spreadsheets.plan import (
    NAME_ROLES,
    SCORE_ROLES,
    WIN_NUMBERS,
    End,
    Options,
    Plan,
    Role,
    SheetColumn,
)
from scorekeeper.files.spreadsheets.table import BadCells
from scorekeeper.files.spreadsheets.vocabulary import DRAWS, OUTCOMES, WIN_MARKS, plain_words
from scorekeeper.gin.names import clean_name, fold, fold_apostrophes
from scorekeeper.gin.presets import PRESETS
from scorekeeper.gin.refusals import GinError, quoted
from scorekeeper.gin.rounds import GoOut, Result
from scorekeeper.gin.ways import way_for
from scorekeeper.i18n import Message

_GINS = (Result.GIN, Result.BIG_GIN)


class Knock(NamedTuple):
    by: str
    deadwood: dict[str, int]
    big_gin: bool


@dataclass(slots=True)
class ScoreLine:
    """One round, or one game's result. Players are known by their folded names."""

    row: int
    points: dict[str, int]
    after: tuple[End, ...] = ()
    """The possible ends of a game that lie between the line before and this one."""
    knock: Knock | None = None
    winner: str | None = None
    date: datetime.date | None = None
    note: str = ""
    closing_note: str = ""
    """The note on a total row just below this line."""
    written: frozenset[str] = frozenset()
    """The players with a number of their own. The others in `points` are only named."""
    is_marked: bool = False
    """Whether the row has a date, or a game's or round's number, as a stray row would not."""

    @property
    def has_result(self) -> bool:
        return bool(self.winner) or any(self.points.values())

    def join(self, other: "ScoreLine") -> None:
        """Take in another player's row of the same round."""
        self.points |= {p: n for p, n in other.points.items() if p not in self.written}
        self.written |= other.written
        self.note, self.winner = self.note or other.note, self.winner or other.winner


class _CellError(Exception):
    """Its arguments are the column and the cause."""


class ScoreReader:
    def __init__(self, rows: Sequence[Row], plan: Plan, options: Options) -> None:
        self._rows = [row for row in rows if row.number not in plan.skipped]
        self.bad_cells = BadCells(self._rows, plan)
        self.spellings: dict[str, str] = {}
        """The players, by their folded names, in order of appearance."""
        self._rules = options.rules or PRESETS["standard"]
        self._wins = plan.numbers in WIN_NUMBERS
        self._knockers = plan.first(Role.KNOCKER) if plan.having(Role.DEADWOOD) else None
        self._scores = plan.having(Role.DEADWOOD if self._knockers else Role.POINTS)
        self._winners, self._outcomes = plan.first(Role.WINNER), plan.first(Role.OUTCOME)
        owning = {column.named_in for column in plan.having(*SCORE_ROLES)}
        # This order decides the seats: a winner with points first, and a winner without them last.
        self._names = [c for c in plan.having(Role.WINNER, Role.KNOCKER) if c.place in owning]
        self._names += plan.having(Role.NAME)
        self._names += [c for c in plan.having(*NAME_ROLES) if c not in self._names]
        roles = {column.role for column in self._names}
        self.row_for_each_player = roles == {Role.NAME} and len(self._scores) == 1
        for name in (*(column.player for column in self._scores), *(options.players or ())):
            if name:
                self._add(name)
        # Under the heading Mum, which a person has named Margaret, the winner may be either.
        renamed = [column for column in self._scores if column.player and column.written_as]
        self._stated = {player: player for player in self.spellings}
        self._stated |= {fold(column.written_as): fold(column.player) for column in renamed}
        self._first_spelled = {fold_apostrophes(player): player for player in self.spellings}
        self._named: dict[str, str | None] = {}
        for row in self._rows:
            for column in self._names:
                self._learn(column, row)

    def read(self, row: Row) -> ScoreLine | None:
        """None for a row without scores."""
        names = {column.place: self._named[column.text(row)] for column in self._names}
        numbers = [self._number(column, row) for column in self._scores]
        try:
            if self._knockers:
                return self._from_deadwood(row, names, numbers, self._knockers)
            return self._from_points(row, names, numbers)
        except _CellError as error:
            self.bad_cells.add(row.number, *error.args)
            return None

    def _from_points(
        self, row: Row, names: dict[int, str | None], numbers: list[int | None]
    ) -> ScoreLine | None:
        winner = names[self._winners.place] if self._winners else None
        points: dict[str, int] = {}
        for column in self._names:
            if column.role is Role.NAME and (player := names[column.place]):
                points[player] = 0
        if winner and self._winners and self._is_pair_of(self._winners):
            # People write the winner's score first or last: 102-45 or 45-102.
            numbers = sorted(numbers, key=lambda number: number or 0, reverse=True)
        written: list[str] = []
        for column, number in zip(self._scores, numbers, strict=True):
            if number is None:
                if winner and self._winners and column.named_in == self._winners.place:
                    raise _CellError(column, Message("The winner's points are missing."))
            elif (player := self._owner(column, names)) and player in written:
                name = self.spellings[player]
                raise _CellError(column, Message("%(name)s is named twice.", name=name))
            elif player:
                written.append(player)
                points[player] = number
            elif number:
                unnamed = next((c for c in self._names if c.place == column.named_in), column)
                raise _CellError(unnamed, Message("Say who scored the %(n)s points.", n=number))
        cells = (column.text(row) for column in (*self._scores, *self._names))
        if points or winner or any(cells) or self._outcome(row) is Result.DRAW:
            winner = winner or self._marked_winner(row, written)
            return ScoreLine(row.number, points, winner=winner, written=frozenset(written))
        return None

    def _is_pair_of(self, winners: SheetColumn) -> bool:
        first = self._scores[0] if self._scores else None
        return bool(first and first.half is not None and first.named_in == winners.place)

    def _marked_winner(self, row: Row, written: list[str]) -> str | None:
        """“Win” or “Lose” in a column of results speaks of the row's first player."""
        mark = WIN_MARKS.get(self._outcomes.text(row).lower()) if self._outcomes else None
        if mark == 1 and written:
            return written[0]
        return written[1] if mark == 0 and len(written) == 2 else None

    def _from_deadwood(
        self,
        row: Row,
        names: dict[int, str | None],
        numbers: list[int | None],
        knockers: SheetColumn,
    ) -> ScoreLine | None:
        said, by = self._outcome(row), names[knockers.place]
        if self._outcomes and not said and not is_blank(text := self._outcomes.text(row)):
            cause = Message(
                "%(cell)s is not knock, undercut, gin, big gin or draw.", cell=quoted(text)
            )
            raise _CellError(self._outcomes, cause)
        if said is Result.DRAW or (by is None and knockers.text(row)):
            return ScoreLine(row.number, {})
        if by is None:
            if said or any(numbers):
                raise _CellError(knockers, Message("Say who went out."))
            return ScoreLine(row.number, {}) if 0 in numbers else None
        owners = [self._owner(column, names) for column in self._scores]
        columns = dict(zip(owners, self._scores, strict=True))
        if by not in columns:
            cell = quoted(knockers.text(row))
            raise _CellError(knockers, Message("%(cell)s has no column of deadwood.", cell=cell))
        counts = {p: n for p, n in zip(owners, numbers, strict=True) if p and n is not None}
        if said in _GINS:
            counts.setdefault(by, 0)
        opponents = [player for player in counts if player != by]
        if len(opponents) != 1 or by not in counts:
            raise _CellError(
                knockers, Message("Give the deadwood of this player and one opponent.")
            )
        pair = (by, opponents[0])
        knock = Knock(by, {p: counts[p] for p in pair}, said is Result.BIG_GIN and not counts[by])
        way = way_for(tuple(self.spellings[player] for player in pair), self._rules)
        try:
            score = way.score(GoOut(0, {0: counts[by], 1: counts[pair[1]]}, knock.big_gin))
        except GinError as error:
            at_fault = pair[1] if error.field == "deadwood.1" else by
            raise _CellError(columns[at_fault], error.message) from None
        # Gin and an undercut both begin as a knock, so “knock” is accepted for any result.
        if self._outcomes and said not in (None, Result.KNOCK, score.result):
            cause = Message(
                "Deadwood of %(own)s against %(other)s is no %(outcome)s.",
                own=counts[by],
                other=counts[pair[1]],
                outcome=self._outcomes.text(row),
            )
            raise _CellError(self._outcomes, cause)
        return ScoreLine(row.number, dict(zip(pair, score.points, strict=True)), knock=knock)

    def _owner(self, column: SheetColumn, names: dict[int, str | None]) -> str | None:
        if column.player:
            return fold(column.player)
        if column.named_in is not None:
            return names.get(column.named_in)
        others = self.spellings.keys() - names.values() if len(self.spellings) == 2 else set()
        return others.pop() if len(others) == 1 else None

    def _number(self, column: SheetColumn, row: Row) -> int | None:
        text = column.text(row)
        if self._wins and text.lower() in WIN_MARKS:
            return WIN_MARKS[text.lower()]
        word = OUTCOMES.get(plain_words(text))
        if word is Result.DRAW or (self._knockers and word in _GINS):
            return None
        try:
            return whole_number(text)
        except FileError as error:
            self.bad_cells.add(row.number, column, error.message)
            return 0

    def _outcome(self, row: Row) -> Result | None:
        """Read the outcome, which people may also write as “gin” in place of a deadwood of 0."""
        columns = [self._outcomes, *self._scores] if self._outcomes else self._scores
        words = (plain_words(column.text(row)) for column in columns)
        return next((OUTCOMES[word] for word in words if word in OUTCOMES), None)

    def _learn(self, column: SheetColumn, row: Row) -> None:
        """Note who the cell names. “A” or “A.” is Ann, if no other stated name starts so."""
        if (text := column.text(row)) in self._named:
            return
        self._named[text] = None
        key = fold(text)
        if is_blank(text) or (plain_words(text) in DRAWS and key not in self.spellings):
            return
        if is_number(text):
            cause = Message("%(cell)s is a number, where a name should be.", cell=quoted(text))
            self.bad_cells.add(row.number, column, cause)
            return
        alike = self._first_spelled.setdefault(fold_apostrophes(text), key)
        is_respelled = key not in self.spellings and alike in self.spellings
        if is_respelled and fold_apostrophes(text) not in self._namesakes:
            self._named[text] = alike
            return
        starting = {p for name, p in self._stated.items() if name.startswith(key.rstrip("."))}
        meant = self._stated.get(key, starting.pop() if len(starting) == 1 else key)
        try:
            self._named[text] = self._add(text) if meant == key else meant
        except GinError as error:
            self.bad_cells.add(row.number, column, error.message)

    @cached_property
    def _namesakes(self) -> set[str]:
        """Names that one row has with two shapes of apostrophe, and so belong to two people."""
        found = set()
        for texts in {tuple(column.text(row) for column in self._names) for row in self._rows}:
            shapes = Counter(fold_apostrophes(name) for name in set(map(fold, texts)))
            found |= {name for name, count in shapes.items() if count > 1}
        return found

    def _add(self, typed: str) -> str:
        """Add a player. If the name is spelt in several ways, a spelling in mixed case is kept."""
        name = clean_name(typed)
        known = self.spellings.setdefault(fold(name), name)
        if (known.isupper() or known.islower()) and not (name.isupper() or name.islower()):
            self.spellings[fold(name)] = name
        return fold(name)
