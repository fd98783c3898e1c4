"""What the cards make of a round. What was entered is a fact, and a disagreement is a question."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from scorekeeper.gin.hands.cards import Cards
from scorekeeper.gin.hands.counted_table import CountedTable, count_table, meld_count
from scorekeeper.gin.hands.solver import Arrangement, arrangements
from scorekeeper.gin.ways import Way

from .entered_round import EnteredRound, Figures

_HIGHEST_LIMIT = 10


class Disagreement(NamedTuple):
    seat: int
    entered: Figures
    counted: Figures

    def answer(self, choice: str) -> str:
        """Return `keep` or `use` with a digest of this count, so that other cards raise the
        question again.
        """
        return ":".join(map(str, [choice, *self.counted.values()]))


@dataclass(frozen=True)
class Count:
    """Its properties raise CardError if the hands cannot be those of one table."""

    way: Way
    seats: tuple[int, ...]
    entered: EnteredRound
    """Its `by` is known, unless melds are scored."""
    hands: Mapping[int, Cards]
    """The hands by seat, without any that are incomplete."""
    picked_melds: tuple[Cards, ...] | None = None
    answers: Mapping[int, str] = field(default_factory=dict)

    @property
    def knocker(self) -> int:
        return self.seats[0] if self.entered.by is None else self.entered.by

    @property
    def limit(self) -> int | None:
        """None while the upcard that sets it is unknown."""
        if self.way.uses_upcard and self.entered.upcard is None:
            return None
        return self.way.knock_limit(self.entered.upcard)

    @property
    def highest_knock(self) -> int:
        return _HIGHEST_LIMIT if self.limit is None else self.limit

    @cached_property
    def lay_downs(self) -> list[CountedTable]:
        """The table after each way in which the knocker can have laid down, the best first."""
        best = count_table(self.way, self.hands, self.knocker)
        if self.way.counts_melds or self.knocker not in self.hands:
            return [best]
        hand = best.hands[self.knocker]
        if self._is_big_gin(hand):
            return [best]
        others = [
            count_table(self.way, self.hands, self.knocker, laid.melds)
            for laid in arrangements(self.hands[self.knocker])
            if laid.melds and set(laid.melds) != set(hand.melds)
        ]
        return [best, *(table for table in others if self._is_alternative(table, hand))]

    @cached_property
    def table(self) -> CountedTable:
        """Count the table without the hands whose players kept the figure that they entered."""
        table = self._as_laid_down
        if self._is_set_aside(self.knocker, table):
            table = self._without(self.knocker, table)
        for seat in self.hands:
            if self._is_set_aside(seat, table):
                table = self._without(seat, table)
        return table

    @property
    def set_aside(self) -> list[int]:
        return [seat for seat in self.hands if seat not in self.table.hands]

    @property
    def open_lay_downs(self) -> list[CountedTable]:
        """Return the lay-downs to choose from, if none is chosen and they can change the score."""
        likely = self._likely_lay_downs
        if self.picked_melds is not None or len(likely) == 1 or self.knocker in self.set_aside:
            return []
        if len(self.hands) < len(self.seats):
            # Holding a meld back is rare, so it is asked about only once it is seen to matter.
            best = likely[0].cards.melds
            is_open = any(not _lie_within(table.cards.melds, best) for table in likely)
            return likely if is_open else []
        opposing_counts = {
            tuple(hand.deadwood for seat, hand in table.hands.items() if seat != self.knocker)
            for table in likely
        }
        return likely if len(opposing_counts) > 1 else []

    @property
    def open_disagreement(self) -> Disagreement | None:
        """The knocker's disagreement comes first, because the other counts depend on that hand."""
        for seat in self.table.hands:
            found = self._disagreement(seat, self.table)
            if found and (self.answers.get(seat) != found.answer("use") or not self.allows(seat)):
                return found
        return None

    def allows(self, seat: int) -> bool:
        """Whether the count of this seat's cards can stand in a round."""
        if self.way.counts_melds or seat != self.knocker:
            return True
        return self.is_within_limit(self.table.hands[seat])

    def is_within_limit(self, hand: Arrangement) -> bool:
        return hand.deadwood <= self.highest_knock

    @property
    def merged(self) -> EnteredRound | None:
        """The entered round with the counts in it. None until every question has its answer."""
        if not self.hands or self.open_lay_downs or self.open_disagreement:
            return None
        if not all(map(self.allows, self.table.hands)):
            return None
        merged = replace(self.entered, cards=self.table.cards)
        for seat, hand in self.table.hands.items():
            merged = merged.with_figures(seat, self.figures(seat, hand))
        return merged

    def figures(self, seat: int, hand: Arrangement) -> Figures:
        if self.way.counts_melds:
            return dict(meld_count(hand)._asdict())
        if seat != self.knocker:
            return {"deadwood": hand.deadwood}
        if hand.deadwood:
            return {"outcome": "knock", "deadwood": hand.deadwood}
        return {"outcome": "big_gin" if self._is_big_gin(hand) else "gin", "deadwood": 0}

    @cached_property
    def _likely_lay_downs(self) -> list[CountedTable]:
        """Return the lay-downs that give the knocker's entered count, or all if none does."""
        agreeing = [
            table for table in self.lay_downs if not self._disagreement(self.knocker, table)
        ]
        return agreeing or self.lay_downs

    @cached_property
    def _as_laid_down(self) -> CountedTable:
        if self.picked_melds is None:
            return self._likely_lay_downs[0]
        return count_table(self.way, self.hands, self.knocker, self.picked_melds)

    def _is_alternative(self, table: CountedTable, best: Arrangement) -> bool:
        """Nobody passes up gin, or knocks above the limit, unless that is what was entered."""
        hand = table.hands[self.knocker]
        if not hand.deadwood or not self.is_within_limit(hand):
            return False
        return best.deadwood > 0 or hand.deadwood == self.entered.deadwood.get(self.knocker)

    def _is_big_gin(self, hand: Arrangement) -> bool:
        return sum(hand.melds).bit_count() > self.way.hand_size

    def _disagreement(self, seat: int, table: CountedTable) -> Disagreement | None:
        if seat not in table.hands:
            return None
        entered, counted = self.entered.figures_of(seat), self.figures(seat, table.hands[seat])
        return None if entered.items() <= counted.items() else Disagreement(seat, entered, counted)

    def _is_set_aside(self, seat: int, table: CountedTable) -> bool:
        found = self._disagreement(seat, table)
        return found is not None and self.answers.get(seat) == found.answer("keep")

    def _without(self, seat: int, table: CountedTable) -> CountedTable:
        hands = {other: self.hands[other] for other in table.hands if other != seat}
        return count_table(self.way, hands, self.knocker, table.cards.melds or None)


def _lie_within(melds: tuple[Cards, ...], others: tuple[Cards, ...]) -> bool:
    return all(any(meld & other == meld for other in others) for meld in melds)
