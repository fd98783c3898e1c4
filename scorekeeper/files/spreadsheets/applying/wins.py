"""Rows that count games won become a line for each game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from scorekeeper.files.findings import FileError
from scorekeeper.i18n import Message

from .scores import ScoreLine

# Nobody wins more games than this in one evening.
MOST_WINS_IN_A_ROW = 10


def counting_direction(lines: Sequence[ScoreLine]) -> int:
    """Return 1 if three rows in four add one win, −1 if they take one away, and otherwise 0."""
    rows = [line.points for line in lines if line.has_result]
    if all(sum(row.values()) <= 1 for row in rows):
        return 0
    steps = [[n - a.get(p, 0) for p, n in b.items() if n != a.get(p, 0)] for a, b in pairwise(rows)]
    return next((way for way in (1, -1) if 4 * steps.count([way]) >= 3 * len(steps) > 0), 0)


def oldest_first(lines: Sequence[ScoreLine]) -> list[ScoreLine]:
    return [line for line in lines if line.has_result][:: counting_direction(lines) or 1]


def gains_in_count(lines: Sequence[ScoreLine]) -> Iterator[ScoreLine]:
    """Turn running counts of wins, such as 7–5 and then 7–6, into the wins of each row: 0–1.

    A count may restart at 1. A first row with a higher count stands for games that are not listed.
    """
    before = Counter[str]()
    for line in oldest_first(lines):
        if sum(line.points.values()) == 1:
            before.clear()
        elif not before:
            before.update(line.points)
        gains = {player: count - before[player] for player, count in line.points.items()}
        if not all(0 <= gain <= MOST_WINS_IN_A_ROW for gain in gains.values()):
            cause = Message("Row %(row)d does not carry on the count of wins.", row=line.row)
            raise FileError(cause)
        before.update(gains)
        yield replace(line, points=gains, winner=None)


def games_won(line: ScoreLine, wins: dict[str, int]) -> Iterator[list[ScoreLine]]:
    for winner, count in wins.items():
        points = dict.fromkeys(line.points, 0) | {winner: 1}
        yield from [[replace(line, points=points, knock=None, written=frozenset())]] * count
