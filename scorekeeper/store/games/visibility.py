"""Which rows count: an import's games stay hidden until its last transaction reveals them."""

from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, and_, select

from scorekeeper.store.models.games import GameRow, ResultRow
from scorekeeper.store.models.groups import ImportRow


class ImportState(StrEnum):
    UPLOADED = "uploaded"
    WRITING = "writing"
    DONE = "done"
    UNDONE = "undone"
    FAILED = "failed"


def revealed(table: type[GameRow] | type[ResultRow], group_id: Any) -> ColumnElement[bool]:
    """Select the group's rows that are not hidden, with those in the bin."""
    hidden = select(ImportRow.id).where(
        ImportRow.group_id == group_id, ImportRow.state != ImportState.DONE.value
    )
    return and_(table.group_id == group_id, table.import_id.not_in(hidden))


def live_games(group_id: Any) -> ColumnElement[bool]:
    return and_(revealed(GameRow, group_id), GameRow.deleted_at.is_(None))
