"""Settling each column's role, and asking about every column that is left over."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

from scorekeeper.files.findings import AmbiguousFileError, FileError
from scorekeeper.files.spreadsheets.grids.cells import Row, is_blank, is_number, number_or_none
from scorekeeper.files.spreadsheets.plan import (
    LEAVE_OUT,
    SCORE_ROLES,
    Options,
    Plan,
    Role,
    SheetColumn,
)
from scorekeeper.files.spreadsheets.vocabulary import SEAT_WORDS, SIDES, plain_words
from scorekeeper.gin.names import fold
from scorekeeper.gin.refusals import quoted
from scorekeeper.i18n import Message

from .arithmetic import Figures, are_small, counts_rows, follows_from, spare_columns
from .asking import ask_about
from .column_roles import Guess, holds_dates
from .row_labels import is_label
from .score_columns import names_these

_MOST_COMPARED = 8


class ColumnAccount:
    """`rows` are the sheet's first rows that no label leaves out."""

    def __init__(self, plan: Plan, guesses: list[Guess], rows: list[Row], options: Options) -> None:
        self._plan, self._rows, self._options = plan, rows, options
        chosen = options.columns or {}
        self._open = [
            replace(guess, texts=[t for t in map(guess.column.text, rows) if not is_blank(t)])
            for index, guess in enumerate(guesses)
            if index not in chosen and not options.leaves_out(plan.name_column(guess.column))
        ]

    def settle(self) -> None:
        if not self._options.players:
            self._account_for_names()
        self._account_for_dates()
        for guess in self._unused():
            if not (guess.meaning.role or guess.column.heading or all(map(is_label, guess.texts))):
                self._put(guess.column._replace(role=Role.NOTE))
        if not self._options.players:
            self._account_for_players()
            self._account_for_numbers()
        self._check_players()

    def _account_for_names(self) -> None:
        """Where the players would be “A” and “B”, any column of words may hold their names."""
        scores = [column for column in self._plan.having(*SCORE_ROLES) if column.player]
        players = [column.player for column in scores]
        roles: list[Role | None] = [Role.NAME, Role.WINNER]
        if all(map(_is_stand_in, players)):
            roles.append(None)
        names = [
            guess.column
            for guess in self._unused()
            if scores and guess.meaning.role in roles and not names_these(guess, players)
        ]
        hint = Message("The players would be %(names)s.", names=", ".join(players))
        if self._are_used(names, hint, Message("The players' names")):
            for named, score in zip(reversed(names), reversed(scores), strict=False):
                self._put(named._replace(role=Role.NAME))
                self._put(score._replace(player="", named_in=named.place))

    def _account_for_dates(self) -> None:
        if self._plan.having(Role.DATE) or self._plan.days:
            return
        dated = [g.column for g in self._open if holds_dates(g.texts, with_year=True)][:1]
        if self._are_used(dated, Message("The games would have no dates."), Message("Their dates")):
            self._put(dated[0]._replace(role=Role.DATE))

    def _account_for_players(self) -> None:
        """“Margin” over numbers may pass for a third player. Drop it if it is redundant, or ask."""
        own = [c for c in self._plan.having(Role.POINTS) if c.named_in is None]
        doubted = [c for c in own if self._is_open(c) and not self._options.uses(self._name(c))]
        for column in reversed(doubted):
            if len(own) > 2 and self._is_redundant(column, own):
                own.remove(column)
                self._put(column._replace(role=Role.LEFT_OUT, player=""))
        if 2 < len(own) <= _MOST_COMPARED:
            spare = (own[index] for index in spare_columns(list(map(self._figures, own))))
            hint = Message("The other columns make whole games.")
            parts = (self._name(column) for column in spare if column in doubted)
            ask_about(parts, self._options, hint, Message("A player's scores"))

    def _account_for_numbers(self) -> None:
        scores = self._plan.having(*SCORE_ROLES)
        has_deadwood = bool(self._plan.having(Role.DEADWOOD))
        for guess in self._unused():
            column, meaning = guess.column, guess.meaning
            may_be_scores = meaning.role is Role.POINTS and not meaning.holds
            # The rules have checked a column such as “Ann points” against the deadwood.
            is_checked = has_deadwood and meaning.player != column.heading
            has_numbers = may_be_scores and not is_checked and any(map(is_number, guess.texts))
            if has_numbers and not self._is_redundant(column, scores):
                hint = Message("Nothing says what these numbers are.")
                ask_about([self._name(column)], self._options, hint, Message("A player's scores"))
                self._put(column._replace(role=Role.POINTS, player=meaning.player))

    def _check_players(self) -> None:
        own = [c for c in self._plan.having(*SCORE_ROLES) if c.named_in is None]
        owners = Counter(fold(column.player) for column in own if column.player)
        for column in reversed(own):
            if owners[fold(column.player)] > 1:
                message = Message("Two columns are headed %(name)s. Rename or remove one.")
                raise FileError(message.with_values(name=quoted(column.player)))
        if len(own) > 1 and not all(column.player for column in own):
            raise AmbiguousFileError(Message("Who are the players?"), [])

    def _is_redundant(self, column: SheetColumn, scores: list[SheetColumn]) -> bool:
        """Whether it counts the rows, follows from two scores, or has a label by each number."""
        figures, beside = self._figures(column), SheetColumn(column.place - 1, "")
        if column.place and all(is_label(beside.text(r)) for r in self._rows if column.text(r)):
            return any(figures)
        others = [self._figures(other) for other in scores[:_MOST_COMPARED] if other != column]
        if column.heading and are_small(others):
            return False
        return counts_rows(figures) or any(
            follows_from(figures, *two) for two in combinations(others, 2)
        )

    def _are_used(self, columns: list[SheetColumn], hint: Message, use: Message) -> bool:
        if not self._options.doubtful:
            ask_about(map(self._name, columns), self._options, hint, use)
        return bool(columns) and self._options.doubtful != LEAVE_OUT

    def _unused(self) -> list[Guess]:
        unused = {_cell_of(column) for column in self._plan.having(Role.LEFT_OUT)}
        return [guess for guess in self._open if guess.texts and _cell_of(guess.column) in unused]

    def _is_open(self, column: SheetColumn) -> bool:
        return any(_cell_of(guess.column) == _cell_of(column) for guess in self._open)

    def _put(self, column: SheetColumn) -> None:
        columns = self._plan.columns
        self._plan.columns = [column if _cell_of(c) == _cell_of(column) else c for c in columns]

    def _name(self, column: SheetColumn) -> str:
        return self._plan.name_column(column)

    def _figures(self, column: SheetColumn) -> Figures:
        rows = (row for row in self._rows if any(map(is_number, row.cells)))
        return [number_or_none(column.text(row)) for row in rows]


def _cell_of(column: SheetColumn) -> tuple[int, int | None]:
    return column.place, column.half


def _is_stand_in(player: str) -> bool:
    words = plain_words(player).split()
    return all(len(word.rstrip("1234")) < 2 or word in SEAT_WORDS | SIDES for word in words)
