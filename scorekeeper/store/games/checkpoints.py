"""A game's rounds, which look whole to callers although a long game first loads the recent ones.

A checkpoint is the standing some rounds back, so that opening a game or adding to it scores only
the rounds since. The earlier rounds are fetched when something asks for one of them.
A change to `Standing` or `PlayCounts` needs a migration, which rebuilds every checkpoint.
"""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, Row, bindparam, select

from scorekeeper.codec.round_json import RoundJson
from scorekeeper.codec.shapes import Json
from scorekeeper.gin.columns import Column
from scorekeeper.gin.evenings import evenings_of
from scorekeeper.gin.game import Game
from scorekeeper.gin.play_counts import PlayCounts, count_plays
from scorekeeper.gin.rounds import Seating
from scorekeeper.gin.sheet import Sheet, Standing, score_game
from scorekeeper.i18n import Message
from scorekeeper.store.failures import UnavailableError
from scorekeeper.store.models.games import ChangeRow, RoundRow

_MIN_RECENT = 10
_MAX_RECENT = 32
_RECENT_AFTER_ADVANCE = 16

_OF_GAME = RoundRow.game_id == bindparam("game_id")
_ROUNDS = (
    select(RoundRow.key, RoundRow.data, RoundRow.stamp).where(_OF_GAME).order_by(RoundRow.position)
)
_ROUNDS_AFTER = _ROUNDS.where(RoundRow.position > bindparam("position"))
_ROUNDS_UP_TO = _ROUNDS.where(RoundRow.position <= bindparam("position"))
_POSITION_UP_TO = select(RoundRow.position).where(
    _OF_GAME, RoundRow.key == bindparam("key"), RoundRow.position <= bindparam("position")
)
_LATER_CHANGES_UP_TO = select(ChangeRow.id).where(
    ChangeRow.game_id == bindparam("game_id"),
    ChangeRow.revision > bindparam("revision"),
    ChangeRow.position <= bindparam("position"),
)


class SavedRound(NamedTuple):
    key: str
    data: Json
    stamp: int = 0


class _Checkpoint(NamedTuple):
    standing: Standing
    play_counts: list[PlayCounts]
    evening: str
    """The evening of the last round that has a time, if any has."""


@dataclass
class _Earlier:
    """The rounds that a checkpoint stands for, as they were when the game was loaded."""

    checkpoint: _Checkpoint
    connection: Connection
    game_id: int
    revision: int
    _fetched: list[SavedRound] | None = None

    @property
    def count(self) -> int:
        return self.checkpoint.standing.entered

    @property
    def rounds(self) -> list[SavedRound]:
        if self._fetched is None:
            self._fetched = list(map(SavedRound._make, self._fetch(_ROUNDS_UP_TO)))
        return self._fetched

    def position_of(self, key: str) -> int | None:
        # A change to one of these rounds fetches them all first, and then alters the database.
        if self._fetched is not None:
            return next((n for n, round_ in enumerate(self._fetched, 1) if round_.key == key), None)
        return next((row.position for row in self._fetch(_POSITION_UP_TO, key=key)), None)

    def _fetch(self, query: Executable, **values: str) -> Sequence[Row[Any]]:
        """A page may ask after its transaction has ended, so this may open a connection.

        Rounds that were changed in between would not fit the recent ones, and are refused.
        """
        bound = {"game_id": self.game_id, "position": self.count, **values}
        if not self.connection.closed:
            return self.connection.execute(query, bound).all()
        with self.connection.engine.connect() as connection:
            rows = connection.execute(query, bound).all()
            if connection.scalar(_LATER_CHANGES_UP_TO, bound | {"revision": self.revision}):
                raise UnavailableError(Message("Someone changed this game just now."))
        return rows


