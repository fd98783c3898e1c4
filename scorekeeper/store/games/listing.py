"""Lists of games, read from their summaries."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, bindparam, select, true

from scorekeeper.gin.names import fold_for_search
from scorekeeper.gin.ways import VARIANTS
from scorekeeper.store.database.connection import BIN_DAYS, DAY, now
from scorekeeper.store.models import GameRow, PlayerRow, ResultRow, SeatRow

from .visibility import live_games, revealed

_MAX_SEARCH_WORDS = 10
_IDS_AT_ONCE = 500

_IN_PLAY = (
    select(GameRow.uid)
    .where(live_games(bindparam("group_id")), GameRow.unfinished == true(), GameRow.changed_at > 0)
    .order_by(GameRow.changed_at.desc(), GameRow.id.desc())
    .limit(1)
)


class Dates(NamedTuple):
    """ISO dates, both included. Empty means no bound."""

    first: str = ""
    last: str = ""

    def conditions(self, table: type[GameRow] | type[ResultRow]) -> list[ColumnElement[bool]]:
        if not any(self):
            return []
        # The lower bound also leaves out games that have no date.
        return [table.date.between(self.first or "0", self.last or "9999-12-31")]


class Filter(NamedTuple):
    dates: Dates = Dates()
    player_id: int | None = None
    way: str = ""
    note: str = ""

    def conditions(self, group_id: int) -> list[ColumnElement[bool]]:
        conditions = [live_games(group_id), *self.dates.conditions(GameRow)]
        if self.player_id:
            seat = select(SeatRow.seat).filter_by(game_id=GameRow.id, player_id=self.player_id)
            conditions.append(seat.exists())
        if self.way in VARIANTS:
            conditions.append(GameRow.variants.contains(self.way))
        elif self.way:
            conditions.append(GameRow.way == self.way)
        if self.way == "classic":
            conditions.append(GameRow.variants == "")
        for word in fold_for_search(self.note).split()[:_MAX_SEARCH_WORDS]:
            conditions.append(GameRow.folded_note.contains(word, autoescape=True))
        return conditions


class ListedGame(NamedTuple):
    uid: str
    date: str
    note: str
    way: str
    variants: list[str]
    sides: list[str]
    totals: list[list[int]]
    """By side, then by column."""
    winner: int | None
    rounds: int
    abandoned: bool
    deleted_at: int | None


_LISTED = select(
    GameRow.id,
    GameRow.uid,
    GameRow.date,
    GameRow.note,
    GameRow.way,
    GameRow.variants,
    GameRow.summary,
    GameRow.abandoned,
    GameRow.deleted_at,
)


def list_games(
    connection: Connection, group_id: int, chosen: Filter, skip: int = 0, limit: int | None = None
) -> list[ListedGame]:
    """Unfinished games first, then the newest."""
    query = _LISTED.where(*chosen.conditions(group_id))
    query = query.order_by(GameRow.unfinished.desc(), GameRow.date.desc(), GameRow.id.desc())
    return _listed(connection, query.offset(skip).limit(limit))


def list_bin(connection: Connection, group_id: int, skip: int, limit: int) -> list[ListedGame]:
    query = _LISTED.where(revealed(GameRow, group_id), GameRow.deleted_at > now() - BIN_DAYS * DAY)
    query = query.order_by(GameRow.deleted_at.desc(), GameRow.id.desc())
    return _listed(connection, query.offset(skip).limit(limit))


def game_in_play(connection: Connection, group_id: int) -> str | None:
    """The unfinished game that was played last. One that was only imported does not count."""
    return connection.scalar(_IN_PLAY, {"group_id": group_id})


def _listed(connection: Connection, query: Select[*tuple[object, ...]]) -> list[ListedGame]:
    rows = connection.execute(query).all()
    names = defaultdict(list)
    seats = select(SeatRow.game_id, PlayerRow.name).join(PlayerRow).order_by(SeatRow.seat)
    for start in range(0, len(rows), _IDS_AT_ONCE):
        ids = [row.id for row in rows[start : start + _IDS_AT_ONCE]]
        for game_id, name in connection.execute(seats.where(SeatRow.game_id.in_(ids))):
            names[game_id].append(name)
    return [
        ListedGame(
            row.uid,
            row.date,
            row.note,
            row.way,
            row.variants.split(),
            [" & ".join(names[row.id][seat] for seat in side) for side in row.summary["sides"]],
            row.summary["totals"],
            row.summary["winner"],
            row.summary["rounds"],
            row.abandoned,
            row.deleted_at,
        )
        for row in rows
    ]
