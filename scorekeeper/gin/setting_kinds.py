"""What a scoring setting declares about itself, and the kinds of value that one can take."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING, Any, TypeVar

from scorekeeper.i18n import Message

from .refusals import RulesError, quoted

if TYPE_CHECKING:
    from .ways import Way

_T = TypeVar("_T")

# What a setting can need of a game. static/play/gin/settings.js has the same table.
_NEEDS: dict[str, Callable[["Way"], bool]] = {
    "is_classic": lambda way: way.rules.scoring == "classic",
    "has_several_opponents": lambda way: len(way.players) > 2,
    "has_two_sides": lambda way: len(way.sides) == 2,
    "has_one_column": lambda way: way.layout.columns == 1,
    "has_three_columns": lambda way: way.layout.columns == 3,
    "goes_out": lambda way: not way.counts_melds,
    "knocks": lambda way: not way.counts_melds and way.rules.knock_limit > 0,
    "has_upcard": lambda way: way.uses_upcard,
    "has_no_upcard": lambda way: not way.uses_upcard,
    "doubles_spades": lambda way: way.uses_upcard and way.rules.spades_double,
    "ends": lambda way: not way.rules.is_running_tally,
    "has_box_bonus": lambda way: way.rules.box_bonus > 0,
    "deals_by_rule": lambda way: way.deals_by_rule,
}


@dataclass(frozen=True)
class WholeNumber:
    low: int
    high: int
    optional: bool = False

    def checked(self, name: str, value: object) -> int | None:
        if value is None and self.optional:
            return None
        if type(value) is int and self.low <= value <= self.high:
            return value
        message = Message(
            "The setting %(name)s must be a whole number from %(low)s to %(high)s, not %(given)s.",
            name=name,
            low=self.low,
            high=self.high,
            given=_as_given(value),
        )
        raise RulesError(message, name)


@dataclass(frozen=True)
class Switch:
    def checked(self, name: str, value: object) -> bool:
        if isinstance(value, bool):
            return value
        message = Message(
            "The setting %(name)s must be true or false, not %(given)s.",
            name=name,
            given=_as_given(value),
        )
        raise RulesError(message, name)


@dataclass(frozen=True)
class OneOf:
    labels: Mapping[StrEnum, Message]

    def checked(self, name: str, value: object) -> StrEnum:
        for option in self.labels:
            if option == value:
                return option
        message = Message(
            "The setting %(name)s must be one of %(options)s, not %(given)s.",
            name=name,
            options=", ".join(self.labels),
            given=_as_given(value),
        )
        raise RulesError(message, name)


@dataclass(frozen=True)
class Amount:
    """Money, as a decimal string so that it stays exact. An amount of zero is none."""

    def checked(self, name: str, value: object) -> str | None:
        if value is None:
            return None
        if isinstance(value, str) and re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,6})?", value):
            return value if Decimal(value) else None
        message = Message(
            'The setting %(name)s must be a decimal number in quotes, such as "0.05", '
            "not %(given)s.",
            name=name,
            given=_as_given(value),
        )
        raise RulesError(message, name)


@dataclass(frozen=True)
class Setting:
    """Validation, the form's field and the line in the rules all follow from this."""

    kind: WholeNumber | Switch | OneOf | Amount
    label: Message
    hint: Message | None = None
    brief: Callable[[Any], Message | None] = lambda value: None
    """Turns the value into its few words in the rules in brief, such as “gin 25”."""
    explained: Callable[[Any], Message | None] = lambda value: None
    """Turns the value into its sentence on the rules page, unless the way of play explains it."""
    needs: Sequence[str] = ()
    """Names in `_NEEDS`. The setting is offered and shown only in a game that meets them all."""

    def applies(self, way: "Way") -> bool:
        return all(_NEEDS[need](way) for need in self.needs)

    def defaulting_to(self, default: _T) -> _T:
        """Return a field for `Rules`, with this setting and default."""
        return field(default=default, metadata={"setting": self})


def _as_given(value: object) -> str:
    if isinstance(value, str | bool | None):
        return quoted(json.dumps(value, ensure_ascii=False))
    return quoted(value)
