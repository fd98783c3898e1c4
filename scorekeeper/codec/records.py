"""A game as files and the database hold it, and the digests by which it is known again.

The digests are stored, so the way in which they are made must not change.
"""

import datetime
import hashlib
import json
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scorekeeper.gin.game import Game
from scorekeeper.gin.names import fold
from scorekeeper.gin.rules import Rules

from .round_json import RoundJson
from .stamps import Stamps

_DEFAULT_SETTINGS = Rules().settings().items()


@dataclass(frozen=True, slots=True)
class Record:
    """A game with its id, date and note."""

    game: Game
    id: str | None = None
    date: datetime.date | None = None
    note: str = ""
    abandoned: bool = False
    stamps: Stamps | None = field(default=None, compare=False)
    is_from_phone: bool = field(default=False, compare=False)
    """Whether it is a phone's download of a game that the phone may yet send itself."""
    round_keys: tuple[str, ...] = field(default=(), compare=False)
    """Each round's key, in a phone's file from before there were stamps."""
    fault: str = field(default="", compare=False)
    """In an export, why the game cannot be scored."""


class SavedRules(NamedTuple):
    name: str
    players: int
    rules: Rules


def fingerprint(record: Record) -> str:
    players = map(fold, record.game.players)
    return _digest([record.id, str(record.date), *players, play_digest(record.game)])


def play_digest(game: Game) -> str:
    """Return a digest of what was played, which no new name, note or date changes."""
    codec = RoundJson(game.players, by_seat=True)
    rounds = [codec.write(replace(round_, entered=None)) for round_ in game.rounds]
    # Only what differs from the defaults counts, so that adding a setting changes nothing.
    rules = dict(game.rules.settings().items() - _DEFAULT_SETTINGS)
    return _digest([rules, codec.keyed(game.opening), codec.write_deal(game.deal), rounds])


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:32]
