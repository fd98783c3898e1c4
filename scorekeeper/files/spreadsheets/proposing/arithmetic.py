"""What arithmetic shows about columns of numbers: that one is redundant, or no player's."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from scorekeeper.files.spreadsheets.applying.games import USUAL_TARGET
from scorekeeper.files.spreadsheets.applying.wins import MOST_WINS_IN_A_ROW

Figures = Sequence[int | None]


def counts_rows(figures: Figures) -> bool:
    """As 1, 2, 3 does, or 1, 2, 3, 1, 2."""
    steps = [b == (a or 0) + 1 or (b == 1 and a != 1) for a, b in pairwise(figures)]
    return all(figures) and len(steps) > 1 and all(steps)


def follows_from(figures: Figures, first: Figures, second: Figures) -> bool:
    """Whether the column is the sum of the two others, their difference, or the higher of them."""
    rows = [(abs(n or 0), a or 0, b or 0) for n, a, b in zip(figures, first, second, strict=True)]
    if len(rows) < 2 or not (any(first) and any(second)) or max(n for n, _, _ in rows) <= 1:
        return False
    return (
        all(n == abs(a - b) for n, a, b in rows)
        or all(n == a + b for n, a, b in rows)
        or all(n == max(a, b) for n, a, b in rows)
    )


def are_small(columns: list[Figures]) -> bool:
    """Among counts of wins, 1, 2, 1 or a sum turns up by chance."""
    return all((number or 0) <= MOST_WINS_IN_A_ROW for figures in columns for number in figures)


def spare_columns(columns: list[Figures]) -> list[int]:
    """The indexes of one or two columns without which the others are a whole sheet of gin."""
    rows: list[Figures] = list(zip(*columns, strict=True))
    # Games won in an evening can be any small numbers, which take turns only by chance.
    take_turns = _are_single_wins if are_small(columns) else _take_turns
    if take_turns(rows):
        return []
    finals = list(map(_is_final, rows))
    # Where a host meets one guest after another, the guests' columns take turns too.
    winners = {row.index(max(n or 0 for n in row)) for row in rows if _is_final(row)}
    are_games = all(finals) and len(winners) > 1
    for size in range(max(len(columns) - 2, 2), len(columns)):
        for kept in combinations(range(len(columns)), size):
            rest: list[Figures] = [[row[place] for place in kept] for row in rows]
            are_same_games = 2 * sum(finals) > len(rows) and finals == list(map(_is_final, rest))
            if are_same_games or (not are_games and take_turns(rest)):
                return [place for place in range(len(columns)) if place not in kept]
    return []


def _take_turns(rows: list[Figures]) -> bool:
    """Whether, in three rows of four, only one player scores or only one total moves."""
    turns = 0
    for above, row in zip([(), *rows], rows, strict=False):
        moved = [n for n, old in zip(row, above, strict=False) if n and old not in (n, None)]
        scored = [n for n in row if n]
        turns += (len(scored) <= 1 and sum(scored) < USUAL_TARGET) or len(moved) == 1
    return 4 * turns >= 3 * len(rows)


def _are_single_wins(rows: list[Figures]) -> bool:
    return all([number for number in row if number] == [1] for row in rows)


def _is_final(row: Figures) -> bool:
    numbers = [number for number in row if number is not None]
    return len(numbers) > 1 and max(numbers) >= USUAL_TARGET
