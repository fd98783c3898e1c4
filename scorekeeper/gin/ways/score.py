"""What a way of play makes of one round."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.gin.rounds import GoOut, Result
from scorekeeper.i18n import Message

_WITH_RESULT = {
    Result.KNOCK: Message("knock, %(arithmetic)s"),
    Result.UNDERCUT: Message("undercut, %(arithmetic)s"),
    Result.GIN: Message("gin, %(arithmetic)s"),
    Result.BIG_GIN: Message("big gin, %(arithmetic)s"),
}


@dataclass(init=False)
class Working:
    """How a round's points come about, step by step. `str` words it."""

    steps: tuple[Message, ...]

    def __init__(self, *steps: Message) -> None:
        self.steps = steps

    def __str__(self) -> str:
        return "; ".join(map(str, self.steps))


class Showdown(NamedTuple):
    """A knock or gin at one table, the seats that won it, and the bonus in their points."""

    play: GoOut
    result: Result
    winners: tuple[int, ...]
    bonus: int


class Score(NamedTuple):
    """`points` and `winners` are by side. `extra_boxes` go to the winner."""

    result: Result
    points: tuple[int, ...]
    winners: tuple[int, ...]
    working: Working
    showdowns: tuple[Showdown, ...] = ()
    extra_boxes: int = 0
    net: str = ""
    """The net of a round at two tables, such as “35 − 7”."""
    boxes: tuple[int, ...] = ()
    """By side, if the round states them."""


def result_step(result: Result, arithmetic: Message | str) -> Message:
    return _WITH_RESULT[result].with_values(arithmetic=arithmetic)


def single_highest(points: Sequence[int]) -> tuple[int, ...]:
    best = max(points)
    return (points.index(best),) if best > 0 and points.count(best) == 1 else ()
