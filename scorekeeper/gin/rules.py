"""A game's settings. Each is declared once, here, in the order in which it is shown."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from enum import StrEnum
from typing import Any

from scorekeeper.i18n import Message

from .setting_kinds import Amount, OneOf, Setting, Switch, WholeNumber

MAX_ROUNDS = 20_000
MAX_BOXES = 999
MAX_POINTS = 1_000_000
MAX_OPENING = 100_000_000
_BONUS = WholeNumber(0, 10_000)
_BOXES = WholeNumber(0, 10)


class Scoring(StrEnum):
    CLASSIC = "classic"
    PENALTY = "penalty"
    MELDS = "melds"


class Shutout(StrEnum):
    NONE = "none"
    DOUBLE_GAME_BONUS = "double_game_bonus"
    DOUBLE_POINTS = "double_points"
    DOUBLE_EVERYTHING = "double_everything"


class NextDealer(StrEnum):
    ALTERNATE = "alternate"
    WINNER = "winner"
    LOSER = "loser"


def _if_set(message: Message) -> Callable[[Any], Message | None]:
    """Return a function that words a setting's `value`, unless that is zero, off or empty."""
    return lambda value: message.with_values(value=value) if value else None


def _if_staked(message: Message) -> Callable[[Any], Message | None]:
    return lambda value: message.with_values(value=Decimal(value)) if value else None


def _if_given(message: Message) -> Callable[[Any], Message | None]:
    """As `_if_set`, but zero is shown too."""
    return lambda value: None if value is None else message.with_values(value=value)


def _knock_limit_in_brief(limit: int) -> Message:
    return Message("knock with %(value)d or less", value=limit) if limit else Message("gin only")


def _gin_boxes_explained(boxes: int) -> Message | None:
    message = Message.counted(
        "A gin or a big gin earns %(num)d extra box.",
        "A gin or a big gin earns %(num)d extra boxes.",
        boxes,
    )
    return message if boxes else None


def _undercut_boxes_explained(boxes: int) -> Message | None:
    message = Message.counted(
        "An undercut earns %(num)d extra box.", "An undercut earns %(num)d extra boxes.", boxes
    )
    return message if boxes else None


