"""How many pairs can be formed at once, when only some players may meet.

This is Edmonds' blossom algorithm for a maximum matching. Trying pairs and backtracking would
take exponential time late in a large night, when few pairs are still new.
"""

from collections import deque
from collections.abc import Mapping, Sequence

Opponents = Mapping[int, Sequence[int]]
"""For each player, the players whom they may meet. The relation is symmetric."""


def most_pairs(players: Sequence[int], opponents: Opponents) -> int:
    partner: dict[int, int] = {}
    unpaired = set(players)
    for player in players:
        if player in unpaired:
            other = next((other for other in opponents[player] if other in unpaired), None)
            if other is not None:
                partner[player], partner[other] = other, player
                unpaired -= {player, other}
    for player in unpaired:
        if player not in partner:
            _Search(players, opponents, partner, player).add_pair()
    return len(partner) // 2


class _Search:
    """A tree of alternating paths from one unpaired player, grown until it meets another."""

    def __init__(
        self, players: Sequence[int], opponents: Opponents, partner: dict[int, int], root: int
    ) -> None:
        self.opponents, self.partner, self.root = opponents, partner, root
        self.base = {player: player for player in players}
        self.came_from: dict[int, int] = {}
        self.outer = {root}
        self.queue = deque([root])

    def add_pair(self) -> None:
        while self.queue:
            player = self.queue.popleft()
            for other in self.opponents[player]:
                if other not in self.base or self.base[other] == self.base[player]:
                    continue
                if other in self.outer:
                    self._shrink_blossom(player, other)
                elif other not in self.came_from:
                    self.came_from[other] = player
                    if other not in self.partner:
                        self._pair_along_path(other)
                        return
                    self._grow_from(self.partner[other])

    def _grow_from(self, player: int) -> None:
        if player not in self.outer:
            self.outer.add(player)
            self.queue.append(player)

    def _shrink_blossom(self, one: int, other: int) -> None:
        """The two players close a cycle of odd length, which from now on counts as one player."""
        above_one = set(self._bases_to_root(one))
        base = next(found for found in self._bases_to_root(other) if found in above_one)
        in_blossom = set()
        for player, across in ((one, other), (other, one)):
            while self.base[player] != base:
                partner = self.partner[player]
                in_blossom |= {self.base[player], self.base[partner]}
                self.came_from[player] = across
                player, across = self.came_from[partner], partner
        for player, former_base in self.base.items():
            if former_base in in_blossom:
                self.base[player] = base
                self._grow_from(player)

    def _bases_to_root(self, player: int) -> list[int]:
        bases = [self.base[player]]
        while bases[-1] != self.root:
            bases.append(self.base[self.came_from[self.partner[bases[-1]]]])
        return bases

    def _pair_along_path(self, end: int) -> None:
        player: int | None = end
        while player is not None:
            previous = self.came_from[player]
            released = self.partner.get(previous)
            self.partner[player], self.partner[previous] = previous, player
            player = released
