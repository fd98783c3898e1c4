"""Applying a plan, second step: lines of scores become games."""

import datetime
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.codec.records import Record
from scorekeeper.files.findings import FileError
from scorekeeper.files.spreadsheets.grids.cells import too_long
from scorekeeper.files.spreadsheets.plan import (
    NO_TARGET,
    ROUND_NUMBERS,
    WIN_NUMBERS,
    End,
    Numbers,
    Plan,
    Role,
)
from scorekeeper.gin.game import Game
from scorekeeper.gin.names import MAX_NOTE_LENGTH, clean_note
from scorekeeper.gin.refusals import GinError
from scorekeeper.gin.rounds import Draw, GoOut, Points, Round
from scorekeeper.gin.rules import MAX_POINTS, MAX_ROUNDS, Rules, Scoring
from scorekeeper.gin.sheet import score_game
from scorekeeper.i18n import Message

from .scores import ScoreLine, ScoreReader
from .wins import gains_in_count, games_won

USUAL_TARGET = 100
TARGETS = (USUAL_TARGET, 150, 200, 250, 500, 1000, 125, 300, 400)
_EVENING = datetime.time(20)


class Course(NamedTuple):
    """The leader's highest total before a game's last round, and the total after that round."""

    early: int
    last: int

    def ends_at(self, target: int) -> bool:
        return self.early < target <= self.last


def split_games(
    lines: Sequence[ScoreLine], numbers: Numbers | None, ends: Collection[End], target: int
) -> list[list[ScoreLine]]:
    """Return each game's lines, with the points that were scored in each."""
    if numbers is Numbers.FINALS:
        return [[line] for line in lines if line.has_result]
    if numbers in WIN_NUMBERS:
        rows = gains_in_count(lines) if numbers is Numbers.WIN_COUNT else lines
        return [game for line in rows for game in games_won(line, _wins_in(line))]
    games: list[list[ScoreLine]] = []
    totals: dict[str, int] = {}
    for line in lines:
        if (
            not games
            or any(end in ends for end in line.after)
            or (End.TARGET in ends and top(totals) >= target and leader(totals))
            or (End.RESTART in ends and _starts_again(line.points, totals))
        ):
            games.append([])
            totals = {}
        if numbers is Numbers.TOTALS:
            line = replace(line, points={p: n - totals.get(p, 0) for p, n in line.points.items()})
        games[-1].append(line)
        for player, points in line.points.items():
            totals[player] = totals.get(player, 0) + points
    return games


def make_records(
    games: list[list[ScoreLine]], plan: Plan, scores: ScoreReader, rules: Rules
) -> list[Record]:
    _check_winners(games, plan, scores)
    order = {player: place for place, player in enumerate(scores.spellings)}
    seated = [_players(game, order, plan) for game in games]
    courses = [course_of(game, signed=len(p) == 4) for game, p in zip(games, seated, strict=True)]
    common = plan.target or max(TARGETS, key=lambda t: sum(c.ends_at(t) for c in courses))
    records = []
    for lines, players, course in zip(games, seated, courses, strict=True):
        if len(lines) > MAX_ROUNDS:
            raise too_long(lines[0].row)
        if plan.numbers in ROUND_NUMBERS:
            target = None if plan.target == NO_TARGET else _fitting_target(course, common)
            # With no target, a game ends where the next begins. One alone is a running tally.
            has_end = not target and len(games) > 1
            own_rules = replace(rules, target=target, round_limit=len(lines) if has_end else None)
        else:
            own_rules = replace(rules, round_limit=1)
        if len(players) == 4:
            # Under classic scoring, four players would be partners.
            own_rules = replace(own_rules, scoring=Scoring.PENALTY)
        rounds = tuple(_round(line, players, own_rules) for line in lines)
        game = Game(tuple(scores.spellings[player] for player in players), own_rules, rounds)
        try:
            score_game(game)
        except GinError as error:
            raise _game_error(lines, error.message) from None
        date = next((line.date for line in lines if line.date), None)
        records.append(Record(game, date=date, note=_note(lines)))
    return records


def course_of(game: list[ScoreLine], *, signed: bool = False) -> Course:
    """If `signed`, falling to minus the target ends a game too."""
    totals, reached = Counter[str](), [0]
    for line in game:
        totals.update(line.points)
        lowest = min(totals.values(), default=0) if signed else 0
        reached.append(max(top(totals), -lowest) if leader(totals) else 0)
    return Course(max(reached[:-1]), reached[-1])


