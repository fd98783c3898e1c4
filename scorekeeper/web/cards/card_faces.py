"""Cards as a page draws them."""

from typing import NamedTuple

from scorekeeper.gin.hands.cards import DECK, SUITS, Cards, code, each, label, rank_of


class Face(NamedTuple):
    code: str
    suit: str
    """The suit's letter, by which the card is styled."""
    rank: str
    symbol: str


def faces(cards: Cards) -> list[Face]:
    """The lowest rank comes first."""
    return [_face(card) for card in sorted(each(cards), key=rank_of)]


def deck_by_suit() -> list[list[Face]]:
    deck = [_face(card) for card in DECK]
    return [[face for face in deck if face.suit == suit] for suit in SUITS]


def _face(card: Cards) -> Face:
    return Face(code(card), code(card)[-1], label(card)[:-1], label(card)[-1])
