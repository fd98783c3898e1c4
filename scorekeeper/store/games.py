"""Loading games, and writing them with their summaries."""

import datetime
import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    bindparam,
    delete,
    insert,
    select,
    true,
    update,
)

from scorekeeper.files.records import Record
from scorekeeper.files.round_json import Json, RoundJson
from scorekeeper.gin.game import Game

from .checkpoints import read_checkpoint
from .database import DAY, KEPT_DAYS, now
from .errors import NotFoundError
from .groups import NO_SUCH_LINK
from .models import GameRow, GroupRow, PlayerRow, ResultRow, RoundRow, SeatRow
from .players import find_or_add
from .stored_game import FACTS, StoredGame, StoredRound, facts_of
from .summaries import result_rows, summary_columns
from .visible import live_games, revealed

UID_PATTERN = "[0-9a-f]{16}"
_KEPT = ("id", "uid", "group_id", "import_id", "file_id")
_STATE = ("revision", "deleted_at", "undo", "redo", "rematch")

# Statements on the path of every round are built once: building costs more than running them.
_GAMES = select(*(getattr(GameRow, name) for name in (*_KEPT, *_STATE, *FACTS, "checkpoint")))
_GAME = _GAMES.where(GameRow.uid == bindparam("uid"), revealed(GameRow, bindparam("group_id")))
_LOCKED_GAME = _GAME.with_for_update(of=GameRow, key_share=True)
_SEATS = (
    select(SeatRow.game_id, PlayerRow.id, PlayerRow.name)
    .join(PlayerRow, PlayerRow.id == SeatRow.player_id)
    .order_by(SeatRow.game_id, SeatRow.seat)
)
_GAME_SEATS = _SEATS.where(SeatRow.game_id == bindparam("game_id"))
_ROUNDS = (
    select(RoundRow.key, RoundRow.data)
    .where(RoundRow.game_id == bindparam("game_id"), RoundRow.position > bindparam("skipped"))
    .order_by(RoundRow.position)
)
_PULSE = (
    select(GameRow.revision, GroupRow.id, GroupRow.secret)
    .join(GroupRow, GroupRow.id == GameRow.group_id)
    .where(GameRow.uid == bindparam("uid"), GroupRow.deleted_at.is_(None))
)
_UPDATE_GAME = update(GameRow).where(GameRow.id == bindparam("game_id"))
_DELETE_RESULTS = delete(ResultRow).where(ResultRow.game_id == bindparam("game_id"))
_INSERT_RESULTS = insert(ResultRow)


class Pulse(NamedTuple):
    revision: int
    group_id: int
    secret: str


class NewGame(NamedTuple):
    record: Record
    uid: str
    fingerprint: str | None = None


def new_uid() -> str:
    return secrets.token_hex(8)


def pulse(connection: Connection, uid: str) -> Pulse:
    """The one query behind a poll. The caller checks the link against the secret."""
    row = connection.execute(_PULSE, {"uid": uid}).first()
    if row is None:
        raise NotFoundError(NO_SUCH_LINK)
    return Pulse(*row)


def load_game(
    connection: Connection, group_id: int, uid: str, *, lock: bool = False, whole: bool = False
) -> StoredGame:
    """A game, from its checkpoint on unless `whole`. One in the bin loads too."""
    query = _LOCKED_GAME if lock else _GAME
    row = connection.execute(query, {"uid": uid, "group_id": group_id}).first()
    if row is None or (row.deleted_at and row.deleted_at <= now() - KEPT_DAYS * DAY):
        raise NotFoundError("There is no such game in this group.")
    checkpoint = None if whole else read_checkpoint(row.checkpoint)
    skipped = checkpoint.standing.entered if checkpoint else 0
    seats = connection.execute(_GAME_SEATS, {"game_id": row.id}).all()
    return replace(_stored(row, seats, _rounds(connection, row.id, skipped)), checkpoint=checkpoint)


def with_all_rounds(connection: Connection, stored: StoredGame) -> StoredGame:
    if stored.checkpoint is None:
        return stored
    return replace(stored, rounds=_rounds(connection, stored.id, 0), checkpoint=None)


def all_games(connection: Connection, group_id: int) -> Iterator[StoredGame]:
    """The group's games, oldest first, a few hundred in memory at a time."""
    return _games_where(connection, live_games(group_id))


def rebuild_summaries(connection: Connection) -> None:
    """Work out every cache afresh from the rounds, as an upgrade needs."""
    for stored in _games_where(connection, true()):
        _write_with_summaries(connection, stored, {})


def _games_where(connection: Connection, condition: ColumnElement[bool]) -> Iterator[StoredGame]:
    in_order = select(GameRow.id).where(condition).order_by(GameRow.date, GameRow.id)
    ids = connection.scalars(in_order).all()
    for start in range(0, len(ids), 250):
        some = ids[start : start + 250]
        rows = {row.id: row for row in connection.execute(_GAMES.where(GameRow.id.in_(some)))}
        seats, rounds = defaultdict(list), defaultdict(list)
        for seat in connection.execute(_SEATS.where(SeatRow.game_id.in_(some))):
            seats[seat.game_id].append(seat)
        query = select(RoundRow.game_id, RoundRow.key, RoundRow.data)
        query = query.where(RoundRow.game_id.in_(some)).order_by(RoundRow.position)
        for game_id, key, data in connection.execute(query):
            rounds[game_id].append(StoredRound(key, data))
        yield from (_stored(rows[id_], seats[id_], rounds[id_]) for id_ in some)


