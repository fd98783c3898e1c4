"""What ends a game. The sheet's own marks come first, and the usual target after them."""

from itertools import chain, pairwise

from scorekeeper.files.findings import AmbiguousFileError, Reply
from scorekeeper.files.spreadsheets.applying.games import (
    TARGETS,
    USUAL_TARGET,
    course_of,
    split_games,
)
from scorekeeper.files.spreadsheets.applying.scores import ScoreLine
from scorekeeper.files.spreadsheets.plan import NO_TARGET, End, Numbers, Plan, Role, Skip
from scorekeeper.files.spreadsheets.typed_options import spell_ends
from scorekeeper.i18n import Message

from .numbers import marks_in, steps_unlike_rounds

Games = list[list[ScoreLine]]


def propose_ends(lines: list[ScoreLine], plan: Plan) -> set[End]:
    marks, weak = marks_in(lines)
    titled = plan.having(Role.GAME) or Skip.GAME_TITLE in plan.skipped.values()
    if End.COLUMN in marks or (titled and End.DATE not in marks):
        return {End.COLUMN}
    if plan.numbers is Numbers.TOTALS:
        return _for_totals(lines, plan, marks, weak)
    if plan.target:
        return marks | {End.TARGET}
    if plan.having(Role.ROUND):
        # Rounds that are numbered on across a date or a blank row are one game.
        marks -= weak
    return marks if plan.target == NO_TARGET else _for_points(lines, plan, marks, weak)


def _for_totals(lines: list[ScoreLine], plan: Plan, marks: set[End], weak: set[End]) -> set[End]:
    """A restart ends a game. So does a blank row, say, unless fewer rows then look like rounds."""

    def split(ends: set[End]) -> tuple[set[int], int]:
        games = split_games(lines, Numbers.TOTALS, ends, plan.target or USUAL_TARGET)
        return {game[0].row for game in games}, len(steps_unlike_rounds(chain(*games)))

    ends = {End.RESTART, End.TARGET} if plan.target else {End.RESTART}
    is_like_gin = 2 * split(ends | marks - weak)[1] < len(lines)
    target = [End.TARGET] if plan.target is None and is_like_gin else []
    for end in (*sorted(marks - weak), *target, *sorted(marks & weak)):
        (starts, odd), (new_starts, new_odd) = split(ends), split(ends | {end})
        if new_odd == odd and new_starts - starts and end in weak and not plan.target:
            raise _ask_if_a_game_starts(plan, min(new_starts - starts), ends, ends | {end})
        if new_odd <= odd or end is End.PLAYERS:
            ends.add(end)
    games = split_games(lines, Numbers.TOTALS, ends, USUAL_TARGET)
    is_one_evening = is_like_gin and len({line.date for line in lines}) == 1
    # Lifetime totals may have passed 500 in their last row by chance.
    is_open = plan.target is None and len(games) == 1 and not is_one_evening
    if is_open and course_of(games[0]).early >= USUAL_TARGET and (higher := _higher_target(games)):
        raise _ask_for_target(higher)
    return ends


def _for_points(lines: list[ScoreLine], plan: Plan, marks: set[End], weak: set[End]) -> set[End]:
    """Rounds are cut at the target, unasked, only where one player scores in each."""
    with_target = marks | {End.TARGET}
    stretches, games = (
        split_games(lines, Numbers.POINTS, ends, USUAL_TARGET) for ends in (marks, with_target)
    )
    is_cut = len(games) > len(stretches)
    is_like_gin = 4 * sum(sum(map(bool, e.points.values())) > 1 for e in lines) <= len(lines)
    are_all_won = all(map(_is_won, games[:-1]))
    higher = _higher_target(stretches)
    # One stretch may end just past 150 or 200 by chance.
    is_higher = higher and sum(course_of(stretch).ends_at(higher) for stretch in stretches) > 1
    for game, following in pairwise(games):
        mark = marks.intersection(following[0].after)
        if mark <= weak and not _is_won(game) and not (is_cut and (is_higher or not is_like_gin)):
            if_so = [with_target, marks] if is_cut else [with_target]
            raise _ask_if_a_game_starts(plan, following[0].row, with_target - mark, *if_so)
    if not is_cut:
        return with_target
    is_totalled = Skip.TOTAL in plan.skipped.values()
    if marks and not is_like_gin:
        return marks
    if not are_all_won and (is_higher or End.TOTAL_ROWS in marks):
        return marks
    is_one_game = plan.having(Role.ROUND) or is_totalled or (marks and higher)
    if is_like_gin and are_all_won and not is_one_game:
        return with_target
    raise _ask_for_target(USUAL_TARGET, higher or USUAL_TARGET)


def _ask_for_target(*targets: int) -> AmbiguousFileError:
    replies = [
        Reply("target", str(target), Message("To %(target)s", target=target))
        for target in dict.fromkeys(targets)
    ]
    replies.append(Reply("target", "none", Message("No target")))
    return AmbiguousFileError(Message("At what total does a game end?"), replies)


def _is_won(game: list[ScoreLine]) -> bool:
    return course_of(game).ends_at(USUAL_TARGET)


def _higher_target(stretches: Games) -> int | None:
    """Return a target at which every marked game ends, though the last may still be in play."""
    *earlier, last = map(course_of, stretches)
    for target in TARGETS[1:]:
        if all(course.ends_at(target) for course in earlier or [last]) and last.early < target:
            return target
    return None


def _ask_if_a_game_starts(plan: Plan, row: int, *choices: set[End]) -> AmbiguousFileError:
    words = (
        Message("The same game goes on"),
        Message("A new game starts there"),
        Message("A new game starts there, and reaching 100 ends none"),
    )
    replies = [Reply("ends", spell_ends(ends), w) for ends, w in zip(choices, words, strict=False)]
    question = Message("Does a new game start in row %(row)d?", row=row)
    hint = Message("Nobody has won before it.")
    return AmbiguousFileError(question, replies, hint, [plan.name_row(row)])