@dataclass(frozen=True, slots=True)
class Rules:
    preset: str = "standard"
    scoring: Scoring = Setting(
        OneOf(
            {
                Scoring.CLASSIC: Message("Classic scoring"),
                Scoring.PENALTY: Message("Penalty scoring"),
                Scoring.MELDS: Message("Meld scoring"),
            }
        ),
        Message("Scoring"),
    ).defaulting_to(Scoring.CLASSIC)
    captain: bool = Setting(
        Switch(),
        Message("Captains: one player against the rest"),
        needs=["is_classic", "has_several_opponents"],
    ).defaulting_to(False)
    target: int | None = Setting(
        WholeNumber(1, MAX_POINTS, optional=True),
        Message("Target"),
        Message("Empty for none"),
    ).defaulting_to(100)
    round_limit: int | None = Setting(
        WholeNumber(1, MAX_ROUNDS, optional=True),
        Message("Number of rounds"),
        Message("Empty for no limit"),
        needs=["has_one_column"],
    ).defaulting_to(None)
    knock_limit: int = Setting(
        WholeNumber(0, 10),
        Message("Knock limit"),
        Message("0 allows gin only"),
        brief=_knock_limit_in_brief,
        needs=["goes_out", "has_no_upcard"],
    ).defaulting_to(10)
    oklahoma: bool = Setting(
        Switch(),
        Message("Oklahoma: the upcard sets the knock limit"),
        brief=_if_set(Message("the upcard sets the knock limit")),
        needs=["goes_out"],
    ).defaulting_to(False)
    ace_gin_only: bool = Setting(
        Switch(),
        Message("An ace allows gin only"),
        brief=_if_set(Message("an ace allows gin only")),
        explained=_if_set(Message("If the upcard is an ace, only gin ends the round.")),
        needs=["has_upcard"],
    ).defaulting_to(True)
    spades_double: bool = Setting(
        Switch(),
        Message("A spade doubles the round"),
        brief=_if_set(Message("spades double")),
        explained=_if_set(Message("If the upcard is a spade, the round's points are doubled.")),
        needs=["has_upcard"],
    ).defaulting_to(True)
    gin_bonus: int = Setting(
        _BONUS,
        Message("Gin bonus"),
        brief=_if_given(Message("gin %(value)d")),
    ).defaulting_to(25)
    big_gin_bonus: int | None = Setting(
        WholeNumber(0, 10_000, optional=True),
        Message("Big gin bonus"),
        Message("Empty for the same as gin"),
        brief=_if_given(Message("big gin %(value)d")),
        needs=["goes_out"],
    ).defaulting_to(31)
    knock_bonus: int = Setting(
        _BONUS,
        Message("Knock bonus"),
        brief=_if_set(Message("knock %(value)d")),
        needs=["knocks"],
    ).defaulting_to(0)
    undercut_bonus: int = Setting(
        _BONUS,
        Message("Undercut bonus"),
        brief=_if_given(Message("undercut %(value)d")),
        needs=["knocks"],
    ).defaulting_to(25)
    tie_undercuts: bool = Setting(
        Switch(),
        Message("A tie is an undercut"),
        brief=lambda is_on: None if is_on else Message("a tie goes to the knocker"),
        needs=["knocks"],
    ).defaulting_to(True)
    box_bonus: int = Setting(
        _BONUS,
        Message("Box bonus"),
        Message("At the end, for each round won"),
        brief=_if_set(Message("box %(value)d")),
        explained=_if_set(
            Message("In the final tally, each side adds a box of %(value)d for each round it won.")
        ),
        needs=["ends"],
    ).defaulting_to(25)
    gin_boxes: int = Setting(
        _BOXES,
        Message("Extra boxes for gin"),
        Message("Commonly 2"),
        brief=_if_set(Message("extra boxes for gin: %(value)d")),
        explained=_gin_boxes_explained,
        needs=["is_classic", "ends", "has_box_bonus"],
    ).defaulting_to(0)
    undercut_boxes: int = Setting(
        _BOXES,
        Message("Extra boxes for an undercut"),
        Message("Commonly 1"),
        brief=_if_set(Message("extra boxes for an undercut: %(value)d")),
        explained=_undercut_boxes_explained,
        needs=["is_classic", "ends", "has_box_bonus", "knocks"],
    ).defaulting_to(0)
    spades_double_boxes: bool = Setting(
        Switch(),
        Message("A spade doubles the extra boxes"),
        brief=_if_set(Message("spades double extra boxes")),
        explained=_if_set(Message("A round that a spade doubles earns twice its extra boxes.")),
        needs=["is_classic", "ends", "has_box_bonus", "doubles_spades"],
    ).defaulting_to(False)
    game_bonus: int = Setting(
        _BONUS,
        Message("Game bonus"),
        Message("At the end, for the winner"),
        brief=_if_set(Message("game %(value)d")),
        explained=_if_set(
            Message("In the final tally, the winner adds a game bonus of %(value)d.")
        ),
        needs=["ends"],
    ).defaulting_to(100)
    shutout: Shutout = Setting(
        OneOf(
            {
                Shutout.NONE: Message("No extra"),
                Shutout.DOUBLE_GAME_BONUS: Message("Game bonus doubled"),
                Shutout.DOUBLE_POINTS: Message("Points doubled"),
                Shutout.DOUBLE_EVERYTHING: Message("Everything doubled (a schneider)"),
            }
        ),
        Message("Shutout"),
        Message("When the loser has won no round"),
        brief={
            Shutout.DOUBLE_GAME_BONUS: Message("shutout: game bonus doubled"),
            Shutout.DOUBLE_POINTS: Message("shutout: points doubled"),
            Shutout.DOUBLE_EVERYTHING: Message("shutout: everything doubled"),
        }.get,
        explained={
            Shutout.DOUBLE_GAME_BONUS: Message(
                "If the loser won no round and no points, it is a shutout: "
                "the winner's game bonus is doubled."
            ),
            Shutout.DOUBLE_POINTS: Message(
                "If the loser won no round and no points, it is a shutout: "
                "the winner's points are doubled."
            ),
            Shutout.DOUBLE_EVERYTHING: Message(
                "If the loser won no round and no points, it is a shutout, or schneider: "
                "the winner's whole tally is doubled."
            ),
        }.get,
        needs=["ends", "has_two_sides"],
    ).defaulting_to(Shutout.DOUBLE_POINTS)
    hollywood: bool = Setting(
        Switch(),
        Message("Hollywood: three games at once"),
        needs=["is_classic", "has_two_sides"],
    ).defaulting_to(False)
    third_column_double: bool = Setting(
        Switch(),
        Message("The third game counts double"),
        brief=_if_set(Message("game 3 counts double")),
        explained=_if_set(Message("Both final tallies of game 3 are doubled, after any shutout.")),
        needs=["ends", "has_three_columns"],
    ).defaulting_to(False)
    next_dealer: NextDealer = Setting(
        OneOf(
            {
                NextDealer.ALTERNATE: Message("Take turns"),
                NextDealer.WINNER: Message("The winner"),
                NextDealer.LOSER: Message("The loser"),
            }
        ),
        Message("Who deals next"),
        explained={
            NextDealer.ALTERNATE: Message("The two who play take turns to deal."),
            NextDealer.WINNER: Message("The winner of a round deals the next."),
            NextDealer.LOSER: Message("The loser of a round deals the next."),
        }.get,
        needs=["deals_by_rule"],
    ).defaulting_to(NextDealer.ALTERNATE)
    stake: str | None = Setting(
        Amount(),
        Message("Stake per point"),
        Message("Such as 0.05 or $0.25"),
        brief=_if_staked(Message("%(value)s a point")),
        explained=_if_set(
            Message("Each side pays every side ahead of it %(value)s a point for the difference.")
        ),
    ).defaulting_to(None)
    game_stake: str | None = Setting(
        Amount(),
        Message("Stake for the game"),
        Message("Each loser pays it to the winner"),
        brief=_if_staked(Message("%(value)s a game")),
        explained=_if_set(Message("Each loser pays the winner %(value)s for each game.")),
        needs=["ends"],
    ).defaulting_to(None)

    @property
    def is_running_tally(self) -> bool:
        return self.target is None and self.round_limit is None

    def without_stakes(self) -> "Rules":
        return replace(self, stake=None, game_stake=None)

    def settings(self) -> dict[str, Any]:
        """Return the settings as they are stored and exported. `make_rules` reads them back."""
        return {"preset": self.preset} | {name: getattr(self, name) for name in SETTINGS}


SETTINGS: dict[str, Setting] = {
    field.name: field.metadata["setting"] for field in fields(Rules) if field.metadata
}
WAY_SETTINGS = ("scoring", "captain")
"""These settings choose the way of play, so they have no field and cannot change during a game."""
