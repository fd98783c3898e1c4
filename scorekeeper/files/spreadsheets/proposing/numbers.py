"""What a sheet's numbers are. A kind is taken unasked only if they look like gin's as that kind."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, pairwise

from scorekeeper.files.findings import AmbiguousFileError, Reply
from scorekeeper.files.spreadsheets.applying.games import USUAL_TARGET, leader, split_games, top
from scorekeeper.files.spreadsheets.applying.scores import ScoreLine
from scorekeeper.files.spreadsheets.applying.wins import MOST_WINS_IN_A_ROW, counting_direction
from scorekeeper.files.spreadsheets.plan import (
    WIN_NUMBERS,
    End,
    Numbers,
    Plan,
    Role,
    Skip,
)
from scorekeeper.i18n import Message

from .headings import meaning_of

KINDS = {
    Numbers.POINTS: Message("A round's points"),
    Numbers.TOTALS: Message("Running totals"),
    Numbers.FINALS: Message("A game's final score"),
    Numbers.WINS: Message("Games won"),
    Numbers.WIN_COUNT: Message("Games won so far"),
}
# A big gin's 31, and ten cards that count 98.
_MOST_IN_A_ROUND = 129
_FEWEST_COUNTED_WINS = 4


def propose_numbers(lines: list[ScoreLine], plan: Plan, fitting: set[Numbers]) -> Numbers:
    """`fitting` holds the readings that the sheet's total rows allow."""
    if len(lines) >= _FEWEST_COUNTED_WINS and counting_direction(lines):
        return Numbers.WIN_COUNT
    kinds = _possible_kinds(lines, plan, fitting)
    if len(kinds) == 1:
        return kinds[0]
    odd = {kind: len(odd_rows(lines, kind, plan)) for kind in kinds}
    # One slip in a long sheet of running totals does not make them points.
    likely = [kind for kind in kinds if odd[kind] <= min(odd.values()) + len(lines) // 16]
    likely = [kind for kind in likely if _has_shape_of(kind, lines, plan)]
    for whole_games in (Numbers.WINS, Numbers.FINALS):
        if whole_games in likely and not odd[whole_games]:
            return whole_games
    if len(likely) == 1 and 2 * odd[likely[0]] < len(lines):
        return likely[0]
    replies = [Reply("numbers", kind, KINDS[kind]) for kind in kinds]
    raise AmbiguousFileError(Message("What does each row hold?"), replies)


def odd_rows(lines: list[ScoreLine], kind: Numbers | None, plan: Plan) -> list[ScoreLine]:
    """The rows that gin cannot give, if the sheet's numbers are of this kind."""
    if kind is Numbers.TOTALS:
        return min((steps_unlike_rounds(steps) for steps in _as_totals(lines)), key=len, default=[])
    if kind is Numbers.FINALS:
        return [line for line in lines if line.has_result and not _is_final(line, plan)]
    if kind is Numbers.WINS:
        most = MOST_WINS_IN_A_ROW if _is_daily(lines) or not _are_flags(lines) else 1
        return [line for line in lines if sum(map(abs, line.points.values())) > most]
    if kind is Numbers.POINTS and not plan.having(Role.DEADWOOD):
        return [line for line in lines if not _is_a_round(line)]
    return []


def steps_unlike_rounds(steps: Iterable[ScoreLine]) -> list[ScoreLine]:
    return [s for s in steps if not _is_a_round(s) or any(n < 0 for n in s.points.values())]


def marks_in(lines: list[ScoreLine]) -> tuple[set[End], set[End]]:
    """Return the marks that may end games, and the weak kinds: a blank row may be mid-game."""
    counts = Counter(end for line in lines[1:] for end in line.after)
    weak = {End.BLANK_ROWS, End.DATE}
    if len({player for line in lines for player in line.points}) <= 3:
        # With three players, one sits out each round, so the players change within a game.
        weak.add(End.PLAYERS)
    # A mark that stands between nearly all rows does not separate games.
    dense = {end for end in weak if counts[end] > 1 and 3 * counts[end] > 2 * (len(lines) - 1)}
    return set(counts) - dense, weak


def _possible_kinds(lines: list[ScoreLine], plan: Plan, fitting: set[Numbers]) -> list[Numbers]:
    """The kinds that the headings, the total rows and the games' numbers leave open."""
    columns = plan.having(Role.POINTS)
    headed = {meaning_of(column.heading).holds for column in columns}
    if headed == {Numbers.WINS}:
        return list(WIN_NUMBERS)
    totals = sum(meaning_of(c.heading).holds is Numbers.TOTALS for c in plan.columns)
    has_own_totals = totals >= max(len(columns), 2)
    if headed == {Numbers.TOTALS}:
        kinds = [Numbers.TOTALS]
    elif (
        has_own_totals or (len(columns) == 1 and plan.having(Role.WINNER)) or not _as_totals(lines)
    ):
        kinds = [Numbers.POINTS]
    else:
        kinds = sorted(fitting or {Numbers.POINTS, Numbers.TOTALS})
    games = 1 + sum(End.COLUMN in line.after for line in lines[1:])
    if len(lines) > games and (games > 1 or plan.having(Role.GAME)):
        return kinds
    if len(columns) > 1 and _mostly(top(line.points) <= MOST_WINS_IN_A_ROW for line in lines):
        return [*kinds, *WIN_NUMBERS] if _never_fall(lines) else [*kinds, Numbers.WINS]
    return [*kinds, Numbers.FINALS]


def _has_shape_of(kind: Numbers, lines: list[ScoreLine], plan: Plan) -> bool:
    """Whether the whole sheet fits the kind. A new date on each row, say, rules out rounds."""
    has_rounds = bool(plan.having(Role.ROUND)) and len(lines) > 1 and not plan.having(Role.GAME)
    # Nobody plays a whole sheet of rounds for three points or fewer each.
    are_counts = not has_rounds and 0 < max(top(line.points) for line in lines) <= 3
    match kind:
        case Numbers.WINS:
            is_headed = any(meaning_of(c.heading).holds is kind for c in plan.having(Role.POINTS))
            are_evenings = (is_headed or _is_daily(lines)) and not _never_fall(lines)
            return not has_rounds and (are_evenings or _are_flags(lines))
        case Numbers.FINALS:
            # Rounds of 500 Rummy look like final scores, but people add them up.
            is_summed = Skip.TOTAL in plan.skipped.values() and not lines[0].is_marked
            are_totals = _never_fall(lines) and _past_target(lines[-1], plan) > 1
            are_mixed = len(odd_rows(lines, kind, plan)) > max(len(lines) // 8, 1)
            return not (has_rounds or is_summed or are_totals or are_mixed)
        case Numbers.POINTS:
            are_large = not _mostly(
                top(e.points) < USUAL_TARGET for e in filter(_is_a_round, lines)
            )
            are_flags = _are_flags(lines) and not has_rounds
            return not (are_large or are_counts or are_flags or _is_daily(lines))
    return kind is Numbers.TOTALS and not are_counts


def _as_totals(lines: list[ScoreLine]) -> list[list[ScoreLine]]:
    """Each way to take the numbers as running totals that differs from taking them as points."""
    marks, weak = marks_in(lines)
    readings = (
        list(chain(*split_games(lines, Numbers.TOTALS, ends | {End.RESTART}, USUAL_TARGET)))
        for ends in (marks, marks - weak, marks & {End.COLUMN})
    )
    return [steps for steps in readings if steps != lines]


def _is_a_round(line: ScoreLine) -> bool:
    return sum(n > 0 for n in line.points.values()) <= 1 and top(line.points) <= _MOST_IN_A_ROUND


def _is_final(line: ScoreLine, plan: Plan) -> bool:
    """With bonuses both players can pass the target, but so does a row of totals."""
    past, has_winner = _past_target(line, plan), bool(line.winner or leader(line.points))
    return has_winner and (past == 1 or (past > 1 and line.is_marked))


def _past_target(line: ScoreLine, plan: Plan) -> int:
    return sum(n >= (plan.target or USUAL_TARGET) for n in line.points.values())


def _are_flags(lines: list[ScoreLine]) -> bool:
    return 2 * sum([n for n in line.points.values() if n] == [1] for line in lines) > len(lines)


def _is_daily(lines: list[ScoreLine]) -> bool:
    return len(lines) > 2 and _mostly(End.DATE in line.after for line in lines[1:])


def _never_fall(lines: list[ScoreLine]) -> bool:
    """Whether the numbers grow as running totals do, apart from a slip."""
    return len(lines) > 2 and _mostly(
        a.points != b.points and all(n >= a.points.get(p, 0) for p, n in b.points.items())
        for a, b in pairwise(lines)
    )


def _mostly(facts: Iterable[bool]) -> bool:
    counts = Counter(facts)
    return counts[True] >= 3 * counts[False]
