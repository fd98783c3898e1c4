"""What a win earned, such as a third in a row. Later games do not count, so it stays true."""

from itertools import takewhile

from sqlalchemy import ColumnElement, Connection, func, select, tuple_

from scorekeeper.gin.play_counts import Feat
from scorekeeper.store.games.listing import Dates
from scorekeeper.store.games.saved_game import SavedGame, write_side
from scorekeeper.store.games.visibility import revealed
from scorekeeper.store.models.games import GameRow, ResultRow

from .rivalries import earlier_record

_ROUND_NUMBER = 100
_GAMES_BEFORE_RECORDS = 10
_SHORTEST_STREAK = 3


def earned_by(connection: Connection, saved: SavedGame) -> Feat | None:
    """Return the feat of a win, compared with the earlier games of the same sides."""
    winner = saved.sheet_end.standing.winner
    if winner is None or saved.facts["abandoned"] or saved.deleted_at:
        return None
    own = write_side(saved.sides[winner])
    query = select(GameRow.winners).where(
        revealed(GameRow, saved.group_id),
        GameRow.lineup == saved.lineup,
        GameRow.winners.is_not(None),
        tuple_(GameRow.date, GameRow.id) <= (saved.facts["date"], saved.id),
    )
    winners = connection.scalars(query.order_by(GameRow.date.desc(), GameRow.id.desc())).all()
    before = earlier_record(connection, saved.group_id, saved.sides, Dates())
    games, wins = len(winners) + sum(before), winners.count(own) + before[winner]
    streak = len(list(takewhile(own.__eq__, winners)))
    if games % _ROUND_NUMBER == 0:
        return Feat("milestone", games)
    if saved.feat:
        return saved.feat
    if len(winners) > _GAMES_BEFORE_RECORDS and (record := _record_set_by(connection, saved)):
        return record
    if len(saved.sides) == 2 and games > _SHORTEST_STREAK and 2 * wins == games + 1:
        return Feat("lead")
    return Feat("streak", streak) if streak >= _SHORTEST_STREAK else None


def _record_set_by(connection: Connection, saved: SavedGame) -> Feat | None:
    def best(*conditions: ColumnElement[bool]) -> tuple[int | None, int | None]:
        query = select(func.min(ResultRow.length), func.max(ResultRow.best_round)).filter_by(
            lineup=saved.lineup, scoring=saved.setup.rules.scoring.value
        )
        query = query.where(revealed(ResultRow, saved.group_id), *conditions)
        shortest_length, best_round = connection.execute(query).one()
        return shortest_length, best_round

    is_earlier = tuple_(ResultRow.date, ResultRow.game_id) < (saved.facts["date"], saved.id)
    length, round_ = best(ResultRow.game_id == saved.id, ResultRow.won == 1)
    shortest, biggest = best(is_earlier)
    if length and shortest and length < shortest:
        return Feat("shortest", length)
    is_biggest = round_ == best(ResultRow.game_id == saved.id)[1]
    return (
        Feat("biggest", round_) if round_ and biggest and is_biggest and round_ > biggest else None
    )
