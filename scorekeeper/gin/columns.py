"""A column of the score pad: its running totals, its end and its final tally."""

from typing import NamedTuple

from .rules import Rules, Shutout
from .ways import Score, Way


class Column(NamedTuple):
    """All fields but `winner` are by side. `boxes` counts the rounds won, and any extra boxes."""

    totals: tuple[int, ...]
    boxes: tuple[int, ...]
    winner: int | None = None


class FinalTally(NamedTuple):
    """The lines of a final tally. Each has a figure for each side."""

    points: tuple[int, ...]
    boxes: tuple[int, ...]
    game_bonus: tuple[int, ...]
    shutout_bonus: tuple[int, ...]
    totals: tuple[int, ...]
    doubling: tuple[int, ...]
    """What a column that counts double adds."""


def write_in(column: Column, score: Score, way: Way, played: int) -> Column:
    totals = tuple(total + gain for total, gain in zip(column.totals, score.points, strict=True))
    usual = tuple((side in score.winners) * (1 + score.extra_boxes) for side in range(len(totals)))
    boxes = sum_by_side(column.boxes, score.boxes or usual)
    has_leader = totals.count(max(totals)) == 1
    winner = totals.index(max(totals)) if has_leader and is_at_end(totals, way, played) else None
    return Column(totals, boxes, winner)


def is_at_end(totals: tuple[int, ...], way: Way, played: int) -> bool:
    """Whether play has reached its limit. It still goes on while the lead is tied."""
    target, limit = way.rules.target, way.rules.round_limit
    if limit is not None and played >= limit:
        return True
    if target is None:
        return False
    return max(totals) >= target or (way.ends_below_zero and min(totals) <= -target)


def is_shutout(column: Column) -> bool:
    if column.winner is None or len(column.totals) != 2:
        return False
    loser = 1 - column.winner
    return column.boxes[loser] == 0 and column.totals[loser] <= 0


def final_tally(column: Column, rules: Rules, *, doubled: bool = False) -> FinalTally | None:
    winner = column.winner
    if winner is None:
        return None

    def to_winner(amount: int) -> tuple[int, ...]:
        return tuple(amount if side == winner else 0 for side in range(len(column.totals)))

    boxes = tuple(rules.box_bonus * count for count in column.boxes)
    shutout_bonus = {
        Shutout.NONE: 0,
        Shutout.DOUBLE_GAME_BONUS: rules.game_bonus,
        Shutout.DOUBLE_POINTS: column.totals[winner],
        Shutout.DOUBLE_EVERYTHING: column.totals[winner] + boxes[winner] + rules.game_bonus,
    }[rules.shutout if is_shutout(column) else Shutout.NONE]
    lines = (column.totals, boxes, to_winner(rules.game_bonus), to_winner(shutout_bonus))
    sums = sum_by_side(*lines)
    doubling = sums if doubled else to_winner(0)
    return FinalTally(*lines, sum_by_side(sums, doubling), doubling)


def sum_by_side(*lines: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*lines, strict=True)))
