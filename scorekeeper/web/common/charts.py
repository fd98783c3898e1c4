"""The geometry of line charts, which templates draw as SVG."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.gin.sheet import Sheet

WIDTH, HEIGHT = 340, 150
_TOP, _BOTTOM, _RIGHT = 10, 10, 8
_MAX_POINTS = 60


class Chart(NamedTuple):
    lines: list[str]
    """The `points` of a polyline for each series."""
    marks: list[tuple[int, int]]
    """The labelled levels, each as its value and its y."""
    left: int


def _line_chart(series: Sequence[Sequence[int]], levels: Sequence[int]) -> Chart:
    """`levels` are always marked. The extremes are marked where there is room."""
    last = len(series[0]) - 1
    drawn = min(last, _MAX_POINTS)
    steps = [round(last * n / max(drawn, 1)) for n in range(drawn + 1)]
    low = min([*levels, *map(min, series)])
    high = max([*levels, *map(max, series), low + 1])
    left = 8 + 8 * max(len(str(low)), len(str(high)))

    def y(value: int) -> int:
        return round(_TOP + (HEIGHT - _TOP - _BOTTOM) * (high - value) / (high - low))

    def x(step: int) -> int:
        return round(left + (WIDTH - left - _RIGHT) * step / max(last, 1))

    marks: list[tuple[int, int]] = []
    for value in (*levels, high, low):
        if all(abs(y(value) - taken) > 16 for _, taken in marks):
            marks.append((value, y(value)))
    lines = [" ".join(f"{x(step)},{y(values[step])}" for step in steps) for values in series]
    return Chart(lines, marks, left)


def race_charts(sheet: Sheet) -> list[Chart]:
    """Return a chart for each column, of the totals after each round that counted."""
    standings = [sheet.start]
    for line in sheet.lines:
        if standings[-1].winner is None:
            standings.append(line.after)
    target = sheet.game.rules.target
    levels = [target, 0] if target else []
    if target and sheet.game.way.ends_below_zero:
        levels.append(-target)
    return [
        _line_chart(list(zip(*(s.columns[column].totals for s in standings), strict=True)), levels)
        for column in range(len(sheet.start.columns))
    ]
