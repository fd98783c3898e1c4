"""Reading all the tabs of a spreadsheet, and leaving out those that hold no scores."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field

from scorekeeper.codec.ledger_json import Ledger
from scorekeeper.codec.records import play_digest
from scorekeeper.codec.stamps_json import read_copy_stamps
from scorekeeper.files.findings import (
    AmbiguousFileError,
    BadCellsError,
    FileError,
    Reading,
    Reply,
    ShapeError,
)
from scorekeeper.files.limits import LimitError, Limits
from scorekeeper.gin.names import fold
from scorekeeper.gin.refusals import GinError, quoted
from scorekeeper.gin.sheet import score_game
from scorekeeper.i18n import Message
from scorekeeper.wording.figures import figure

from .applying.games import USUAL_TARGET
from .grids.cells import Grid, number_or_none
from .plan import NAME_ROLES, SCORE_ROLES, Options, Role
from .tab_reading import Tab, read_tab
from .typed_options import with_reply
from .vocabulary import SUMMARIES, plain_words

_MOST_ROWS_TRIED = 5000
_NO_SCORES = Message(
    "No scores were found. A sheet needs a row of headings with scores below it: the names of two "
    "or more players, or Winner and Points, or Went out and each player's deadwood."
)


@dataclass(frozen=True, slots=True)
class SheetReading(Reading):
    tabs: list[Tab] = field(default_factory=list)


def tabs_of(reading: Reading) -> list[Tab]:
    """How each tab was read, if the file is a spreadsheet."""
    return reading.tabs if isinstance(reading, SheetReading) else []


def read_tabs(grids: list[Grid], options: Options, limits: Limits) -> Reading:
    tabs, games = [], 0
    for index, grid in enumerate(grids):
        chosen = options.for_tab(index, grid.name)
        included = not grid.hidden if chosen.included is None else chosen.included
        tabs.append(tab := Tab(grid.name, grid.rows, chosen, included))
        try:
            if included and grid.rows:
                read_tab(tab, limits, is_alone=len(grids) == 1)
            elif grid.hidden:
                tab.routine.append(Message("Left out, since it is hidden."))
        except LimitError:
            raise
        except (FileError, GinError) as error:
            tab.problem = error if isinstance(error, FileError) else FileError(error.message)
        games += len(tab.records)
        limits.check(games=games)
    _leave_out_asides(tabs)
    _leave_out_repeats(tabs)
    problem = None
    for tab in tabs:
        if isinstance(tab.problem, AmbiguousFileError):
            tab.problem.replies = [_with_result(r, tab, limits) for r in tab.problem.replies]
        if problem := _placed(tab, tabs):
            break
    earlier = [wins for tab in tabs for wins in tab.earlier_records]
    limits.check(earlier_records=len(earlier))
    if not (games or earlier or problem):
        problem = FileError(_NO_SCORES)
    return SheetReading(
        [] if problem else [record for tab in tabs for record in tab.records],
        left_out=list(dict.fromkeys(label for tab in tabs for label in tab.left_out)),
        remarks=[_on_tab(remark, tab, tabs) for tab in tabs for remark in tab.remarks],
        routine=[_on_tab(remark, tab, tabs) for tab in tabs for remark in tab.routine],
        states_rules=not any(tab.table for tab in tabs),
        written_names={
            fold(column.player): column.written_as
            for tab in tabs
            for column in tab.plan.columns
            if column.written_as
        },
        ledger=Ledger(earlier_records=earlier),
        stamps=read_copy_stamps(None, earlier),
        tabs=tabs,
        problem=problem,
    )


def _leave_out_asides(tabs: list[Tab]) -> None:
    """If some tab holds scores, leave out summaries and unrelated tabs, with no error."""
    read = [tab for tab in tabs if tab.records and not _is_summary(tab)]
    players = {fold(name) for tab in read for record in tab.records for name in record.game.players}
    asides = [
        tab
        for tab in tabs
        if tab.included and not tab.options.included and not tab.options.columns
        if _is_summary(tab) or (tab.problem and players and not _seems_to_hold_scores(tab, players))
    ]
    if read or any(tab.problem and not _is_summary(tab) for tab in tabs):
        for tab in asides:
            remark = Message("Left out, since it is a summary.")
            if tab.problem and not _is_summary(tab):
                remark = Message("Left out, since it does not read as scores.")
            tab.included, tab.problem, tab.remarks = False, None, [remark]
            tab.records, tab.left_out, tab.routine = [], [], []


def _leave_out_repeats(tabs: list[Tab]) -> None:
    """A tab such as “All years” repeats the others. Without dates, only a whole tab is a repeat."""
    earlier = Counter[Hashable]()
    for tab in tabs:
        if not tab.table or len(tabs) == 1:
            continue
        keys = [
            (record.date, record.game.players, play_digest(record.game)) for record in tab.records
        ]
        unmatched, is_copy = earlier.copy(), len(keys) > 1 and Counter(keys) <= earlier
        earlier |= Counter(keys)
        if tab.options.included:
            continue
        kept = []
        for key, record in zip(keys, tab.records, strict=True):
            unmatched[key] -= 1
            if unmatched[key] < 0 or not (record.date or is_copy):
                kept.append(record)
        if count := len(keys) - len(kept):
            tab.records = kept
            tab.remarks.append(
                Message(
                    "Games that an earlier tab has too, and that count once: %(count)s.",
                    count=count,
                )
            )


def _with_result(reply: Reply, asked: Tab, limits: Limits) -> Reply:
    """Read the tab as the reply would have it, unless that takes long."""
    if len(asked.rows) > _MOST_ROWS_TRIED:
        return reply
    try:
        tab = Tab(asked.name, asked.rows, with_reply(asked.options, reply))
        read_tab(tab, limits, is_alone=True)
    except AmbiguousFileError:
        return reply._replace(result=Message("One more question follows."))
    except (FileError, GinError) as error:
        return reply._replace(result=error.message)
    count = len(tab.records)
    if not count:
        return reply._replace(result=Message("No scores are left."))
    game = tab.records[0].game
    totals = score_game(game).standing.columns[0].totals
    scores = ", ".join(f"{name} {figure(n)}" for name, n in zip(game.players, totals, strict=True))
    result = Message.counted(
        "%(num)s game: %(scores)s.", "%(num)s games. The first: %(scores)s.", count, scores=scores
    )
    return reply._replace(result=result)


def _is_summary(tab: Tab) -> bool:
    return plain_words(tab.name) in SUMMARIES and not tab.plan.having(Role.DATE)


def _seems_to_hold_scores(tab: Tab, players: set[str]) -> bool:
    """Whether a tab that could not be read has dates, figures like gin's, or known players."""
    if not tab.table or not tab.plan.columns:
        return True
    if isinstance(tab.problem, ShapeError):
        return False
    scores = tab.plan.having(*SCORE_ROLES)
    names = {column.player for column in scores}
    if any(column.named_in is not None for column in scores):
        names.update(*(tab.table.sample(column) for column in tab.plan.having(*NAME_ROLES)))
    marks = tab.plan.having(Role.DATE, Role.GAME, Role.ROUND)
    rows = [[number_or_none(c.text(row)) or 0 for c in scores] for row in tab.table.first_rows()]
    like_gin = sum(max(row, default=0) >= USUAL_TARGET or sum(map(bool, row)) == 1 for row in rows)
    return bool(marks) or 2 * like_gin > len(rows) or not players.isdisjoint(map(fold, names))


def _placed(tab: Tab, tabs: list[Tab]) -> FileError | None:
    match tab.problem:
        case AmbiguousFileError(message=question, replies=replies, hint=hint, parts=parts):
            on_tab = f"{tab.name}!" if len(tabs) > 1 else ""
            replies = [
                r._replace(value=on_tab + r.value) if r.option in ("use", "leave_out") else r
                for r in replies
            ]
            return AmbiguousFileError(_on_tab(question, tab, tabs), replies, hint, parts)
        case BadCellsError(causes=causes):
            return BadCellsError([_on_tab(cause, tab, tabs) for cause in causes])
    return tab.problem and FileError(_on_tab(tab.problem.message, tab, tabs))


def _on_tab(text: Message | str, tab: Tab, tabs: list[Tab]) -> Message:
    if len(tabs) == 1 and isinstance(text, Message):
        return text
    return Message("Sheet %(name)s: %(text)s", name=quoted(tab.name), text=text)
