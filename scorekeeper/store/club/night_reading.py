"""Loading nights. A night whose games are all in the bin is hidden until one is restored."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, select
from sqlalchemy.orm import aliased

from scorekeeper.codec.shapes import Json
from scorekeeper.gin.nights.pairing import Pair, Pairing
from scorekeeper.gin.presets import make_rules
from scorekeeper.i18n import Message
from scorekeeper.store.database.connection import batches
from scorekeeper.store.failures import NotFoundError
from scorekeeper.store.games.listing import Dates
from scorekeeper.store.games.visibility import live_games
from scorekeeper.store.models.games import GameRow, RoundRow, SeatRow
from scorekeeper.store.models.groups import GroupRow, PlayerRow
from scorekeeper.store.models.nights import (
    NightByeRow,
    NightPlayerRow,
    NightRow,
    NightTableRow,
    WalkoverRow,
)

from .saved_night import Attendee, SavedNight, Table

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


class OwnTable(NamedTuple):
    seat: Seat
    opponent: str
    is_unfinished: bool
    is_current: bool


class NightsTable(NamedTuple):
    night_id: int
    sitting: int
    number: int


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


def load_night(connection: Connection, group_id: int, night_id: int) -> SavedNight:
    for night in _nights_where(connection, group_id, NightRow.id == night_id):
        return night
    raise NotFoundError(Message("There is no such club night in this group."))


def latest_nights(connection: Connection, group_id: int, skip: int, most: int) -> list[SavedNight]:
    """Open nights come first, and then the newest."""
    order = (NightRow.closed_at.is_not(None), NightRow.date.desc(), NightRow.id.desc())
    query = select(NightRow.id).where(_shown(group_id)).order_by(*order)
    ids = connection.scalars(query.offset(skip).limit(most)).all()
    return _load(connection, group_id, ids)


def nights_between(connection: Connection, group_id: int, dates: Dates) -> Iterator[SavedNight]:
    """The oldest night comes first."""
    return _nights_where(connection, group_id, NightRow.date.between(*dates.bounds))


def night_file_ids(connection: Connection, group_id: int) -> dict[str, int]:
    query = select(NightRow.file_id, NightRow.id).where(_shown(group_id))
    return {row.file_id: row.id for row in connection.execute(query)}


def find_table(connection: Connection, night_id: int, uid: str) -> Seat:
    """A table is found even if its game is in the bin."""
    row = connection.execute(_SEATS.where(NightRow.id == night_id, GameRow.uid == uid)).first()
    if row is None:
        raise NotFoundError(Message("There is no such game at this club night."))
    return Seat(*row)


def interrupted_game(connection: Connection, night: SavedNight, pair: Pair) -> str | None:
    """The uid of a game that these two began in this sitting, before their table was withdrawn."""
    condition = NightTableRow.withdrawn & GameRow.unfinished
    withdrawn = _tables(
        connection, [night.id], condition & (NightTableRow.sitting == night.sitting)
    )
    theirs = (table for table in withdrawn[night.id] if set(table.player_ids) == set(pair))
    return next((table.uid for table in theirs if table.has_begun), None)


def table_uids(connection: Connection, night_id: int) -> set[str]:
    query = select(GameRow.uid).join(NightTableRow).where(NightTableRow.night_id == night_id)
    return set(connection.scalars(query))


def own_tables(connection: Connection, night_id: int, player_id: int) -> list[OwnTable]:
    """The latest table comes first. This is one query, since every phone asks every few seconds."""
    mine, other = aliased(SeatRow), aliased(SeatRow)
    query = (
        _SEATS.add_columns(PlayerRow.name, GameRow.unfinished, NightRow.sitting.label("latest"))
        .join(mine, and_(mine.game_id == GameRow.id, mine.player_id == player_id))
        .join(other, and_(other.game_id == GameRow.id, other.seat != mine.seat))
        .join(PlayerRow, PlayerRow.id == other.player_id)
        .where(NightRow.id == night_id, ~NightTableRow.withdrawn, GameRow.deleted_at.is_(None))
        .order_by(NightTableRow.sitting.desc(), GameRow.id.desc())
    )
    return [
        OwnTable(Seat(*row[:4]), row.name, row.unfinished, row.sitting == row.latest)
        for row in connection.execute(query)
    ]


def open_table_of(connection: Connection, game_id: int) -> NightsTable | None:
    """Return the game's table, if it is at a night that is open."""
    query = select(NightRow.id, NightTableRow.sitting, NightTableRow.number).join(NightTableRow)
    is_open = and_(NightRow.closed_at.is_(None), ~NightTableRow.withdrawn)
    row = connection.execute(query.where(NightTableRow.game_id == game_id, is_open)).first()
    return NightsTable(*row) if row else None


