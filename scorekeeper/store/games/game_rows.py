"""Loading games, and writing them with their summaries."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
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

from scorekeeper.codec.shapes import Json
from scorekeeper.gin.names import fold_for_search
from scorekeeper.gin.refusals import GinError
from scorekeeper.i18n import Message
from scorekeeper.store.database.connection import BIN_DAYS, DAY, batches, now
from scorekeeper.store.failures import NotFoundError
from scorekeeper.store.groups import NO_SUCH_LINK
from scorekeeper.store.models.games import GameRow, PurgedGameRow, ResultRow, RoundRow, SeatRow
from scorekeeper.store.models.groups import GroupRow, PlayerRow
from scorekeeper.store.statistics.result_rows import result_rows

from .checkpoints import RoundList, SavedRound
from .evenings import last_evening
from .saved_game import FACTS, SavedGame, write_lineup, write_side
from .visibility import live_games, revealed

_log = logging.getLogger(__name__)

IDENTITY = ("uid", "group_id", "import_id", "file_id", "origin")
STATE = (
    "revision",
    "last_change",
    "date_is_set",
    "deleted_at",
    "undo",
    "redo",
    "detail_stamps",
    "last_stamp",
)
_GAMES_AT_ONCE = 250
# This matches the play screen's random keys. Others, such as an import's r1, recur in many games.
_SCREENS_KEY = re.compile("p[0-9a-f]{18}")

_SEATS = (
    select(SeatRow.game_id, PlayerRow.id, PlayerRow.name, PlayerRow.uid)
    .join(PlayerRow, PlayerRow.id == SeatRow.player_id)
    .order_by(SeatRow.game_id, SeatRow.seat)
)
_SEATS_OF_GAME = _SEATS.where(SeatRow.game_id == bindparam("game_id"))
_REVISION = (
    select(GameRow.revision, GameRow.last_change, GroupRow.id, GroupRow.secret)
    .join(GroupRow)
    .where(GameRow.uid == bindparam("uid"), GroupRow.deleted_at.is_(None))
)
_GAME = select(GameRow).where(
    GameRow.uid == bindparam("uid"), revealed(GameRow, bindparam("group_id"))
)
_LOCKED_GAME = _GAME.with_for_update(of=GameRow, key_share=True)
_GAMES_WITH_KEYS = (
    select(RoundRow.key, GameRow.uid)
    .join(GameRow)
    .where(RoundRow.key.in_(bindparam("keys")), live_games(bindparam("group_id")))
)
_UPDATE_GAME = update(GameRow).filter_by(id=bindparam("game"))
_DELETE_RESULTS = delete(ResultRow).filter_by(game_id=bindparam("game"))
_DELETE_LATER_RESULTS = _DELETE_RESULTS.where(ResultRow.first_round > bindparam("settled"))


class GameRevision(NamedTuple):
    revision: int
    last_change: str
    group_id: int
    secret: str


def find_revision(connection: Connection, uid: str) -> GameRevision:
    """The one query behind a poll. The caller checks the link against the secret."""
    row = connection.execute(_REVISION, {"uid": uid}).first()
    if row is None:
        raise NotFoundError(NO_SUCH_LINK)
    return GameRevision(*row)


def game_if_any(
    connection: Connection, group_id: int, uid: str, *, lock: bool = False
) -> SavedGame | None:
    """Return None if there is no such game. A game in the bin is loaded too."""
    query = _LOCKED_GAME if lock else _GAME
    row = connection.execute(query, {"uid": uid, "group_id": group_id}).first()
    if row is None or (row.deleted_at and row.deleted_at <= now() - BIN_DAYS * DAY):
        return None
    seats = connection.execute(_SEATS_OF_GAME, {"game_id": row.id}).all()
    return _saved(row, seats, RoundList.load(connection, row))


def load_game(connection: Connection, group_id: int, uid: str, *, lock: bool = False) -> SavedGame:
    if saved := game_if_any(connection, group_id, uid, lock=lock):
        return saved
    raise NotFoundError(Message("There is no such game in this group."))


def revisions_of(
    connection: Connection, group_id: int, uids: Sequence[str]
) -> dict[str, tuple[int, str]]:
    """The revision and last change of each of these games that the group has."""
    query = select(GameRow.uid, GameRow.revision, GameRow.last_change)
    query = query.where(GameRow.group_id == group_id, GameRow.uid.in_(uids))
    return {row.uid: (row.revision, row.last_change) for row in connection.execute(query)}


def games_holding(connection: Connection, group_id: int, keys: Iterable[str]) -> dict[str, str]:
    """For each of these rounds from a phone that the group has stored, the uid of its game."""
    wanted = [key for key in keys if _SCREENS_KEY.fullmatch(key)]
    found: dict[str, str] = {}
    for some in batches(wanted):
        values = {"group_id": group_id, "keys": some}
        found |= {row.key: row.uid for row in connection.execute(_GAMES_WITH_KEYS, values)}
    return found


def was_deleted(connection: Connection, group_id: int, uid: str) -> bool:
    """Whether someone deleted this game, as opposed to the database never having had it."""
    this_game = {"group_id": group_id, "uid": uid}
    expired = select(GameRow.uid).filter_by(**this_game).where(GameRow.deleted_at.is_not(None))
    purged = select(PurgedGameRow.uid).filter_by(**this_game)
    return connection.scalar(expired.union(purged)) is not None


def all_games(connection: Connection, group_id: int) -> Iterator[SavedGame]:
    return games_where(connection, live_games(group_id))


def games_where(connection: Connection, condition: ColumnElement[bool]) -> Iterator[SavedGame]:
    """The games come oldest first, with a few hundred in memory at a time."""
    in_order = select(GameRow.id).where(condition).order_by(GameRow.date, GameRow.id)
    ids = connection.scalars(in_order).all()
    for some in batches(ids, _GAMES_AT_ONCE):
        games = connection.execute(select(GameRow).where(GameRow.id.in_(some)))
        rows = {row.id: row for row in games}
        seats, rounds = defaultdict(list), defaultdict(list)
        for seat in connection.execute(_SEATS.where(SeatRow.game_id.in_(some))):
            seats[seat.game_id].append(seat)
        query = select(RoundRow.game_id, RoundRow.key, RoundRow.data, RoundRow.stamp)
        query = query.where(RoundRow.game_id.in_(some)).order_by(RoundRow.position)
        for game_id, *round_ in connection.execute(query):
            rounds[game_id].append(SavedRound._make(round_))
        yield from (_saved(rows[id_], seats[id_], RoundList(rounds[id_])) for id_ in some)


def rebuild_summaries(connection: Connection) -> None:
    """Work out every cache afresh from the rounds, as an upgrade needs.

    A game that cannot be scored keeps its rounds and its last known result, and is logged.
    """
    for saved in games_where(connection, true()):
        try:
            _write_with_summaries(connection, saved, {})
        except GinError as error:
            known = connection.scalar(select(GameRow.summary).filter_by(id=saved.id))
            missing = {
                "final_only": False,
                "feat": None,
                "unknown": [],
                "last": saved.facts["date"],
            }
            # Lists show the last known summary. They must not score it, nor lead a phone to it.
            columns = {"checkpoint": None, "unfinished": False, "is_tally": False, "variants": ""}
            values = {"game": saved.id, "summary": missing | (known or {})}
            connection.execute(_UPDATE_GAME, values | columns)
            about = "; ".join([", ".join(saved.players), saved.facts["date"] or "no date"])
            game = f"{saved.uid} ({about})"
            _log.warning("The game %s cannot be scored, and stays as it is stored. %s", game, error)


def save_game(connection: Connection, saved: SavedGame, **pointers: Any) -> SavedGame:
    """Write everything but the rounds, as the next revision.

    The game must be locked. `pointers` are new values for `STATE`. Setting them with `replace`
    would score the game again.
    """
    written = replace(saved, revision=saved.revision + 1, **pointers)
    values = {name: getattr(written, name) for name in STATE} | written.facts
    _write_with_summaries(connection, saved, values)
    return written


def save_unscorable_game(connection: Connection, saved: SavedGame) -> None:
    """Write only whether the game is in the bin. Its last known results wait in its summary."""
    summary = connection.execute(select(GameRow.summary).filter_by(id=saved.id)).scalar_one()
    taken = connection.execute(_DELETE_RESULTS.returning(ResultRow), {"game": saved.id}).mappings()
    # By seat, since players may be merged while the game is in the bin.
    results = [(saved.player_ids.index(row["player_id"]), dict(row)) for row in taken]
    summary["results"] = results or summary.get("results", [])
    sides = [[saved.player_ids[seat] for seat in side] for side in summary["sides"]]
    winners = None
    if saved.deleted_at is None:
        winners = None if summary["winner"] is None else write_side(sides[summary["winner"]])
        shared = {"lineup": write_lineup(sides), "import_id": saved.import_id}
        for seat, row in summary.pop("results"):
            player = {"player_id": saved.player_ids[seat]}
            connection.execute(insert(ResultRow), row | shared | player)
    values = {name: getattr(saved, name) for name in STATE}
    values |= {"revision": saved.revision + 1, "winners": winners, "summary": summary}
    connection.execute(_UPDATE_GAME, {"game": saved.id} | values)


def write_seats(connection: Connection, saved: SavedGame, player_ids: Sequence[int]) -> SavedGame:
    """Return the game with those players, for the caller to save."""
    for seat, id_ in enumerate(player_ids):
        connection.execute(
            update(SeatRow).filter_by(game_id=saved.id, seat=seat).values(player_id=id_)
        )
    return replace(saved, player_ids=tuple(player_ids))


def write_round(
    connection: Connection,
    before: SavedGame,
    position: int,
    key: str,
    data: Json | None,
    stamp: int,
) -> None:
    """Make the change of `RoundList.with_round` in the database."""
    this_round = {"game_id": before.id, "key": key}
    existed = before.rounds.position_of(key) is not None
    if existed and data:
        connection.execute(update(RoundRow).filter_by(**this_round).values(data=data, stamp=stamp))
        return
    if existed:
        connection.execute(delete(RoundRow).filter_by(**this_round))
    if position <= before.rounds.count:
        later = update(RoundRow).where(RoundRow.game_id == before.id, RoundRow.position >= position)
        connection.execute(later.values(position=RoundRow.position + (1 if data else -1)))
    if data:
        connection.execute(
            insert(RoundRow), this_round | {"position": position, "data": data, "stamp": stamp}
        )


def write_all_rounds(
    connection: Connection, before: SavedGame, rounds: Sequence[SavedRound]
) -> None:
    """Replace the game's rounds, from the first that differs."""
    pairs = zip(before.rounds, rounds, strict=False)
    same = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    connection.execute(
        delete(RoundRow).filter_by(game_id=before.id).where(RoundRow.position > same)
    )
    rows = [
        {"game_id": before.id, "position": position, **round_._asdict()}
        for position, round_ in enumerate(rounds[same:], same + 1)
    ]
    if rows:
        connection.execute(insert(RoundRow), rows)


