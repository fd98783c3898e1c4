"""Rounds to and from JSON values.

A game file names the players. The database and the browser use the same shape with seat
numbers, so that renaming a player touches no round.
"""

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from scorekeeper.gin.hands.cards import check_apart, code, parse_cards, parse_meld
from scorekeeper.gin.names import fold
from scorekeeper.gin.refusals import CardError, GinError, RoundError, quoted
from scorekeeper.gin.rounds import (
    Deal,
    Draw,
    GoOut,
    MeldCount,
    Melds,
    Points,
    Round,
    Seating,
    ShownCards,
    Tables,
    Upcard,
)
from scorekeeper.gin.rules import MAX_BOXES, MAX_OPENING, MAX_POINTS
from scorekeeper.i18n import Message

from .shapes import Json, as_flag, as_list, as_object, without_empty

_T = TypeVar("_T")
_KEYS = frozenset(
    {"outcome", "by", "deadwood", "upcard", "spade", "points", "correction", "tables", "hands"}
    | {"boxes", "seating", "cards", "entered"}
)
# Each kind of number has a message for when it is missing, and one for when it is not whole.
_NUMBER_FAULTS = {
    "deadwood": (
        Message("%(name)s's deadwood is missing."),
        Message("%(name)s's deadwood must be a whole number, not %(given)s."),
    ),
    "points": (
        Message("%(name)s's points are missing."),
        Message("%(name)s's points must be a whole number, not %(given)s."),
    ),
    "runs": (
        Message("%(name)s's count of cards in runs is missing."),
        Message("%(name)s's count of cards in runs must be a whole number, not %(given)s."),
    ),
    "sets": (
        Message("%(name)s's count of cards in sets is missing."),
        Message("%(name)s's count of cards in sets must be a whole number, not %(given)s."),
    ),
}


