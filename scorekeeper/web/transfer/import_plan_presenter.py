"""A tab's first and last rows, with the plan's choices on them."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from scorekeeper.files.spreadsheets.applying.games import USUAL_TARGET
from scorekeeper.files.spreadsheets.grids.cells import Row, column_letters
from scorekeeper.files.spreadsheets.grids.date_cells import ORDERS, readings
from scorekeeper.files.spreadsheets.plan import (
    NAME_ROLES,
    ROUND_NUMBERS,
    SCORE_ROLES,
    End,
    Plan,
    Role,
    SheetColumn,
    Skip,
)
from scorekeeper.files.spreadsheets.proposing.numbers import KINDS
from scorekeeper.files.spreadsheets.tab_reading import Tab
from scorekeeper.files.spreadsheets.typed_options import spell_ends
from scorekeeper.i18n import Message, _

from .import_form import PreviewForm, TabForm

ROLES = {
    Role.POINTS: Message("Score"),
    Role.DATE: Message("Date"),
    Role.YEAR: Message("Year"),
    Role.MONTH: Message("Month"),
    Role.SESSION: Message("Session"),
    Role.GAME: Message("Game"),
    Role.ROUND: Message("Round"),
    Role.WINNER: Message("Winner"),
    Role.NAME: Message("Name"),
    Role.KNOCKER: Message("Who went out"),
    Role.DEADWOOD: Message("Deadwood"),
    Role.OUTCOME: Message("Knock or gin"),
    Role.NOTE: Message("Note"),
    Role.LEFT_OUT: Message("Left out"),
}
ENDS = {
    End.COLUMN: Message("Game or round numbers"),
    End.SESSION: Message("A new session"),
    End.TOTAL_ROWS: Message("Total rows"),
    End.BLANK_ROWS: Message("Blank rows"),
    End.DATE: Message("A new date"),
    End.PLAYERS: Message("A change of players"),
    End.RESTART: Message("Totals starting again"),
    End.TARGET: Message("Reaching the target"),
}
NO_END = Message("Nothing: it is one game")
DATE_ORDERS = {"day-first": Message("Day first"), "month-first": Message("Month first")}
SKIPS = {
    Skip.TITLE: Message("Left out: a title"),
    Skip.GAME_TITLE: Message("Starts a game"),
    Skip.DATE: Message("Gives the date"),
    Skip.OTHER_SIDE: Message("Left out: the same game from the other side"),
    Skip.TOTAL: Message("Left out: a total"),
    Skip.SUBTOTAL: Message("Left out: a subtotal"),
    Skip.STATISTIC: Message("Left out: a bonus or statistic"),
    Skip.NO_SCORES: Message("Left out: no scores"),
    Skip.CHOSEN: Message("Left out by you"),
}
PRESET_TITLES = {
    "simple": Message("Simple: no bonuses at the end"),
    "standard": Message("Standard: box 25, game 100"),
    "traditional": Message("Traditional: box 20, game 100"),
}

_FIRST_ROWS, _LAST_ROWS = 5, 3
_MAX_LEFT_OUT = 50
# These limits keep any workbook from making a page that is too large for a phone.
_MAX_COLUMNS_OF_A_TAB, _MAX_COLUMNS_OF_A_PAGE = 40, 300
_MAX_CELL = 30


class ShownRow(NamedTuple):
    number: int
    cells: list[str]
    skipped: str
    follows_gap: bool


class ShownColumn(NamedTuple):
    heading: str
    letter: str
    fields: Any
    takes_name: bool
    player: str
    is_left_out: bool


class ShownTab(NamedTuple):
    name: str
    fields: TabForm
    is_read: bool
    columns: list[ShownColumn]
    rows: list[ShownRow]
    left_out: list[ShownRow]
    more_left_out: int
    has_rounds: bool
    has_dates: bool
    ends_in_full: str
    """The list of what ends a game, if it is too long for the field to show."""
    placeholders: dict[str, str]
    is_open: bool


def present_tabs(tabs: list[Tab], form: PreviewForm) -> list[ShownTab]:
    """This also gives the form a field for each part of each plan, with its choices."""
    shown, room = [], _MAX_COLUMNS_OF_A_PAGE
    for index, tab in enumerate(tabs):
        if index == len(form.tabs):
            form.tabs.append_entry()
        fields = form.tabs[index].form
        _offer_choices(tab, fields)
        columns = tab.plan.columns[:_MAX_COLUMNS_OF_A_TAB] if room > 0 or tab.problem else []
        room -= len(columns)
        is_open = bool(tab.problem or fields.errors) or index == 0
        shown.append(_present(tab, fields, columns, is_open=is_open))
    return shown


def _present(tab: Tab, fields: TabForm, columns: list[SheetColumn], *, is_open: bool) -> ShownTab:
    plan, body = tab.plan, tab.table.body if tab.table else []
    titles = tab.table.titles if tab.table else []

    def shown(row: Row, *, follows_gap: bool = False) -> ShownRow:
        skip = plan.skipped.get(row.number)
        cells = [cut_short(column.text(row)) for column in columns]
        return ShownRow(row.number, cells, str(SKIPS[skip]) if skip else "", follows_gap)

    rest = body[_FIRST_ROWS:]
    last = [
        shown(row, follows_gap=index == 0 and len(rest) > _LAST_ROWS)
        for index, row in enumerate(rest[-_LAST_ROWS:])
    ]
    left_out = [row for row in (*titles, *body) if row.number in plan.skipped]
    target = USUAL_TARGET if plan.target is None else plan.target
    return ShownTab(
        tab.name,
        fields,
        is_read=tab.table is not None,
        columns=[_present_column(column, n, plan, fields) for n, column in enumerate(columns)],
        rows=[*map(shown, body[:_FIRST_ROWS]), *last],
        left_out=list(map(shown, left_out[:_MAX_LEFT_OUT])),
        more_left_out=max(len(left_out) - _MAX_LEFT_OUT, 0),
        has_rounds=plan.numbers in (None, *ROUND_NUMBERS),
        has_dates=_has_order_of_dates(tab),
        ends_in_full=_name_ends(plan.ends) if plan.ends and len(plan.ends) > 1 else "",
        placeholders={"target": str(target), "heading_row": str(plan.heading_row)},
        is_open=is_open,
    )


def _has_order_of_dates(tab: Tab) -> bool:
    """Whether the order of day and month matters. It does not for 2026-03-04 or 4 March 2026."""
    column = tab.plan.first(Role.DATE)
    texts = [*tab.plan.days.values(), *(tab.table.sample(column) if tab.table and column else ())]
    return any(len(set(map(readings(text).get, ORDERS))) > 1 for text in texts)


def _present_column(column: SheetColumn, index: int, plan: Plan, tab: TabForm) -> ShownColumn:
    if index == len(tab.columns):
        tab.columns.append_entry()
    fields = tab.columns[index].form
    roles = {role.value: str(text) for role, text in ROLES.items()}
    for names in plan.having(*NAME_ROLES)[:4]:
        roles[f"points:{names.place}"] = _("Score of “%(column)s”", column=names.label)
        if plan.having(Role.KNOCKER):
            roles[f"deadwood:{names.place}"] = _("Deadwood of “%(column)s”", column=names.label)
    current = column.role.value if column.named_in is None else f"{column.role}:{column.named_in}"
    _offer(fields.role, roles, roles.get(current))
    takes_name = column.role in SCORE_ROLES and column.named_in is None
    return ShownColumn(
        cut_short(column.heading),
        column_letters(column.place),
        fields,
        takes_name=takes_name or bool(fields.player.errors),
        player=column.player,
        is_left_out=column.role is Role.LEFT_OUT,
    )


def _offer_choices(tab: Tab, fields: TabForm) -> None:
    plan = tab.plan
    included = {"yes": _("Yes"), "no": _("No")}
    _offer(fields.included, included, included["yes" if tab.included else "no"])
    turned = {"no": _("Across the top"), "yes": _("Down the side")}
    _offer(fields.turned, turned, turned["yes" if plan.turned else "no"])
    numbers = {kind.value: text for kind, text in KINDS.items()}
    _offer(fields.numbers, numbers, numbers.get(plan.numbers or ""))
    _offer(fields.dates, DATE_ORDERS, DATE_ORDERS.get(plan.dates or ""))
    sets = [{end} for end in End]
    sets += [{end, End.TARGET} for end in (End.SESSION, End.BLANK_ROWS, End.DATE, End.PLAYERS)]
    ends = {spell_ends(one): _name_ends(one) for one in (*sets, set(), plan.ends or ())}
    current = None if plan.ends is None else _name_ends(plan.ends)
    _offer(fields.ends, ends, _("Any of these") if len(plan.ends or ()) > 1 else current)


def _name_ends(ends: Collection[End]) -> str:
    return " · ".join(str(ENDS[end]) for end in End if end in ends) or str(NO_END)


def _offer(field: Any, choices: Mapping[str, Message | str], current: Message | str | None) -> None:
    """The first option is the proposed one, and choosing it again takes a change back."""
    first = _("As proposed") if field.data else str(current or _("Not settled"))
    field.choices = [("", first), *((value, str(text)) for value, text in choices.items())]


def cut_short(text: str) -> str:
    return text if len(text) <= _MAX_CELL else text[: _MAX_CELL - 1] + "…"