def _write_with_summaries(connection: Connection, saved: SavedGame, values: Json) -> None:
    this_game = {"game": saved.id}
    connection.execute(_UPDATE_GAME, this_game | values | summary_columns(saved))
    if saved.setup.rules.is_running_tally and (settled := saved.sheet_end.start.entered):
        connection.execute(_DELETE_LATER_RESULTS, this_game | {"settled": settled})
    else:
        connection.execute(_DELETE_RESULTS, this_game)
    if rows := result_rows(saved):
        connection.execute(insert(ResultRow), rows)


def _saved(row: Row[Any], seats: Sequence[Any], rounds: RoundList) -> SavedGame:
    columns = row._asdict()
    return SavedGame(
        **{name: columns[name] for name in ("id", *IDENTITY, *STATE)},
        facts={name: columns[name] for name in FACTS},
        player_ids=tuple(seat.id for seat in seats),
        players=tuple(seat.name for seat in seats),
        player_uids=tuple(seat.uid for seat in seats),
        rounds=rounds,
    )


def summary_columns(saved: SavedGame) -> Json:
    game, standing = saved.setup, saved.sheet_end.standing
    winner = None if saved.facts["abandoned"] else standing.winner
    winners = None
    if winner is not None and saved.deleted_at is None:
        winners = write_side(saved.sides[winner])
    return {
        "checkpoint": saved.rounds.checkpoint_to_store(saved.sheet_end),
        "unfinished": not saved.is_over,
        "is_tally": game.rules.is_running_tally,
        "folded_note": fold_for_search(saved.facts["note"]),
        "way": game.way.name,
        "variants": " ".join(game.variants),
        "lineup": saved.lineup,
        "winners": winners,
        "summary": {
            "sides": game.way.sides,
            "totals": list(zip(*(column.totals for column in standing.columns), strict=True)),
            "winner": winner,
            "rounds": standing.entered,
            "final_only": saved.sheet_end.is_final_score_only,
            "feat": saved.feat,
            "unknown": saved.sheet_end.unknown_sides,
            "last": last_evening(saved),
        },
    }
