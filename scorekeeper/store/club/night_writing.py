"""Writing nights. The caller holds the group's lock."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from scorekeeper.store.games.visibility import live_games
from scorekeeper.store.models.games import GameRow, SeatRow
from scorekeeper.store.models.nights import (
    NightByeRow,
    NightPlayerRow,
    NightRow,
    NightTableRow,
    WalkoverRow,
)

from .saved_night import SavedNight

_GAME_ID = select(GameRow.id).filter_by(uid=bindparam("uid")).scalar_subquery()


def add_night(connection: Connection, group_id: int, file_id: str, **values: Any) -> int:
    """The new night replaces any hidden night that has the same `file_id`."""
    key = {"group_id": group_id, "file_id": file_id}
    connection.execute(delete(NightRow).filter_by(**key))
    added = connection.execute(insert(NightRow).returning(NightRow.id), key | values)
    return added.scalar_one()


def update_night(connection: Connection, night_id: int, **values: Any) -> None:
    connection.execute(update(NightRow).filter_by(id=night_id).values(values))


def add_attendees(connection: Connection, night_id: int, player_ids: Iterable[int]) -> None:
    """The players are added after those whom the night has."""
    last = select(func.max(NightPlayerRow.position)).filter_by(night_id=night_id)
    rows = [
        {"night_id": night_id, "player_id": player_id, "position": position, "has_left": False}
        for position, player_id in enumerate(player_ids, (connection.scalar(last) or 0) + 1)
    ]
    if rows:
        connection.execute(insert(NightPlayerRow), rows)


def set_has_left(
    connection: Connection, night_id: int, player_ids: Iterable[int], *, has_left: bool
) -> None:
    query = update(NightPlayerRow).filter_by(night_id=night_id)
    query = query.where(NightPlayerRow.player_id.in_(player_ids))
    connection.execute(query.values(has_left=has_left))


def set_table_withdrawn(connection: Connection, game_id: int, *, withdrawn: bool) -> None:
    connection.execute(update(NightTableRow).filter_by(game_id=game_id).values(withdrawn=withdrawn))


def remove_reseated_table(connection: Connection, night_id: int, uid: str) -> None:
    table = delete(NightTableRow).filter_by(night_id=night_id, game_id=_GAME_ID, withdrawn=True)
    connection.execute(table, {"uid": uid})


def set_bye_withdrawn(
    connection: Connection, night: SavedNight, player_ids: Iterable[int], *, withdrawn: bool
) -> None:
    """For the current sitting's bye, if one of these players has it."""
    bye = update(NightByeRow).filter_by(night_id=night.id, sitting=night.sitting)
    connection.execute(bye.where(NightByeRow.player_id.in_(player_ids)).values(withdrawn=withdrawn))


def set_bye(connection: Connection, night_id: int, sitting: int, player_id: int | None) -> None:
    key = {"night_id": night_id, "sitting": sitting}
    connection.execute(delete(NightByeRow).filter_by(**key))
    if player_id is not None:
        connection.execute(insert(NightByeRow), key | {"player_id": player_id})


def add_walkover(connection: Connection, night_id: int, sitting: int, player_id: int) -> None:
    values = {"night_id": night_id, "sitting": sitting, "player_id": player_id}
    connection.execute(insert(WalkoverRow), values)


def clear_walkovers(connection: Connection, night: SavedNight, player_ids: Iterable[int]) -> None:
    """In the current sitting."""
    walkovers = delete(WalkoverRow).filter_by(night_id=night.id, sitting=night.sitting)
    connection.execute(walkovers.where(WalkoverRow.player_id.in_(player_ids)))


def merge_attendees(connection: Connection, gone_id: int, kept_id: int) -> None:
    """Give one player the other's nights and byes. Tables follow their games' seats."""
    nights_of_gone = select(NightPlayerRow.night_id).filter_by(player_id=gone_id)
    stayed = connection.scalars(nights_of_gone.filter_by(has_left=False)).all()
    kept = update(NightPlayerRow).filter_by(player_id=kept_id)
    connection.execute(kept.where(NightPlayerRow.night_id.in_(stayed)).values(has_left=False))
    nights_of_kept = select(NightPlayerRow.night_id).filter_by(player_id=kept_id)
    gone = update(NightPlayerRow).filter_by(player_id=gone_id)
    gone = gone.where(NightPlayerRow.night_id.not_in(connection.scalars(nights_of_kept).all()))
    connection.execute(gone.values(player_id=kept_id))
    for wins in (NightByeRow, WalkoverRow):
        connection.execute(update(wins).filter_by(player_id=gone_id).values(player_id=kept_id))


def delete_nights_without_games(connection: Connection) -> None:
    a_table = select(NightTableRow.game_id).filter_by(night_id=NightRow.id)
    connection.execute(delete(NightRow).where(~a_table.exists()))


class FreeGame(NamedTuple):
    uid: str
    player_ids: list[int]


class NewTable(NamedTuple):
    uid: str
    sitting: int
    number: int


def free_games(
    connection: Connection, group_id: int, import_id: int, file_ids: Collection[str]
) -> dict[str, FreeGame]:
    """Return, by file id, the games for two that no night has, with those of the running import."""
    in_a_night = select(NightTableRow.game_id).filter_by(game_id=GameRow.id).exists()
    query = (
        select(GameRow.file_id, GameRow.uid, SeatRow.player_id)
        .join(SeatRow)
        .where(GameRow.group_id == group_id, GameRow.file_id.in_(file_ids), ~in_a_night)
        .where(live_games(group_id) | (GameRow.import_id == import_id))
    )
    seats = defaultdict(list)
    for file_id, uid, player_id in connection.execute(query.order_by(SeatRow.seat)):
        seats[file_id, uid].append(player_id)
    return {
        file_id: FreeGame(uid, player_ids)
        for (file_id, uid), player_ids in seats.items()
        if len(player_ids) == 2
    }


def add_tables(connection: Connection, night_id: int, tables: Sequence[NewTable]) -> None:
    adding = insert(NightTableRow).values(game_id=_GAME_ID, night_id=night_id, withdrawn=False)
    connection.execute(adding, [table._asdict() for table in tables])
