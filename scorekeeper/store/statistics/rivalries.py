"""Who won each game of one lineup: standings, streaks and the lead over time."""

from collections import Counter
from itertools import accumulate, groupby
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, distinct, func, select, true

from scorekeeper.store.games.lineups import Side, read_lineup, write_side
from scorekeeper.store.games.listing import Dates
from scorekeeper.store.games.visibility import revealed
from scorekeeper.store.models import GameRow, ResultRow

from .earlier_wins import earlier_wins
from .selection import Results


class Rivalry(NamedTuple):
    sides: list[Side]
    earlier: list[int]
    """Each side's wins from before the app. They count only for all time."""
    leads: list[int]
    """How many games the first side was ahead by, before the first game here and after each."""
    streak: tuple[Side, int] | None
    longest: list[int]
    """Each side's longest streak."""


def wins_by_side(
    connection: Connection, group_id: int, lineup: str, dates: Dates
) -> dict[Side, int]:
    """For all time, these include a record from before the app."""
    sides = read_lineup(lineup)
    counts = [func.count().filter(GameRow.winners == write_side(side)) for side in sides]
    wins = connection.execute(select(*counts).where(*_won_games(group_id, lineup, dates))).one()
    earlier = _earlier(connection, group_id, sides, dates)
    return {side: here + before for side, here, before in zip(sides, wins, earlier, strict=True)}


def rivalry(connection: Connection, group_id: int, lineup: str, dates: Dates) -> Rivalry:
    """For a lineup of two sides."""
    sides = read_lineup(lineup)
    query = select(GameRow.winners).where(*_won_games(group_id, lineup, dates))
    side_named = {write_side(side): side for side in sides}
    in_order = connection.scalars(query.order_by(GameRow.date, GameRow.id))
    winners = [side_named[str(written)] for written in in_order]
    streaks = [(side, len(list(run))) for side, run in groupby(winners)]
    longest = [max((n for held_by, n in streaks if held_by == side), default=0) for side in sides]
    earlier = _earlier(connection, group_id, sides, dates)
    steps = [1 if winner == sides[0] else -1 for winner in winners]
    leads = list(accumulate(steps, initial=earlier[0] - earlier[1]))
    return Rivalry(sides, earlier, leads, streaks[-1] if streaks else None, longest)


def most_played(results: Results, limit: int) -> Counter[str]:
    """The number of games of the lineups of two sides that met most often."""
    count = func.count(distinct(ResultRow.game_id))
    query = (
        select(ResultRow.lineup, count)
        .where(*results.conditions, ResultRow.lineup.not_like("%|%|%"))
        .group_by(ResultRow.lineup)
        .order_by(count.desc(), func.max(ResultRow.game_id).desc())
    )
    games = Counter(dict(results.connection.execute(query.limit(limit)).all()))
    tallies = {part["game_id"]: part["lineup"] for part in results.parts}
    games.update(lineup for lineup in tallies.values() if len(read_lineup(lineup)) == 2)
    return games


def _earlier(connection: Connection, group_id: int, sides: list[Side], dates: Dates) -> list[int]:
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
        GameRow.date.between(*dates.bounds) if any(dates) else true(),
    ]
