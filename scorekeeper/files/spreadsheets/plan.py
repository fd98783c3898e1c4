"""How to read one tab of a spreadsheet. A person can see and change every part."""

from collections.abc import Mapping
from dataclasses import dataclass, field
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
    """What a row is: a round's points, running totals, a game's final score, or a win."""

    POINTS = auto()
    TOTALS = auto()
    FINALS = auto()
    WINS = auto()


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
    TOTAL = auto()
    SUBTOTAL = auto()
    STATISTIC = auto()
    NO_SCORES = auto()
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
    numbers: Numbers | None = None
    ends: frozenset[End] | None = None
    target: int | None = None
    """Without one, each game gets a target at which all its rows count."""

    def having(self, *roles: Role) -> list[SheetColumn]:
        return [column for column in self.columns if column.role in roles]

    def first(self, role: Role) -> SheetColumn | None:
        return next(iter(self.having(role)), None)


NO_TARGET = 0
USE, LEAVE_OUT = "use", "leave-out"


@dataclass(frozen=True)
class Options:
    """What a person has said about how to read a spreadsheet. None leaves a part to be proposed."""

    dates: str | None = None
    """`day-first` or `month-first`."""
    numbers: str | None = None
    """`points`, `totals`, `finals` or `wins`."""
    target: int | None = None
    """The total that wins a game, or NO_TARGET."""
    players: tuple[str, ...] | None = None
    ends: frozenset[End] | None = None
    doubtful: str | None = None
    """`use` or `leave-out`, for rows and columns that seem to belong but would be left out."""
    rules: Rules | None = None
    stake: str | None = None
    tabs: "Mapping[int, Options]" = field(default_factory=dict)
    """Options for single tabs, by index. The fields below are used only for a single tab."""
    included: bool | None = None
    turned: bool | None = None
    heading_row: int | None = None
    columns: Mapping[int, Assignment] | None = None
    rows_left_out: frozenset[int] | None = None
    rows_put_back: frozenset[int] | None = None

    def for_tab(self, index: int) -> "Options":
        own = vars(self.tabs.get(index, Options()))
        return Options(**vars(self) | {key: own[key] for key in own if own[key] is not None})
