"""A slow, plain search over cards spelt as text. It shares no code with the solver."""

from functools import cache
from itertools import combinations

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK = [rank + suit for suit in SUITS for rank in RANKS]


def count(cards):
    return sum(min(RANKS.index(card[0]) + 1, 10) for card in cards)


def is_set(cards):
    return len(cards) >= 3 and len({card[0] for card in cards}) == 1


def is_run(cards):
    if len(cards) < 3 or len({card[1] for card in cards}) > 1:
        return False
    return "".join(sorted((card[0] for card in cards), key=RANKS.index)) in RANKS


def is_meld(cards):
    return is_set(cards) or is_run(cards)


def melds_in(hand):
    """Try every group of cards that share a rank or a suit."""
    alike = [sorted(card for card in hand if mark in card) for mark in RANKS + SUITS]
    return [
        frozenset(group)
        for cards in alike
        for size in range(3, len(cards) + 1)
        for group in combinations(cards, size)
        if is_meld(group)
    ]


def layouts(hand):
    """Every choice of melds that share no card, with the cards that it leaves."""
    found = [((), frozenset(hand))]
    for meld in melds_in(hand):
        found += [((*melds, meld), left - meld) for melds, left in found if meld <= left]
    return found


@cache
def _after_lay_offs(cards, table):
    """Lay off one card at a time, in every order, on melds that grow."""
    least = count(cards)
    for card in cards:
        for meld in table:
            if is_meld(meld | {card}):
                grown = table - {meld} | {meld | {card}}
                least = min(least, _after_lay_offs(cards - {card}, grown))
    return least


def least_deadwood(hand, table=()):
    table = frozenset(map(frozenset, table))
    return min(_after_lay_offs(left, table) for _, left in layouts(hand))


def least_after_discard(hand, table=()):
    if least_deadwood(hand) == 0:
        return 0
    return min(least_deadwood(set(hand) - {card}, table) for card in hand)


def most_points(hand, bonus):
    return max(
        sum(len(meld) * (10 if is_run(meld) else 5) for meld in melds)
        + (-count(left) if left else bonus)
        for melds, left in layouts(hand)
    )
