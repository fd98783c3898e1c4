"""The games that an import compares its file with, and those that it brought."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select, update

from scorekeeper.store.database.connection import BIN_DAYS, DAY, now
from scorekeeper.store.games.game_rows import games_where
from scorekeeper.store.games.stored_game import StoredGame
from scorekeeper.store.games.visibility import revealed
from scorekeeper.store.models import ChangeRow, GameRow, PlayerRow, ResultRow, SeatRow

_IDS_AT_ONCE = 500
_CHANGED = select(ChangeRow.id).filter_by(game_id=GameRow.id).exists()


class GameMark(NamedTuple):
    """What a game can be known by, without loading it."""

    id: int
    uid: str
    file_id: str
    fingerprint: str | None
    date: str
    import_id: int
    in_bin: bool
    changed: bool
    """Whether anyone has played on it or edited it here."""


class Contents(NamedTuple):
    games: int
    changed: int
    first_date: str
    last_date: str
    players: list[str]


def game_marks(connection: Connection, group_id: int) -> list[GameMark]:
    """Those in the bin come last."""
    in_bin = GameRow.deleted_at.is_not(None)
    columns = (GameRow.id, GameRow.uid, GameRow.file_id, GameRow.fingerprint, GameRow.date)
    present = ~in_bin | (GameRow.deleted_at > now() - BIN_DAYS * DAY)
    query = select(*columns, GameRow.import_id, in_bin, _CHANGED)
    query = query.where(revealed(GameRow, group_id), present)
    return [GameMark(*row) for row in connection.execute(query.order_by(in_bin, GameRow.id))]


def games_by_id(connection: Connection, ids: Sequence[int]) -> Iterator[StoredGame]:
    for start in range(0, len(ids), _IDS_AT_ONCE):
        yield from games_where(connection, GameRow.id.in_(ids[start : start + _IDS_AT_ONCE]))


def seated_players(connection: Connection, game_id: int) -> Sequence[int]:
    query = select(SeatRow.player_id).filter_by(game_id=game_id).order_by(SeatRow.seat)
    return connection.scalars(query).all()


def taken_uids(connection: Connection, uids: Collection[str]) -> set[str]:
    return set(connection.scalars(select(GameRow.uid).where(GameRow.uid.in_(uids))))


def drop_from_bin(connection: Connection, ids: Sequence[int]) -> list[int]:
    """Mark them as past their time, for housekeeping to remove. Returns those no longer in it."""
    restored: list[int] = []
    for start in range(0, len(ids), _IDS_AT_ONCE):
        some = GameRow.id.in_(ids[start : start + _IDS_AT_ONCE])
        query = update(GameRow).where(some, GameRow.deleted_at.is_not(None), ~_CHANGED)
        connection.execute(query.values(deleted_at=now() - BIN_DAYS * DAY))
        restored += connection.scalars(select(GameRow.id).where(some, GameRow.deleted_at.is_(None)))
    return restored


def delete_games(connection: Connection, import_id: int, uids: Collection[str]) -> None:
    """Of an import that is still hidden."""
    connection.execute(delete(GameRow).where(GameRow.import_id == import_id, GameRow.uid.in_(uids)))


def contents_of(connection: Connection, import_id: int) -> Contents:
    """Of the import's games that are not in the bin."""
    its_own = (GameRow.import_id == import_id, GameRow.deleted_at.is_(None))
    date = func.nullif(GameRow.date, "")
    counts = select(func.count(), func.count().filter(_CHANGED), func.min(date), func.max(date))
    games, changed, first, last = connection.execute(counts.where(*its_own)).one()
    seated = select(SeatRow.player_id).join(GameRow).where(*its_own)
    names = select(PlayerRow.name).where(PlayerRow.id.in_(seated)).order_by(PlayerRow.folded)
    return Contents(games, changed, first or "", last or "", list(connection.scalars(names)))


def release_some_games(connection: Connection, import_id: int) -> int:
    """Part a few hundred games from their import, and bin those that nobody has changed.

    Returns how many were parted.
    """
    query = select(GameRow.id).filter_by(import_id=import_id).limit(_IDS_AT_ONCE)
    ids = connection.scalars(query).all()
    games = update(GameRow).where(GameRow.id.in_(ids))
    connection.execute(games.values(import_id=0, revision=GameRow.revision + 1))
    unchanged = games.where(~_CHANGED, GameRow.deleted_at.is_(None))
    binning = unchanged.values(deleted_at=now(), winners=None).returning(GameRow.id)
    binned = connection.scalars(binning).all()
    connection.execute(delete(ResultRow).where(ResultRow.game_id.in_(binned)))
    connection.execute(update(ResultRow).where(ResultRow.game_id.in_(ids)).values(import_id=0))
    return len(ids)


def hide_players(connection: Connection, ids: Collection[int]) -> None:
    for player_id in ids:
        connection.execute(update(PlayerRow).filter_by(id=player_id).values(hidden=True))
