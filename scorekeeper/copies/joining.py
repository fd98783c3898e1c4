"""Which of a copy's players are which here, by the names that each has had."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from scorekeeper.codec.stamps import StampedPlayer
from scorekeeper.gin.names import fold_apostrophes

from .names import as_one, unused_alias

HaveMet = Callable[[str, str], bool]
"""Whether two players have sat in one game, by name. If so they are never made one."""


class Link(NamedTuple):
    """A player here and one in the file, by their indexes in a `Joiner`, who seem to be one."""

    own: int
    filed: int
    alias: str = ""
    """What both are known as, folded. Without it, they only have the same seat in some games."""


class Joiner:
    def __init__(
        self,
        own: Sequence[StampedPlayer],
        filed: Sequence[StampedPlayer],
        met_here: HaveMet,
        met_there: HaveMet,
    ) -> None:
        self.claims = [*own, *filed]
        self._first_filed, self._met_here, self._met_there = len(own), met_here, met_there
        self._persons = [[index] for index in range(len(self.claims))]
        self._disputes: list[tuple[int, int, str]] = []

    def alias_links(self) -> list[Link]:
        """Pairs who share an alias. Those who share an original name come before later renames."""
        here, ranked = {}, []
        for index, player in enumerate(self.claims):
            for place, alias in enumerate(map(fold_apostrophes, player.known_as)):
                if index < self._first_filed:
                    here[alias] = index, place
                elif alias in here:
                    ranked.append((place + here[alias][1], Link(here[alias][0], index, alias)))
        return [link for _rank, link in sorted(ranked)]

    def join(self, link: Link) -> None:
        members = sorted({*self._persons[link.own], *self._persons[link.filed]})
        here = [self.claims[index] for index in members if index < self._first_filed]
        there = [self.claims[index] for index in members if index >= self._first_filed]
        is_two_here = _are_two(here, there, self._met_here)
        is_two_there = _are_two(there, here, self._met_there)
        if is_two_here and is_two_there:
            # Each side gave the alias to another of the two. Both must yield to the same one.
            own, filed = self.claims[link.own], self.claims[link.filed]
            is_two_here = (own.stamp, own.name) > (filed.stamp, filed.name)
        if is_two_here:
            self._disputes.append((link.own, link.filed, link.alias))
        elif is_two_there:
            self._disputes.append((link.filed, link.own, link.alias))
        else:
            for index in members:
                self._persons[index] = members

    def persons(self) -> Iterator[tuple[list[int], StampedPlayer]]:
        """Yield the indexes in `claims` that are one person, and that person.

        Say the file merged Rob into Bob, but here the two have played each other. Rob keeps the
        alias “Rob” and gets a later stamp, so the other side parts them on taking our copy.
        """
        claims = list(self.claims)
        for keeper, loser, alias in filter(lambda dispute: dispute[2], self._disputes):
            rest = [a for a in claims[loser].known_as if fold_apostrophes(a) != alias]
            stamp = max(claims[keeper].stamp, self.claims[loser].stamp + 1)
            claims[loser] = claims[loser]._replace(known_as=tuple(rest))
            claims[keeper] = claims[keeper]._replace(stamp=stamp)
        for index, members in enumerate(self._persons):
            if members[0] == index:
                person = reduce(as_one, (claims[member] for member in members))
                aliases = person.known_as or (unused_alias(person.name, claims),)
                yield members, person._replace(known_as=aliases)


def _are_two(side: list[StampedPlayer], other_side: list[StampedPlayer], met: HaveMet) -> bool:
    """Whether two on one side have met, or have both been named since the other made them one."""
    merged_at = max(player.stamp for player in other_side)
    return any(
        min(one.stamp, other.stamp) >= merged_at or met(one.name, other.name)
        for one, other in itertools.combinations(side, 2)
    )