def open_nights(connection: Connection, group_id: int) -> list[SavedNight]:
    return list(_nights_where(connection, group_id, NightRow.closed_at.is_(None)))


def nights_of_both(connection: Connection, group_id: int, ids: set[int]) -> list[SavedNight]:
    attended = [select(NightPlayerRow.night_id).filter_by(player_id=id_) for id_ in ids]
    return list(_nights_where(connection, group_id, and_(*map(NightRow.id.in_, attended))))


def first_rounds(connection: Connection, night_id: int) -> Sequence[Json]:
    query = select(RoundRow.data).join(NightTableRow, NightTableRow.game_id == RoundRow.game_id)
    query = query.where(NightTableRow.night_id == night_id, RoundRow.position == 1)
    return connection.scalars(query).all()


def group_name(connection: Connection, group_id: int) -> str:
    return connection.scalar(select(GroupRow.name).filter_by(id=group_id)) or ""


def _counts(group_id: int) -> ColumnElement[bool]:
    """Whether a table counts for its night. The query must join the table to its game."""
    return and_(~NightTableRow.withdrawn, live_games(group_id))


def _shown(group_id: int) -> ColumnElement[bool]:
    a_table = select(NightTableRow.game_id).join(GameRow)
    a_table = a_table.where(NightTableRow.night_id == NightRow.id, _counts(group_id))
    return and_(NightRow.group_id == group_id, a_table.exists())


def _nights_where(
    connection: Connection, group_id: int, condition: ColumnElement[bool]
) -> Iterator[SavedNight]:
    query = select(NightRow.id).where(_shown(group_id), condition)
    ids = connection.scalars(query.order_by(NightRow.date, NightRow.id)).all()
    for some in batches(ids, _NIGHTS_AT_ONCE):
        yield from _load(connection, group_id, some)


def _load(connection: Connection, group_id: int, ids: Sequence[int]) -> list[SavedNight]:
    players, tables = _players(connection, ids), _tables(connection, ids, _counts(group_id))
    reseated = _tables(connection, ids, NightTableRow.withdrawn & ~GameRow.unfinished)
    byes: dict[int, dict[int, int]] = defaultdict(dict)
    walkovers: dict[int, dict[int, list[int]]] = defaultdict(dict)
    taken = {
        (night_id, table.sitting, player_id)
        for night_id, its_tables in tables.items()
        for table in its_tables
        for player_id in table.player_ids
    }
    sittings = {(night_id, sitting) for night_id, sitting, _player_id in taken}
    for kind in (NightByeRow, WalkoverRow):
        query = select(kind.night_id, kind.sitting, kind.player_id).where(kind.night_id.in_(ids))
        query = query.filter_by(withdrawn=False) if kind is NightByeRow else query
        for night_id, sitting, player_id in connection.execute(query.order_by(kind.player_id)):
            if (night_id, sitting) not in sittings or (night_id, sitting, player_id) in taken:
                continue
            taken.add((night_id, sitting, player_id))
            if kind is NightByeRow:
                byes[night_id][sitting] = player_id
            else:
                walkovers[night_id].setdefault(sitting, []).append(player_id)
    nights = {
        row.id: SavedNight(
            id=row.id,
            group_id=group_id,
            file_id=row.file_id,
            date=row.date,
            date_is_set=row.date_is_set,
            pairing=Pairing(row.pairing),
            rules=make_rules(row.rules),
            sitting=row.sitting,
            closed_at=row.closed_at,
            last_key=row.last_key,
            players=players[row.id],
            tables=tables[row.id],
            reseated=[table for table in reseated[row.id] if table.winner is not None],
            byes=byes[row.id],
            walkovers=walkovers[row.id],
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


def _tables(
    connection: Connection, ids: Sequence[int], condition: ColumnElement[bool]
) -> dict[int, list[Table]]:
    first, second = aliased(SeatRow), aliased(SeatRow)
    query = (
        select(NightTableRow, GameRow.uid, GameRow.file_id, GameRow.summary, GameRow.abandoned)
        .add_columns(first.player_id.label("first_id"), second.player_id.label("second_id"))
        .join(GameRow, GameRow.id == NightTableRow.game_id)
        .join(first, and_(first.game_id == GameRow.id, first.seat == 0))
        .join(second, and_(second.game_id == GameRow.id, second.seat == 1))
        .where(NightTableRow.night_id.in_(ids), condition)
        .order_by(GameRow.id.desc())
    )
    tables = defaultdict(list)
    seated: set[tuple[int, int, int]] = set()
    for row in connection.execute(query):
        seats = {(row.night_id, row.sitting, id_) for id_ in (row.first_id, row.second_id)}
        # A game that comes back from the bin gives way to a later table of one of its players.
        if seats & seated:
            continue
        seated |= seats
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
    for its_tables in tables.values():
        its_tables.sort()
    return tables
