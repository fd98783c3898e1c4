"""Sheets whose numbers count each player's wins so far, such as 7–5 and then 7–6."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from scorekeeper.files.findings import FileError
from scorekeeper.i18n import Message

from .score_lines import ScoreLine

# A count may be brought up to date once an evening. A larger step is a slip.
_MOST_WINS_IN_A_ROW = 10


def counting_direction(entries: Sequence[ScoreLine]) -> int:
    """1 if three rows in four add one win, −1 if they take one away, and otherwise 0."""
    rows = [entry.points for entry in entries if entry.has_result]
    if all(sum(row.values()) <= 1 for row in rows):
        return 0
    steps = [[n - a.get(p, 0) for p, n in b.items() if n != a.get(p, 0)] for a, b in pairwise(rows)]
    return next((way for way in (1, -1) if 4 * steps.count([way]) >= 3 * len(steps) > 0), 0)


def counted_wins(entries: Sequence[ScoreLine]) -> Iterator[ScoreLine]:
    """A line for each win, oldest first.

    A count may start again at 1. A first row that is higher stands for games that are not listed.
    """
    before = Counter[str]()
    for entry in [entry for entry in entries if entry.has_result][:: counting_direction(entries)]:
        if sum(entry.points.values()) == 1:
            before.clear()
        elif not before:
            before.update(entry.points)
        for player, count in entry.points.items():
            gain, before[player] = count - before[player], count
            if not 0 <= gain <= _MOST_WINS_IN_A_ROW:
                cause = Message("Row %(row)d does not carry on the count of wins.", row=entry.row)
                raise FileError(cause)
            yield from [replace(entry, winner=player)] * gain
