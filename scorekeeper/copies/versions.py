"""One side's version of a game, with its stamps and markers."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from scorekeeper.codec.records import Record
from scorekeeper.codec.stamps import DELETED, Stamps
from scorekeeper.gin.rounds import Round

from .unstamped import derived_key

OF_RECORD = ("date", "note", "abandoned")
SCORING = ("rules", "opening")
OF_GAME = (*SCORING, "first_dealer", "deal")


@dataclass(frozen=True)
class Version:
    """Of a deleted game, only the stamps may be left."""

    stamps: Stamps
    record: Record | None = None

    @cached_property
    def rounds(self) -> dict[str, Round]:
        played = self.record.game.rounds if self.record else ()
        return dict(zip(self.stamps.rounds, played, strict=True))

    @cached_property
    def details(self) -> dict[str, Any]:
        if not self.record:
            return {}
        of_game = {name: getattr(self.record.game, name) for name in OF_GAME}
        return {name: getattr(self.record, name) for name in OF_RECORD} | of_game

    @cached_property
    def keys(self) -> set[str]:
        """Every round that this version has heard of."""
        return {*self.stamps.rounds, *self.stamps.removed, *self.stamps.seen}

    @property
    def deletion(self) -> tuple[str, int]:
        return self.stamps.origin, self.stamps.details.get(DELETED, 0)

    def derived_keys(self, but: Container[str] = ()) -> dict[str, str]:
        """Each round's key, by the one that a file without stamps would give it."""
        return {
            derived_key(self.record.game, position, round_): key
            for position, (key, round_) in enumerate(self.rounds.items(), 1)
            if self.record and key not in but
        }

    def rounds_new_to(self, other: "Version") -> list[str]:
        """The keys that `other` lacks, with any round corrected here after `other` removed it."""
        return [
            key
            for key, stamp in self.stamps.rounds.items()
            if key not in other.stamps.rounds and stamp >= other.stamps.removed.get(key, 0)
        ]
