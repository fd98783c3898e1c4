"""What happened in a round: the facts that players enter. Players are known by seat, from 0."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from .hands.cards import Cards


class Result(StrEnum):
    KNOCK = "knock"
    UNDERCUT = "undercut"
    GIN = "gin"
    BIG_GIN = "big_gin"
    DRAW = "draw"
    POINTS = "points"
    TABLES = "tables"
    MELDS = "melds"
    UNCOUNTED = "uncounted"


class Upcard(NamedTuple):
    value: int
    spade: bool = False


class Seating(NamedTuple):
    """Who deals, and who sits at each table."""

    dealer: int
    tables: tuple[tuple[int, ...], ...]


class ShownCards(NamedTuple):
    """The hands that were counted from their cards, and the knocker's melds as laid down."""

    hands: Mapping[int, Cards]
    melds: tuple[Cards, ...] = ()


class MeldCount(NamedTuple):
    runs: int
    sets: int
    deadwood: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Round:
    """Rounds are equal when they score alike, whatever their times or cards."""

    seating: Seating | None = field(default=None, compare=False)
    cards: ShownCards | None = field(default=None, compare=False)
    entered: datetime.datetime | None = field(default=None, compare=False)
    """When the round was entered, by the players' own clock."""


@dataclass(frozen=True, slots=True)
class GoOut(Round):
    """A knock, or gin if the knocker's deadwood is 0."""

    by: int
    deadwood: Mapping[int, int]
    big_gin: bool = False
    upcard: Upcard | None = None


@dataclass(frozen=True, slots=True)
class Draw(Round):
    pass


@dataclass(frozen=True, slots=True)
class Points(Round):
    points: Mapping[int, int]
    correction: bool = False
    boxes: Mapping[int, int] = field(default_factory=dict)
    """With a final score from paper, the boxes that came with it, in place of the usual one."""


@dataclass(frozen=True, slots=True)
class Tables(Round):
    """A partnership's round. The first table is the one at which seat 0 plays."""

    tables: tuple[Round, ...]


@dataclass(frozen=True, slots=True)
class Melds(Round):
    hands: Mapping[int, MeldCount]


@dataclass(frozen=True, slots=True)
class Deal:
    """What is known so far of the round in play. The mappings are by table."""

    seating: Seating | None = None
    upcards: Mapping[int, Upcard] = field(default_factory=dict)
    finished: Mapping[int, Round] = field(default_factory=dict)


def at_tables(round_: Round) -> tuple[Round, ...]:
    """What happened at each table. Most rounds have one."""
    return round_.tables if isinstance(round_, Tables) else (round_,)


def counts_of(round_: Round, seat: int) -> tuple[int, ...]:
    """The counts entered for one player, if any."""
    for play in at_tables(round_):
        if isinstance(play, GoOut) and seat in play.deadwood:
            return (play.deadwood[seat],)
        if isinstance(play, Melds):
            return play.hands[seat]
    return ()


def is_correction(round_: Round) -> bool:
    return isinstance(round_, Points) and round_.correction
