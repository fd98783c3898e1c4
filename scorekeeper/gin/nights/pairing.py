"""Seating the players for one sitting.

Three rules hold, in this order. The bye goes to someone who has had the fewest byes. As few pairs
as possible meet again. Then the chosen way of pairing decides.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import chain, islice
from typing import NamedTuple

MIN_PLAYERS = 4
MAX_PLAYERS = 64
MAX_SITTINGS = 200
# With an odd number, the bye is paired like a player. Players' own numbers are never negative.
_BYE = -1
_SEATINGS_TRIED = 20

Pair = tuple[int, int]
Opponents = Mapping[int, Sequence[int]]
"""For each player, the players whom they may meet. The relation is symmetric."""


class Pairing(StrEnum):
    EVERYONE = "everyone"
    WINNERS = "winners"


class Sitting(NamedTuple):
    pairs: tuple[Pair, ...]
    """The pairs are in the order of their tables."""
    bye: int | None = None


def pair_sitting(pairing: Pairing, players: Sequence[int], earlier: Sequence[Sitting]) -> Sitting:
    """Seat those who are here now, who need not be those of the earlier sittings.

    For winners to meet winners, give `players` in the order of the standings. For everyone to
    meet everyone, give them in the same order each time.
    """
    seats = [_BYE, *players] if len(players) % 2 else list(players)
    opponents = _best_opponents(seats, earlier)
    choices = _largest_matchings(seats, opponents, most_pairs(seats, opponents))
    if pairing is Pairing.EVERYONE:
        idle_newcomers = {(_BYE, player) for player in _newcomers(players, earlier)}
        turns = (
            pairs for pairs in _rotations(seats, opponents) if idle_newcomers.isdisjoint(pairs)
        )
        choices = chain(turns, choices)
    sittings = (_completed(pairs, players, earlier) for pairs in choices)
    preferred = next(sittings)
    # Some seatings force a repeat next time, as when six players are left in two sets of three.
    for sitting in chain([preferred], islice(sittings, _SEATINGS_TRIED)):
        if 2 * most_pairs(seats, _best_opponents(seats, [*earlier, sitting])) == len(seats):
            return sitting
    return preferred


def due_for_bye(players: Sequence[int], earlier: Sequence[Sitting]) -> list[int]:
    """Return the players with the fewest byes, from the last in order, and then any newcomers."""
    byes = Counter(sitting.bye for sitting in earlier)
    fewest = min(byes[player] for player in players)
    newcomers = _newcomers(players, earlier)
    due = [player for player in reversed(players) if byes[player] == fewest]
    return sorted(due, key=lambda player: player in newcomers)


def most_pairs(players: Sequence[int], opponents: Opponents) -> int:
    """How many pairs these players can form at once."""
    # Loading networkx takes over a tenth of a second, which only a club night should pay.
    import networkx

    here = set(players)
    allowed: networkx.Graph[int] = networkx.Graph(
        (one, other) for one in players for other in opponents[one] if one < other and other in here
    )
    # Early in a night, taking pairs as they come seats everyone, and is far quicker.
    if (greedy := len(networkx.maximal_matching(allowed))) == len(players) // 2:
        return greedy
    return len(networkx.max_weight_matching(allowed, maxcardinality=True))


def _newcomers(players: Sequence[int], earlier: Sequence[Sitting]) -> set[int]:
    have_played = {player for sitting in earlier for pair in sitting.pairs for player in pair}
    return set(players) - have_played if earlier else set()


def _best_opponents(seats: Sequence[int], earlier: Sequence[Sitting]) -> Opponents:
    """Allow the pairs that have never met, or once all have, those that have met least often."""
    players = [seat for seat in seats if seat != _BYE]
    met: dict[int, Counter[int]] = {player: Counter() for player in players}
    for sitting in earlier:
        for one, other in sitting.pairs:
            if one in met and other in met:
                met[one][other] += 1
                met[other][one] += 1
    least = min(met[one].get(other, 0) for one in players for other in players if one != other)
    opponents = {
        one: [other for other in players if other != one and met[one].get(other, 0) == least]
        for one in players
    }
    if _BYE in seats:
        opponents[_BYE] = due_for_bye(players, earlier)
        for player in opponents[_BYE]:
            opponents[player].append(_BYE)
    return opponents


def _rotations(seats: Sequence[int], opponents: Opponents) -> Iterator[list[Pair]]:
    """One player stays and the rest move round a seat. Yield the turns that repeat no pair."""
    fixed, *moving = seats
    for turn in range(len(moving)):
        circle = [fixed, *moving[turn:], *moving[:turn]]
        pairs = [(circle[index], circle[-1 - index]) for index in range(len(circle) // 2)]
        if all(other in opponents[one] for one, other in pairs):
            yield pairs


def _largest_matchings(
    seats: Sequence[int], opponents: Opponents, size: int
) -> Iterator[list[Pair]]:
    """Yield the ways to form `size` pairs, first those that give players their first choice."""
    if size == 0:
        yield []
        return
    first, *rest = seats
    choices = [other for other in opponents[first] if other in rest]
    if not choices:
        yield from _largest_matchings(rest, opponents, size)
    for choice in choices:
        others = [seat for seat in rest if seat != choice]
        if most_pairs(others, opponents) == size - 1:
            for pairs in _largest_matchings(others, opponents, size - 1):
                yield [(first, choice), *pairs]


def _completed(pairs: list[Pair], players: Sequence[int], earlier: Sequence[Sitting]) -> Sitting:
    """Pair the players who are left over with each other, though they have met before."""
    bye = next((other for one, other in pairs if one == _BYE), None)
    tables = [pair for pair in pairs if _BYE not in pair]
    seated = set(chain.from_iterable(pairs))
    if left_over := [player for player in players if player not in seated]:
        tables += pair_sitting(Pairing.WINNERS, left_over, earlier).pairs
    return Sitting(tuple(tables), bye)
