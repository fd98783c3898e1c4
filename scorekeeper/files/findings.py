"""What every reader of files is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from scorekeeper.codec.ledger_json import Ledger
from scorekeeper.codec.night_json import Club
from scorekeeper.codec.records import Record, SavedRules
from scorekeeper.errors import ScorekeeperError
from scorekeeper.gin.rules import Rules
from scorekeeper.i18n import Message

if TYPE_CHECKING:
    from .spreadsheets.plan import Assignment, End
    from .spreadsheets.tabs import Tab

NO_TARGET = 0
USE, LEAVE_OUT = "use", "leave-out"


class FileError(ScorekeeperError, ValueError):
    """A file that cannot be read. The message names the place and the cause."""


class BadCellsError(FileError):
    """Every cell that cannot be read, so that all can be mended at once."""

    def __init__(self, causes: Sequence[Message]) -> None:
        super().__init__(causes[0])
        self.causes = causes

    def __str__(self) -> str:
        return "\n".join(map(str, self.causes))


class ShapeError(FileError):
    """A sheet whose rows, all alike, are not what its columns were taken for."""


class AmbiguousFileError(FileError):
    """A file with several readings. `answers` words each value of the option that settles it."""

    def __init__(self, question: Message, option: str, answers: Mapping[str, Message]) -> None:
        super().__init__(question)
        self.option = option
        self.answers = answers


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
    ends: "frozenset[End] | None" = None
    doubtful: str | None = None
    """`use` or `leave-out`, for rows and columns that seem to belong but would be left out."""
    rules: Rules | None = None
    stake: str | None = None
    tabs: "Mapping[int, Options]" = field(default_factory=dict)
    """What holds for one tab alone, by its index. The rest are said only of a tab."""
    included: bool | None = None
    turned: bool | None = None
    heading_row: int | None = None
    columns: "Mapping[int, Assignment] | None" = None
    rows_left_out: frozenset[int] | None = None
    rows_put_back: frozenset[int] | None = None

    def for_tab(self, index: int) -> "Options":
        own = vars(self.tabs.get(index, Options()))
        return Options(**vars(self) | {key: own[key] for key in own if own[key] is not None})


@dataclass(frozen=True, slots=True)
class Reading:
    """All that a file holds. Every game in it has been scored, so it is a possible one."""

    records: list[Record]
    left_out: list[str] = field(default_factory=list)
    """The columns that were not used."""
    remarks: list[Message] = field(default_factory=list)
    """What the reader decided that needs a look."""
    routine: list[Message] = field(default_factory=list)
    """Whatever else it decided."""
    states_rules: bool = True
    """False if the file gives only scores, and the reader or the person chose the rules."""
    tabs: "list[Tab]" = field(default_factory=list)
    """How each tab of a spreadsheet was read."""
    problem: FileError | None = None
    """From `examine_file`: what a change of plan may mend. There are then no records."""
    hidden_players: list[str] = field(default_factory=list)
    saved_rules: list[SavedRules] = field(default_factory=list)
    club: Club = field(default_factory=Club)
    ledger: Ledger = field(default_factory=Ledger)
