"""Which game are these players in? The one that they last started or played in.

Each game has the time at which that happened. A phone says how long its changes have waited, so a
game from Tuesday that arrives on Thursday still comes before Wednesday's.
"""

import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, bindparam, func, or_, select, true, update
from sqlalchemy.orm import aliased

from scorekeeper.gin.game import Game
from scorekeeper.store.database.connection import DAY, now_ms
from scorekeeper.store.models.games import GameRow, RoundRow, SeatRow

from .saved_game import SavedGame, sides_of, write_lineup
from .visibility import live_games, revealed

_MAX_DUPLICATES = 60
_MAX_OVERTAKEN = 10
# Play that has waited no longer than this counts as later than all other play.
_LIVE_MS = 2000

_OTHER = aliased(GameRow)
_THIS_GAME = GameRow.id == bindparam("game_id")


def _has_players_of(game: Any, other: Any) -> ColumnElement[bool]:
    """Whether every player of `other` is in `game`."""
    theirs, own = aliased(SeatRow), aliased(SeatRow)
    in_game = select(own.seat).where(own.game_id == game.id, own.player_id == theirs.player_id)
    missing = select(theirs.seat).where(
        theirs.game_id == other.id, ~in_game.correlate(game, theirs).exists()
    )
    return ~missing.correlate(game, other).exists()


def _is_empty(game: Any) -> ColumnElement[bool]:
    return ~select(RoundRow.key).where(RoundRow.game_id == game.id).correlate(game).exists()


def _leads_on(later: Any, game: Any) -> ColumnElement[bool]:
    """Whether the phones in `game` should follow their players to `later`."""
    # A rematch that gave way to a reopened game is still the next game once that has ended again.
    is_spent = and_(game.unfinished, ~later.unfinished, later.id < game.id, _is_empty(game))
    return and_(
        revealed(later, game.group_id),
        later.deleted_at.is_(None),
        # Nobody has played in an imported game here, but a phone may have opened it to go on.
        or_(game.played_at > 0, ~game.unfinished, later.id > game.id),
        later.played_at > 0,
        later.played_at >= game.played_at,
        or_(later.played_at > game.played_at, later.id > game.id),
        ~is_spent,
        _has_players_of(later, game),
    )


WAS_LEFT = select(_OTHER.id).where(_leads_on(_OTHER, GameRow)).exists()
"""A condition on games: their players have gone on to another."""

_SUCCESSORS = (
    select(_OTHER.uid, _OTHER.id, _OTHER.lineup, _OTHER.way, _is_empty(_OTHER).label("is_empty"))
    .where(_THIS_GAME, _leads_on(_OTHER, GameRow))
    .order_by(_OTHER.played_at.desc(), _OTHER.id.desc())
    .limit(2)
)
_LATEST_PLAY = select(func.max(GameRow.played_at)).where(GameRow.group_id == bindparam("group_id"))
_OVERTAKEN = (
    select(_OTHER.id)
    .where(
        _THIS_GAME,
        _OTHER.group_id == GameRow.group_id,
        _OTHER.id != GameRow.id,
        _OTHER.played_at.between(GameRow.played_at, bindparam("time")),
        _has_players_of(GameRow, _OTHER),
    )
    .order_by(_OTHER.played_at.desc(), _OTHER.unfinished.desc(), _OTHER.id.desc())
    .limit(_MAX_OVERTAKEN)
)
_NOTE_PLAY = (
    update(GameRow)
    .where(_THIS_GAME, GameRow.played_at < bindparam("time"))
    .values(played_at=bindparam("time"), is_reopened=False)
)
_REOPENED = (
    select(GameRow.uid)
    .where(
        live_games(bindparam("group_id")),
        GameRow.unfinished == true(),
        GameRow.is_reopened == true(),
        GameRow.id < bindparam("game_id"),
        GameRow.lineup == bindparam("lineup"),
    )
    .order_by(GameRow.id.desc())
    .limit(1)
)


class Successor(NamedTuple):
    uid: str
    is_alike: bool
    """Whether it has the same sides and way of play."""
    is_earlier: bool
    """Whether the players went back to it."""


def successor_of(connection: Connection, saved: SavedGame) -> Successor | None:
    """The game that this game's players are in now, unless that is this game."""
    row = connection.execute(_SUCCESSORS, {"game_id": saved.id}).first()
    if row is None:
        return None
    is_alike = (row.lineup, row.way) == (saved.lineup, saved.setup.way.name)
    return Successor(row.uid, is_alike, row.id < saved.id)


def note_play(
    connection: Connection, saved: SavedGame, waited_ms: int = 0, *, after: SavedGame | None = None
) -> None:
    """The game was started or played in, that long ago. Phones in the games before hear of it."""
    time = now_ms() - waited_ms
    if waited_ms <= _LIVE_MS:
        latest = connection.scalar(_LATEST_PLAY, {"group_id": saved.group_id})
        time = max(time, (latest or 0) + 1)
    elif after and after.is_over:
        # A rematch comes after the game that it follows, even if that one's last round came late.
        ended_at = connection.scalar(select(GameRow.played_at).filter_by(id=after.id))
        time = max(time, (ended_at or 0) + 1)
    values = {"game_id": saved.id, "time": max(time, 1)}
    if overtaken := list(connection.scalars(_OVERTAKEN, values)):
        _raise_revisions(connection, GameRow.id.in_(overtaken))
    connection.execute(_NOTE_PLAY, values)


def note_reopening(connection: Connection, saved: SavedGame, waited_ms: int) -> None:
    """The game's empty rematch gives way. Any other later game stays, and its phones are told."""
    later = connection.execute(_SUCCESSORS, {"game_id": saved.id}).all()
    if len(later) <= 1 and all(game.is_empty for game in later):
        note_play(connection, saved, waited_ms)
    else:
        connection.execute(update(GameRow).filter_by(id=saved.id).values(is_reopened=True))


def reopened_before(connection: Connection, saved: SavedGame) -> str | None:
    """An earlier game that had ended when its players moved on, and that a correction reopened."""
    values = {"group_id": saved.group_id, "game_id": saved.id, "lineup": saved.lineup}
    return connection.scalar(_REOPENED, values)


def tell_successor(connection: Connection, saved: SavedGame) -> None:
    """Raise the next game's revision, so that phones which have moved on learn of this change."""
    if successor := successor_of(connection, saved):
        _raise_revisions(connection, GameRow.uid == successor.uid)


def possible_duplicates(
    connection: Connection, group_id: int, game: Game, ids: dict[str, int], date: datetime.date
) -> list[str]:
    """The same sides' games since this evening, oldest first. Another phone may have begun one."""
    lineup = write_lineup(sides_of(game, tuple(ids[name] for name in game.players)))
    # The server does not know the players' time zone, so it goes back a further day.
    midnight = datetime.datetime.combine(date, datetime.time(), datetime.UTC).timestamp()
    is_recent = or_(
        GameRow.date >= date.isoformat(), GameRow.played_at > 1000 * int(midnight - DAY)
    )
    query = select(GameRow.uid).where(live_games(group_id), GameRow.lineup == lineup, is_recent)
    return list(connection.scalars(query.order_by(GameRow.id.desc()).limit(_MAX_DUPLICATES)))[::-1]


def _raise_revisions(connection: Connection, condition: ColumnElement[bool]) -> None:
    connection.execute(update(GameRow).where(condition).values(revision=GameRow.revision + 1))
