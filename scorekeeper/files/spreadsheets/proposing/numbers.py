"""Whether a sheet's numbers are each round's points, running totals or final scores."""

from collections import Counter
from itertools import chain, pairwise

from scorekeeper.files.findings import AmbiguousFileError
from scorekeeper.files.spreadsheets.applying.games import (
    USUAL_TARGET,
    split_games,
    top,
)
from scorekeeper.files.spreadsheets.applying.score_lines import ScoreLine, counting_direction
from scorekeeper.files.spreadsheets.plan import End, Numbers, Plan, Role
from scorekeeper.i18n import Message

_SAMPLE = 2000
_ENOUGH_ROWS = 8
_FEWEST_COUNTED_WINS = 4


def propose_numbers(
    lines: list[ScoreLine], plan: Plan, fitting: set[Numbers], spellings: dict[str, str]
) -> Numbers:
    """`fitting` holds the readings that headings and total rows allow."""
    lines = lines[:_SAMPLE]
    if len(lines) >= _FEWEST_COUNTED_WINS and counting_direction(lines):
        return Numbers.WINS
    marks, weak = marks_in(lines)
    if plan.having(Role.GAME):
        marks -= weak
    steps = _as_totals(lines, marks)
    if steps == lines:
        steps = _as_totals(lines, marks - weak)
    rounds = [Numbers.POINTS] if steps == lines else _points_or_totals(lines, steps, fitting)
    finals = _are_finals(lines, steps, plan)
    if finals:
        return Numbers.FINALS
    possible = rounds if finals is False else [*rounds, Numbers.FINALS]
    if len(possible) == 1:
        return possible[0]
    raise numbers_question(lines, steps, possible, spellings)


def marks_in(lines: list[ScoreLine]) -> tuple[set[End], set[End]]:
    """Return the kinds of mark that may end games, and the weak ones, which occur within too."""
    counts = Counter(end for line in lines[1:] for end in line.after)
    weak = {End.BLANK_ROWS, End.DATE}
    if len({player for line in lines for player in line.points}) <= 3:
        # With three players, one sits out each round, so the players change within a game.
        weak.add(End.PLAYERS)
    # A mark that stands between nearly all rows does not separate games.
    dense = {end for end in weak if counts[end] > 1 and 3 * counts[end] > 2 * (len(lines) - 1)}
    return set(counts) - dense, weak


def scorers(line: ScoreLine) -> int:
    return sum(points != 0 for points in line.points.values())


def _as_totals(lines: list[ScoreLine], marks: set[End]) -> list[ScoreLine]:
    """Return each round's points, on the assumption that the numbers are running totals."""
    games = split_games(lines, Numbers.TOTALS, marks | {End.RESTART}, USUAL_TARGET)
    return list(chain.from_iterable(games))


def _are_finals(lines: list[ScoreLine], steps: list[ScoreLine], plan: Plan) -> bool | None:
    """Whether each row is a game's final score. Return None if that is possible but not certain."""
    games = 1 + sum(End.COLUMN in line.after for line in lines[1:])
    if len(lines) > games and (games > 1 or plan.having(Role.GAME)):
        return False
    carried = _carry_totals(lines, steps)
    # Rows of zeros may be formulas that wait for later games.
    lines = [line for line in lines if line.has_result]
    if not (count := len(lines)):
        return False
    ended = sum(top(line.points) >= USUAL_TARGET for line in lines)
    if games > 1:
        return ended == count or not plan.having(Role.ROUND)
    # One side scores in a round, and both in most games.
    shared = 2 * sum(scorers(line) > 1 for line in lines) > count
    daily = count > 2 and all(End.DATE in line.after for line in lines[1:])
    if plan.having(Role.ROUND) and count > 1:
        return None if ended == count else False
    if count > 1 and carried and ended < count:
        return False
    negative = any(n < 0 for line in lines for n in line.points.values())
    rising = count > 2 and all(
        sum(a.points.values()) < sum(b.points.values()) for a, b in pairwise(lines)
    )
    falls = sum(n < 0 for step in steps for n in step.points.values())
    like_totals = (rising and 3 * falls < count) or (count > 2 and carried)
    if not negative and not like_totals:
        all_named = all(line.winner for line in lines)
        most_ended = 4 * ended >= 3 * count or (daily and 2 * ended > count)
        if ended == count or (shared and (all_named or most_ended)):
            return True
    return None if shared or daily or (2 * ended >= count and ended > 1) else False


def _points_or_totals(
    lines: list[ScoreLine], steps: list[ScoreLine], fitting: set[Numbers]
) -> list[Numbers]:
    if len(fitting) == 1:
        return list(fitting)
    if _carry_totals(lines, steps):
        return [Numbers.TOTALS]
    if any(n < 0 for step in steps for n in step.points.values()):
        if 2 * sum(scorers(line) <= 1 for line in lines) >= len(lines):
            return [Numbers.POINTS]
        # Running totals would change by less than their own size from row to row. These do not.
        if len(lines) >= _ENOUGH_ROWS and size_of(steps) >= size_of(lines):
            return [Numbers.POINTS]
    return [Numbers.POINTS, Numbers.TOTALS]


def _carry_totals(lines: list[ScoreLine], steps: list[ScoreLine]) -> bool:
    """Whether most rows repeat one player's number while the other's rises, as totals do."""
    carried = odd = 0
    for line, step in zip(lines, steps, strict=True):
        # A single number after a game's first row shows that the other total is not repeated.
        uncarried = len(line.points) == 1 and line.points != step.points
        if scorers(step) > 1 or any(n < 0 for n in step.points.values()) or uncarried:
            odd += 1
        elif scorers(line) > 1 and scorers(step) == 1:
            carried += 1
    return carried > 2 * odd


def size_of(lines: list[ScoreLine]) -> int:
    return sum(abs(n) for line in lines for n in line.points.values())


def numbers_question(
    lines: list[ScoreLine],
    steps: list[ScoreLine],
    possible: list[Numbers],
    spellings: dict[str, str],
) -> AmbiguousFileError:
    """Each answer shows what its reading makes of a cell on which the readings differ."""
    pairs = zip(lines, steps, strict=True)
    cells = [(e.row, p, n, step.points[p]) for e, step in pairs for p, n in e.points.items()]
    row, player, number, gain = next((cell for cell in cells if cell[2] != cell[3]), cells[0])
    values = {"row": row, "name": spellings[player], "number": number, "gain": gain}
    answers = {
        Numbers.POINTS: Message("In row %(row)d, %(name)s scores %(number)s", **values),
        Numbers.TOTALS: Message(
            "In row %(row)d, %(name)s scores %(gain)s to reach %(number)s", **values
        ),
        Numbers.FINALS: Message("In row %(row)d, %(name)s ends a game with %(number)s", **values),
    }
    question = Message("Are the numbers each round's points, running totals or final scores?")
    if Numbers.FINALS not in possible:
        question = Message("Are the numbers each round's points, or running totals?")
    return AmbiguousFileError(question, "numbers", {kind.value: answers[kind] for kind in possible})
