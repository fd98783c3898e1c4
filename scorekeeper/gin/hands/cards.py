"""Cards as bits: a suit takes 16 and the ace is its lowest, so that a run is adjacent bits."""

import re
from collections.abc import Iterator

from scorekeeper.gin.refusals import CardError, quoted
from scorekeeper.i18n import Message

Cards = int
"""A set of cards as bits. A single card is a power of two."""

RANKS = "A23456789TJQK"
SUITS = "SHDC"
SYMBOLS = "♠♥♦♣"
_SUIT_BITS = 16
_ONE_SUIT = 0x1FFF
_EVERY_ACE = 0x0001_0001_0001_0001

_CODES = {
    1 << (_SUIT_BITS * suit + rank): RANKS[rank] + SUITS[suit]
    for suit in range(4)
    for rank in range(13)
}
_BY_CODE = {code: card for card, code in _CODES.items()}
DECK = tuple(_CODES)
VALUES = {card: min(RANKS.index(code[0]) + 1, 10) for card, code in _CODES.items()}
# The last two are variation selectors, which phone keyboards add after a suit.
_PLAIN_SUITS = str.maketrans(SYMBOLS + "♤♡♢♧", SUITS * 2, "\ufe0e\ufe0f")


def lowest(cards: Cards) -> Cards:
    return cards & -cards


def each(cards: Cards) -> Iterator[Cards]:
    while cards:
        card = lowest(cards)
        cards ^= card
        yield card


def value(cards: Cards) -> int:
    return sum(VALUES[card] for card in each(cards))


def rank_of(card: Cards) -> int:
    """An ace has rank 0."""
    return (card.bit_length() - 1) % _SUIT_BITS


def all_of_rank(card: Cards) -> Cards:
    return _EVERY_ACE << rank_of(card)


def above_run(run: Cards) -> Cards:
    """Adding the lowest bit carries through an unbroken row of bits: 0111 + 0001 is 1000."""
    return run + lowest(run)


def run_starts(hand: Cards) -> Cards:
    """The cards that have the next two of their suit in the hand."""
    return hand & (hand >> 1) & (hand >> 2)


def set_ranks(hand: Cards) -> Cards:
    """Return a spade for each rank that the hand holds in three suits or more."""
    spades, hearts, diamonds, clubs = (hand >> (_SUIT_BITS * suit) for suit in range(4))
    with_first_two = spades & hearts & (diamonds | clubs)
    with_last_two = diamonds & clubs & (spades | hearts)
    return (with_first_two | with_last_two) & _ONE_SUIT


def code(cards: Cards) -> str:
    """Spell cards as files do: `TS JS`."""
    return " ".join(_CODES[card] for card in each(cards))


def label(cards: Cards) -> str:
    """Spell cards as players read them: `10♠ J♠`."""
    return code(cards).replace("T", "10").translate(str.maketrans(SUITS, SYMBOLS))


def parse_cards(typed: str) -> Cards:
    cards = 0
    for word in re.findall(r"[^\s,;]+", typed):
        plain = word.upper().translate(_PLAIN_SUITS).replace("10", "T")
        for start in range(0, len(plain), 2):
            card = _BY_CODE.get(plain[start : start + 2])
            if card is None:
                message = Message("%(word)s is not a card. Write cards like 7h, 10♠ or QD.")
                raise CardError(message.with_values(word=quoted(word)))
            if cards & card:
                raise CardError(Message("%(card)s is there twice.", card=label(card)))
            cards |= card
    return cards


def is_set(cards: Cards) -> bool:
    return cards.bit_count() >= 3 and not cards & ~all_of_rank(lowest(cards))


def is_run(cards: Cards) -> bool:
    return cards.bit_count() >= 3 and not cards & above_run(cards)


def parse_meld(typed: str) -> Cards:
    meld = parse_cards(typed)
    if not (is_set(meld) or is_run(meld)):
        raise CardError(
            Message(
                "%(cards)s is no meld. A meld is three or four of a rank, "
                "or three or more in sequence in one suit, with aces low.",
                cards=label(meld) or Message("An empty meld"),
            )
        )
    return meld


def check_apart(*piles: Cards) -> None:
    seen = 0
    for pile in piles:
        if shared := seen & pile:
            raise CardError(Message("%(cards)s cannot be in two places.", cards=label(shared)))
        seen |= pile
