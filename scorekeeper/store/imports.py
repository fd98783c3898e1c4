"""Imports: their uploads, their games (hidden until DONE), and a game file's payments."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    Connection,
    delete,
    func,
    insert,
    select,
    update,
)

from scorekeeper.codec.ledger_json import FiledPayment, Ledger
from scorekeeper.gin.names import fold
from scorekeeper.i18n import Message

from .database.connection import BIN_DAYS, DAY, batches, now
from .failures import NotFoundError
from .games.game_rows import games_where
from .games.listing import Dates
from .games.saved_game import SavedGame
from .games.stamping import markers_of_binned
from .games.visibility import ImportState, revealed
from .models.games import ChangeRow, GameRow, ResultRow, SeatRow
from .models.groups import EarlierWinsRow, ImportRow, PaymentRow, PlayerRow, UploadPieceRow
from .money import (
    Payment,
    add_payments,
    group_currency,
    list_payments,
    payment_keys,
    write_currency_if_none,
)
from .players import find_or_add, player_names

# Housekeeping clears away an import that has been silent for so many seconds.
STALLED_AFTER = 5 * 60
_MAX_LISTED = 50
_RELEASED_AT_ONCE = 500
_CHANGED = select(ChangeRow.id).filter_by(game_id=GameRow.id).exists()


class Import(NamedTuple):
    id: int
    name: str
    state: str
    touched_at: int
    total: int
    """The number of new games."""
    written: int
    known: int
    updated: int
    restored: int
    deleted: int

    @property
    def has_games(self) -> bool:
        return any((self.total, self.known, self.updated, self.restored, self.deleted))


_IMPORTS = select(*(getattr(ImportRow, name) for name in Import._fields))


def add_import(connection: Connection, group_id: int, name: str) -> int:
    values = {"group_id": group_id, "name": name, "touched_at": now()}
    query = insert(ImportRow).values(state=ImportState.UPLOADED.value).returning(ImportRow.id)
    return connection.execute(query, values).scalar_one()


def add_upload_piece(connection: Connection, import_id: int, number: int, data: bytes) -> None:
    piece = {"import_id": import_id, "number": number, "data": data}
    connection.execute(insert(UploadPieceRow), piece)


def read_upload(connection: Connection, import_id: int) -> bytes:
    query = select(UploadPieceRow.data).filter_by(import_id=import_id)
    return b"".join(connection.scalars(query.order_by(UploadPieceRow.number)))


def delete_upload(connection: Connection, import_id: int) -> None:
    connection.execute(delete(UploadPieceRow).filter_by(import_id=import_id))


def find_import(connection: Connection, group_id: int, import_id: int) -> Import:
    row = connection.execute(_IMPORTS.filter_by(group_id=group_id, id=import_id)).first()
    if row is None:
        raise NotFoundError(Message("There is no such import. An upload is kept for a day."))
    return Import(*row)


def list_imports(connection: Connection, group_id: int, *states: ImportState) -> list[Import]:
    """The latest import comes first."""
    query = _IMPORTS.filter_by(group_id=group_id).order_by(ImportRow.id.desc())
    query = query.where(ImportRow.state.in_([state.value for state in states]))
    return [Import(*row) for row in connection.execute(query.limit(_MAX_LISTED))]


def update_import(
    connection: Connection, import_id: int, expected: ImportState, **values: Any
) -> bool:
    """Return whether the import was in the expected state, and so was changed."""
    query = update(ImportRow).filter_by(id=import_id, state=expected.value)
    return bool(connection.execute(query.values(values | {"touched_at": now()})).rowcount)


class GameMark(NamedTuple):
    """What an import can recognise a stored game by, without loading its rounds."""

    id: int
    uid: str
    file_id: str
    origin: str
    fingerprint: str | None
    date: str
    import_id: int
    in_bin: bool
    is_deleted: bool
    """False for a game that is in the bin only because its import was undone."""

    @property
    def fingerprints(self) -> list[str]:
        """There are two if a person gave the sheet's players other names."""
        return (self.fingerprint or "").split()


class Contents(NamedTuple):
    games: int
    changed: int
    first_date: str
    last_date: str
    players: list[str]


def game_marks(connection: Connection, group_id: int) -> list[GameMark]:
    """Games in the bin come last."""
    in_bin, its_own = GameRow.deleted_at.is_not(None), revealed(GameRow, group_id)
    deleted = markers_of_binned(connection, its_own)
    columns = (GameRow.id, GameRow.uid, GameRow.file_id, GameRow.origin, GameRow.fingerprint)
    query = select(*columns, GameRow.date, GameRow.import_id, in_bin).where(its_own)
    rows = connection.execute(query.order_by(in_bin, GameRow.id))
    return [GameMark._make((*row, row.id in deleted)) for row in rows]