def start_game(
    connection: Connection, group_id: int, uid: str, game: Game, date: datetime.date
) -> None:
    """Safe to repeat with the same uid."""
    player_ids = find_or_add(connection, group_id, game.players)
    if connection.scalar(select(GameRow.id).filter_by(uid=uid)) is None:
        add_games(connection, group_id, [NewGame(Record(game, None, date), uid)], player_ids)


def follow_with(connection: Connection, group_id: int, before: str, uid: str) -> None:
    """Take the phones at a game that is over along to the next one, as a rematch does."""
    over = update(GameRow).filter_by(group_id=group_id, uid=before, unfinished=False, rematch=None)
    connection.execute(over.values(rematch=uid, revision=GameRow.revision + 1))


def start_rematch(connection: Connection, stored: StoredGame, date: datetime.date) -> str:
    """The next game's uid. However many phones ask, there is one rematch in play."""
    existing = select(GameRow.uid).filter_by(uid=stored.rematch, unfinished=True)
    existing = existing.where(live_games(stored.group_id))
    if stored.rematch and connection.scalar(existing):
        return stored.rematch
    game = Game(
        stored.players, stored.game.rules, first_dealer=stored.sheet.standing.seating.dealer
    )
    new = NewGame(Record(game, None, date), new_uid())
    player_ids = dict(zip(stored.players, stored.player_ids, strict=True))
    add_games(connection, stored.group_id, [new], player_ids)
    save_game(connection, replace(stored, rematch=new.uid))
    return new.uid


def add_games(
    connection: Connection,
    group_id: int,
    games: Sequence[NewGame],
    player_ids: dict[str, int],
    import_id: int = 0,
) -> None:
    unsaved = [_unsaved(new, group_id, import_id, player_ids) for new in games]
    values = [
        {name: getattr(stored, name) for name in (*_KEPT[1:], *_STATE)}
        | stored.facts
        | summary_columns(stored)
        | {"fingerprint": new.fingerprint, "changed_at": 0 if import_id else now()}
        for new, stored in zip(games, unsaved, strict=True)
    ]
    added = connection.execute(insert(GameRow).returning(GameRow.uid, GameRow.id), values)
    ids = {row.uid: row.id for row in added}
    seats: list[Json] = []
    rounds: list[Json] = []
    results: list[Json] = []
    for stored in unsaved:
        own = {"game_id": ids[stored.uid]}
        seats += [own | {"seat": n, "player_id": id_} for n, id_ in enumerate(stored.player_ids)]
        rounds += [own | r._asdict() | {"position": n} for n, r in enumerate(stored.rounds, 1)]
        results += [row | own for row in result_rows(stored)]
    for table, rows in ((SeatRow, seats), (RoundRow, rounds), (ResultRow, results)):
        if rows:
            connection.execute(insert(table), rows)


def save_game(connection: Connection, stored: StoredGame, **state: Any) -> None:
    """Write all but the rounds, as the next revision. The game must be locked."""
    values = {name: getattr(stored, name) for name in _STATE} | stored.facts | state
    values |= {"revision": stored.revision + 1, "changed_at": now()}
    _write_with_summaries(connection, stored, values)


def _write_with_summaries(connection: Connection, stored: StoredGame, values: Json) -> None:
    connection.execute(_UPDATE_GAME, values | summary_columns(stored) | {"game_id": stored.id})
    connection.execute(_DELETE_RESULTS, {"game_id": stored.id})
    if rows := result_rows(stored):
        connection.execute(_INSERT_RESULTS, rows)


def move_to_bin(connection: Connection, stored: StoredGame) -> None:
    save_game(connection, replace(stored, deleted_at=stored.deleted_at or now()))


def take_from_bin(connection: Connection, stored: StoredGame) -> None:
    save_game(connection, replace(stored, deleted_at=None))


def _rounds(connection: Connection, game_id: int, skipped: int) -> list[StoredRound]:
    rows = connection.execute(_ROUNDS, {"game_id": game_id, "skipped": skipped}).all()
    return [StoredRound(*row) for row in rows]


def _stored(row: Row[Any], seats: Sequence[Any], rounds: list[StoredRound]) -> StoredGame:
    columns = row._asdict()
    return StoredGame(
        **{name: columns[name] for name in (*_KEPT, *_STATE)},
        facts={name: columns[name] for name in FACTS},
        player_ids=tuple(seat.id for seat in seats),
        players=tuple(seat.name for seat in seats),
        rounds=rounds,
    )


def _unsaved(new: NewGame, group_id: int, import_id: int, player_ids: dict[str, int]) -> StoredGame:
    game = new.record.game
    codec = RoundJson(game.players, by_seat=True)
    stored = StoredGame(
        id=0,
        uid=new.uid,
        group_id=group_id,
        import_id=import_id,
        file_id=new.record.id or new.uid,
        facts=facts_of(new.record),
        player_ids=tuple(player_ids[name] for name in game.players),
        players=game.players,
        rounds=[StoredRound(f"r{n}", codec.write(r)) for n, r in enumerate(game.rounds, 1)],
    )
    # Reading back what was just written would be an eighth of an import's time.
    vars(stored)["game"] = game
    return stored
