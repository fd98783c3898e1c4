"""What every way of play shares."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from scorekeeper.gin.refusals import RoundError
from scorekeeper.gin.rounds import Draw, GoOut, Points, Result, Round, Seating, Upcard
from scorekeeper.gin.rules import SETTINGS, NextDealer, Rules, Scoring
from scorekeeper.i18n import Message

from .layouts import Layout
from .score import Score, Working, single_highest

MAX_DEADWOOD = {10: 98, 7: 70}
Seats = tuple[int, ...]


class Way(ABC):
    name: ClassVar[str]
    title: ClassVar[Message]
    scoring: ClassVar[Scoring]
    player_counts: ClassVar[tuple[int, ...]]
    hand_size = 10
    ends_below_zero = False
    counts_melds = False
    count_names: tuple[str, ...] = ("deadwood",)

    def __init__(self, players: tuple[str, ...], rules: Rules) -> None:
        self.players: tuple[str, ...] = players
        self.rules: Rules = rules
        self.seats = tuple(range(len(players)))
        self.sides: tuple[Seats, ...] = self._sides()
        self.side_of = {seat: side for side, seats in enumerate(self.sides) for seat in seats}
        self.side_names = tuple(map(self.name_of, self.sides))
        self.max_deadwood = MAX_DEADWOOD[self.hand_size]
        self.uses_upcard: bool = rules.oklahoma
        self.layout: Layout = Layout(rules)

    @classmethod
    def suits(cls, rules: Rules) -> bool:
        """Whether these rules ask for this way, given the right number of players."""
        return cls.scoring is rules.scoring and not rules.captain

    @property
    def deals_by_rule(self) -> bool:
        """Whether the setting `next_dealer` decides who deals."""
        return len(self.seats) == 2 or self.rules.captain

    def name_of(self, seats: Seats) -> str:
        return " & ".join(self.players[seat] for seat in seats)

    def parties(self, side: int) -> tuple[Seats, ...]:
        """Who pays or gets a side's whole stake: partners together, a captain's opponents each."""
        return (self.sides[side],)

    def brief(self, setting: str) -> list[Message]:
        """What the rules in brief say of one setting."""
        declared = SETTINGS[setting]
        line = declared.brief(getattr(self.rules, setting)) if declared.applies(self) else None
        return [line] if line else []

    def score(self, round_: Round) -> Score:
        """Score any round, or raise RoundError if it cannot have happened."""
        if isinstance(round_, Draw):
            return Score(Result.DRAW, (0,) * len(self.sides), (), Working(Message("draw")))
        if isinstance(round_, Points):
            return self._score_points(round_)
        return self._score_play(round_)

    def score_table(self, play: Round, table: int) -> Score:
        """Score what one table reports. With a single table, that is the round."""
        return self.score(play)

    def first_seating(self, dealer: int) -> Seating:
        return Seating(dealer, (self.seats,))

    def seatings(self, current: Seating) -> list[Seating]:
        """Return the seatings that players can choose in place of the proposed one."""
        return []

    def can_seat(self, seating: Seating) -> bool:
        choices = self.seatings(seating)
        return seating in choices if choices else seating.tables == (self.seats,)

    def next_seating(self, seating: Seating, round_: Round, score: Score) -> Seating:
        if score.result is Result.DRAW:
            return seating
        if self.deals_by_rule:
            return Seating(self._next_dealing_side(seating.dealer, score), seating.tables)
        return Seating((seating.dealer + 1) % len(self.seats), seating.tables)

    def knock_limit(self, upcard: Upcard | None) -> int:
        """In Oklahoma the first upcard sets it."""
        if not self.uses_upcard or upcard is None:
            return self.rules.knock_limit
        return 0 if upcard.value == 1 and self.rules.ace_gin_only else upcard.value

    def doubles(self, play: GoOut) -> bool:
        spade = play.upcard is not None and play.upcard.spade
        return spade and self.uses_upcard and self.rules.spades_double

    @abstractmethod
    def _score_play(self, round_: Round) -> Score:
        """Score a round that was played out, which is any but a draw or points alone."""

    def _sides(self) -> tuple[Seats, ...]:
        return tuple((seat,) for seat in self.seats)

    def _next_dealing_side(self, dealt: int, score: Score) -> int:
        """Return which of two sides deals next."""
        if len(score.winners) != 1 or self.rules.next_dealer is NextDealer.ALTERNATE:
            return 1 - dealt
        winner = score.winners[0]
        return winner if self.rules.next_dealer is NextDealer.WINNER else 1 - winner

    def _score_points(self, round_: Points) -> Score:
        points = self._by_side(round_.points)
        self.layout.check_points(points, correction=round_.correction)
        if round_.correction:
            return Score(Result.POINTS, points, (), Working(Message("correction")))
        score = Score(Result.POINTS, points, single_highest(points), Working(Message("points")))
        return score._replace(boxes=self._by_side(round_.boxes)) if round_.boxes else score

    def _by_side(self, by_seat: Mapping[int, int]) -> tuple[int, ...]:
        return tuple(sum(by_seat.get(seat, 0) for seat in side) for side in self.sides)

    def _going_out(self, round_: Round) -> GoOut:
        """The round as a knock or gin, with its counts checked."""
        if not isinstance(round_, GoOut):
            message = Message("This game's rounds end in a knock, gin or a draw.")
            raise RoundError(message, "outcome")
        for seat, count in round_.deadwood.items():
            if not 0 <= count <= self.max_deadwood:
                message = Message(
                    "%(name)s's deadwood cannot be %(count)d. A hand holds 0 to %(max)d.",
                    name=self.players[seat],
                    count=count,
                    max=self.max_deadwood,
                )
                raise RoundError(message, f"deadwood.{seat}")
        if self.uses_upcard and round_.upcard is None:
            raise RoundError(Message("In Oklahoma, a knock or gin needs the upcard."), "upcard")
        count, limit = round_.deadwood[round_.by], self.knock_limit(round_.upcard)
        if count > limit:
            if limit:
                message = Message("%(name)s cannot knock with %(count)d: the limit is %(limit)d.")
            else:
                message = Message("%(name)s cannot knock with %(count)d: only gin ends this round.")
            message = message.with_values(name=self.players[round_.by], count=count, limit=limit)
            raise RoundError(message, f"deadwood.{round_.by}")
        return round_

    def _missing_deadwood(self, seat: int) -> RoundError:
        message = Message("%(name)s's deadwood is missing.", name=self.players[seat])
        return RoundError(message, f"deadwood.{seat}")

    def _outcome(self, play: GoOut, least_opposing: int) -> tuple[Result, int]:
        """How going out ended, and the bonus for it."""
        rules, count = self.rules, play.deadwood[play.by]
        if play.big_gin:
            bonus = rules.big_gin_bonus
            return Result.BIG_GIN, rules.gin_bonus if bonus is None else bonus
        if count == 0:
            return Result.GIN, rules.gin_bonus
        if least_opposing < count or (least_opposing == count and rules.tie_undercuts):
            return Result.UNDERCUT, rules.undercut_bonus
        return Result.KNOCK, rules.knock_bonus
