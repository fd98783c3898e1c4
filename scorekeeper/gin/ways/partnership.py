"""Two sides of two, at two tables whose scores are netted."""

from scorekeeper.gin.names import short
from scorekeeper.gin.refusals import RoundError
from scorekeeper.gin.rounds import Draw, GoOut, Result, Round, Seating, Tables, at_tables
from scorekeeper.i18n import Message

from .classic import Classic
from .score import Score, Working, single_highest
from .way import Seats

_STRAIGHT = ((0, 2), (1, 3))
_CROSSED = ((0, 3), (1, 2))


class Partnership(Classic):
    name = "partnership"
    title = Message("Partners")
    player_counts = (4,)

    def score_table(self, play: Round, table: int) -> Score:
        if isinstance(play, Draw):
            return self.score(play)
        score = super()._score_play(play)
        first, second = sorted(score.showdowns[0].play.deadwood)
        if self.side_of[first] == self.side_of[second]:
            message = Message(
                "%(first)s and %(second)s are partners, so they do not play at one table.",
                first=self.players[first],
                second=self.players[second],
            )
            raise RoundError(message, "deadwood")
        if first != table:
            raise RoundError(self._at_both_tables(first), "deadwood")
        return score

    def first_seating(self, dealer: int) -> Seating:
        return Seating(dealer, _STRAIGHT)

    def seatings(self, current: Seating) -> list[Seating]:
        return [Seating(current.dealer, _STRAIGHT), Seating(current.dealer, _CROSSED)]

    def next_seating(self, seating: Seating, round_: Round, score: Score) -> Seating:
        swapped = _CROSSED if _was_straight(seating, round_) else _STRAIGHT
        return Seating(super().next_seating(seating, round_, score).dealer, swapped)

    def _sides(self) -> tuple[Seats, ...]:
        return ((0, 1), (2, 3))

    def _score_play(self, round_: Round) -> Score:
        scores = self._score_tables(round_)
        leads = [score.points[0] - score.points[1] for score in scores]
        points = (max(sum(leads), 0), max(-sum(leads), 0))
        winners = single_highest(points)
        sign = "−" if leads[0] * leads[1] < 0 else "+"
        larger, smaller = sorted(map(abs, leads), reverse=True)
        arithmetic = f"{larger} {sign} {smaller}"
        net = Message("net %(arithmetic)s", arithmetic=arithmetic)
        return Score(
            Result.TABLES if winners else Result.DRAW,
            points,
            winners,
            Working(*map(self._table_step, scores), net),
            scores[0].showdowns + scores[1].showdowns,
            sum(score.extra_boxes for score in scores if score.winners == winners),
            arithmetic,
        )

    def _score_tables(self, round_: Round) -> list[Score]:
        if not isinstance(round_, Tables) or len(round_.tables) != 2:
            message = Message("A partnership's round needs the results of two tables.")
            raise RoundError(message, "outcome")
        scores = []
        for table, play in enumerate(round_.tables):
            try:
                scores.append(self.score_table(play, table))
            except RoundError as error:
                raise RoundError(error.message, f"tables.{table}.{error.field}") from None
        opponents = [max(play.deadwood) for play in round_.tables if isinstance(play, GoOut)]
        if len(set(opponents)) < len(opponents):
            raise RoundError(self._at_both_tables(opponents[0]), "tables.1.deadwood")
        return scores

    def _at_both_tables(self, seat: int) -> Message:
        return Message("%(name)s cannot play at both tables.", name=self.players[seat])

    def _table_step(self, score: Score) -> Message:
        if not score.showdowns:
            return Message("draw")
        return Message(
            "%(name)s: %(working)s = %(points)d",
            name=short(self.players[score.showdowns[0].winners[0]]),
            working=score.working,
            points=max(score.points),
        )


def _was_straight(seating: Seating, round_: Round) -> bool:
    """Who was counted against whom outweighs the seating that was proposed."""
    for play in at_tables(round_):
        if isinstance(play, GoOut):
            return tuple(sorted(play.deadwood)) in _STRAIGHT
    return seating.tables == _STRAIGHT
