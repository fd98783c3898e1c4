"""A saved game's stamps, and the markers of removed rounds and deleted games."""

from dataclasses import replace

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from scorekeeper.codec.shapes import Json
from scorekeeper.codec.stamps import Stamps
from scorekeeper.codec.stamps_json import read_stamps, write_stamps
from scorekeeper.copies.unstamped import derived_key
from scorekeeper.copies.versions import Version
from scorekeeper.store.database.connection import now
from scorekeeper.store.models.games import GameMarkersRow, GameRow, PurgedGameRow

from .saved_game import SavedGame
from .visibility import revealed


def stamps_of(saved: SavedGame, markers: Json) -> Stamps:
    rounds = {round_.key: round_.stamp for round_ in saved.rounds}
    # Redo brings a round back under its key, and leaves its marker behind.
    removed = {key: stamp for key, stamp in markers.get("removed", {}).items() if key not in rounds}
    aliases, seen = markers.get("aliases", {}), markers.get("seen", {})
    return Stamps(saved.origin, saved.detail_stamps, rounds, removed, aliases, seen)


def markers_of(connection: Connection, game_id: int) -> Json:
    return connection.scalar(select(GameMarkersRow.data).filter_by(game_id=game_id)) or {}


def markers_by_game(connection: Connection, group_id: int) -> dict[int, Json]:
    query = select(GameMarkersRow).join(GameRow).where(GameRow.group_id == group_id)
    return {row.game_id: row.data for row in connection.execute(query)}


def markers_in(stamps: Stamps) -> Json:
    markers = {"removed": stamps.removed, "aliases": stamps.aliases, "seen": stamps.seen}
    return {name: by_key for name, by_key in markers.items() if by_key}


def mark_replaced(connection: Connection, before: SavedGame, key: str, removed_at: int) -> None:
    """Note that a round is corrected, or with a stamp that it is removed."""
    markers, position = markers_of(connection, before.id), before.rounds.position_of(key) or 0
    alias = derived_key(before.setup, position, before.round_at(position))
    added = {
        "aliases": {alias: key} if alias != key else {},
        "removed": {key: removed_at} if removed_at else {},
    }
    markers |= {name: markers.get(name, {}) | more for name, more in added.items() if more}
    _write_markers(connection, before.id, markers)


def with_stamps_written(connection: Connection, saved: SavedGame, stamps: Stamps) -> SavedGame:
    """Write all but the rounds' own stamps. The game is in the bin if they say so."""
    _write_markers(connection, saved.id, markers_in(stamps))
    values: Json = {"detail_stamps": stamps.details, "last_stamp": stamps.latest}
    connection.execute(update(GameRow).filter_by(id=saved.id).values(values))
    deleted_at = (saved.deleted_at or now()) if stamps.is_deleted else None
    return replace(saved, deleted_at=deleted_at, **values)


def moved(connection: Connection, saved: SavedGame, *, into_bin: bool) -> SavedGame:
    """Return the game in the bin or out of it, for the caller to save."""
    if into_bin == (saved.deleted_at is not None):
        return saved
    stamps = stamps_of(saved, markers_of(connection, saved.id))
    if into_bin and not saved.fault:
        derived = Version(stamps, saved.record).derived_keys()
        aliases = {alias: key for alias, key in derived.items() if alias != key}
        stamps = replace(stamps, aliases={**stamps.aliases, **aliases})
    whole = replace(saved, rounds=saved.rounds.without_checkpoint())
    return with_stamps_written(connection, whole, stamps.moved(into_bin=into_bin))


def markers_of_binned(connection: Connection, condition: ColumnElement[bool]) -> dict[int, Stamps]:
    """By game id. Undo import bins games without deleting them, so those have no marker."""
    query = select(GameRow.id, GameRow.origin, GameRow.detail_stamps, GameMarkersRow.data)
    query = query.outerjoin(GameMarkersRow).where(GameRow.deleted_at.is_not(None), condition)
    found = {
        id_: Stamps(origin, details, **markers or {}).as_marker()
        for id_, origin, details, markers in connection.execute(query.order_by(GameRow.id))
    }
    return {id_: marker for id_, marker in found.items() if marker.is_deleted}


def markers_of_purged(connection: Connection, group_id: int) -> dict[str, Stamps]:
    """By uid, the markers of deleted games of which nothing else is left."""
    query = select(PurgedGameRow.uid, PurgedGameRow.marker).filter_by(group_id=group_id)
    rows = connection.execute(query.order_by(PurgedGameRow.uid))
    return {row.uid: marker for row in rows if (marker := read_stamps(row.marker, 0))}


def deleted_games(connection: Connection, group_id: int) -> list[Stamps]:
    binned = markers_of_binned(connection, revealed(GameRow, group_id))
    markers = [*binned.values(), *markers_of_purged(connection, group_id).values()]
    return sorted(markers, key=lambda marker: (marker.latest, marker.origin))


def write_purged(connection: Connection, group_id: int, uid: str, marker: Stamps | None) -> None:
    this_game = {"group_id": group_id, "uid": uid}
    connection.execute(delete(PurgedGameRow).filter_by(**this_game))
    connection.execute(
        insert(PurgedGameRow), this_game | {"marker": marker and write_stamps(marker)}
    )


def _write_markers(connection: Connection, game_id: int, markers: Json) -> None:
    connection.execute(delete(GameMarkersRow).filter_by(game_id=game_id))
    if markers:
        connection.execute(insert(GameMarkersRow), {"game_id": game_id, "data": markers})
