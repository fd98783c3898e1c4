"""Adding games, one or a batch at a time."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import Connection, insert

from scorekeeper.codec.records import Record
from scorekeeper.codec.round_json import RoundJson
from scorekeeper.codec.shapes import Json
from scorekeeper.codec.stamps import Stamps
from scorekeeper.gin.game import Game
from scorekeeper.gin.rules import MAX_ROUNDS
from scorekeeper.gin.sheet import Sheet, score_game
from scorekeeper.store.database.connection import now
from scorekeeper.store.models.games import GameMarkersRow, GameRow, ResultRow, RoundRow, SeatRow
from scorekeeper.store.statistics.result_rows import result_rows

from .checkpoints import RoundList, SavedRound
from .game_rows import IDENTITY, STATE, summary_columns
from .saved_game import SavedGame, facts_of
from .stamping import markers_in


class NewGame(NamedTuple):
    record: Record
    uid: str
    fingerprint: str | None = None
    date_is_set: bool = False


class GameRows(NamedTuple):
    """All the rows of a new game, which are worked out before the database is locked."""

    game: Json
    seats: list[Json]
    rounds: list[Json]
    results: list[Json]
    markers: list[Json]

    @property
    def uid(self) -> str:
        return str(self.game["uid"])

    def with_new_uid(self) -> "GameRows":
        return self._replace(game=self.game | {"uid": new_uid()})


@dataclass(frozen=True, kw_only=True)
class _UnsavedGame(SavedGame):
    """A new game that keeps its `Game`, so that it is not read back from the JSON to be stored."""

    original: Game

    @cached_property
    def setup(self) -> Game:
        return replace(self.original, rounds=())

    @cached_property
    def sheet_end(self) -> Sheet:
        return score_game(self.original)


def new_uid() -> str:
    return secrets.token_hex(8)


def rows_for(
    new: NewGame, group_id: int, player_ids: dict[str, int], import_id: int = 0
) -> GameRows:
    saved = _unsaved(new, group_id, import_id, player_ids)
    game = {name: getattr(saved, name) for name in (*IDENTITY, *STATE)}
    game |= saved.facts | summary_columns(saved)
    game |= {"fingerprint": new.fingerprint, "played_at": _played_at(new.record)}
    markers = new.record.stamps and markers_in(new.record.stamps)
    return GameRows(
        game,
        [{"seat": seat, "player_id": id_} for seat, id_ in enumerate(saved.player_ids)],
        [round_._asdict() | {"position": n} for n, round_ in enumerate(saved.rounds, 1)],
        result_rows(saved),
        [{"data": markers}] if markers else [],
    )


def add_games(
    connection: Connection, games: Sequence[GameRows], max_rounds: int = MAX_ROUNDS
) -> list[Json]:
    """Returns the rows of any rounds past `max_rounds`, for `add_rounds`."""
    adding = insert(GameRow).returning(GameRow.uid, GameRow.id)
    ids = {row.uid: row.id for row in connection.execute(adding, [rows.game for rows in games])}
    owned = [(rows, {"game_id": ids[rows.uid]}) for rows in games]
    for table, part in ((SeatRow, "seats"), (ResultRow, "results"), (GameMarkersRow, "markers")):
        if values := [row | owner for rows, owner in owned for row in getattr(rows, part)]:
            connection.execute(insert(table), values)
    rounds = [row | owner for rows, owner in owned for row in rows.rounds]
    add_rounds(connection, rounds[:max_rounds])
    return rounds[max_rounds:]


def add_rounds(connection: Connection, rows: Sequence[Json]) -> None:
    if rows:
        connection.execute(insert(RoundRow), rows)


def _unsaved(new: NewGame, group_id: int, import_id: int, player_ids: dict[str, int]) -> SavedGame:
    game = new.record.game
    codec = RoundJson(game.players, by_seat=True)
    numbered = {f"r{number}": 0 for number in range(1, len(game.rounds) + 1)}
    stamps = new.record.stamps or Stamps(new.record.id or new.uid, rounds=numbered)
    rounds = [
        SavedRound(key, codec.write(round_), stamp)
        for (key, stamp), round_ in zip(stamps.rounds.items(), game.rounds, strict=True)
    ]
    # A phone's game takes its date from its first round, unless someone has given it one.
    has_own_date = not new.record.is_from_phone or "date" in stamps.details
    return _UnsavedGame(
        original=game,
        id=0,
        uid=new.uid,
        group_id=group_id,
        import_id=import_id,
        # After a restore, a download may bring back a game that Ann's phone last saw empty, at
        # revision 0. Her phone must learn of its rounds before it adds hers.
        revision=len(rounds),
        file_id=new.record.id or new.uid,
        origin=stamps.origin,
        detail_stamps=stamps.details,
        last_stamp=stamps.latest,
        deleted_at=now() if stamps.is_deleted else None,
        facts=facts_of(new.record),
        player_ids=tuple(player_ids[name] for name in game.players),
        players=game.players,
        rounds=RoundList(rounds),
        date_is_set=new.date_is_set or bool(import_id and has_own_date),
    )


def _played_at(record: Record) -> int:
    """A phone may still be playing a game that came in its download."""
    if not record.is_from_phone:
        return 0
    times = [round_.entered.timestamp() for round_ in record.game.rounds[-1:] if round_.entered]
    return max(int(1000 * min([*times, now()])), 1)
