"""Whether a proposed reading accounts for its sheet. Where it does not, the person is asked.

A part of the plan that the person chose is never doubted.
"""

from itertools import combinations
from typing import NamedTuple

from scorekeeper.files.findings import AmbiguousFileError
from scorekeeper.files.spreadsheets.applying.games import (
    USUAL_TARGET,
    course_of,
    leader,
    split_games,
)
from scorekeeper.files.spreadsheets.applying.score_lines import ScoreLine
from scorekeeper.files.spreadsheets.grids.cells import list_rows
from scorekeeper.files.spreadsheets.plan import (
    LEAVE_OUT,
    SCORE_ROLES,
    USE,
    End,
    Numbers,
    Plan,
    Role,
    SheetColumn,
)
from scorekeeper.files.spreadsheets.table import Table
from scorekeeper.files.spreadsheets.vocabulary import (
    OUTCOMES,
    SEAT_WORDS,
    SIDES,
    WIN_MARKS,
    plain_words,
)
from scorekeeper.i18n import Message

from .column_roles import holds_dates
from .ends import as_option
from .headings import meaning_of
from .numbers import numbers_question

# A game may be continued on a second date, but seldom on a third.
_MANY_DATES = 3


class Unused(NamedTuple):
    """Columns that seem to belong to the scores, and the columns that would make use of them."""

    doubt: Message
    if_used: list[SheetColumn]


def unused_columns(table: Table, plan: Plan, *, has_players: bool) -> list[Unused]:
    found = (None if has_players else _unused_names(table, plan), _unused_dates(table, plan))
    return [unused for unused in found if unused]


def ask_about_unused(columns: list[Unused], rows: list[int]) -> None:
    doubts = [unused.doubt for unused in columns]
    if rows:
        doubts.append(
            Message(
                "Some rows look like the others, but are labelled like totals. See rows: %(rows)s.",
                rows=list_rows(rows),
            )
        )
    if doubts:
        question = Message(
            "%(doubts)s Use them, or leave them out?", doubts=" ".join(map(str, doubts))
        )
        answers = {USE: Message("Use them"), LEAVE_OUT: Message("Leave them out")}
        raise AmbiguousFileError(question, "doubtful", answers)


def ask_about_games(lines: list[ScoreLine], plan: Plan, spellings: dict[str, str]) -> None:
    games = split_games(lines, plan.numbers, plan.ends or (), USUAL_TARGET)
    if plan.numbers is Numbers.FINALS and not plan.having(Role.GAME):
        _ask_about_ties([game[0] for game in games], spellings)
    if not plan.having(Role.GAME, Role.ROUND):
        _ask_about_long_games(games, plan)


def _ask_about_ties(finals: list[ScoreLine], spellings: dict[str, str]) -> None:
    if tied := next((line for line in finals if not (leader(line.points) or line.winner)), None):
        asked = numbers_question([tied], [tied], [Numbers.POINTS, Numbers.FINALS], spellings)
        question = Message(
            "As a final score, row %(row)d would be a tie. What does each row hold?", row=tied.row
        )
        raise AmbiguousFileError(question, asked.option, asked.answers)


def _ask_about_long_games(games: list[list[ScoreLine]], plan: Plan) -> None:
    """Ask about an unfinished game with many dates, unless a finished game has several too."""
    spread = [game for game in games if len({line.date for line in game} - {None}) > 1]
    if any(course_of(game).last >= USUAL_TARGET for game in spread):
        return
    for game in spread:
        if (count := len({line.date for line in game} - {None})) >= _MANY_DATES:
            ends = set(plan.ends or ())
            question = Message(
                "From row %(row)d, one game would run over %(count)s dates without a winner. "
                "Does each date start a new game?",
                row=game[0].row,
                count=count,
            )
            answers = {
                as_option(ends | {End.DATE}): Message("Each date starts a new game"),
                as_option(ends): Message("The same game goes on"),
            }
            raise AmbiguousFileError(question, "ends", answers)


def _unused_names(table: Table, plan: Plan) -> Unused | None:
    """Find unused words that may be names: they recur beside A and B, or swap columns."""
    scores = [column for column in plan.having(*SCORE_ROLES) if column.player]
    players = {plain_words(column.player) for column in scores}
    words = {
        column: [plain_words(text) for text in table.sample(column) if text[:1].isalpha()]
        for column in plan.having(Role.LEFT_OUT)
        if meaning_of(column.heading).role in (None, Role.NAME)
    }
    others = players | WIN_MARKS.keys() | OUTCOMES.keys()
    names = {column: texts for column, texts in words.items() if texts and others.isdisjoint(texts)}
    if not all(_is_stand_in(c.player) or c.player != c.heading for c in scores):
        return None
    pairs = (pair for pair in combinations(names, 2) if set(names[pair[0]]) & set(names[pair[1]]))
    columns = sorted({column for pair in pairs for column in pair})
    if not columns and all(map(_is_stand_in, players)):
        columns = [
            column
            for column, texts in names.items()
            if len(set(texts)) < len(texts) or _is_headed_as_names(column)
        ]
    if not (columns and scores):
        return None
    if_used = []
    for named, score in zip(reversed(columns), reversed(scores), strict=False):
        if_used += [named._replace(role=Role.NAME), score._replace(player="", named_in=named.place)]
    doubt = Message(
        "The players would be %(players)s. Columns that seem to hold their names: %(columns)s.",
        players=", ".join(column.player for column in scores),
        columns=", ".join(column.label for column in columns),
    )
    return Unused(doubt, if_used)


def _is_headed_as_names(column: SheetColumn) -> bool:
    has_seat_word = not SEAT_WORDS.isdisjoint(plain_words(column.heading).split())
    return has_seat_word or meaning_of(column.heading).role is Role.NAME


def _is_stand_in(player: str) -> bool:
    words = plain_words(player).split()
    return all(len(word.rstrip("1234")) < 2 or word in SEAT_WORDS | SIDES for word in words)


def _unused_dates(table: Table, plan: Plan) -> Unused | None:
    if plan.having(Role.DATE):
        return None
    for column in plan.having(Role.GAME, Role.ROUND, Role.NOTE, Role.LEFT_OUT):
        if holds_dates(table.sample(column), with_year=True):
            doubt = Message(
                "The games would have no dates, though column “%(column)s” holds some.",
                column=column.label,
            )
            return Unused(doubt, [column._replace(role=Role.DATE)])
    return None
