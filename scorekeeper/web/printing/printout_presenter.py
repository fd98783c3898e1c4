"""One game's sheet on paper: its words, and the largest type in which it fits a page."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from string import ascii_uppercase

from scorekeeper.gin.sheet import Sheet
from scorekeeper.gin.ways import Way
from scorekeeper.i18n import _, ngettext
from scorekeeper.web.common.charts import Chart, race_charts
from scorekeeper.web.common.language import long_date
from scorekeeper.wording.money_words import describe_worth
from scorekeeper.wording.result_words import describe_result, describe_wins, title_of_unwon
from scorekeeper.wording.round_words import describe_versus
from scorekeeper.wording.rule_words import rules_in_brief, way_title
from scorekeeper.wording.way_words import reminder

from .pad_presenter import Pad, present_pad
from .type_fitting import LINE_HEIGHT, PAGE_HEIGHT, PAGE_WIDTH, text_height, width_in_ems

# The sizes are in points. pad.css has a class for each.
_SIZES = (12, 11, 10, 9, 8, 7)
_TITLE_SIZES = (20, 15, 10)
_SIZE_OF_A_LONG_GAME = 9
_MAX_ROWS_IN_SMALL_TYPE = 30
_CHART_HEIGHT = 150
_SMALL_TEXT, _RESULT_TEXT, _GAPS, _DATE_WIDTH = 8.5, 10.5, 30, 150
# The height is in ems of the pad's type.
_ROW_HEIGHT = 1.85
# The headings take two and a half rows, and the sums of the boxes half a row more.
_HEADING_ROWS = 3


@dataclass
class Printout:
    players: Sequence[str]
    sides: Sequence[str]
    title: str
    pad: Pad
    rules: str
    date: str = ""
    """If this is empty, the sheet has a line to write the date on."""
    result: str = ""
    remarks: list[str] = field(default_factory=list)
    """Sentences that follow the result."""
    note: str = ""
    key: list[tuple[str, str]] = field(default_factory=list)
    """Letters that stand for names which are too long for the pad."""
    charts: list[Chart] = field(default_factory=list)
    size: int = _SIZES[-1]
    is_to_fill_in: bool = False

    @property
    def title_size(self) -> int:
        width = width_in_ems(self.title, bold=True)
        fitting = [size for size in _TITLE_SIZES if size * width <= PAGE_WIDTH - _DATE_WIDTH]
        return max(fitting, default=_TITLE_SIZES[-1])

    def height_at(self, size: int) -> float:
        """The height leaves out the charts."""
        rows = len(self.pad.rows) + len(self.pad.tally) + _HEADING_ROWS
        further_names = max(map(len, self.pad.names)) - 1
        key = "  ".join(f"{letter} {name}" for letter, name in self.key)
        return (
            size * (_ROW_HEIGHT * rows + LINE_HEIGHT * further_names)
            + text_height(self.title, self.title_size, bold=True)
            + text_height(" ".join([self.result, *self.remarks]), _RESULT_TEXT, bold=True)
            + sum(text_height(text, _SMALL_TEXT) for text in (key, self.note, self.rules))
            + _GAPS
        )


def present_game(
    sheet: Sheet,
    *,
    date: str,
    note: str,
    abandoned: bool,
    wins: Sequence[int] = (),
    currency: str | None = None,
    compact: bool = False,
) -> Printout:
    """`wins` are each side's games so far. A `compact` sheet shares its page with others."""
    is_open = sheet.standing.winner is None and not abandoned
    printout = _with_pad(sheet, to_fill_in=is_open and not compact, currency=currency)
    printout.date, printout.note = long_date(date), note
    printout.result = (
        not abandoned and describe_result(sheet)
    ) or f"{title_of_unwon(sheet, abandoned=abandoned)}."
    way = _lettered(sheet) if printout.key else sheet.game.way
    printout.remarks = describe_series(way, wins)
    printout.remarks += describe_worth(way, sheet.balance(abandoned=abandoned), currency)
    if compact:
        printout.size = min(_widest_size(printout.pad), _SIZE_OF_A_LONG_GAME)
        return printout
    printout.size = _fitting_size(printout)
    height = printout.height_at(printout.size)
    has_room = height + _CHART_HEIGHT <= PAGE_HEIGHT or height > PAGE_HEIGHT
    if has_room and len(sheet.lines) > 1 and not printout.is_to_fill_in:
        printout.charts = race_charts(sheet)
    return printout


def present_blank(sheet: Sheet) -> Printout:
    printout = _with_pad(sheet, to_fill_in=True)
    way = sheet.game.way
    printout.note = " ".join([_("An ace counts 1 and a face card 10."), reminder(way)])
    if way.layout.columns > 1:
        printout.note += " " + _(
            "A side's first win goes in game 1, its second in games 1 and 2, "
            "and later ones in all three."
        )
    printout.size = _fitting_size(printout)
    return printout


def _with_pad(sheet: Sheet, *, to_fill_in: bool, currency: str | None = None) -> Printout:
    game = sheet.game
    title = describe_versus(game.way.side_names) if all(game.players) else _("Gin Rummy")
    brief = " · ".join(rules_in_brief(game, currency))
    rules = _("%(way)s: %(rules)s", way=way_title(game), rules=brief)
    pad = present_pad(sheet, game.way, to_fill_in=to_fill_in)
    printout = Printout(game.players, game.way.side_names, title, pad, rules)
    printout.is_to_fill_in = to_fill_in
    if pad.width_in_ems * _SIZES[-1] > PAGE_WIDTH:
        lettered = _lettered(sheet)
        printout.pad = present_pad(sheet, lettered, to_fill_in=to_fill_in)
        printout.key = list(zip(lettered.players, game.players, strict=True))
    return printout


def _lettered(sheet: Sheet) -> Way:
    letters = tuple(ascii_uppercase[: len(sheet.game.players)])
    return replace(sheet.game, players=letters).way


def _widest_size(pad: Pad) -> int:
    width = pad.width_in_ems
    return max((size for size in _SIZES if size * width <= PAGE_WIDTH), default=_SIZES[-1])


def _fitting_size(printout: Printout) -> int:
    """If no size keeps the game on one page, choose one that is easy to read."""
    widest = _widest_size(printout.pad)
    fitting = [
        size for size in _SIZES if size <= widest and printout.height_at(size) <= PAGE_HEIGHT
    ]
    if len(printout.pad.rows) > _MAX_ROWS_IN_SMALL_TYPE:
        fitting = [size for size in fitting if size >= _SIZE_OF_A_LONG_GAME]
    return max(fitting, default=min(widest, _SIZE_OF_A_LONG_GAME))


def describe_series(way: Way, wins: Sequence[int]) -> list[str]:
    """Say how two sides stand, once they have played more than one game."""
    if len(wins) != 2 or sum(wins) < 2:
        return []
    if wins[0] == wins[1]:
        return [ngettext("Each has won %(num)s game.", "Each has won %(num)s games.", wins[0])]
    return [describe_wins(way, wins) + "."]
