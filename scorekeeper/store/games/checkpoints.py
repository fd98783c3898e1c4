"""A game's rounds, of which a long game loads only the recent ones.

A checkpoint is the standing some rounds back, so that opening a game or adding to it scores only
the rounds since. No other module knows of checkpoints: they ask for the rounds that they need.
A change to `Standing` or `PlayCounts` needs a migration, which rebuilds every checkpoint.
"""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, select

from scorekeeper.codec.shapes import Json
from scorekeeper.gin.columns import Column
from scorekeeper.gin.play_counts import PlayCounts, count_plays
from scorekeeper.gin.rounds import Seating
from scorekeeper.gin.sheet import Sheet, Standing
from scorekeeper.store.models import RoundRow

MIN_RECENT = 10
_MAX_RECENT = 32
_RECENT_AFTER_ADVANCE = 16

_ROUNDS_AFTER = (
    select(RoundRow.key, RoundRow.data)
    .where(RoundRow.game_id == bindparam("game_id"), RoundRow.position > bindparam("skipped"))
    .order_by(RoundRow.position)
)


class StoredRound(NamedTuple):
    key: str
    data: Json


class _Checkpoint(NamedTuple):
    standing: Standing
    play_counts: list[PlayCounts]


@dataclass(frozen=True)
class RoundList:
    """Positions count from 1, over the whole game."""

    loaded: Sequence[StoredRound]
    _checkpoint: _Checkpoint | None = None

    @classmethod
    def recent(cls, connection: Connection, game: Row[Any]) -> "RoundList":
        checkpoint = _read_checkpoint(game.checkpoint)
        skipped = checkpoint.standing.entered if checkpoint else 0
        return cls(_rounds_after(connection, game.id, skipped), checkpoint)

    @classmethod
    def whole(cls, connection: Connection, game_id: int) -> "RoundList":
        return cls(_rounds_after(connection, game_id, 0))

    @property
    def start(self) -> Standing | None:
        """The standing before the loaded rounds, unless they are all."""
        return self._checkpoint.standing if self._checkpoint else None

    @property
    def skipped(self) -> int:
        return self.start.entered if self.start else 0

    @property
    def count(self) -> int:
        return self.skipped + len(self.loaded)

    @property
    def last_key(self) -> str:
        return self.key_at(self.count)

    def position_of(self, key: str | None) -> int | None:
        for position, round_ in enumerate(self.loaded, self.skipped + 1):
            if round_.key == key:
                return position
        return None

    def at(self, position: int) -> StoredRound:
        return self.loaded[position - self.skipped - 1]

    def key_at(self, position: int) -> str:
        """Empty before the first round."""
        return self.at(position).key if position > 0 else ""

    def with_round(self, position: int, key: str, data: Json | None) -> "RoundList":
        """Replaces the round with this key, inserts a new one, or with no data removes it."""
        rounds = [round_ for round_ in self.loaded if round_.key != key]
        if data:
            rounds.insert(position - self.skipped - 1, StoredRound(key, data))
        return replace(self, loaded=rounds)

    def play_counts(self, sheet: Sheet) -> list[PlayCounts]:
        """Over the whole game, given the sheet of the loaded rounds."""
        before = self._checkpoint.play_counts if self._checkpoint else ()
        return count_plays(sheet.game.way, sheet.lines, before)

    def cache_columns(self, sheet: Sheet) -> Json:
        """What the game's row keeps for `recent`."""
        checkpoint = self._checkpoint
        if len(sheet.lines) > _MAX_RECENT:
            passed = sheet._replace(lines=sheet.lines[:-_RECENT_AFTER_ADVANCE])
            checkpoint = _Checkpoint(passed.standing, self.play_counts(passed))
        return {"checkpoint": _write_checkpoint(checkpoint)}


def _rounds_after(connection: Connection, game_id: int, skipped: int) -> list[StoredRound]:
    rows = connection.execute(_ROUNDS_AFTER, {"game_id": game_id, "skipped": skipped})
    return [StoredRound(*row) for row in rows]


def _write_checkpoint(checkpoint: _Checkpoint | None) -> Json | None:
    if checkpoint is None:
        return None
    counts = [astuple(counts) for counts in checkpoint.play_counts]
    return {"standing": checkpoint.standing, "play_counts": counts}


def _read_checkpoint(data: Json | None) -> _Checkpoint | None:
    if data is None:
        return None
    columns, reach, (dealer, tables), entered, played, winner = data["standing"]
    standing = Standing(
        tuple(Column(tuple(totals), tuple(boxes), won_by) for totals, boxes, won_by in columns),
        tuple(reach),
        Seating(dealer, tuple(map(tuple, tables))),
        entered,
        played,
        winner,
    )
    return _Checkpoint(standing, [PlayCounts(*counts) for counts in data["play_counts"]])
