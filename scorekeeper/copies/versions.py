"""One side's version of a game, with its stamps and markers."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from scorekeeper.codec.records import Record
from scorekeeper.codec.stamps import Stamps
from scorekeeper.gin.rounds import Round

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

    def rounds_unknown_to(self, other: "Version") -> list[str]:
        return [key for key in self.rounds if key not in other.keys]
