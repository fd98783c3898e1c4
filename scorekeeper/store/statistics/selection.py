"""The results of some of a group's games, and sums over them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Connection, cast, func, select

from scorekeeper.store.games.listing import Dates
from scorekeeper.store.games.visibility import revealed
from scorekeeper.store.models.games import ResultRow


@dataclass(frozen=True)
class Results:
    connection: Connection
    conditions: list[ColumnElement[bool]]
    is_all_time: bool

    def where(self, *conditions: ColumnElement[bool]) -> "Results":
        return replace(self, conditions=[*self.conditions, *conditions])

    def matching(self, **values: object) -> "Results":
        return self.where(*(getattr(ResultRow, name) == value for name, value in values.items()))

    def sums(
        self, keys: Sequence[str], figures: Sequence[str]
    ) -> dict[tuple[Any, ...], Counter[str]]:
        """The sum of each figure, a column or "games", for each combination of the keys."""
        grouping = [getattr(ResultRow, name) for name in keys]
        query = select(*grouping, *map(self._sum_of, figures)).where(*self.conditions)
        return {
            row[: len(keys)]: Counter(dict(zip(figures, row[len(keys) :], strict=True)))
            for row in self.connection.execute(query.group_by(*grouping))
        }

    def _sum_of(self, figure: str) -> ColumnElement[int]:
        if figure == "games":
            return func.count(ResultRow.game_id.distinct())
        column = getattr(ResultRow, figure)
        has_opening = figure == "points" and self.is_all_time
        return cast(func.sum(column + ResultRow.opening if has_opening else column), BigInteger)


def select_results(
    connection: Connection,
    group_id: int,
    dates: Dates,
    *conditions: ColumnElement[bool],
    undated_first: bool = False,
) -> Results:
    """A range leaves out games with no date, unless they are to count as the earliest."""
    results = Results(connection, [revealed(ResultRow, group_id), *conditions], not any(dates))
    if not any(dates):
        return results
    first, last = dates.bounds
    return results.where(ResultRow.date.between(dates.first if undated_first else first, last))
