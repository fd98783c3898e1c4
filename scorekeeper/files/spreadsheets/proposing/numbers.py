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
    entries: list[ScoreLine], plan: Plan, fitting: set[Numbers], spellings: dict[str, str]
) -> Numbers:
    """`fitting` holds the readings that headings and total rows allow."""
    entries = entries[:_SAMPLE]
    if len(entries) >= _FEWEST_COUNTED_WINS and counting_direction(entries):
        return Numbers.WINS
    marks, weak = marks_in(entries)
    if plan.having(Role.GAME):
        marks -= weak
    steps = _as_totals(entries, marks)
    if steps == entries:
        steps = _as_totals(entries, marks - weak)
    rounds = [Numbers.POINTS] if steps == entries else _points_or_totals(entries, steps, fitting)
    finals = _are_finals(entries, steps, plan)
    if finals:
        return Numbers.FINALS
    possible = rounds if finals is False else [*rounds, Numbers.FINALS]
    if len(possible) == 1:
        return possible[0]
    raise numbers_question(entries, steps, possible, spellings)


def marks_in(entries: list[ScoreLine]) -> tuple[set[End], set[End]]:
    """What may mark the sheet's games, and the kinds of mark that also turn up inside games."""
    counts = Counter(end for entry in entries[1:] for end in entry.after)
    weak = {End.BLANK_ROWS, End.DATE}
    if len({player for entry in entries for player in entry.points}) <= 3:
        # One of three sits out each round.
        weak.add(End.PLAYERS)
    # What stands between nearly all rows marks nothing.
    dense = {end for end in weak if counts[end] > 1 and 3 * counts[end] > 2 * (len(entries) - 1)}
    return set(counts) - dense, weak


def scorers(entry: ScoreLine) -> int:
    return sum(points != 0 for points in entry.points.values())


def _as_totals(entries: list[ScoreLine], marks: set[End]) -> list[ScoreLine]:
    """The rounds' points, if the numbers were running totals."""
    games = split_games(entries, Numbers.TOTALS, marks | {End.RESTART}, USUAL_TARGET)
    return list(chain.from_iterable(games))


def _are_finals(entries: list[ScoreLine], steps: list[ScoreLine], plan: Plan) -> bool | None:
    """None if they may be."""
    games = 1 + sum(End.COLUMN in entry.after for entry in entries[1:])
    if len(entries) > games and (games > 1 or plan.having(Role.GAME)):
        return False
    carried = _carry_totals(entries, steps)
    # Rows of zeros may be formulas that wait for later games.
    entries = [entry for entry in entries if entry.has_result]
    if not (count := len(entries)):
        return False
    ended = sum(top(entry.points) >= USUAL_TARGET for entry in entries)
    if games > 1:
        return ended == count or not plan.having(Role.ROUND)
    # One side scores in a round, and both in most games.
    shared = 2 * sum(scorers(entry) > 1 for entry in entries) > count
    daily = count > 2 and all(End.DATE in entry.after for entry in entries[1:])
    if plan.having(Role.ROUND) and count > 1:
        return None if ended == count else False
    if count > 1 and carried and ended < count:
        return False
    negative = any(n < 0 for entry in entries for n in entry.points.values())
    rising = count > 2 and all(
        sum(a.points.values()) < sum(b.points.values()) for a, b in pairwise(entries)
    )
    falls = sum(n < 0 for step in steps for n in step.points.values())
    like_totals = (rising and 3 * falls < count) or (count > 2 and carried)
    if not negative and not like_totals:
        all_named = all(entry.winner for entry in entries)
        most_ended = 4 * ended >= 3 * count or (daily and 2 * ended > count)
        if ended == count or (shared and (all_named or most_ended)):
            return True
    return None if shared or daily or (2 * ended >= count and ended > 1) else False


def _points_or_totals(
    entries: list[ScoreLine], steps: list[ScoreLine], fitting: set[Numbers]
) -> list[Numbers]:
    if len(fitting) == 1:
        return list(fitting)
    if _carry_totals(entries, steps):
        return [Numbers.TOTALS]
    if any(n < 0 for step in steps for n in step.points.values()):
        if 2 * sum(scorers(entry) <= 1 for entry in entries) >= len(entries):
            return [Numbers.POINTS]
        # Totals that fall would still move by less than their size. Points jump about.
        if len(entries) >= _ENOUGH_ROWS and size_of(steps) >= size_of(entries):
            return [Numbers.POINTS]
    return [Numbers.POINTS, Numbers.TOTALS]


def _carry_totals(entries: list[ScoreLine], steps: list[ScoreLine]) -> bool:
    """Whether rows keep one player's number while the other's rises, with few exceptions."""
    carried = odd = 0
    for entry, step in zip(entries, steps, strict=True):
        # A lone number that is not its game's first shows that totals are not carried down.
        uncarried = len(entry.points) == 1 and entry.points != step.points
        if scorers(step) > 1 or any(n < 0 for n in step.points.values()) or uncarried:
            odd += 1
        elif scorers(entry) > 1 and scorers(step) == 1:
            carried += 1
    return carried > 2 * odd


def size_of(entries: list[ScoreLine]) -> int:
    return sum(abs(n) for entry in entries for n in entry.points.values())


def numbers_question(
    entries: list[ScoreLine],
    steps: list[ScoreLine],
    possible: list[Numbers],
    spellings: dict[str, str],
) -> AmbiguousFileError:
    """The answers tell what each reading makes of a cell on which they differ."""
    pairs = zip(entries, steps, strict=True)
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
