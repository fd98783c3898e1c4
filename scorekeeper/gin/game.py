"""A game: its players, its rules, and the rounds that they entered."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from .rounds import Deal, Round
from .rules import Rules
from .ways import VARIANTS, Way, way_for


@dataclass(frozen=True)
class Game:
    players: tuple[str, ...]
    rules: Rules = field(default_factory=Rules)
    rounds: tuple[Round, ...] = ()
    opening: Mapping[int, int] = field(default_factory=dict)
    first_dealer: int = 0
    deal: Deal = field(default_factory=Deal)

    @cached_property
    def way(self) -> Way:
        """Raises RulesError if these players cannot play by these rules."""
        way = way_for(self.players, self.rules)
        way.layout.check_game(len(way.sides), self.opening)
        return way

    @property
    def variants(self) -> list[str]:
        return [name for name in VARIANTS if getattr(self.rules, name)]

    @property
    def opening_totals(self) -> tuple[int, ...]:
        """By side, whereas `opening` is by seat."""
        return tuple(sum(self.opening.get(seat, 0) for seat in side) for side in self.way.sides)
