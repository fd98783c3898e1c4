"""The one path from rounds to a sheet. The pages, the printout and the files all show this."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.i18n import Message

from .columns import Column, FinalTally, final_tally, sum_by_side, write_in
from .game import Game
from .refusals import RoundError
from .rounds import Deal, Points, Result, Round, Seating, is_correction
from .stakes import Balance
from .ways import Score, Way
from .ways.score import Working


class Standing(NamedTuple):
    """All that later rounds need to know of earlier ones."""

    columns: tuple[Column, ...]
    reach: tuple[int, ...]
    """For each side, how many columns its last win reached."""
    seating: Seating
    entered: int = 0
    played: int = 0
    winner: int | None = None


class Line(NamedTuple):
    round: Round
    score: Score
    written: tuple[int, ...]
    """The columns that took this round."""
    after: Standing

    @property
    def number(self) -> int:
        return self.after.entered


class Sheet(NamedTuple):
    game: Game
    start: Standing
    lines: tuple[Line, ...]

    @property
    def standing(self) -> Standing:
        return self.lines[-1].after if self.lines else self.start

    @property
    def seating(self) -> Seating:
        return self.game.deal.seating or self.standing.seating

    @property
    def is_final_score_only(self) -> bool:
        """Whether the whole game is one line of points, which says nothing about its rounds."""
        is_one_line = self.standing.entered == len(self.lines) == 1 and not self.game.opening
        ended = is_one_line and self.standing.winner is not None
        return ended and isinstance(self.lines[0].round, Points)

    @property
    def unknown_sides(self) -> list[int]:
        """The sides whose points a final score does not give. “Ann won” is stored as 1 point."""
        if not (self.is_final_score_only and isinstance(only := self.lines[0].round, Points)):
            return []
        way = self.game.way
        given = set() if [*only.points.values()] == [1] else {way.side_of[s] for s in only.points}
        return [side for side in range(len(way.sides)) if side not in given]

    @property
    def tallies(self) -> list[FinalTally | None]:
        return _tallies(self.standing.columns, self.game.way)

    @property
    def finals(self) -> tuple[int, ...] | None:
        """Each side's final tally over all columns, once the game has ended."""
        return _finals(self.standing.columns, self.game.way)

    def balance(self, *, abandoned: bool = False) -> Balance | None:
        """What any stakes are paid on: each closed column, or a running tally's points so far."""
        columns, rules = self.standing.columns, self.game.rules
        if abandoned and not rules.hollywood:
            return None
        sides = range(len(self.game.way.sides))
        games_won = [sum(column.winner == side for column in columns) for side in sides]
        if rules.is_running_tally:
            totals = zip(columns[0].totals, self.game.opening_totals, strict=True)
            return Balance([total - opening for total, opening in totals], games_won)
        closed = [tally.totals for tally in self.tallies if tally]
        return Balance(sum_by_side(*closed), games_won) if closed else None


def score_game(game: Game, start: Standing | None = None) -> Sheet:
    """Score `game.rounds` as those that follow `start`, which is by default the beginning."""
    way = game.way
    start = standing = start or _opening(game)
    lines = []
    try:
        for round_ in game.rounds:
            lines.append(_next_line(way, standing, round_))
            standing = lines[-1].after
        _check_deal(way, game.deal, len(standing.seating.tables))
    except RoundError as error:
        raise error.in_round(standing.entered + 1) from None
    return Sheet(game, start, tuple(lines))


def _opening(game: Game) -> Standing:
    zeros = (0,) * len(game.way.sides)
    columns = (Column(game.opening_totals, zeros),) * game.way.layout.columns
    return Standing(columns, zeros, game.way.first_seating(game.first_dealer))


def _check_deal(way: Way, deal: Deal, tables: int) -> None:
    _check_seating(way, deal.seating)
    for table in (*deal.upcards, *deal.finished):
        if not 0 <= table < tables:
            raise RoundError(Message("There is no table %(table)d in this game.", table=table + 1))
    if len(deal.finished) >= tables:
        raise RoundError(Message("Every table has finished, so this belongs among the rounds."))
    for table, play in deal.finished.items():
        way.score_table(play, table)


def _check_seating(way: Way, seating: Seating | None) -> None:
    if seating and not way.can_seat(seating):
        raise RoundError(Message("The players cannot be seated that way."), "seating")


def _next_line(way: Way, before: Standing, round_: Round) -> Line:
    score = way.score(round_)
    _check_seating(way, round_.seating)
    if before.winner is not None:
        working = Working(Message("after the end, not counted"))
        nothing = Score(Result.UNCOUNTED, (0,) * len(way.sides), (), working)
        return Line(round_, nothing, (), before._replace(entered=before.entered + 1))
    seating, played = round_.seating or before.seating, before.played
    if not is_correction(round_):
        seating, played = way.next_seating(seating, round_, score), played + 1
    still_open = [index for index, column in enumerate(before.columns) if column.winner is None]
    written, reach = way.layout.place(before.reach, score.winners, still_open)
    columns = tuple(
        write_in(column, score, way, played) if index in written else column
        for index, column in enumerate(before.columns)
    )
    after = Standing(columns, reach, seating, before.entered + 1, played, _winner(columns, way))
    return Line(round_, score, written, after)


def _tallies(columns: Sequence[Column], way: Way) -> list[FinalTally | None]:
    return [
        final_tally(column, way.rules, doubled=way.layout.is_doubled(index))
        for index, column in enumerate(columns)
    ]


def _finals(columns: Sequence[Column], way: Way) -> tuple[int, ...] | None:
    if any(column.winner is None for column in columns):
        return None
    return sum_by_side(*(tally.totals for tally in _tallies(columns, way) if tally))


def _winner(columns: Sequence[Column], way: Way) -> int | None:
    last = columns[-1].winner
    if last is None:
        return None
    finals = _finals(columns, way)
    return way.layout.winner(finals, last) if finals else None
