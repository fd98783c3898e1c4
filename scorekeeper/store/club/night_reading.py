"""Loading nights. One whose games are all in the bin is hidden, and returns with any of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, select
from sqlalchemy.orm import aliased

from scorekeeper.gin.nights.pairing import Pairing
from scorekeeper.gin.presets import make_rules
from scorekeeper.i18n import Message
from scorekeeper.store.failures import NotFoundError
from scorekeeper.store.games.listing import Dates
from scorekeeper.store.games.visibility import live_games
from scorekeeper.store.models import (
    GameRow,
    GroupRow,
    NightByeRow,
    NightPlayerRow,
    NightRow,
    NightTableRow,
    PlayerRow,
    SeatRow,
)

from .stored_night import Attendee, StoredNight, Table

_NIGHTS_AT_ONCE = 50


class NightKey(NamedTuple):
    """What a night's links are checked against."""

    id: int
    group_id: int
    file_id: str
    closed_at: int | None
    group_secret: str


class Seat(NamedTuple):
    sitting: int
    table: int
    uid: str
    revision: int


_SEATS = (
    select(NightTableRow.sitting, NightTableRow.number, GameRow.uid, GameRow.revision)
    .join(GameRow, GameRow.id == NightTableRow.game_id)
    .join(NightRow, NightRow.id == NightTableRow.night_id)
)


def night_key(connection: Connection, night_id: int) -> NightKey | None:
    query = select(
        NightRow.id, NightRow.group_id, NightRow.file_id, NightRow.closed_at, GroupRow.secret
    ).join(GroupRow)
    query = query.where(NightRow.id == night_id, GroupRow.deleted_at.is_(None))
    row = connection.execute(query).first()
    return NightKey(*row) if row else None


def load_night(connection: Connection, group_id: int, night_id: int) -> StoredNight:
    for night in _nights_where(connection, group_id, NightRow.id == night_id):
        return night
    raise NotFoundError(Message("There is no such club night in this group."))


def latest_nights(connection: Connection, group_id: int, skip: int, most: int) -> list[StoredNight]:
    """Open nights first, then the newest."""
    order = (NightRow.closed_at.is_not(None), NightRow.date.desc(), NightRow.id.desc())
    query = select(NightRow.id).where(_shown(group_id)).order_by(*order)
    ids = connection.scalars(query.offset(skip).limit(most)).all()
    return _load(connection, group_id, ids)


def nights_between(connection: Connection, group_id: int, dates: Dates) -> Iterator[StoredNight]:
    """Oldest first."""
    in_range = NightRow.date.between(dates.first or "0", dates.last or "9999-12-31")
    return _nights_where(connection, group_id, in_range)


def night_file_ids(connection: Connection, group_id: int) -> dict[str, int]:
    query = select(NightRow.file_id, NightRow.id).where(_shown(group_id))
    return {row.file_id: row.id for row in connection.execute(query)}


def find_table(connection: Connection, night_id: int, uid: str) -> Seat:
    """Also one whose game is in the bin."""
    row = connection.execute(_SEATS.where(NightRow.id == night_id, GameRow.uid == uid)).first()
    if row is None:
        raise NotFoundError(Message("There is no such game at this club night."))
    return Seat(*row)


def table_uids(connection: Connection, night_id: int) -> set[str]:
    query = select(GameRow.uid).join(NightTableRow).where(NightTableRow.night_id == night_id)
    return set(connection.scalars(query))


def current_seat(connection: Connection, night_id: int, player_id: int) -> Seat | None:
    """One query, since every phone in the room asks every few seconds."""
    query = (
        _SEATS.join(SeatRow, SeatRow.game_id == GameRow.id)
        .where(NightRow.id == night_id, NightTableRow.sitting == NightRow.sitting)
        .where(SeatRow.player_id == player_id)
        .where(~NightTableRow.withdrawn, GameRow.deleted_at.is_(None))
    )
    row = connection.execute(query.order_by(NightTableRow.number)).first()
    return Seat(*row) if row else None


