"""A game as files and the database hold it, and house rules that were saved under a name."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.gin.game import Game
from scorekeeper.gin.rounds import Round
from scorekeeper.gin.rules import Rules


@dataclass(frozen=True, slots=True)
class Record:
    """A game, with what is known of it besides the play."""

    game: Game
    id: str | None = None
    date: datetime.date | None = None
    note: str = ""
    abandoned: bool = False
    saved_rounds: tuple[Round, ...] | None = None
    """In a phone's download: the rounds as the server had last confirmed them to that phone."""
    round_keys: tuple[str, ...] = ()
    """In a phone's download since format 3: the key of each of the game's rounds."""
    saved_keys: tuple[str, ...] = ()
    """Likewise, the key of each of `saved_rounds`."""
    player_uids: tuple[str, ...] = ()
    """Likewise, by seat. One that the phone did not know is empty."""
    replaced_facts: Sequence[tuple[str, object]] = ()
    """Likewise: each earlier value of a fact that the phone has changed, with the fact's name."""
    replaced_rounds: Sequence[tuple[str, Round]] = ()
    """Likewise: each earlier version of a round that the phone has changed, with its key."""


class SavedRules(NamedTuple):
    name: str
    players: int
    rules: Rules
