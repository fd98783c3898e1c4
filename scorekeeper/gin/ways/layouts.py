"""How rounds are spread over the columns of a sheet: one column, or Hollywood's three."""

from collections.abc import Mapping, Sequence

from scorekeeper.gin.refusals import RoundError, RulesError
from scorekeeper.gin.rules import Rules
from scorekeeper.i18n import Message


class Layout:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.columns: int = 3 if rules.hollywood else 1

    def check_game(self, sides: int, opening: Mapping[int, int]) -> None:
        if self.rules.hollywood and sides != 2:
            raise RulesError(Message("Hollywood needs two sides."), "hollywood")
        if self.rules.hollywood and any(opening.values()):
            raise RulesError(Message("Hollywood cannot start from opening totals."), "opening")

    def check_points(self, points: Sequence[int], *, correction: bool) -> None:
        if self.rules.hollywood and correction:
            raise RoundError(Message("Hollywood has no corrections. Edit the round."), "correction")
        if self.rules.hollywood and (min(points) != 0 or max(points) == 0):
            message = Message("In Hollywood, points go to one side and are above 0.")
            raise RoundError(message, "points")

    def place(
        self, reach: tuple[int, ...], winners: Sequence[int], open_: list[int]
    ) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Return the columns that take a round, and how many each side's last win reached.

        In Hollywood each win goes one column further, and at least as far as the first open one.
        """
        if not self.rules.hollywood:
            return (0,), reach
        if not winners:
            return (), reach
        (side,) = winners
        reached = list(reach)
        reached[side] = min(max(reach[side], open_[0]) + 1, self.columns)
        return tuple(index for index in open_ if index < reached[side]), tuple(reached)

    def is_doubled(self, column: int) -> bool:
        return self.rules.third_column_double and column == 2

    def winner(self, finals: Sequence[int], last_columns_winner: int) -> int:
        """Hollywood goes to the higher sum of its three tallies, or else to whoever won game 3."""
        is_decided = self.rules.hollywood and finals[0] != finals[1]
        return finals.index(max(finals)) if is_decided else last_columns_winner
