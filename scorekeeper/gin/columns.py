"""A column of the score pad: its running totals, its end and its final tally."""

from typing import NamedTuple

from .rules import Rules, Shutout
from .ways import Score, Way


class Column(NamedTuple):
    """`totals` and `boxes` (rounds won) are by side."""

    totals: tuple[int, ...]
    boxes: tuple[int, ...]
    winner: int | None = None


class FinalTally(NamedTuple):
    """Each line is by side."""

    points: tuple[int, ...]
    boxes: tuple[int, ...]
    game_bonus: tuple[int, ...]
    shutout_bonus: tuple[int, ...]
    totals: tuple[int, ...]


def write_in(column: Column, score: Score, way: Way, played: int) -> Column:
    totals = tuple(map(int.__add__, column.totals, score.points))
    boxes = tuple(won + (side in score.winners) for side, won in enumerate(column.boxes))
    best, target, limit = max(totals), way.rules.target, way.rules.round_limit
    ended = (limit is not None and played >= limit) or (
        target is not None and (best >= target or (way.ends_below_zero and min(totals) <= -target))
    )
    return Column(totals, boxes, totals.index(best) if ended and totals.count(best) == 1 else None)


def is_shutout(column: Column) -> bool:
    if column.winner is None or len(column.totals) != 2:
        return False
    loser = 1 - column.winner
    return column.boxes[loser] == 0 and column.totals[loser] <= 0


def final_tally(column: Column, rules: Rules) -> FinalTally | None:
    winner = column.winner
    if winner is None:
        return None
    boxes = tuple(rules.box_bonus * won for won in column.boxes)
    doubled = {
        Shutout.NONE: 0,
        Shutout.DOUBLE_GAME_BONUS: rules.game_bonus,
        Shutout.DOUBLE_POINTS: column.totals[winner],
        Shutout.DOUBLE_EVERYTHING: column.totals[winner] + boxes[winner] + rules.game_bonus,
    }[rules.shutout if is_shutout(column) else Shutout.NONE]
    game_bonus, shutout_bonus = (
        tuple(amount if side == winner else 0 for side in range(len(boxes)))
        for amount in (rules.game_bonus, doubled)
    )
    lines = (column.totals, boxes, game_bonus, shutout_bonus)
    return FinalTally(*lines, tuple(map(sum, zip(*lines, strict=True))))
