"""Captains, or chouette: the first player against the others, who play one at a time."""

from scorekeeper.gin.refusals import RoundError
from scorekeeper.gin.rounds import GoOut, Result, Round, Seating
from scorekeeper.gin.rules import Rules
from scorekeeper.i18n import Message

from .classic import Classic
from .score import Score
from .way import Seats

_CAPTAIN = 0


class Captains(Classic):
    name = "captains"
    title = Message("Captains")
    player_counts = (3, 4)

    @classmethod
    def suits(cls, rules: Rules) -> bool:
        return rules.captain

    def parties(self, side: int) -> tuple[Seats, ...]:
        return tuple((seat,) for seat in self.sides[side])

    def first_seating(self, dealer: int) -> Seating:
        opponent = 1 if dealer == _CAPTAIN else dealer
        return Seating(dealer, ((_CAPTAIN, opponent),))

    def seatings(self, current: Seating) -> list[Seating]:
        return [
            Seating(dealer, ((_CAPTAIN, opponent),))
            for opponent in self.sides[1]
            for dealer in (_CAPTAIN, opponent)
        ]

    def next_seating(self, seating: Seating, round_: Round, score: Score) -> Seating:
        """An opponent stays until losing, and a newcomer takes over that player's turn to deal."""
        if score.result is Result.DRAW:
            return seating
        opponent = max(round_.deadwood if isinstance(round_, GoOut) else seating.tables[0])
        if score.winners == (self.side_of[_CAPTAIN],):
            opponent = opponent + 1 if opponent < self.seats[-1] else 1
        table = (_CAPTAIN, opponent)
        return Seating(
            table[self._next_dealing_side(self.side_of[seating.dealer], score)], (table,)
        )

    def _sides(self) -> tuple[Seats, ...]:
        return ((_CAPTAIN,), self.seats[1:])

    def _opponent(self, play: GoOut) -> int:
        opponent = super()._opponent(play)
        if _CAPTAIN not in play.deadwood:
            message = Message(
                "%(name)s is the captain, and plays every round.", name=self.players[_CAPTAIN]
            )
            raise RoundError(message, "deadwood")
        return opponent
