"""Which game follows which, and which games the same players have besides."""

import datetime

from sqlalchemy import Connection, bindparam, false, func, or_, select, true, update

from scorekeeper.store.database.connection import DAY, now
from scorekeeper.store.models import GameRow

from .saved_game import SavedGame, players_in
from .visibility import live_games, revealed

_MAX_STEPS = 50
_IDS_AT_ONCE = 500
_MAX_DUPLICATES = 60
# An unfinished game that was last played longer ago than this is no longer taken to be in play.
_IN_PLAY_SECONDS = 30 * 60

_STEP = select(
    GameRow.lineup, GameRow.rematch, GameRow.deleted_at, GameRow.unfinished, GameRow.changed_at
).where(revealed(GameRow, bindparam("group_id")), GameRow.uid == bindparam("uid"))
_REOPENED = (
    select(GameRow.uid)
    .where(
        live_games(bindparam("group_id")),
        GameRow.unfinished == true(),
        GameRow.rematch.is_not(None),
        GameRow.left_unfinished == false(),
        GameRow.id < bindparam("game_id"),
        or_(GameRow.lineup == bindparam("lineup"), GameRow.rematch == bindparam("uid")),
    )
    .order_by(GameRow.id.desc())
    .limit(1)
)


def lead_players_to(connection: Connection, started: SavedGame) -> None:
    """Make a game that has just been started the next one for every phone of its players.

    A game that arrives late from a phone with no signal does not follow one of a later date. If it
    arrives finished, it does not follow one that is still in play either.
    """
    may_hold_a_phone = or_(
        GameRow.rematch.is_(None), GameRow.unfinished == true(), GameRow.changed_at > now() - DAY
    )
    query = select(GameRow.id, GameRow.lineup).where(
        revealed(GameRow, started.group_id),
        GameRow.id < started.id,
        GameRow.changed_at > 0,
        GameRow.date <= started.facts["date"],
        may_hold_a_phone,
    )
    if started.is_over:
        is_idle = GameRow.changed_at <= now() - _IN_PLAY_SECONDS
        query = query.where(or_(GameRow.unfinished == false(), is_idle))
    players = set(started.player_ids)
    theirs = [row.id for row in connection.execute(query) if players_in(row.lineup) <= players]
    for start in range(0, len(theirs), _IDS_AT_ONCE):
        _point(connection, theirs[start : start + _IDS_AT_ONCE], started.uid)


def lead_from(connection: Connection, before: SavedGame, started: SavedGame) -> None:
    """Make the new game the next one after the game that it was started from, whatever its date."""
    if before.id < started.id and set(before.player_ids) <= set(started.player_ids):
        _point(connection, [before.id], started.uid)


def last_successor(connection: Connection, saved: SavedGame) -> str | None:
    """The latest game of this game's players, unless that is this game.

    Players may also come back to an unfinished game, such as a running tally. A finished game that
    they played before they came back is then no longer their latest.
    """
    if not saved.rematch:
        return None
    group = {"group_id": saved.group_id}
    own = connection.execute(_STEP, group | {"uid": saved.uid}).one()
    came_back_at = own.changed_at if own.unfinished else 0
    last, following = None, own.rematch
    for _ in range(_MAX_STEPS):
        row = following and connection.execute(_STEP, group | {"uid": following}).first()
        if not row or not players_in(row.lineup) >= set(saved.player_ids):
            break
        if row.deleted_at is None and (row.unfinished or row.changed_at >= came_back_at):
            last = following
        following = row.rematch
    return last


def is_alike(connection: Connection, saved: SavedGame, uid: str) -> bool:
    """Whether another game has the same sides and way of play."""
    query = select(GameRow.id).filter_by(uid=uid, lineup=saved.lineup, way=saved.setup.way.name)
    return connection.scalar(query) is not None


def reopened_before(connection: Connection, saved: SavedGame) -> str | None:
    """An earlier game that had ended when its players moved on, and that a correction reopened."""
    values = {"group_id": saved.group_id, "game_id": saved.id}
    return connection.scalar(_REOPENED, values | {"lineup": saved.lineup, "uid": saved.uid})


def tell_successor(connection: Connection, saved: SavedGame) -> None:
    """Raise the next game's revision, so that phones which have moved on learn of this change."""
    if uid := last_successor(connection, saved):
        connection.execute(update(GameRow).filter_by(uid=uid).values(revision=GameRow.revision + 1))


def games_of_same_sitting(
    connection: Connection, group_id: int, lineup: str, date: datetime.date, follows: str = ""
) -> list[str]:
    """The lineup's games that a game started on this date could be a second copy of, oldest first.

    They are the games stored after the one that it follows. That one may have arrived late, so the
    others of this date count too. If it is not stored, they are the games of this date or later,
    and any that is in play.
    """
    query = select(GameRow.uid).where(live_games(group_id), GameRow.lineup == lineup)
    followed = select(func.max(GameRow.id)).filter_by(group_id=group_id, uid=follows)
    in_play = (GameRow.unfinished == true()) & (GameRow.changed_at > now() - _IN_PLAY_SECONDS)
    is_recent = or_(GameRow.date >= date.isoformat(), in_play)
    if followed_id := connection.scalar(followed):
        was_played_here = GameRow.changed_at > 0
        is_later = (GameRow.id > followed_id) & (was_played_here | is_recent)
        is_same_day = was_played_here & (GameRow.date == date.isoformat())
        query = query.where(GameRow.id != followed_id, is_later | is_same_day)
    else:
        query = query.where(is_recent)
    return list(connection.scalars(query.order_by(GameRow.id.desc()).limit(_MAX_DUPLICATES)))[::-1]


def _point(connection: Connection, game_ids: list[int], next_uid: str) -> None:
    connection.execute(
        update(GameRow)
        .where(GameRow.id.in_(game_ids), GameRow.rematch.is_distinct_from(next_uid))
        .values(rematch=next_uid, left_unfinished=GameRow.unfinished, revision=GameRow.revision + 1)
    )
