"""Checking that the cards kept with a round give the counts that were entered."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scorekeeper.gin.rounds import GoOut, MeldCount, Melds, Round, ShownCards, Tables
from scorekeeper.gin.ways import Way

from .cards import Cards, is_run, value
from .solver import Arrangement, arrange, arrange_for_points, arrangements


def count_table(
    way: Way, hands: Mapping[int, Cards], knocker: int, melds: Sequence[Cards] = ()
) -> dict[int, Arrangement]:
    """Count each seat's hand, after any discard. With no `melds`, the knocker lays down best."""
    if way.counts_melds:
        return {seat: arrange_for_points(hand, way.rules.gin_bonus) for seat, hand in hands.items()}
    own = hands.get(knocker, 0)
    leftover = own & ~sum(melds)
    laid = Arrangement(tuple(melds), leftover, value(leftover)) if melds else arrangements(own)[0]
    # Nobody lays off after gin.
    open_melds = laid.melds if laid.deadwood else ()
    return {
        seat: laid if seat == knocker else arrange(hand, open_melds) for seat, hand in hands.items()
    }


def meld_count(hand: Arrangement) -> MeldCount:
    runs = sum(meld.bit_count() for meld in hand.melds if is_run(meld))
    return MeldCount(runs, sum(hand.melds).bit_count() - runs, hand.deadwood)


def cards_agree(way: Way, play: Round, cards: ShownCards) -> bool:
    """Whether each hand has all its cards, and counts to what was entered for its player."""
    hands, melds = cards
    if isinstance(play, Melds):
        table = count_table(way, hands, 0)
        return bool(hands) and all(
            hands[seat].bit_count() == way.hand_size and meld_count(hand) == play.hands.get(seat)
            for seat, hand in table.items()
        )
    if not isinstance(play, GoOut) or sum(melds) & ~hands.get(play.by, 0):
        return False
    return bool(hands) and all(
        hands[seat].bit_count() == way.hand_size + (play.big_gin and seat == play.by)
        and hand.deadwood == play.deadwood.get(seat)
        for seat, hand in count_table(way, hands, play.by, melds).items()
    )


def without_false_cards(way: Way, round_: Round) -> Round:
    if isinstance(round_, Tables):
        plays = tuple(without_false_cards(way, play) for play in round_.tables)
        return replace(round_, tables=plays, cards=None)
    if round_.cards is None or cards_agree(way, round_, round_.cards):
        return round_
    for seat, hand in round_.cards.hands.items():
        # A corrected count contradicts one hand. The other hand may still be right, and is kept.
        melds = round_.cards.melds if isinstance(round_, GoOut) and seat == round_.by else ()
        if cards_agree(way, round_, alone := ShownCards({seat: hand}, melds)):
            return replace(round_, cards=alone)
    return replace(round_, cards=None)
