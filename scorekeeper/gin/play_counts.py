"""What a sheet shows of how a game went: each player's counts, and the feat of its win."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from .columns import is_shutout
from .rounds import Result
from .sheet import Line, Sheet
from .ways import Showdown, Way


@dataclass(slots=True)
class PlayCounts:
    points: int = 0
    showdowns: int = 0
    """Rounds at this player's table that are known to have ended in a knock or gin."""
    gins: int = 0
    knocks: int = 0
    knocks_held: int = 0
    knock_total: int = 0
    undercuts: int = 0
    rounds_won: int = 0
    points_in_rounds_won: int = 0
    best_round: int = 0
    worst_deficit: int = 0


def count_plays(
    way: Way, lines: Iterable[Line], before: Sequence[PlayCounts] = ()
) -> list[PlayCounts]:
    """Return the counts by seat. Partners share their side's points and rounds."""
    by_seat = [replace(counts) for counts in before] or [PlayCounts() for _ in way.seats]
    for line in lines:
        for seat, counts in enumerate(by_seat):
            _count_points(counts, line, way.side_of[seat])
            if _has_won(way, line, seat):
                _count_win(counts, line.score.points[way.side_of[seat]])
        for showdown in line.score.showdowns:
            _count_showdown(by_seat, showdown)
    return by_seat


def _has_won(way: Way, line: Line, seat: int) -> bool:
    """Against a captain, only the teammate who played the round has won it."""
    side = way.side_of[seat]
    if len(way.parties(side)) > 1:
        return any(seat in s.winners and seat in s.play.deadwood for s in line.score.showdowns)
    return side in line.score.winners


def _count_win(counts: PlayCounts, points: int) -> None:
    counts.rounds_won += 1
    counts.points_in_rounds_won += points
    counts.best_round = max(counts.best_round, points)


def _count_points(counts: PlayCounts, line: Line, side: int) -> None:
    counts.points += line.score.points[side]
    # A comeback is defined only for a game with one column.
    if len(line.after.columns) == 1:
        totals = line.after.columns[0].totals
        counts.worst_deficit = max(counts.worst_deficit, max(totals) - totals[side])


def _count_showdown(by_seat: list[PlayCounts], showdown: Showdown) -> None:
    play = showdown.play
    for seat in play.deadwood:
        by_seat[seat].showdowns += 1
        if showdown.result is Result.UNDERCUT and seat in showdown.winners:
            by_seat[seat].undercuts += 1
    knocker, count = by_seat[play.by], play.deadwood[play.by]
    if count == 0:
        knocker.gins += 1
        return
    knocker.knocks += 1
    knocker.knock_total += count
    if showdown.result is Result.KNOCK:
        knocker.knocks_held += 1


class Feat(NamedTuple):
    kind: str
    amount: int = 0


def feat_of(sheet: Sheet, worst_deficit: int) -> Feat | None:
    """A win is a shutout, or a comeback from half the target behind or more, or no feat."""
    if sheet.unknown_sides or sheet.game.opening:
        return None
    columns, target = sheet.standing.columns, sheet.game.rules.target
    if all(is_shutout(column) and column.winner == sheet.standing.winner for column in columns):
        return Feat("shutout")
    return Feat("comeback", worst_deficit) if target and 2 * worst_deficit >= target else None
