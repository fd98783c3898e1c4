"""What ends a game. The sheet's own marks come first, and the usual target after them."""

from itertools import chain, pairwise, zip_longest

from scorekeeper.files.findings import AmbiguousFileError
from scorekeeper.files.spreadsheets.applying.games import (
    TARGETS,
    USUAL_TARGET,
    course_of,
    split_games,
)
from scorekeeper.files.spreadsheets.applying.score_lines import ScoreLine
from scorekeeper.files.spreadsheets.plan import NO_TARGET, End, Numbers, Plan, Role, Skip
from scorekeeper.i18n import Message

from .numbers import marks_in, scorers, size_of

Games = list[list[ScoreLine]]


def propose_ends(lines: list[ScoreLine], plan: Plan) -> set[End]:
    marks, weak = marks_in(lines)
    titled = plan.having(Role.GAME) or Skip.GAME_TITLE in plan.skipped.values()
    if End.COLUMN in marks or (titled and End.DATE not in marks):
        return {End.COLUMN}
    if plan.numbers is Numbers.TOTALS:
        return _for_totals(lines, plan, marks, weak)
    if plan.target is not None:
        return _with_target(plan, marks, weak, plan.target)
    return _PointsSheet(lines, plan, marks, weak).ends()


def _with_target(plan: Plan, marks: set[End], weak: set[End], target: int) -> set[End]:
    if target != NO_TARGET:
        return marks | {End.TARGET}
    # Rounds that are numbered on across a date or a blank row are one game.
    return marks - weak if plan.having(Role.ROUND) else marks


def _for_totals(lines: list[ScoreLine], plan: Plan, marks: set[End], weak: set[End]) -> set[End]:
    """Running totals show where they restart.

    Accept another kind of boundary between games unless it gives more implausible round scores.
    """
    ends = {End.RESTART, End.TARGET} if plan.target else {End.RESTART}
    candidates = [end for end in End if end in marks - weak]
    if plan.target is None:
        candidates.append(End.TARGET)
    candidates += [end for end in End if end in marks & weak]
    for end in candidates:
        before, after = (
            split_games(lines, Numbers.TOTALS, tried, plan.target or USUAL_TARGET)
            for tried in (ends, ends | {end})
        )
        if _strangeness(after) > _strangeness(before) and end is not End.PLAYERS:
            continue
        new_starts = {game[0].row for game in after} - {game[0].row for game in before}
        as_likely = _strangeness(after) == _strangeness(before)
        if new_starts and as_likely and end in weak and plan.target is None:
            raise _ask_if_a_game_starts(min(new_starts), ends | {end}, ends)
        ends.add(end)
    return ends


def _strangeness(games: Games) -> tuple[int, int]:
    """Return how many rounds are implausible in gin and, if many are, the size of the scores."""
    steps = list(chain.from_iterable(games))
    odd = sum(not _is_like_gin(step) for step in steps)
    return odd, 0 if 4 * odd < len(steps) else size_of(steps)


def _is_like_gin(line: ScoreLine) -> bool:
    return scorers(line) <= 1 and all(0 <= n < USUAL_TARGET for n in line.points.values())


