"""A game as it is stored, and the sheet that follows from it."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property

from scorekeeper.codec.records import Record
from scorekeeper.codec.round_json import RoundJson
from scorekeeper.codec.shapes import Json
from scorekeeper.gin.game import Game
from scorekeeper.gin.play_counts import Feat, feat_of
from scorekeeper.gin.presets import make_rules
from scorekeeper.gin.refusals import GinError
from scorekeeper.gin.rounds import Round
from scorekeeper.gin.sheet import Sheet, score_game
from scorekeeper.gin.stakes import Balance, nets

from .checkpoints import RoundList

Side = tuple[int, ...]
"""A side's player ids, in rising order."""

SETUP = ("rules", "opening", "first_dealer")
FACTS = ("date", "note", "abandoned", *SETUP, "deal")
"""The columns that players change. Together with the rounds and seats, they are the game."""


def write_side(player_ids: Iterable[int]) -> str:
    return ",".join(map(str, sorted(player_ids)))


def write_lineup(sides: Iterable[Iterable[int]]) -> str:
    return "|".join(write_side(side) for side in sorted(sorted(side) for side in sides))


def read_lineup(lineup: str) -> list[Side]:
    return [tuple(map(int, side.split(","))) for side in lineup.split("|")]


@dataclass(frozen=True)
class SavedGame:
    id: int
    uid: str
    group_id: int
    import_id: int
    file_id: str
    origin: str
    facts: Json
    player_ids: tuple[int, ...]
    players: tuple[str, ...]
    rounds: RoundList
    player_uids: tuple[str, ...] = ()
    revision: int = 0
    last_change: str = ""
    date_is_set: bool = False
    deleted_at: int | None = None
    undo: int | None = None
    redo: int | None = None
    detail_stamps: Mapping[str, int] = field(default_factory=dict)
    last_stamp: int = 0

    @cached_property
    def codec(self) -> RoundJson:
        return RoundJson(self.players, by_seat=True)

    @cached_property
    def setup(self) -> Game:
        """The game without its rounds."""
        return Game(
            self.players,
            make_rules(self.facts["rules"]),
            (),
            self.codec.read_opening(self.facts["opening"]),
            self.facts["first_dealer"],
            self.codec.read_deal(self.facts["deal"]),
        )

    @cached_property
    def game(self) -> Game:
        return replace(self.setup, rounds=tuple(self.codec.read(r.data) for r in self.rounds))

    @cached_property
    def sheet(self) -> Sheet:
        """Raises GinError if the game is not a possible one."""
        return self.sheet_end if self.sheet_end.start.entered == 0 else score_game(self.game)

    @cached_property
    def sheet_end(self) -> Sheet:
        """The sheet's standing and latest lines, which are quick to get in a game of any length."""
        return self.rounds.score_end(self.setup, self.codec)

    @property
    def fault(self) -> GinError | None:
        """Why the game cannot be scored, as may happen to one that another release stored."""
        try:
            _ = self.sheet_end
        except GinError as error:
            return error
        return None

    def with_facts(self, facts: Json) -> "SavedGame":
        # Every result of a running tally has the game's stake, and may have its date.
        is_rescored = any(name in facts for name in (*SETUP, "date", "abandoned"))
        rounds = self.rounds.without_checkpoint() if is_rescored else self.rounds
        return replace(self, facts=self.facts | facts, rounds=rounds)

    @property
    def is_over(self) -> bool:
        return self.sheet_end.standing.winner is not None or bool(self.facts["abandoned"])

    @property
    def feat(self) -> Feat | None:
        winner = self.sheet_end.standing.winner
        if winner is None or self.facts["abandoned"]:
            return None
        counts = self.rounds.play_counts(self.sheet_end)[self.setup.way.sides[winner][0]]
        return feat_of(self.sheet_end, counts.worst_deficit)

    @property
    def worth(self) -> list[Decimal]:
        """What each seat gains in the ledger by this game. It is empty if no money moves."""
        gains = nets(self.setup.way, self.balance) or []
        return gains if any(gains) else []

    @property
    def balance(self) -> Balance | None:
        return self.sheet_end.balance(abandoned=self.facts["abandoned"])

    @property
    def sides(self) -> list[Side]:
        return sides_of(self.setup, self.player_ids)

    @property
    def lineup(self) -> str:
        return write_lineup(self.sides)

    @property
    def record(self) -> Record:
        date = datetime.date.fromisoformat(self.facts["date"]) if self.facts["date"] else None
        return Record(self.game, self.file_id, date, self.facts["note"], self.facts["abandoned"])

    def round_at(self, position: int) -> Round:
        return self.codec.read(self.rounds.at(position).data)


def sides_of(game: Game, player_ids: tuple[int, ...]) -> list[Side]:
    return [tuple(sorted(player_ids[seat] for seat in side)) for side in game.way.sides]


def facts_of(record: Record) -> Json:
    game = record.game
    codec = RoundJson(game.players, by_seat=True)
    return {
        "date": record.date.isoformat() if record.date else "",
        "note": record.note,
        "abandoned": record.abandoned,
        "rules": game.rules.settings(),
        "opening": codec.keyed(game.opening),
        "first_dealer": game.first_dealer,
        "deal": codec.write_deal(game.deal),
    }
