"""The games that were played before and after a game."""

from collections import Counter

from sqlalchemy import Connection, and_, func, or_, select

from scorekeeper.store.models import GameRow

from .saved_game import SavedGame
from .tallies import is_on_evenings
from .visibility import live_games


def uids_on(connection: Connection, group_id: int, date: str) -> list[str]:
    """The games of one evening, in the order in which they were started."""
    query = select(GameRow.uid).where(live_games(group_id), is_on_evenings(date, date))
    return list(connection.scalars(query.order_by(GameRow.id)))


def wins_after(connection: Connection, saved: SavedGame) -> Counter[str]:
    """Who won the later games of the same lineup, by side as `write_side` spells it."""
    date = saved.facts["date"]
    is_later = or_(GameRow.date > date, and_(GameRow.date == date, GameRow.id > saved.id))
    query = select(GameRow.winners, func.count()).group_by(GameRow.winners)
    query = query.where(live_games(saved.group_id), GameRow.lineup == saved.lineup, is_later)
    return Counter({side: wins for side, wins in connection.execute(query) if side})
