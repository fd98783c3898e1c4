"""The results of some of a group's games, and sums over them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Connection, cast, func, select, true

from scorekeeper.codec.shapes import Json
from scorekeeper.store.games.game_rows import games_where
from scorekeeper.store.games.listing import Dates
from scorekeeper.store.games.visibility import revealed
from scorekeeper.store.models import GameRow, ResultRow

from .result_rows import result_rows_between


@dataclass(frozen=True)
class Results:
    connection: Connection
    conditions: list[ColumnElement[bool]]
    """These conditions pick the cached rows of the games that count in full."""
    parts: list[Json]
    """Rows of the same shape, for what running tallies played in a range of dates."""

    def matching(self, **values: object) -> "Results":
        conditions = [getattr(ResultRow, name) == value for name, value in values.items()]
        parts = [row for row in self.parts if values.items() <= row.items()]
        return Results(self.connection, [*self.conditions, *conditions], parts)

    def sums(
        self, keys: Sequence[str], figures: Sequence[str]
    ) -> dict[tuple[Any, ...], Counter[str]]:
        """The sum of each figure for each combination of the keys, and the count as `games`."""
        grouping = [getattr(ResultRow, name) for name in keys]
        totals = [cast(func.sum(getattr(ResultRow, name)), BigInteger) for name in figures]
        query = select(*grouping, func.count(), *totals).where(*self.conditions).group_by(*grouping)
        sums: dict[tuple[Any, ...], Counter[str]] = defaultdict(Counter)
        for row in self.connection.execute(query):
            named = zip(("games", *figures), row[len(keys) :], strict=True)
            sums[row[: len(keys)]].update(dict(named))
        for part in self.parts:
            key = tuple(part[name] for name in keys)
            sums[key].update({name: part[name] for name in figures}, games=1)
        return dict(sums)


def select_results(
    connection: Connection,
    group_id: int,
    dates: Dates,
    *conditions: ColumnElement[bool],
    undated_first: bool = False,
) -> Results:
    """A range leaves out games with no date, unless they are to count as the earliest."""
    chosen = [revealed(ResultRow, group_id), *conditions]
    if not any(dates):
        return Results(connection, chosen, [])
    first, last = dates.bounds
    if undated_first:
        first = dates.first
    tallies = select(GameRow.id).where(GameRow.group_id == group_id, GameRow.is_tally == true())
    counted = select(ResultRow.game_id).where(*chosen, ResultRow.game_id.in_(tallies))
    parts = [
        row
        for tally in games_where(connection, GameRow.id.in_(counted))
        for row in result_rows_between(tally, first, last)
    ]
    whole = [ResultRow.date.between(first, last), ResultRow.game_id.not_in(tallies)]
    return Results(connection, [*chosen, *whole], parts)