def write_fingerprints(connection: Connection, by_game: Mapping[int, str]) -> None:
    for game_id, digest in by_game.items():
        connection.execute(update(GameRow).filter_by(id=game_id).values(fingerprint=digest))


def locked_game_by_id(connection: Connection, game_id: int) -> SavedGame | None:
    connection.execute(select(GameRow.id).filter_by(id=game_id).with_for_update(key_share=True))
    return next(games_by_id(connection, [game_id]), None)


def games_by_id(connection: Connection, ids: Sequence[int]) -> Iterator[SavedGame]:
    for some in batches(ids):
        yield from games_where(connection, GameRow.id.in_(some))


def seated_players(connection: Connection, game_id: int) -> Sequence[int]:
    query = select(SeatRow.player_id).filter_by(game_id=game_id).order_by(SeatRow.seat)
    return connection.scalars(query).all()


def taken_uids(connection: Connection, uids: Sequence[str]) -> set[str]:
    queries = (select(GameRow.uid).where(GameRow.uid.in_(some)) for some in batches(uids))
    return {uid for query in queries for uid in connection.scalars(query)}


def drop_from_bin(connection: Connection, ids: Sequence[int]) -> list[int]:
    """Expire binned games, for housekeeping to remove. Return the ids that have left the bin."""
    restored: list[int] = []
    for some in map(GameRow.id.in_, batches(ids)):
        query = update(GameRow).where(some, GameRow.deleted_at.is_not(None), ~_CHANGED)
        connection.execute(query.values(deleted_at=now() - BIN_DAYS * DAY))
        restored += connection.scalars(select(GameRow.id).where(some, GameRow.deleted_at.is_(None)))
    return restored


def delete_games(connection: Connection, import_id: int, uids: Collection[str]) -> None:
    """Delete games of an import that is still hidden."""
    connection.execute(delete(GameRow).where(GameRow.import_id == import_id, GameRow.uid.in_(uids)))


def contents_of(connection: Connection, import_id: int) -> Contents:
    """Count the import's games that are not in the bin."""
    its_own = (GameRow.import_id == import_id, GameRow.deleted_at.is_(None))
    date = func.nullif(GameRow.date, "")
    counts = select(func.count(), func.count().filter(_CHANGED), func.min(date), func.max(date))
    games, changed, first, last = connection.execute(counts.where(*its_own)).one()
    seated = select(SeatRow.player_id).join(GameRow).where(*its_own)
    names = select(PlayerRow.name).where(PlayerRow.id.in_(seated)).order_by(PlayerRow.folded)
    return Contents(games, changed, first or "", last or "", list(connection.scalars(names)))


def release_some_games(connection: Connection, import_id: int) -> int:
    """Detach a few hundred games from their import, and bin the unchanged ones. Return how many."""
    query = select(GameRow.id).filter_by(import_id=import_id).limit(_RELEASED_AT_ONCE)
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


def group_ledger(connection: Connection, group_id: int, records: list[Mapping[str, int]]) -> Ledger:
    names = player_names(connection, group_id)
    payments = [
        FiledPayment(key, names[payer_id], names[payee_id], amount, date, games.first, games.last)
        for key, payer_id, payee_id, amount, date, games in list_payments(connection, group_id)
    ]
    return Ledger(group_currency(connection, group_id), payments[::-1], records)


def add_ledger(
    connection: Connection,
    group_id: int,
    import_id: int,
    ledger: Ledger,
    player_ids: Mapping[str, int],
) -> None:
    """Add what the locked group lacks. `player_ids` is by folded name; other names are added."""
    if ledger.currency:
        write_currency_if_none(connection, group_id, ledger.currency)
    known = payment_keys(connection, group_id)
    new = {filed.id: filed for filed in ledger.payments if filed.id not in known}.values()
    names = [name for filed in new for name in (filed.payer, filed.payee)]
    ids = {name: player_ids[fold(name)] for name in names if fold(name) in player_ids}
    ids |= find_or_add(connection, group_id, [name for name in names if name not in ids], ids)
    payments = [
        Payment(key, ids[payer], ids[payee], amount, date, Dates(first, last))
        for key, payer, payee, amount, date, first, last in new
    ]
    add_payments(connection, group_id, payments, import_id)


def remove_ledger(connection: Connection, group_id: int, import_id: int) -> None:
    """Remove the payments and earlier records that an import brought. The currency stays."""
    for table in (PaymentRow, EarlierWinsRow):
        connection.execute(delete(table).filter_by(group_id=group_id, import_id=import_id))