class RoundJson:
    def __init__(self, players: Sequence[str], *, by_seat: bool = False) -> None:
        self._players = players
        self._labels: Sequence[str | int] = range(len(players)) if by_seat else players
        self._seats = {str(label): seat for seat, label in enumerate(self._labels)}

    def read(self, data: object) -> Round:
        """Check only the round's shape. The way of play decides whether it can have happened."""
        data = as_object(data, Message("A round"), _KEYS)
        round_ = self._read_outcome(data)
        if data.get("seating") is not None:
            round_ = replace(round_, seating=self.read_seating(data["seating"]))
        if data.get("cards") is not None:
            round_ = replace(round_, cards=self._read_cards(data["cards"]))
        if entered := _read_time(data.get("entered")):
            round_ = replace(round_, entered=entered)
        return round_

    def write(self, round_: Round) -> Json:
        data: Json
        match round_:
            case GoOut(by, deadwood, big_gin, upcard):
                gin = "big_gin" if big_gin else "gin"
                outcome = "knock" if deadwood[by] else gin
                counts = {seat: count for seat, count in deadwood.items() if count or seat != by}
                data = {"outcome": outcome, "by": self._labels[by], "deadwood": self.keyed(counts)}
                if upcard:
                    data |= write_upcard(upcard)
            case Points(points, correction, boxes):
                data = {"outcome": "points", "points": self.keyed(points)}
                if boxes:
                    data["boxes"] = self.keyed(boxes)
                if correction:
                    data["correction"] = True
            case Tables(tables):
                data = {"outcome": "tables", "tables": [self.write(play) for play in tables]}
            case Melds(hands):
                hands_data = {seat: hand._asdict() for seat, hand in hands.items()}
                data = {"outcome": "melds", "hands": self.keyed(hands_data)}
            case _:
                data = {"outcome": "draw"}
        if round_.seating:
            data["seating"] = self.write_seating(round_.seating)
        if round_.cards:
            data["cards"] = {
                "hands": self.keyed({s: code(hand) for s, hand in round_.cards.hands.items()}),
                "melds": [code(meld) for meld in round_.cards.melds],
            }
        if round_.entered:
            data["entered"] = round_.entered.isoformat(timespec="seconds")
        return data

    def read_deal(self, data: object) -> Deal:
        data = as_object(
            data, Message("The round in play"), frozenset({"seating", "upcards", "finished"})
        )
        return Deal(
            self.read_seating(data["seating"]) if data.get("seating") else None,
            _by_table(
                data.get("upcards", {}), lambda up: read_upcard(as_object(up, Message("An upcard")))
            ),
            _by_table(data.get("finished", {}), self.read),
        )

    def write_deal(self, deal: Deal) -> Json:
        data = {
            "seating": deal.seating and self.write_seating(deal.seating),
            "upcards": {str(table): write_upcard(up) for table, up in deal.upcards.items()},
            "finished": {str(table): self.write(play) for table, play in deal.finished.items()},
        }
        return without_empty(data)

    def read_seating(self, data: object) -> Seating:
        data = as_object(data, Message("The seating"))
        tables = tuple(
            tuple(
                sorted(
                    self.seat(player, "seating") for player in as_list(table, Message("A table"))
                )
            )
            for table in as_list(data.get("tables"), Message("The seating's tables"))
        )
        return Seating(self.seat(data.get("dealer"), "seating"), tables)

    def write_seating(self, seating: Seating) -> Json:
        tables = [[self._labels[seat] for seat in table] for table in seating.tables]
        return {"dealer": self._labels[seating.dealer], "tables": tables}

    def read_opening(self, data: object) -> dict[int, int]:
        return self._read_points(data, "opening", MAX_OPENING)

    def _read_points(self, data: object, field: str, limit: int) -> dict[int, int]:
        points = self._numbers(data, field, "points")
        for seat, amount in points.items():
            if abs(amount) > limit:
                raise RoundError(
                    Message(
                        "%(name)s's points must lie within ±%(max)s.",
                        name=self._players[seat],
                        max=limit,
                    ),
                    f"{field}.{seat}",
                )
        return points

    def _read_boxes(self, data: Json) -> dict[int, int]:
        counts = as_object(data.get("boxes", {}), "“boxes”")
        if not all(type(count) is int and 0 <= count <= MAX_BOXES for count in counts.values()):
            message = Message("Boxes are whole numbers from 0 to %(max)d.", max=MAX_BOXES)
            raise RoundError(message, "boxes")
        return {self.seat(name, "boxes"): count for name, count in counts.items()}

    def seat(self, label: object, field: str) -> int:
        if isinstance(label, str | int):
            if (seat := self._seats.get(str(label))) is not None:
                return seat
            for known, seat in self._seats.items():
                if fold(known) == fold(str(label)):
                    return seat
        raise RoundError(
            Message("%(name)s is not a player in this game.", name=quoted(label)), field
        )

    def keyed(self, by_seat: Mapping[int, Any]) -> Json:
        return {str(self._labels[seat]): by_seat[seat] for seat in sorted(by_seat)}

    def _by_seat(self, data: object, field: str) -> dict[int, Any]:
        data = as_object(data, f"“{field}”")
        by_seat = {self.seat(label, field): value for label, value in data.items()}
        if len(by_seat) < len(data):
            raise RoundError(Message("A player is named twice in “%(key)s”.", key=field), field)
        return by_seat

    def _numbers(self, data: object, field: str, what: str) -> dict[int, int]:
        return {
            seat: self._whole(value, seat, what, f"{field}.{seat}")
            for seat, value in self._by_seat(data, field).items()
        }

    def _whole(self, value: object, seat: int, what: str, field: str) -> int:
        if type(value) is int or (isinstance(value, float) and value.is_integer()):
            return int(value)
        missing, not_whole = _NUMBER_FAULTS[what]
        fault = missing if value is None else not_whole
        raise RoundError(fault.with_values(name=self._players[seat], given=quoted(value)), field)

    def _read_outcome(self, data: Json) -> Round:
        match outcome := data.get("outcome"):
            case "knock" | "gin" | "big_gin":
                return self._read_going_out(data, outcome)
            case "draw":
                return Draw()
            case "points":
                points = self._read_points(data.get("points", {}), "points", MAX_POINTS)
                if not points:
                    raise RoundError(Message("Give points to at least one player."), "points")
                return Points(points, as_flag(data, "correction"), self._read_boxes(data))
            case "tables":
                return self._read_tables(as_list(data.get("tables"), "“tables”"))
            case "melds":
                hands = self._by_seat(data.get("hands", {}), "hands")
                return Melds({seat: self._read_hand(hand, seat) for seat, hand in hands.items()})
            case None:
                raise RoundError(
                    Message("Say how the round ended: its outcome is missing."), "outcome"
                )
        raise RoundError(
            Message("A round cannot end in %(given)s.", given=quoted(outcome)), "outcome"
        )

    def _read_going_out(self, data: Json, outcome: str) -> GoOut:
        if data.get("by") is None:
            raise RoundError(Message("Say who went out."), "by")
        by = self.seat(data["by"], "by")
        deadwood = self._numbers(data.get("deadwood", {}), "deadwood", "deadwood")
        if outcome == "knock":
            deadwood[by] = self._whole(deadwood.get(by), by, "deadwood", f"deadwood.{by}")
        if deadwood.setdefault(by, 0) and outcome != "knock":
            raise RoundError(
                Message(
                    "%(name)s cannot go gin with deadwood of %(count)d.",
                    name=self._players[by],
                    count=deadwood[by],
                ),
                f"deadwood.{by}",
            )
        upcard = None if data.get("upcard") is None else read_upcard(data)
        return GoOut(by, deadwood, outcome == "big_gin", upcard)

    def _read_tables(self, tables: list[Any]) -> Tables:
        plays = []
        for table, data in enumerate(tables):
            try:
                if as_object(data, Message("A table")).get("outcome") == "tables":
                    raise RoundError(Message("A table ends in a knock, gin or a draw."), "outcome")
                plays.append(self.read(data))
            except GinError as error:
                raise RoundError(error.message, f"tables.{table}.{error.field}") from None
        # A draw names nobody, so it takes whichever place the other table leaves.
        plays.sort(key=lambda play: min(play.deadwood) if isinstance(play, GoOut) else 0.5)
        return Tables(tuple(plays))

    def _read_hand(self, data: object, seat: int) -> MeldCount:
        data = as_object(data, Message("A hand"))
        return MeldCount._make(
            self._whole(data.get(key), seat, key, f"hands.{seat}.{key}")
            for key in MeldCount._fields
        )

    def _read_cards(self, data: object) -> ShownCards:
        data = as_object(data, "“cards”")
        typed = self._by_seat(data.get("hands", {}), "cards")
        hands = {seat: parse_cards(str(hand)) for seat, hand in typed.items()}
        melds = tuple(parse_meld(str(meld)) for meld in as_list(data.get("melds", []), "“melds”"))
        check_apart(*hands.values())
        check_apart(*melds)
        if any(hand.bit_count() > 11 for hand in hands.values()):
            raise CardError(Message("A hand holds eleven cards at most."), "cards")
        return ShownCards(hands, melds)


def read_upcard(data: Json) -> Upcard:
    value = data.get("upcard")
    if type(value) is not int or not 1 <= value <= 10:
        raise RoundError(
            Message("An upcard counts 1 to 10, not %(given)s.", given=quoted(value)), "upcard"
        )
    return Upcard(value, as_flag(data, "spade"))


def write_upcard(upcard: Upcard) -> Json:
    return {"upcard": upcard.value, "spade": True} if upcard.spade else {"upcard": upcard.value}


def _read_time(value: object) -> datetime.datetime | None:
    """A time that cannot be read is dropped: it bears on no score."""
    try:
        return datetime.datetime.fromisoformat(str(value)).replace(tzinfo=None) if value else None
    except ValueError:
        return None


def _by_table(data: object, read: Callable[[object], _T]) -> dict[int, _T]:
    data = as_object(data, Message("A list by table"))
    if not data.keys() <= {"0", "1"}:
        raise RoundError(Message("Tables are numbered 0 and 1."))
    return {int(table): read(value) for table, value in data.items()}