class _PointsSheet:
    """Weighs the games that a sheet's marks give against those that the usual target gives."""

    def __init__(self, lines: list[ScoreLine], plan: Plan, marks: set[End], weak: set[End]) -> None:
        self._lines, self._plan, self._marks, self._weak = lines, plan, marks, weak
        self._like_gin = 4 * sum(scorers(line) > 1 for line in lines) <= len(lines)

    def ends(self) -> set[End]:
        if self._blank_rows_are_stray():
            self._marks = self._marks - {End.BLANK_ROWS}
        marks, with_target = self._marks, self._marks | {End.TARGET}
        stretches, games = self._split(marks), self._split(with_target)
        if len(games) == len(stretches):
            return self._unless_marks_are_stray(games) or with_target
        # The target falls inside what the sheet marks as one game, or the sheet marks none.
        exact, last_exact = all(map(_is_won, games[:-1])), _is_won(games[-1])
        higher = _higher_target(stretches, 1 if exact and not last_exact else 2)
        if not marks:
            totalled = Skip.TOTAL in self._plan.skipped.values() and (higher or not last_exact)
            if self._like_gin and not totalled and not self._plan.having(Role.ROUND):
                return with_target
        elif not self._like_gin:
            if not (exact and last_exact and marks <= self._weak):
                return marks
        elif exact:
            if not higher and End.TOTAL_ROWS not in marks:
                return with_target
        elif higher or End.TOTAL_ROWS in marks:
            return marks
        elif ends := self._unless_marks_are_stray(games, is_cut=True):
            return ends
        raise self._ask_for_target(higher)

    def _blank_rows_are_stray(self) -> bool:
        """Whether other marks, or the round numbers, put every blank row inside a whole game."""
        others = self._marks - {End.BLANK_ROWS}
        if others == self._marks or not (others or self._plan.having(Role.ROUND)):
            return False
        stretches = self._split(others)
        for game, following in zip_longest(stretches, stretches[1:]):
            totalled = following and End.TOTAL_ROWS in following[0].after
            has_blank = any(End.BLANK_ROWS in line.after for line in game[1:])
            if has_blank and not (totalled or _is_won(game)):
                return False
        return True

    def _unless_marks_are_stray(self, games: Games, *, is_cut: bool = False) -> set[End] | None:
        """Ask if one weak mark, such as a blank row, ends games that could go on past it."""
        cuts = [set(b[0].after) & self._marks for a, b in pairwise(games) if not _is_won(a)]
        doubted = {end for cut in cuts if len(cut) == 1 for end in cut} & self._weak
        if not doubted:
            return None
        others = self._marks - doubted | {End.TARGET}
        run_on = self._split(others)
        crossed = sum(bool(doubted & set(e.after)) for game in run_on for e in game[1:])
        unfinished = sum(not _is_won(game) for game in run_on)
        if not is_cut and sum(not _is_won(game) for game in games) < crossed + unfinished:
            return None
        row = next(
            b[0].row for a, b in pairwise(games) if not _is_won(a) and doubted & set(b[0].after)
        )
        question = _ask_if_a_game_starts(row, self._marks | {End.TARGET}, others)
        if is_cut:
            only_there = Message("A new game starts there, and reaching 100 ends none")
            question.answers = {**question.answers, as_option(self._marks): only_there}
        raise question

    def _ask_for_target(self, higher: int | None) -> AmbiguousFileError:
        answers = {}
        for target in (USUAL_TARGET, higher or USUAL_TARGET, NO_TARGET):
            ends = _with_target(self._plan, self._marks, self._weak, target)
            count = len(self._split(ends, target))
            if target == NO_TARGET:
                answers["none"] = Message.counted(
                    "No target: %(num)s game", "No target: %(num)s games", count
                )
            else:
                answers[str(target)] = Message.counted(
                    "To %(target)s: %(num)s game",
                    "To %(target)s: %(num)s games",
                    count,
                    target=target,
                )
        return AmbiguousFileError(Message("At what total does a game end?"), "target", answers)

    def _split(self, ends: set[End], target: int = USUAL_TARGET) -> Games:
        return split_games(self._lines, Numbers.POINTS, ends, target)


def _is_won(game: list[ScoreLine]) -> bool:
    return course_of(game).ends_at(USUAL_TARGET)


def _higher_target(stretches: Games, at_least: int) -> int | None:
    """Return a target at which every marked game ends, though the last may still be in play."""
    courses = [course_of(stretch) for stretch in stretches]
    for target in TARGETS[1:]:
        ended = [course.ends_at(target) for course in courses]
        if (
            all(ended[:-1])
            and courses[-1].early < target
            and sum(ended) >= min(at_least, len(ended))
        ):
            return target
    return None


def _ask_if_a_game_starts(row: int, if_so: set[End], if_not: set[End]) -> AmbiguousFileError:
    answers = {
        as_option(if_so): Message("A new game starts there"),
        as_option(if_not): Message("The same game goes on"),
    }
    question = Message("Nobody has won before row %(row)d. Does a new game start there?", row=row)
    return AmbiguousFileError(question, "ends", answers)


def as_option(ends: set[End]) -> str:
    return ",".join(end.value for end in End if end in ends)