def top(points: dict[str, int]) -> int:
    return max(points.values(), default=0)


def leader(points: dict[str, int]) -> str | None:
    best = top(points)
    leaders = [player for player, n in points.items() if n == best]
    return leaders[0] if len(leaders) == 1 else None


def _starts_again(row: dict[str, int], totals: dict[str, int]) -> bool:
    """Whether the running totals fall back to figures that a first round could give."""
    fallen = sum(n < totals.get(player, 0) for player, n in row.items())
    if sum(n != 0 for n in row.values()) > 1:
        return fallen == len(row) and 2 * top(row) < top(totals)
    return fallen > 1 or (fallen == 1 and top(totals) >= USUAL_TARGET)


def _wins_in(line: ScoreLine) -> dict[str, int]:
    """A row that names its winner, or has a final score such as 108–31, is one win."""
    if line.winner or top(line.points) >= USUAL_TARGET:
        winner = line.winner or leader(line.points)
        return {winner: 1} if winner else {}
    return line.points


def _fitting_target(course: Course, common: int) -> int | None:
    """Return the common target, or if the game ran past it, a target at which every row counts."""
    return common if course.early < common else next(filter(course.ends_at, TARGETS), None)


def _check_winners(games: list[list[ScoreLine]], plan: Plan, scores: ScoreReader) -> None:
    """Refuse a row whose named winner neither won its round nor leads its game."""
    if column := plan.first(Role.WINNER) or plan.first(Role.OUTCOME):
        for game in games:
            totals = Counter[str]()
            for line in game:
                totals.update(line.points)
            for line in game:
                alone = list(line.points) == [line.winner]
                if line.winner not in (None, leader(line.points), leader(totals)) and not alone:
                    cause = Message(
                        "The winner is given as %(name)s, who does not have the most points.",
                        name=scores.spellings[str(line.winner)],
                    )
                    scores.bad_cells.add(line.row, column, cause)
        scores.bad_cells.check()


def _players(game: list[ScoreLine], order: dict[str, int], plan: Plan) -> list[str]:
    """Return the players whom the game's rows name. In a club's sheet, 0 may mean absent."""
    players = {player for line in game for player in line.points}
    if len(players) > 4 or plan.zero_is_absent:
        players = {player for line in game for player, n in line.points.items() if n}
    elif len(players) < 2 and len(order) <= 4:
        players = set(order)
    if len(players) < 2:
        raise _game_error(game, Message("It names fewer than two players. Name the loser too."))
    if len(players) > (3 if any(line.knock for line in game) else 4):
        count = len(players)
        raise _game_error(game, Message("It has %(count)s players. Mark each game.", count=count))
    return sorted(players, key=order.__getitem__)


def _round(line: ScoreLine, players: list[str], rules: Rules) -> Round:
    # A running tally belongs to every evening on which it has a round.
    day = line.date if rules.is_running_tally else None
    entered = datetime.datetime.combine(day, _EVENING) if day else None
    if knock := line.knock:
        deadwood = {players.index(player): count for player, count in knock.deadwood.items()}
        return GoOut(players.index(knock.by), deadwood, knock.big_gin, entered=entered)
    if any(abs(n) > MAX_POINTS for n in line.points.values()):
        raise FileError(
            Message("Row %(row)d: Points must lie within ±%(max)s.", row=line.row, max=MAX_POINTS)
        )
    # In a final score, a written 0 is a shutout, and only a player with no number is unknown.
    zeros = line.written.intersection(players) if rules.round_limit == 1 else ()
    points = {players.index(p): n for p, n in line.points.items() if n or p in zeros}
    return Points(points, entered=entered) if any(points.values()) else Draw(entered=entered)


def _note(game: list[ScoreLine]) -> str:
    notes = [game[0].note] if len(game) == 1 else list(_numbered_notes(game))
    note = "\n".join(filter(None, [*notes, *(line.closing_note for line in game)]))
    return clean_note(note if len(note) <= MAX_NOTE_LENGTH else note[: MAX_NOTE_LENGTH - 1] + "…")


def _numbered_notes(game: list[ScoreLine]) -> Iterator[str]:
    """The notes are stored in the language of the person who imports."""
    for number, line in enumerate(game, 1):
        if line.note:
            yield str(Message("Round %(number)d: %(cause)s", number=number, cause=line.note))


def _game_error(game: list[ScoreLine], cause: Message | str) -> FileError:
    return FileError(
        Message(
            "The game that starts in row %(row)d cannot be read. %(cause)s",
            row=game[0].row,
            cause=cause,
        )
    )
