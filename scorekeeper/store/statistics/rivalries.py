"""Who won each game of one lineup: standings, streaks and wins by month."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, distinct, func, select

from scorekeeper.store.games.listing import Dates
from scorekeeper.store.games.saved_game import Side, read_lineup, write_side
from scorekeeper.store.games.visibility import revealed
from scorekeeper.store.models.games import GameRow, ResultRow

from .earlier_wins import earlier_wins
from .selection import Results


class Rivalry(NamedTuple):
    sides: list[Side]
    earlier: list[int]
    """Each side's wins from before the app. They count only for all time."""
    streak: tuple[Side, int] | None
    longest: list[int]
    """Each side's longest streak."""
    by_month: dict[str, list[int]]
    """Each side's wins in each month with a game, such as "2026-03", oldest first."""


def wins_by_side(
    connection: Connection, group_id: int, lineup: str, dates: Dates
) -> dict[Side, int]:
    """For all time, these include a record from before the app."""
    sides = read_lineup(lineup)
    counts = [func.count().filter(GameRow.winners == write_side(side)) for side in sides]
    wins = connection.execute(select(*counts).where(*_won_games(group_id, lineup, dates))).one()
    earlier = earlier_record(connection, group_id, sides, dates)
    return {side: here + before for side, here, before in zip(sides, wins, earlier, strict=True)}


def rivalry(connection: Connection, group_id: int, lineup: str, dates: Dates) -> Rivalry:
    """The lineup must have two sides."""
    sides = read_lineup(lineup)
    query = select(GameRow.winners, GameRow.date).where(*_won_games(group_id, lineup, dates))
    side_named = {write_side(side): side for side in sides}
    games = connection.execute(query.order_by(GameRow.date, GameRow.id)).all()
    winners = [side_named[str(game.winners)] for game in games]
    by_month: dict[str, list[int]] = {}
    for game, winner in zip(games, winners, strict=True):
        if game.date:
            by_month.setdefault(game.date[:7], [0, 0])[sides.index(winner)] += 1
    streaks = [(side, len(list(run))) for side, run in groupby(winners)]
    longest = [max((n for held_by, n in streaks if held_by == side), default=0) for side in sides]
    earlier = earlier_record(connection, group_id, sides, dates)
    return Rivalry(sides, earlier, streaks[-1] if streaks else None, longest, by_month)


def most_played(results: Results, limit: int) -> Counter[str]:
    """The number of games of the lineups of two sides that met most often."""
    count = func.count(distinct(ResultRow.game_id))
    query = (
        select(ResultRow.lineup, count)
        .where(*results.conditions, ResultRow.lineup.not_like("%|%|%"))
        .group_by(ResultRow.lineup)
        .order_by(count.desc(), func.max(ResultRow.game_id).desc())
    )
    return Counter(dict(results.connection.execute(query.limit(limit)).all()))


def earlier_record(
    connection: Connection, group_id: int, sides: list[Side], dates: Dates
) -> list[int]:
    is_couple = [len(side) for side in sides] == [1, 1]
    if any(dates) or not is_couple:
        return [0] * len(sides)
    (first,), (second,) = sides
    wins = earlier_wins(connection, group_id)
    return [wins.get((first, second), 0), wins.get((second, first), 0)]


def _won_games(group_id: int, lineup: str, dates: Dates) -> list[ColumnElement[bool]]:
    return [
        revealed(GameRow, group_id),
        GameRow.lineup == lineup,
        GameRow.winners.is_not(None),
        GameRow.date.between(*dates.bounds),
    ]
