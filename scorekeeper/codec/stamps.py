"""Stamps say what happened after what, so that copies can be merged without guessing.

A stamp is the time of a change in microseconds, and 0 for what has never been changed.
static/play/storage/stamps.js is a port.
"""

import random
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

# JavaScript counts exactly only up to about 9e15.
MAX_STAMP = 8 * 10**15
# Two phones whose clocks are behind would otherwise give their changes the same stamp.
_JITTER = 100_000
DELETED, RESTORED = "deleted", "restored"


def stamp_after(latest: int) -> int:
    """A stamp for now, which is later than `latest` whatever the clock says."""
    now = min(time.time_ns() // 1000, MAX_STAMP // 2)
    return max(now, latest) + random.randint(1, _JITTER)


@dataclass(frozen=True, slots=True)
class Stamps:
    """A game's stamps and markers. Without the game's contents, they mark a deleted game."""

    origin: str
    """The id that the game first had. Two versions that were both kept share it."""
    details: Mapping[str, int] = field(default_factory=dict)
    """By a detail, such as "note". DELETED and RESTORED say when it entered and left the bin."""
    rounds: Mapping[str, int] = field(default_factory=dict)
    """By key, in the order of the sheet."""
    removed: Mapping[str, int] = field(default_factory=dict)
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Maps a round's other key, on a second phone or in a file without stamps, to its key here."""
    seen: Mapping[str, int] = field(default_factory=dict)
    """The rounds and removals that whoever deleted the game knew of."""
    are_given: bool = True
    """False for a file without stamps, such as an old export. Its rounds then all have 0."""

    @property
    def latest(self) -> int:
        return max(0, 0, *self.details.values(), *self.rounds.values(), *self.removed.values())

    @property
    def is_deleted(self) -> bool:
        """A game stays if someone played on in it, unseen by whoever deleted it."""
        if self.details.get(DELETED, 0) <= self.details.get(RESTORED, 0):
            return False
        played = {**self.removed, **self.rounds}
        return all(self.seen.get(key, -1) >= stamp for key, stamp in played.items())

    def moved(self, *, into_bin: bool) -> "Stamps":
        details = {**self.details, DELETED if into_bin else RESTORED: stamp_after(self.latest)}
        seen = {**self.removed, **self.rounds} if into_bin else {}
        return replace(self, details=details, seen=seen)

    def as_marker(self) -> "Stamps":
        moves = {name: self.details[name] for name in (DELETED, RESTORED) if name in self.details}
        return replace(self, details=moves, rounds={})


class StampedPlayer(NamedTuple):
    name: str
    stamp: int
    known_as: tuple[str, ...]
    """Every name that the player has had, and those of players merged into this one.

    Copies know the player by these. If Bob became Bob Senior, a new Bob is known as "Bob#2".
    """


class EarlierRecord(NamedTuple):
    wins: Mapping[str, int]
    """By the names of two players. A record that was cleared has no wins."""
    stamp: int = 0


class CopyStamps(NamedTuple):
    """The stamps at the top of a game file, as against those inside each game."""

    saved_on: str = ""
    """Only the pocket edition reads this back."""
    players: Sequence[StampedPlayer] = ()
    earlier_records: Sequence[EarlierRecord] = ()
    deleted: Sequence[Stamps] = ()
