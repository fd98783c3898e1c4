"""The records: the biggest round, the biggest comeback and the shortest game."""

from typing import NamedTuple

from sqlalchemy import select

from scorekeeper.gin.rules import Scoring
from scorekeeper.store.games.saved_game import Side, read_lineup
from scorekeeper.store.models.games import GameRow, ResultRow

from .selection import Results

_BEST_OF = {"best_round": max, "comeback": max, "length": min}


class Best(NamedTuple):
    name: str
    scoring: str
    value: int
    holder: Side
    uid: str
    date: str


def best_figures(results: Results) -> list[Best]:
    """By kind of scoring. Of equal games the earliest holds the record. A lone game holds none."""
    played = select(ResultRow.game_id, ResultRow.date).distinct().limit(2)
    with_rounds = played.where(*results.conditions, ResultRow.rounds_won > 0)
    if len(results.connection.execute(with_rounds).all()) < 2:
        return []
    scorings = {scoring for (scoring,) in results.sums(["scoring"], [])}
    return [
        best
        for scoring in Scoring
        if scoring in scorings
        for name in _BEST_OF
        if (best := _best(results.matching(scoring=scoring.value), name, scoring.value))
    ]


def _best(results: Results, name: str, scoring: str) -> Best | None:
    figure, best_of = getattr(ResultRow, name), _BEST_OF[name]
    in_order_of_play = (ResultRow.date, ResultRow.game_id, ResultRow.player_id)
    query = (
        select(figure, ResultRow.lineup, *in_order_of_play)
        .where(*results.conditions, figure.is_not(None))
        .order_by(figure.desc() if best_of is max else figure, *in_order_of_play)
    )
    row = results.connection.execute(query.limit(1)).mappings().first()
    if row is None:
        return None
    holder = next(side for side in read_lineup(row["lineup"]) if row["player_id"] in side)
    uid = results.connection.execute(select(GameRow.uid).filter_by(id=row["game_id"])).scalar_one()
    return Best(name, scoring, row[name], holder, uid, row["date"])
