"""Deleting for good what has expired, in transactions too short to hold up play."""

import time

from sqlalchemy import ColumnElement, delete, or_, select, update

from .club.night_writing import delete_nights_without_games
from .database.connection import BIN_DAYS, DAY, Database, batches, now
from .games.stamping import markers_of_binned, write_purged
from .games.visibility import ImportState
from .groups import lock_group, update_group
from .imports import STALLED_AFTER
from .models.games import GameRow, SeatRow
from .models.groups import GroupRow, ImportRow, PlayerRow
from .models.nights import NightPlayerRow
from .players import is_in_ledger

_HOUR = 3600
_GAMES_PER_TRANSACTION = 200
# A pause between transactions lets a player's write take the lock.
_PAUSE_SECONDS = 0.025


def clear_out(database: Database) -> None:
    expired = now() - BIN_DAYS * DAY
    with database.writing() as connection:
        connection.execute(
            update(ImportRow)
            .filter_by(state=ImportState.WRITING.value)
            .where(ImportRow.touched_at < now() - STALLED_AFTER)
            .values(state=ImportState.FAILED.value)
        )
        # Who made a group is needed only for the hourly limit on new groups.
        connection.execute(
            update(GroupRow)
            .where(GroupRow.maker.is_not(None), GroupRow.created_at < now() - _HOUR)
            .values(maker=None, form=None)
        )
    undone_or_failed = ImportRow.state.in_([ImportState.UNDONE.value, ImportState.FAILED.value])
    gone_groups = select(GroupRow.id).where(GroupRow.deleted_at <= expired)
    _delete_games(database, GameRow.import_id.in_(select(ImportRow.id).where(undone_or_failed)))
    _delete_games(database, or_(GameRow.deleted_at <= expired, GameRow.group_id.in_(gone_groups)))
    with database.writing() as connection:
        has_games = select(GameRow.id).filter_by(import_id=ImportRow.id).exists()
        connection.execute(delete(ImportRow).where(~has_games, ImportRow.touched_at < now() - DAY))
        connection.execute(delete(GroupRow).where(GroupRow.deleted_at <= expired))
        delete_nights_without_games(connection)
    _delete_players_without_games(database)


def discard_group(database: Database, group_id: int) -> None:
    """Hide a group that nobody has the link to, for the next `clear_out` to delete."""
    with database.writing() as connection:
        update_group(connection, group_id, deleted_at=now() - BIN_DAYS * DAY)


def _delete_players_without_games(database: Database) -> None:
    unseated = ~select(SeatRow.seat).filter_by(player_id=PlayerRow.id).exists()
    unseated &= ~select(NightPlayerRow.night_id).filter_by(player_id=PlayerRow.id).exists()
    unseated &= ~is_in_ledger(PlayerRow.id)
    # An import adds its players just before their games.
    running = select(ImportRow.group_id).filter_by(state=ImportState.WRITING.value)
    unseated &= PlayerRow.group_id.not_in(running)
    with database.connect() as connection:
        group_ids = connection.scalars(select(PlayerRow.group_id).where(unseated).distinct()).all()
    for group_id in group_ids:
        with database.writing() as connection:
            # A game with one of these players may be starting just now.
            lock_group(connection, group_id)
            connection.execute(delete(PlayerRow).filter_by(group_id=group_id).where(unseated))


def _delete_games(database: Database, condition: ColumnElement[bool]) -> None:
    with database.connect() as connection:
        ids = connection.scalars(select(GameRow.id).where(condition)).all()
    for some in batches(ids, _GAMES_PER_TRANSACTION):
        with database.writing() as connection:
            batch = GameRow.id.in_(some)
            markers = markers_of_binned(connection, batch & condition)
            binned = select(GameRow.id, GameRow.group_id, GameRow.uid)
            binned = binned.where(batch, condition, GameRow.deleted_at.is_not(None))
            for id_, group_id, uid in connection.execute(binned).all():
                write_purged(connection, group_id, uid, markers.get(id_))
            connection.execute(delete(GameRow).where(batch, condition))
        time.sleep(_PAUSE_SECONDS)
