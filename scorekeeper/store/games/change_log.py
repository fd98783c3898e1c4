"""The log of a game's changes, each with its old and new values."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, Select, bindparam, insert, or_, select, update

from scorekeeper.codec.shapes import Json
from scorekeeper.gin.rounds import Round
from scorekeeper.gin.rules import MAX_ROUNDS
from scorekeeper.i18n import Message
from scorekeeper.store.database.connection import now
from scorekeeper.store.failures import NotFoundError
from scorekeeper.store.models.games import ChangeRow

from .saved_game import SETUP, SavedGame


class Kind(StrEnum):
    FRESH = "fresh"
    UNDO = "undo"
    REDO = "redo"
    RECEIPT = "receipt"
    """This change altered nothing, and only records that its key was dealt with."""


class Change(NamedTuple):
    """`old` and `new` hold a game's facts by name, and `round`, which is None where absent."""

    id: int
    key: str
    at: int
    round_key: str | None
    position: int | None
    after_key: str | None
    old: Json
    new: Json
    kind: str
    taken_back: bool


_CHANGES = (
    select(*(getattr(ChangeRow, name) for name in Change._fields))
    .where(ChangeRow.game_id == bindparam("game_id"))
    .order_by(ChangeRow.id.desc())
)
_ADD = insert(ChangeRow).returning(ChangeRow.id)
_KEYS_AMONG = select(ChangeRow.key).where(
    ChangeRow.game_id == bindparam("game_id"), ChangeRow.key.in_(bindparam("keys"))
)
_BY_KEY = _CHANGES.where(ChangeRow.key == bindparam("key"))
_MADE = _CHANGES.where(ChangeRow.kind != Kind.RECEIPT.value)
_LAST_KEYS = _MADE.with_only_columns(ChangeRow.key).limit(bindparam("limit"))
_LAST_FRESH = _CHANGES.where(ChangeRow.kind == Kind.FRESH.value).limit(1)
_STANDING = _CHANGES.where(
    ~ChangeRow.taken_back,
    or_(
        ChangeRow.round_key.is_not(None),
        ChangeRow.position.is_(None),
        ChangeRow.position.between(bindparam("first_deal"), bindparam("last_deal")),
    ),
).limit(bindparam("limit"))
_UNDOABLE = _STANDING.where(ChangeRow.kind.in_([Kind.FRESH, Kind.REDO]))
_REDOABLE = _STANDING.where(ChangeRow.kind == Kind.UNDO, ChangeRow.id > bindparam("since"))


def change_by_key(connection: Connection, saved: SavedGame, key: str) -> Change | None:
    return next(iter(_fetch(connection, saved, _BY_KEY, key=key)), None)


def keys_dealt_with(connection: Connection, saved: SavedGame, keys: Iterable[str]) -> set[str]:
    return set(connection.scalars(_KEYS_AMONG, {"game_id": saved.id, "keys": list(keys)}))


def last_keys(connection: Connection, saved: SavedGame, limit: int) -> list[str]:
    """The keys of the game's latest changes, newest first."""
    return list(connection.scalars(_LAST_KEYS, {"game_id": saved.id, "limit": limit}))


def find_change(connection: Connection, saved: SavedGame, change_id: int) -> Change:
    for change in _fetch(connection, saved, _MADE.filter_by(id=change_id)):
        return change
    raise NotFoundError(Message("This game has no such change."))


def list_changes(connection: Connection, saved: SavedGame, skip: int, limit: int) -> list[Change]:
    """The newest change comes first, as in every list of this module."""
    return _fetch(connection, saved, _MADE.offset(skip).limit(limit))


def replaced_rounds(connection: Connection, saved: SavedGame) -> list[Round]:
    """The earlier versions of rounds that were corrected or removed."""
    changes = _fetch(connection, saved, _MADE)
    return [saved.codec.read(old) for change in changes if (old := change.old.get("round"))]


def last_change_of_round(connection: Connection, saved: SavedGame, key: str) -> Change | None:
    return next(iter(_fetch(connection, saved, _MADE.filter_by(round_key=key).limit(1))), None)


def undoable(
    connection: Connection, saved: SavedGame, limit: int, *, of_any_deal: bool = False
) -> list[Change]:
    """Changes to an earlier round's upcard or seating are skipped, unless `of_any_deal` is true."""
    return _fetch(connection, saved, _UNDOABLE, limit=limit, **_deals(saved, of_any_deal))


def redoable(
    connection: Connection, saved: SavedGame, limit: int, *, of_any_deal: bool = False
) -> list[Change]:
    """The undos that can be taken back. A fresh change ends the chance to redo."""
    fresh = _fetch(connection, saved, _LAST_FRESH)
    since = fresh[0].id if fresh else 0
    deals = _deals(saved, of_any_deal)
    return _fetch(connection, saved, _REDOABLE, limit=limit, since=since, **deals)


def rounds_unchanged_since(connection: Connection, saved: SavedGame, revision: int) -> int:
    """How many rounds, from the first, are as they were at that revision and score as they did."""
    query = select(ChangeRow.round_key, ChangeRow.position, ChangeRow.new)
    query = query.where(ChangeRow.game_id == saved.id, ChangeRow.revision > revision)
    unchanged = saved.rounds.count
    for round_key, position, new in connection.execute(query):
        if any(name in (new or {}) for name in SETUP):
            return 0
        if round_key and position:
            unchanged = min(unchanged, position - 1)
    return unchanged


def log_change(
    connection: Connection, saved: SavedGame, key: str, kind: Kind, **more: object
) -> int:
    """Returns the change's id."""
    return connection.execute(_ADD, _row(saved, kind) | {"key": key} | more).scalar_one()


def log_fresh_changes(connection: Connection, saved: SavedGame, rows: Sequence[Json]) -> None:
    connection.execute(insert(ChangeRow), [_row(saved, Kind.FRESH) | row for row in rows])


def mark_taken_back(connection: Connection, saved: SavedGame, **which: object) -> None:
    """Mark the game's changes that have this `id` or `round_key`."""
    changes = update(ChangeRow).filter_by(game_id=saved.id, **which)
    connection.execute(changes.values(taken_back=True))


def _row(saved: SavedGame, kind: Kind) -> Json:
    return {"game_id": saved.id, "at": now(), "kind": kind.value, "taken_back": False}


def _deals(saved: SavedGame, of_any_deal: bool) -> dict[str, int]:
    """The positions at which a change to an upcard or a seating counts."""
    in_play = saved.rounds.count + 1
    if of_any_deal:
        return {"first_deal": 1, "last_deal": MAX_ROUNDS + 1}
    return {"first_deal": in_play, "last_deal": in_play}


def _fetch(
    connection: Connection, saved: SavedGame, query: Select[*tuple[object, ...]], **values: object
) -> list[Change]:
    return [Change._make(row) for row in connection.execute(query, {"game_id": saved.id, **values})]
