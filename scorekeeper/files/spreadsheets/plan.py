"""How to read one tab of a spreadsheet. A person can see and change every part."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import NamedTuple

from scorekeeper.gin.refusals import quoted
from scorekeeper.gin.rules import Rules

from .grids.cells import PAIR, Row, column_letters


class Role(StrEnum):
    POINTS = auto()
    DEADWOOD = auto()
    NAME = auto()
    """The column names a player. With one column of scores and no winner, each player has a row."""
    WINNER = auto()
    KNOCKER = auto()
    OUTCOME = auto()
    DATE = auto()
    MONTH = auto()
    YEAR = auto()
    SESSION = auto()
    GAME = auto()
    ROUND = auto()
    NOTE = auto()
    LEFT_OUT = auto()


SCORE_ROLES = (Role.POINTS, Role.DEADWOOD)
NAME_ROLES = (Role.NAME, Role.WINNER, Role.KNOCKER)


class Numbers(StrEnum):
    """What a row holds."""

    POINTS = auto()
    TOTALS = auto()
    FINALS = auto()
    WINS = auto()
    """The games won in that row: 1, 0 for one game, or 2, 1 for an evening's three."""
    WIN_COUNT = "win-count"
    """The games won so far: 7, 5 and then 7, 6."""


ROUND_NUMBERS = (Numbers.POINTS, Numbers.TOTALS)
WIN_NUMBERS = (Numbers.WINS, Numbers.WIN_COUNT)


class End(StrEnum):
    """What can end a game."""

    COLUMN = "column"
    """A new number in a column of games, a return to round 1, or a row such as “Game 2”."""
    SESSION = "session"
    TOTAL_ROWS = "total-rows"
    BLANK_ROWS = "blank-rows"
    DATE = "date"
    PLAYERS = "players"
    RESTART = "restart"
    """Running totals start again."""
    TARGET = "target"


class Skip(StrEnum):
    """Why a row gives no round."""

    TITLE = auto()
    GAME_TITLE = auto()
    DATE = auto()
    TOTAL = auto()
    SUBTOTAL = auto()
    STATISTIC = auto()
    NO_SCORES = auto()
    OTHER_SIDE = auto()
    """The row repeats a game from the opponent's side."""
    CHOSEN = auto()


class Assignment(NamedTuple):
    """A column's role and owner, as a person chose them.

    The scores belong to `player`, or to whoever is named in the column at `named_in`, or else to
    the opponent.
    """

    role: Role | None
    """If this is None, the role stays and only the player changes."""
    player: str = ""
    named_in: int | None = None


class SheetColumn(NamedTuple):
    place: int
    heading: str
    half: int | None = None
    """0 or 1, for one of the two scores in a cell such as 102-45."""
    role: Role = Role.LEFT_OUT
    player: str = ""
    named_in: int | None = None
    written_as: str = ""
    """The sheet's own name for `player`, if a person has typed another: “Mum” for Margaret."""

    def renamed(self, player: str) -> "SheetColumn":
        return self._replace(player=player, written_as=self.written_as or self.player)

    @property
    def label(self) -> str:
        return quoted(" ".join(self.heading.split()))[1:-1] or column_letters(self.place)

    def text(self, row: Row) -> str:
        text = row.cells[self.place] if self.place < len(row.cells) else ""
        if self.half is not None and (pair := PAIR.fullmatch(text)):
            return pair[self.half + 1]
        return text


@dataclass
class Plan:
    """How a tab is read. Each part is None until it is settled."""

    turned: bool = False
    """Whether the players run down the side, so that rows and columns change places."""
    heading_row: int = 0
    """0 if there are no headings."""
    columns: list[SheetColumn] = field(default_factory=list)
    skipped: Mapping[int, Skip] = field(default_factory=dict)
    dates: str | None = None
    years: Mapping[int, str] = field(default_factory=dict)
    """The year for dates that lack one, by the row from which it holds."""
    days: Mapping[int, str] = field(default_factory=dict)
    """The dates that stand alone above their games, by row."""
    numbers: Numbers | None = None
    ends: frozenset[End] | None = None
    target: int | None = None
    """Without one, each game gets a target at which all its rows count."""
    zero_is_absent: bool = False

    def having(self, *roles: Role) -> list[SheetColumn]:
        return [column for column in self.columns if column.role in roles]

    def first(self, role: Role) -> SheetColumn | None:
        return next(iter(self.having(role)), None)

    def name_row(self, number: int) -> str:
        """Row 4 is “4”, or “D” if the sheet was turned."""
        return column_letters(number - 1) if self.turned else str(number)

    def name_column(self, column: SheetColumn) -> str:
        return str(column.place + 1) if self.turned else column_letters(column.place)


NO_TARGET = 0
USE, LEAVE_OUT = "use", "leave-out"
ZEROS = "zeros"


@dataclass(frozen=True)
class Options:
    """What a person has said about how to read a spreadsheet. None leaves a part to be proposed."""

    dates: str | None = None
    """`day-first` or `month-first`."""
    numbers: str | None = None
    """A value of `Numbers`."""
    target: int | None = None
    """The total that wins a game, or NO_TARGET."""
    players: tuple[str, ...] | None = None
    ends: frozenset[End] | None = None
    doubtful: str | None = None
    """`use` or `leave-out`, for all doubtful labels, and unused columns of names or dates."""
    use: frozenset[str] | None = None
    leave_out: frozenset[str] | None = None
    """Parts of the sheet: “8”, “D” or ZEROS. “March!8” is that row on one tab only."""
    rules: Rules | None = None
    stake: str | None = None
    tabs: "Mapping[int, Options]" = field(default_factory=dict)
    """Options for single tabs, by index. The fields below are used only for a single tab."""
    included: bool | None = None
    turned: bool | None = None
    heading_row: int | None = None
    columns: Mapping[int, Assignment] | None = None

    def for_tab(self, index: int, name: str) -> "Options":
        own = vars(self.tabs.get(index, Options()))
        merged = Options(**vars(self) | {key: own[key] for key in own if own[key] is not None})
        use, leave_out = (
            frozenset(part.removeprefix(f"{name}!") for part in parts or ())
            for parts in (merged.use, merged.leave_out)
        )
        return replace(merged, use=use, leave_out=leave_out)

    def uses(self, part: str) -> bool:
        return part in (self.use or ())

    def leaves_out(self, part: str) -> bool:
        return part in (self.leave_out or ())
