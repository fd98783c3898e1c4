"""How rounds are spread over the columns of a sheet: one column, or Hollywood's three."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.gin.refusals import RoundError, RulesError
from scorekeeper.gin.rules import Rules, Scoring
from scorekeeper.i18n import Message


class Placing(NamedTuple):
    written: tuple[int, ...]
    """The columns that take a round."""
    reach: tuple[int, ...]
    """For each side, how many columns its last win reached."""


class Layout:
    """One column, which takes every round. Hollywood's layout has three."""

    columns = 1
    takes_corrections = True
    takes_opening = True

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def check_game(self, sides: int, opening: Mapping[int, int]) -> None:
        """Raise RulesError if a game cannot be laid out this way."""

    def check_points(self, points: Sequence[int], *, correction: bool) -> None:
        """Raise RoundError if a points-only round cannot be written in."""

    def place(self, reach: tuple[int, ...], winners: Sequence[int], open_: list[int]) -> Placing:
        return Placing((0,), reach)

    def is_doubled(self, column: int) -> bool:
        return False

    def winner(self, finals: Sequence[int], last_columns_winner: int) -> int:
        """Return the winning side of a game whose columns have all closed."""
        return last_columns_winner


def check_rules(rules: Rules) -> None:
    if not rules.hollywood:
        return
    if rules.scoring is not Scoring.CLASSIC:
        raise RulesError(Message("Hollywood needs classic scoring."), "hollywood")
    if rules.target is None:
        raise RulesError(Message("Hollywood needs a target."), "target")
    if rules.round_limit is not None:
        raise RulesError(Message("Hollywood cannot have a round limit."), "round_limit")


class Hollywood(Layout):
    columns = 3
    takes_corrections = False
    takes_opening = False

    def check_game(self, sides: int, opening: Mapping[int, int]) -> None:
        if sides != 2:
            raise RulesError(Message("Hollywood needs two sides."), "hollywood")
        if any(opening.values()):
            raise RulesError(Message("Hollywood cannot start from opening totals."), "opening")

    def check_points(self, points: Sequence[int], *, correction: bool) -> None:
        if correction:
            raise RoundError(Message("Hollywood has no corrections. Edit the round."), "correction")
        if min(points) != 0 or max(points) == 0:
            message = Message("In Hollywood, points go to one side and are above 0.")
            raise RoundError(message, "points")

    def place(self, reach: tuple[int, ...], winners: Sequence[int], open_: list[int]) -> Placing:
        """Each win goes one column further, and at least as far as the first open one."""
        if not winners:
            return Placing((), reach)
        (side,) = winners
        reached = list(reach)
        reached[side] = min(max(reach[side], open_[0]) + 1, self.columns)
        return Placing(tuple(index for index in open_ if index < reached[side]), tuple(reached))

    def is_doubled(self, column: int) -> bool:
        return self.rules.third_column_double and column == 2

    def winner(self, finals: Sequence[int], last_columns_winner: int) -> int:
        return last_columns_winner if finals[0] == finals[1] else finals.index(max(finals))
