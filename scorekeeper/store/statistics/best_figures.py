"""The records: the biggest round, the biggest comeback and the shortest game."""

from typing import Any, NamedTuple

from sqlalchemy import select

from scorekeeper.gin.rules import Scoring
from scorekeeper.store.games.saved_game import Side, read_lineup
from scorekeeper.store.models import GameRow, ResultRow

from .selection import Results

_BEST_OF = {"best_round": max, "comeback": max, "length": min}


class Best(NamedTuple):
    name: str
    scoring: str
    value: int
    holder: Side
    uid: str
    date: str
    last_date: str
    """Later than `date` for a running tally, which does not note the evening of its best round."""


def best_figures(results: Results) -> list[Best]:
    """Return the records for each kind of scoring.

    Of equal games, the earliest holds the record. A lone game holds none, unless it is a running
    tally of several evenings.
    """
    played = {scoring for (scoring,) in results.sums(["scoring"], [])}
    with_rounds = select(ResultRow.game_id).where(*results.conditions, ResultRow.rounds_won > 0)
    games = {*results.connection.scalars(with_rounds.distinct().limit(2))}
    games |= {part["game_id"] for part in results.parts}
    found = [
        _best(results.matching(scoring=scoring.value), name, scoring.value)
        for scoring in Scoring
        if scoring in played
        for name in _BEST_OF
    ]
    return [best for best in found if best and (len(games) > 1 or best.last_date != best.date)]


def _best(results: Results, name: str, scoring: str) -> Best | None:
    figure, best_of = getattr(ResultRow, name), _BEST_OF[name]
    in_order_of_play = (ResultRow.date, ResultRow.game_id, ResultRow.player_id)
    query = (
        select(figure, ResultRow.lineup, ResultRow.last_date, *in_order_of_play)
        .where(*results.conditions, figure.is_not(None))
        .order_by(figure.desc() if best_of is max else figure, *in_order_of_play)
    )
    rows: list[Any] = [*results.connection.execute(query.limit(1)).mappings()]
    rows += [part for part in results.parts if part[name] is not None]
    if not rows:
        return None
    rows.sort(key=lambda row: (row["date"], row["game_id"], row["player_id"]))
    row = best_of(rows, key=lambda row: row[name])
    holder = next(side for side in read_lineup(row["lineup"]) if row["player_id"] in side)
    uid = results.connection.execute(select(GameRow.uid).filter_by(id=row["game_id"])).scalar_one()
    return Best(name, scoring, row[name], holder, uid, row["date"], row["last_date"])
