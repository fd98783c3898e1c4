"""The exact best way to meld a hand.

Every possible meld and chain of lay-offs is a *move* that takes some cards out of the
hand for a gain. The best arrangement is the set of disjoint moves that gains most.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .cards import (
    VALUES,
    Cards,
    above_run,
    all_of_rank,
    each,
    is_run,
    lowest,
    run_starts,
    set_ranks,
    value,
)

RUN_CARD_POINTS = 10
SET_CARD_POINTS = 5
# The weight exceeds the size of a hand, so that one point of deadwood outweighs any tie-break.
_POINT_WEIGHT = 16


class LayOff(NamedTuple):
    cards: Cards
    onto: Cards


class Arrangement(NamedTuple):
    melds: tuple[Cards, ...]
    leftover: Cards
    deadwood: int
    lay_offs: tuple[LayOff, ...] = ()
    discard: Cards = 0


_Choice = tuple[int, tuple[Cards, ...]]


def arrange(hand: Cards, table: Sequence[Cards] = ()) -> Arrangement:
    """The least deadwood, laying off on the melds in `table` where that helps."""
    melds = _melds_in(hand)
    if not melds and not table:
        return Arrangement((), hand, value(hand))
    chains = {chain: meld for meld in table for chain in _chains(hand, meld) if chain not in melds}
    # Counting a meld's cards breaks ties, so that cards are laid off only where that gains.
    gains = {meld: _POINT_WEIGHT * value(meld) + meld.bit_count() for meld in melds}
    gains.update((chain, _POINT_WEIGHT * value(chain)) for chain in chains)
    moves = _best_moves(gains)
    leftover = hand - sum(moves)
    if not chains:
        return Arrangement(moves, leftover, value(leftover))
    return Arrangement(
        tuple(move for move in moves if move not in chains),
        leftover,
        value(leftover),
        tuple(LayOff(move, chains[move]) for move in moves if move in chains),
    )


def meld_points(arrangement: Arrangement, all_melded_bonus: int) -> int:
    points = sum(map(_meld_worth, arrangement.melds)) - arrangement.deadwood
    return points + (0 if arrangement.leftover else all_melded_bonus)


def arrange_for_points(hand: Cards, all_melded_bonus: int) -> Arrangement:
    """The arrangement worth most under meld scoring."""
    return max(arrangements(hand), key=lambda way: meld_points(way, all_melded_bonus))


def arrange_drawn(hand: Cards, table: Sequence[Cards] = ()) -> Arrangement:
    """Arrange a hand before its discard: as big gin if all melds, or with the best discard."""
    whole = arrange(hand)
    if not whole.leftover:
        return whole
    # Among equal discards, the highest card goes.
    cards = sorted(each(hand), key=value, reverse=True)
    choices = (arrange(hand ^ card, table)._replace(discard=card) for card in cards)
    return min(choices, key=lambda choice: choice.deadwood)


def arrangements(hand: Cards) -> list[Arrangement]:
    """Every way to lay a hand down, least deadwood first. Touching runs count as one."""

    def extend(chosen: tuple[Cards, ...], rest: list[Cards]) -> Iterator[Arrangement]:
        leftover = hand - sum(chosen)
        yield Arrangement(chosen, leftover, value(leftover))
        for index, meld in enumerate(rest):
            fitting = [m for m in rest[index + 1 :] if not m & meld and not is_run(m | meld)]
            yield from extend((*chosen, meld), fitting)

    return sorted(extend((), _melds_in(hand)), key=lambda way: way.deadwood)


def _meld_worth(meld: Cards) -> int:
    return meld.bit_count() * (RUN_CARD_POINTS if is_run(meld) else SET_CARD_POINTS)


def _melds_in(hand: Cards) -> list[Cards]:
    melds = []
    for first in each(run_starts(hand)):
        run = first | (first << 1)
        while hand & above_run(run):
            run |= above_run(run)
            melds.append(run)
    for rank in each(set_ranks(hand)):
        meld = hand & all_of_rank(rank)
        melds.append(meld)
        if meld.bit_count() == 4:
            melds.extend(meld ^ card for card in each(meld))
    return melds


def _chains(hand: Cards, meld: Cards) -> Iterator[Cards]:
    """Each group of cards that can be laid off at one end of a meld."""
    if not is_run(meld):
        yield from each(hand & all_of_rank(lowest(meld)))
        return
    for card, upward in ((lowest(meld) >> 1, False), (above_run(meld), True)):
        chain = 0
        while hand & card:
            chain |= card
            yield chain
            card = card << 1 if upward else card >> 1


def _best_moves(gains: dict[Cards, int]) -> tuple[Cards, ...]:
    if len(gains) <= 1:
        return tuple(gains)
    known: dict[Cards, _Choice] = {0: (0, ())}

    def best(cards: Cards) -> _Choice:
        """The lowest card is either left out, or in exactly one move."""
        if cards in known:
            return known[cards]
        fitting = [move for move in gains if move & cards == move]
        usable = 0
        for move in fitting:
            usable |= move
        first = lowest(usable)
        choice = best(usable ^ first)
        for move in fitting:
            if move & first:
                gain, moves = best(usable ^ move)
                if gain + gains[move] > choice[0]:
                    choice = (gain + gains[move], (move, *moves))
        known[cards] = choice
        return choice

    return best(sum(VALUES))[1]
