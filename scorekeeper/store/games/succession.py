"""Which game follows which, and which games the same players have besides."""

import datetime

from sqlalchemy import Connection, bindparam, or_, select, true, update

from scorekeeper.store.database.connection import now
from scorekeeper.store.models import GameRow

from .lineups import players_in
from .stored_game import StoredGame
from .visibility import live_games

_MAX_STEPS = 50
_MAX_TWINS = 60

_SUCCESSOR = select(GameRow.lineup, GameRow.rematch).where(
    live_games(bindparam("group_id")), GameRow.uid == bindparam("uid")
)
_REOPENED = (
    select(GameRow.uid)
    .where(
        live_games(bindparam("group_id")),
        GameRow.unfinished == true(),
        GameRow.rematch.is_not(None),
        GameRow.id < bindparam("game_id"),
        or_(GameRow.lineup == bindparam("lineup"), GameRow.rematch == bindparam("uid")),
    )
    .order_by(GameRow.id.desc())
    .limit(1)
)


def last_successor(connection: Connection, stored: StoredGame) -> str | None:
    """The last of the games that followed this one, as long as all of its players went along."""
    last, following = None, stored.rematch
    for _ in range(_MAX_STEPS):
        values = {"group_id": stored.group_id, "uid": following}
        row = following and connection.execute(_SUCCESSOR, values).first()
        if not row or not players_in(row.lineup) >= set(stored.player_ids):
            break
        last, following = following, row.rematch
    return last


def reopened_before(connection: Connection, stored: StoredGame) -> str | None:
    """An earlier game that its players had moved on from, and that a correction has reopened."""
    values = {"group_id": stored.group_id, "game_id": stored.id}
    return connection.scalar(_REOPENED, values | {"lineup": stored.lineup, "uid": stored.uid})


def raise_revision(connection: Connection, uid: str) -> None:
    """Make the phones at a game fetch it again."""
    connection.execute(update(GameRow).filter_by(uid=uid).values(revision=GameRow.revision + 1))


def recent_games_of(
    connection: Connection, group_id: int, lineup: str, date: datetime.date, seconds: int
) -> list[str]:
    """The lineup's games of that date, and any in play in the last `seconds`. Oldest first."""
    in_play = (GameRow.unfinished == true()) & (GameRow.changed_at > now() - seconds)
    query = select(GameRow.uid).where(
        live_games(group_id),
        GameRow.lineup == lineup,
        or_(GameRow.date == date.isoformat(), in_play),
    )
    return list(connection.scalars(query.order_by(GameRow.id.desc()).limit(_MAX_TWINS)))[::-1]
