"""The order in which each evening's games were played, which streaks depend on."""

import re
from itertools import groupby, pairwise

from scorekeeper.files.spreadsheets.grids.cells import Row
from scorekeeper.files.spreadsheets.plan import Plan, Role
from scorekeeper.files.spreadsheets.table import Table
from scorekeeper.files.spreadsheets.vocabulary import CLOCKS, plain_words

from .ends import Games

_CLOCK = re.compile(r"(?<![\d+-])(\d{1,2}):(\d\d)(?::\d\d)? ?([ap]m)?", re.IGNORECASE)
_NUMBER = re.compile(r"\d{1,9}")


def in_order_of_play(games: Games, table: Table, plan: Plan) -> Games:
    """Reverse each evening's games if the sheet has the newest first. Otherwise return `games`."""
    evenings = [list(evening) for _, evening in groupby(games, lambda game: game[0].date)]
    dates = [date for evening in evenings if (date := evening[0][0].date)]
    if len(evenings) == len(games) or not all(a > b for a, b in pairwise(dates)):
        return games
    rows = {row.number: row for row in table.body}
    steps = [
        _step(rows[first[0].row], rows[second[0].row], plan)
        for evening in evenings
        for first, second in pairwise(evening)
    ]
    # If a date is written once above its games, those games were written from the top down.
    column = plan.first(Role.DATE)
    all_dated = column and len(dates) > 1 and all(column.text(rows[g[0].row]) for g in games)
    # Rounds are always read from the top down, so without other evidence their games are too.
    is_a_list = all_dated and all(len(game) == 1 for game in games)
    if sum(steps) < 0 or (not any(steps) and is_a_list):
        return [game for evening in evenings for game in reversed(evening)]
    return games


def _step(first: Row, second: Row, plan: Plan) -> int:
    """Return 1 if the game's number or time rises, −1 if it falls, and 0 if neither is given."""
    for column in plan.having(Role.GAME, Role.DATE, Role.LEFT_OUT):
        heading = plain_words(column.heading)
        if column.role is Role.GAME or column.heading == "#":
            read = _number
        elif column.role is Role.DATE or not CLOCKS.isdisjoint(heading.split()):
            read = _minutes
        else:
            continue
        before, after = read(column.text(first)), read(column.text(second))
        if before is not None and after is not None and before != after:
            return 1 if after > before else -1
    return 0


def _number(text: str) -> int | None:
    return int(found[0]) if (found := _NUMBER.search(text)) else None


def _minutes(text: str) -> int | None:
    if not (clock := _CLOCK.search(text)):
        return None
    hour, half = int(clock[1]), (clock[3] or "").lower()
    return 60 * (hour % 12 + 12 * (half == "pm") if half else hour) + int(clock[2])