def game_ids_of(connection: Connection, night: StoredNight) -> Sequence[int]:
    query = select(GameRow.id).join(NightTableRow)
    query = query.where(NightTableRow.night_id == night.id, _counts(night.group_id))
    return connection.scalars(query).all()


def group_name(connection: Connection, group_id: int) -> str:
    return connection.scalar(select(GroupRow.name).filter_by(id=group_id)) or ""


def _counts(group_id: int) -> ColumnElement[bool]:
    """Of a table that is joined to its game."""
    return and_(~NightTableRow.withdrawn, live_games(group_id))


def _shown(group_id: int) -> ColumnElement[bool]:
    a_table = select(NightTableRow.game_id).join(GameRow)
    a_table = a_table.where(NightTableRow.night_id == NightRow.id, _counts(group_id))
    return and_(NightRow.group_id == group_id, a_table.exists())


def _nights_where(
    connection: Connection, group_id: int, condition: ColumnElement[bool]
) -> Iterator[StoredNight]:
    query = select(NightRow.id).where(_shown(group_id), condition)
    ids = connection.scalars(query.order_by(NightRow.date, NightRow.id)).all()
    for start in range(0, len(ids), _NIGHTS_AT_ONCE):
        yield from _load(connection, group_id, ids[start : start + _NIGHTS_AT_ONCE])


def _load(connection: Connection, group_id: int, ids: Sequence[int]) -> list[StoredNight]:
    players, tables = _players(connection, ids), _tables(connection, group_id, ids)
    byes: dict[int, dict[int, int]] = defaultdict(dict)
    for bye in connection.execute(select(NightByeRow).where(NightByeRow.night_id.in_(ids))):
        if any(table.sitting == bye.sitting for table in tables[bye.night_id]):
            byes[bye.night_id][bye.sitting] = bye.player_id
    nights = {
        row.id: StoredNight(
            id=row.id,
            group_id=group_id,
            file_id=row.file_id,
            date=row.date,
            pairing=Pairing(row.pairing),
            rules=make_rules(row.rules),
            sitting=row.sitting,
            closed_at=row.closed_at,
            last_key=row.last_key,
            players=players[row.id],
            tables=tables[row.id],
            byes=byes[row.id],
        )
        for row in connection.execute(select(NightRow).where(NightRow.id.in_(ids)))
    }
    return [nights[id_] for id_ in ids]


def _players(connection: Connection, ids: Sequence[int]) -> dict[int, dict[int, Attendee]]:
    query = select(NightPlayerRow, PlayerRow.name).join(PlayerRow)
    query = query.where(NightPlayerRow.night_id.in_(ids)).order_by(NightPlayerRow.position)
    players: dict[int, dict[int, Attendee]] = defaultdict(dict)
    for row in connection.execute(query):
        players[row.night_id][row.player_id] = Attendee(row.name, row.has_left)
    return players


def _tables(connection: Connection, group_id: int, ids: Sequence[int]) -> dict[int, list[Table]]:
    first, second = aliased(SeatRow), aliased(SeatRow)
    query = (
        select(NightTableRow, GameRow.uid, GameRow.file_id, GameRow.summary, GameRow.abandoned)
        .add_columns(first.player_id.label("first_id"), second.player_id.label("second_id"))
        .join(GameRow, GameRow.id == NightTableRow.game_id)
        .join(first, and_(first.game_id == GameRow.id, first.seat == 0))
        .join(second, and_(second.game_id == GameRow.id, second.seat == 1))
        .where(NightTableRow.night_id.in_(ids), _counts(group_id))
        .order_by(NightTableRow.sitting, NightTableRow.number)
    )
    tables = defaultdict(list)
    for row in connection.execute(query):
        table = Table(
            row.sitting,
            row.number,
            row.uid,
            row.file_id,
            (row.first_id, row.second_id),
            tuple(map(sum, row.summary["totals"])),
            row.summary["winner"],
            row.summary["rounds"],
            row.abandoned,
        )
        tables[row.night_id].append(table)
    return tables