@dataclass(frozen=True)
class RoundList:
    """All of a game's rounds. Positions count from 1."""

    _recent: Sequence[SavedRound]
    _earlier: _Earlier | None = None

    @classmethod
    def load(cls, connection: Connection, game: Row[Any]) -> "RoundList":
        checkpoint = game.checkpoint and _read_checkpoint(game.checkpoint)
        earlier = _Earlier(checkpoint, connection, game.id, game.revision) if checkpoint else None
        bound = {"game_id": game.id, "position": earlier.count if earlier else 0}
        return cls([SavedRound(*row) for row in connection.execute(_ROUNDS_AFTER, bound)], earlier)

    def __iter__(self) -> Iterator[SavedRound]:
        return iter(self.after(0))

    @property
    def count(self) -> int:
        return self._skipped + len(self._recent)

    @property
    def last_key(self) -> str:
        return self.key_at(self.count)

    def after(self, position: int) -> Sequence[SavedRound]:
        if self._earlier and position < self._skipped:
            return [*self._earlier.rounds[position:], *self._recent]
        return self._recent[position - self._skipped :]

    def position_of(self, key: str | None) -> int | None:
        for position, round_ in enumerate(self._recent, self._skipped + 1):
            if round_.key == key:
                return position
        return self._earlier.position_of(key) if self._earlier and key else None

    def at(self, position: int) -> SavedRound:
        if not 1 <= position <= self.count:
            raise IndexError(f"The game has no round {position}.")
        if self._earlier and position <= self._skipped:
            return self._earlier.rounds[position - 1]
        return self._recent[position - self._skipped - 1]

    def key_at(self, position: int) -> str:
        """The key is empty before the first round."""
        return self.at(position).key if position > 0 else ""

    def with_round(self, position: int, key: str, data: Json | None, stamp: int) -> "RoundList":
        """Replaces the round with this key, inserts a new one, or with no data removes it."""
        if self._earlier and (position <= self._skipped or len(self._recent) <= _MIN_RECENT):
            return self.without_checkpoint().with_round(position, key, data, stamp)
        rounds = [round_ for round_ in self._recent if round_.key != key]
        if data:
            rounds.insert(position - self._skipped - 1, SavedRound(key, data, stamp))
        return replace(self, _recent=rounds)

    def without_checkpoint(self) -> "RoundList":
        """A checkpoint holds only for the rules and opening totals by which it was scored."""
        return RoundList(list(self))

    def score_end(self, setup: Game, codec: RoundJson) -> Sheet:
        """Score from the checkpoint on. The sheet has the last ten lines at least."""
        game = replace(setup, rounds=tuple(codec.read(round_.data) for round_ in self._recent))
        return score_game(game, self._earlier.checkpoint.standing if self._earlier else None)

    def play_counts(self, end: Sheet) -> list[PlayCounts]:
        """Counts over the whole game, given the sheet from `score_end`."""
        before = self._earlier.checkpoint.play_counts if self._earlier else ()
        return count_plays(end.game.way, end.lines, before)

    def checkpoint_to_store(self, end: Sheet) -> Json | None:
        """What the game's row keeps for `load`, given the sheet from `score_end`."""
        checkpoint = self._earlier.checkpoint if self._earlier else None
        if count := lines_to_pass(end):
            passed = end._replace(lines=end.lines[:count])
            *_, evening = evenings_of(passed.lines, self.evening_at_checkpoint)
            checkpoint = _Checkpoint(passed.standing, self.play_counts(passed), evening)
        if checkpoint is None:
            return None
        return checkpoint._asdict() | {"play_counts": list(map(astuple, checkpoint.play_counts))}

    @property
    def evening_at_checkpoint(self) -> str:
        return self._earlier.checkpoint.evening if self._earlier else ""

    @property
    def _skipped(self) -> int:
        return self._earlier.count if self._earlier else 0


def lines_to_pass(end: Sheet) -> int:
    """How many rounds the checkpoint moves on: none until 33 follow it, then all but 16."""
    return len(end.lines) - _RECENT_AFTER_ADVANCE if len(end.lines) > _MAX_RECENT else 0


def _read_checkpoint(data: Json) -> _Checkpoint:
    columns, reach, (dealer, tables), entered, played, winner = data["standing"]
    standing = Standing(
        tuple(Column(tuple(totals), tuple(boxes), won_by) for totals, boxes, won_by in columns),
        tuple(reach),
        Seating(dealer, tuple(map(tuple, tables))),
        entered,
        played,
        winner,
    )
    counts = [PlayCounts(*own) for own in data["play_counts"]]
    return _Checkpoint(standing, counts, data["evening"])
