"""From one tab's grid to its games: propose a plan, apply it, and say what was decided."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.codec.records import Record
from scorekeeper.files.findings import FileError
from scorekeeper.files.limits import Limits
from scorekeeper.gin.names import MAX_NOTE_LENGTH
from scorekeeper.gin.presets import PRESETS
from scorekeeper.i18n import Message

from .applying.games import USUAL_TARGET, make_records, split_games
from .applying.wins import oldest_first
from .export.export_reading import is_export, read_export
from .grids.cells import Row, list_rows
from .plan import End, Numbers, Options, Plan, Role, Skip
from .proposing.order import in_order_of_play
from .proposing.orientation import propose_layout
from .proposing.proposal import Proposal
from .table import Table, check_widths, turn

_TRIAL_ROWS = 2000
_NUMBERS_READ = {
    Numbers.POINTS: Message("The numbers were read as each round's points."),
    Numbers.TOTALS: Message("The numbers were read as running totals."),
    Numbers.FINALS: Message("Each row was read as the final score of a game."),
    Numbers.WINS: Message("The numbers were read as games won. A win counts 1."),
    Numbers.WIN_COUNT: Message("The numbers were read as games won so far. A win counts 1."),
}
_ROWS_SKIPPED = {
    Skip.TITLE: Message("Rows left out as titles or headings: %(rows)s."),
    Skip.TOTAL: Message("Rows left out as totals: %(rows)s."),
    Skip.SUBTOTAL: Message("Rows left out as subtotals: %(rows)s."),
    Skip.NO_SCORES: Message("Rows without scores: %(rows)s."),
    Skip.OTHER_SIDE: Message("Rows that repeat a game from the other side: %(rows)s."),
    Skip.CHOSEN: Message("Rows that you left out: %(rows)s."),
}


@dataclass
class Tab:
    """How one tab was read. Our own export has no table, since it needs no plan."""

    name: str
    rows: list[Row]
    """As the sheet has them, also where the table is turned."""
    options: Options
    included: bool = True
    plan: Plan = field(default_factory=Plan)
    table: Table | None = None
    records: list[Record] = field(default_factory=list)
    earlier_records: Sequence[Mapping[str, int]] = ()
    left_out: list[str] = field(default_factory=list)
    remarks: list[Message] = field(default_factory=list)
    routine: list[Message] = field(default_factory=list)
    problem: FileError | None = None


def read_tab(tab: Tab, limits: Limits, *, is_alone: bool) -> None:
    options = tab.options
    plan = tab.plan = propose_layout(tab.rows, options)
    header = next((row for row in tab.rows if row.number == plan.heading_row), None)
    if header and is_export(header):
        if not tab.name:
            check_widths(header, [row for row in tab.rows if row.number > header.number])
        export = read_export(tab.rows, header, options.dates, limits)
        tab.records, tab.left_out, tab.remarks = export.records, export.left_out, export.remarks
        tab.earlier_records = export.ledger.earlier_records
        return
    table = tab.table = Table(
        turn(tab.rows) if plan.turned else tab.rows, plan.heading_row, tab.name
    )
    if not tab.name and not plan.turned and not options.columns:
        rows = [row for row in table.body if not options.leaves_out(str(row.number))]
        check_widths(table.header, rows)
    if len(table.body) > limits.games:
        _refuse_early(table, replace(plan), options, limits)
    # Beside other tabs, numbers without headings are more often a summary than scores.
    wanted = is_alone or plan.heading_row or options.included or options.columns
    proposal = Proposal(plan, table, options)
    found = proposal.complete() if wanted else None
    if found is None:
        tab.included = is_alone or bool(options.included)
        tab.remarks = [Message("Left out, since no scores were found in it.")]
        return
    lines, scores = found
    limits.check(players=len(scores.spellings))
    games = split_games(lines, plan.numbers, plan.ends or (), plan.target or USUAL_TARGET)
    limits.check(games=len(games))
    if (played := in_order_of_play(games, table, plan)) is not games:
        games = played
        tab.routine.append(
            Message("The newest game comes first, so each evening was turned round.")
        )
    rules = options.rules or PRESETS["standard" if plan.having(Role.DEADWOOD) else "simple"]
    rules = replace(rules, stake=options.stake or rules.stake)
    tab.records = make_records(games, plan, scores, rules)
    unused = plan.having(Role.LEFT_OUT)
    tab.left_out = [column.label for column in unused if column.heading or table.sample(column)]
    first_rows = [game[0].row for game in games]
    tab.remarks = [*proposal.remarks, *_remarks(plan, tab.records, first_rows)]
    start = oldest_first(lines)[0] if plan.numbers is Numbers.WIN_COUNT else None
    if start and sum(start.points.values()) > 1:
        remark = Message("The games that row %(row)d counts are not listed, so they are left out.")
        tab.remarks.append(remark.with_values(row=start.row))
    tab.routine += _routine(plan, tab.records, first_rows)


def _refuse_early(table: Table, plan: Plan, options: Options, limits: Limits) -> None:
    """Refuse a tab early, if its first rows show that it has far too many games."""
    start = Table([table.header, *table.body[:_TRIAL_ROWS]], table.header.number)
    try:
        found = Proposal(plan, start, options).complete()
    except FileError:
        return
    if found:
        games = split_games(found[0], plan.numbers, plan.ends or (), plan.target or USUAL_TARGET)
        limits.check(games=len(games) * len(table.body) // (2 * _TRIAL_ROWS))


def _routine(plan: Plan, records: list[Record], first_rows: list[int]) -> Iterator[Message]:
    if plan.turned:
        yield Message("The players run down the side, so columns were read as rows.")
    for skip, remark in _ROWS_SKIPPED.items():
        if rows := sorted(row for row, why in plan.skipped.items() if why is skip):
            yield remark.with_values(rows=list_rows(rows))
    if plan.having(Role.DEADWOOD):
        yield Message("The points were worked out from the deadwood.")
    elif plan.numbers:
        yield _NUMBERS_READ[plan.numbers]
    if plan.ends == frozenset({End.TARGET}) and len(records) > 1:
        yield Message(
            "Nothing marks the games, so one ends at %(target)s. Rows that start one: %(rows)s.",
            target=plan.target or USUAL_TARGET,
            rows=list_rows(sorted(first_rows)),
        )
    if any(len(record.game.players) == 4 for record in records):
        yield Message("Games of four have penalty scoring, under which each player has a total.")


def _remarks(plan: Plan, records: list[Record], first_rows: list[int]) -> Iterator[Message]:
    if rows := sorted(row for row, why in plan.skipped.items() if why is Skip.STATISTIC):
        yield Message("Rows left out as bonuses or statistics: %(rows)s.", rows=list_rows(rows))
    by_row = dict(zip(first_rows, records, strict=True))
    usual = plan.target or USUAL_TARGET
    if any(record.game.rules.is_running_tally for record in records):
        yield Message("No game ends, so the rows are one running tally.")
    elif rows := [row for row, record in by_row.items() if record.game.rules.target != usual]:
        yield Message(
            "So that every row counts, games got another target, or none. See rows: %(rows)s.",
            rows=list_rows(rows),
        )
    if rows := [row for row, record in by_row.items() if len(record.note) == MAX_NOTE_LENGTH]:
        yield Message("Long notes were cut short. See rows: %(rows)s.", rows=list_rows(rows))
