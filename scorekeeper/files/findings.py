"""What every reader of files gives back: a reading, or the cause of a refusal."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.codec.ledger_json import Ledger
from scorekeeper.codec.night_json import Club
from scorekeeper.codec.records import Record, SavedRules
from scorekeeper.codec.stamps import CopyStamps
from scorekeeper.errors import ScorekeeperError
from scorekeeper.i18n import Message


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
    """A sheet in which all rows have the same fault, so that its columns were probably misread."""


class Reply(NamedTuple):
    """One answer to a question: the option that gives it, and that option's value as typed."""

    option: str
    value: str
    words: Message
    result: Message | str | None = None
    """What the sheet then holds, such as “2 games”."""


class AmbiguousFileError(FileError):
    """A file with several readings. With no replies, a person must type the players' names."""

    def __init__(
        self,
        question: Message,
        replies: Sequence[Reply],
        hint: Message | None = None,
        parts: Sequence[str] = (),
    ) -> None:
        super().__init__(question)
        self.replies, self.hint = replies, hint
        self.parts = parts
        """The rows and columns in question, as the sheet names them: “8” or “D”."""


@dataclass(frozen=True, slots=True)
class Reading:
    """All that a file holds. Every game in it has been scored, so it is a possible one."""

    records: list[Record]
    left_out: list[str] = field(default_factory=list)
    """The headings of the columns that were not used."""
    remarks: list[Message] = field(default_factory=list)
    """The reader's decisions that a person should check."""
    routine: list[Message] = field(default_factory=list)
    """The reader's other decisions."""
    states_rules: bool = True
    """False if the file gives only scores, and the reader or the person chose the rules."""
    problem: FileError | None = None
    """A fault that another plan may mend, from `examine_file`. There are then no records."""
    written_names: dict[str, str] = field(default_factory=dict)
    """What a sheet calls the players whom a person has named otherwise, by their folded names."""
    hidden_players: list[str] = field(default_factory=list)
    saved_rules: list[SavedRules] = field(default_factory=list)
    club: Club = field(default_factory=Club)
    ledger: Ledger = field(default_factory=Ledger)
    stamps: CopyStamps = field(default_factory=CopyStamps)
