"""What has been entered for one table before its cards are counted. Any part may be missing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from scorekeeper.codec.round_json import RoundJson, read_upcard, write_upcard
from scorekeeper.codec.shapes import Json, as_object
from scorekeeper.gin.hands.cards import code
from scorekeeper.gin.refusals import GinError
from scorekeeper.gin.rounds import MeldCount, ShownCards, Upcard
from scorekeeper.i18n import Message

Figures = dict[str, int | str]
"""One player's `deadwood`, with `outcome` for the knocker, or `runs` and `sets` for melds."""

DAMAGED = Message("The round arrived damaged. Go back to the game and try again.")
_GINS = ("gin", "big_gin")
_WITHOUT_HANDS = ("draw", "points")
_OUTCOMES = (None, "knock", "melds", *_GINS, *_WITHOUT_HANDS)
_NO_CARDS = ShownCards({})


@dataclass(frozen=True)
class EnteredRound:
    outcome: str | None = None
    by: int | None = None
    deadwood: Mapping[int, int] = field(default_factory=dict)
    meld_counts: Mapping[int, Figures] = field(default_factory=dict)
    upcard: Upcard | None = None
    cards: ShownCards = _NO_CARDS

    @classmethod
    def read(cls, data: Json, codec: RoundJson) -> "EnteredRound":
        """Raises GinError if `data` is not the shape of a round."""
        if data.get("outcome") not in _OUTCOMES:
            raise GinError(DAMAGED)
        deadwood = _given(data.get("deadwood"))
        hands = _given(data.get("hands"))
        return cls(
            data.get("outcome"),
            None if data.get("by") is None else codec.seat(data["by"], "by"),
            {codec.seat(seat, "deadwood"): _count(count) for seat, count in deadwood.items()},
            {codec.seat(seat, "hands"): _meld_count(hand) for seat, hand in hands.items()},
            None if data.get("upcard") is None else read_upcard(data),
            codec.read({"outcome": "draw", "cards": data.get("cards")}).cards or _NO_CARDS,
        )

    def write(self, codec: RoundJson) -> Json:
        data: Json = {
            "outcome": self.outcome,
            "by": self.by,
            "deadwood": codec.keyed(self.deadwood) or None,
            "hands": codec.keyed(self.meld_counts) or None,
        }
        if self.upcard:
            data |= write_upcard(self.upcard)
        if self.cards.hands:
            data["cards"] = {
                "hands": codec.keyed({seat: code(hand) for seat, hand in self.cards.hands.items()}),
                "melds": [code(meld) for meld in self.cards.melds],
            }
        return _given(data)

    @property
    def is_gin(self) -> bool:
        return self.outcome in _GINS or (self.by is not None and self.deadwood.get(self.by) == 0)

    @property
    def has_no_hands(self) -> bool:
        """Whether it was entered as a round in which no hand is counted."""
        return self.outcome in _WITHOUT_HANDS

    def at_table(self, seats: Sequence[int]) -> "EnteredRound":
        """Drop what was entered for a player who has since left the table."""
        seated = replace(
            self,
            deadwood={seat: count for seat, count in self.deadwood.items() if seat in seats},
            cards=self.cards._replace(
                hands={seat: hand for seat, hand in self.cards.hands.items() if seat in seats}
            ),
        )
        if self.by is None or self.by in seats:
            return seated
        return replace(seated, outcome=None, by=None, cards=ShownCards(seated.cards.hands))

    def figures_of(self, seat: int) -> Figures:
        if seat in self.meld_counts:
            return self.meld_counts[seat]
        figures: Figures = {}
        if seat == self.by and self.is_gin:
            return {"outcome": "big_gin" if self.outcome == "big_gin" else "gin", "deadwood": 0}
        if seat == self.by and (self.outcome == "knock" or seat in self.deadwood):
            figures["outcome"] = "knock"
        if seat in self.deadwood:
            figures["deadwood"] = self.deadwood[seat]
        return figures

    def with_figures(self, seat: int, figures: Figures) -> "EnteredRound":
        if "runs" in figures:
            return replace(self, outcome="melds", meld_counts={**self.meld_counts, seat: figures})
        counted = replace(self, deadwood={**self.deadwood, seat: int(figures["deadwood"])})
        if "outcome" in figures:
            return replace(counted, outcome=str(figures["outcome"]))
        return counted


def _given(data: object) -> Json:
    parts = as_object({} if data is None else data, Message("A round"))
    return {key: value for key, value in parts.items() if value is not None}


def _count(value: Any) -> int:
    if type(value) is not int:
        raise GinError(DAMAGED)
    return value


def _meld_count(data: object) -> Figures:
    given = _given(data)
    return {key: _count(given[key]) for key in MeldCount._fields if key in given}
