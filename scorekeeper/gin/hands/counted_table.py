"""The hands at one table, counted from their cards at the end of a round."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.gin.refusals import CardError
from scorekeeper.gin.rounds import GoOut, MeldCount, Melds, Round, ShownCards, Tables
from scorekeeper.gin.ways import Way
from scorekeeper.i18n import Message

from .cards import Cards, check_apart, each, is_run, label, value
from .solver import (
    Arrangement,
    after_discard,
    arrange,
    arrange_for_points,
    arrangements,
    meld_points,
)


class CountedTable(NamedTuple):
    """`hands` are by seat."""

    hands: dict[int, Arrangement]
    cards: ShownCards


def count_table(
    way: Way,
    hands: Mapping[int, Cards],
    knocker: int,
    melds: Sequence[Cards] | None = None,
) -> CountedTable:
    """Count each hand. The knocker's is laid down as `melds`, or else in the best way."""
    check_apart(*hands.values())
    if way.counts_melds:
        counted = {seat: _for_points(way, seat, hand) for seat, hand in hands.items()}
        kept = {seat: hand ^ counted[seat].discard for seat, hand in hands.items()}
        return CountedTable(counted, ShownCards(kept))
    counted, on_table = {}, tuple[Cards, ...]()
    if knocker in hands:
        _check_size(way, knocker, hands[knocker], drawn=True)
        own = hands[knocker]
        laid = _best_lay_down(way, own) if melds is None else _laid_down(way, own, melds)
        counted[knocker], on_table = laid, laid.melds
    open_melds = on_table if knocker in counted and counted[knocker].deadwood else ()
    for seat, hand in hands.items():
        if seat != knocker:
            _check_size(way, seat, hand, drawn=False)
            counted[seat] = arrange(hand, open_melds)
    kept = {seat: hand ^ counted[seat].discard for seat, hand in hands.items()}
    return CountedTable(counted, ShownCards(kept, on_table))


def meld_count(hand: Arrangement) -> MeldCount:
    runs = sum(meld.bit_count() for meld in hand.melds if is_run(meld))
    return MeldCount(runs, sum(hand.melds).bit_count() - runs, hand.deadwood)


def count_round(way: Way, play: Round) -> CountedTable | None:
    """Count the cards kept with one table's result.

    Return None if they disagree with its counts.
    """
    if play.cards is None or not play.cards.hands:
        return None
    hands = play.cards.hands
    try:
        if isinstance(play, GoOut):
            # A file may give the hands alone, and then they are laid down in the best way.
            table = count_table(way, hands, play.by, play.cards.melds or None)
            agree = all(hand.deadwood == play.deadwood.get(s) for s, hand in table.hands.items())
            if play.by in hands:
                agree = agree and play.big_gin == (hands[play.by].bit_count() > way.hand_size)
        elif isinstance(play, Melds):
            table = count_table(way, hands, 0)
            agree = all(meld_count(hand) == play.hands.get(s) for s, hand in table.hands.items())
        else:
            return None
    except CardError:
        return None
    return table if agree else None


def without_false_cards(way: Way, round_: Round) -> Round:
    if isinstance(round_, Tables):
        plays = tuple(without_false_cards(way, play) for play in round_.tables)
        return replace(round_, tables=plays, cards=None)
    if round_.cards is None or count_round(way, round_):
        return round_
    for seat, hand in round_.cards.hands.items():
        # A corrected count contradicts one hand. The other hand may still be right, and is kept.
        melds = round_.cards.melds if isinstance(round_, GoOut) and seat == round_.by else ()
        alone = replace(round_, cards=ShownCards({seat: hand}, melds))
        if count_round(way, alone):
            return alone
    return replace(round_, cards=None)


def _check_size(way: Way, seat: int, hand: Cards, *, drawn: bool) -> None:
    size = hand.bit_count()
    if size == way.hand_size or (drawn and size == way.hand_size + 1):
        return
    if drawn:
        message = Message(
            "A hand has %(size)d cards, or one more before the discard, not %(count)d."
        )
    else:
        message = Message("A hand has %(size)d cards, not %(count)d.")
    raise CardError(message.with_values(size=way.hand_size, count=size), f"hand.{seat}")


def _for_points(way: Way, seat: int, hand: Cards) -> Arrangement:
    _check_size(way, seat, hand, drawn=True)
    bonus = way.rules.gin_bonus
    if hand.bit_count() == way.hand_size:
        return arrange_for_points(hand, bonus)
    return after_discard(
        hand, lambda kept: arrange_for_points(kept, bonus), lambda best: meld_points(best, bonus)
    )


def _best_lay_down(way: Way, hand: Cards) -> Arrangement:
    ways = arrangements(hand)
    if hand.bit_count() == way.hand_size or not ways[0].leftover:
        return ways[0]
    return min(map(_discarding, ways), key=lambda laid: (laid.deadwood, -value(laid.discard)))


def _laid_down(way: Way, hand: Cards, melds: Sequence[Cards]) -> Arrangement:
    check_apart(*melds)
    if missing := sum(melds) & ~hand:
        message = Message("%(cards)s is melded, but is not in the knocker's hand.")
        raise CardError(message.with_values(cards=label(missing)), "melds")
    leftover = hand ^ sum(melds)
    laid = Arrangement(tuple(melds), leftover, value(leftover))
    return _discarding(laid) if hand.bit_count() > way.hand_size and leftover else laid


def _discarding(laid: Arrangement) -> Arrangement:
    """Work out the discard, which is the highest card that the melds leave."""
    card = max(each(laid.leftover), key=value)
    return Arrangement(laid.melds, laid.leftover ^ card, laid.deadwood - value(card), discard=card)
