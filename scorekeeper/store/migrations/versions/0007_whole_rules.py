"""Format 4: stored rules name every setting, and a group's unused last choice goes."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

# Earlier formats left these out while they had their default values.
_LEFT_OUT = {
    "captain": False,
    "game_stake": None,
    "gin_boxes": 0,
    "spades_double_boxes": False,
    "third_column_double": False,
    "undercut_boxes": 0,
}


def upgrade() -> None:
    op.execute("ALTER TABLE groups DROP COLUMN last_choice")
    _complete_rules()


def _complete_rules() -> None:
    """Undo compares a change's rules with the game's, so both are completed."""
    connection = op.get_bind()
    games = sa.table("games", sa.column("id"), sa.column("rules", sa.JSON))
    for id_, rules in connection.execute(games.select()).all():
        connection.execute(games.update().filter_by(id=id_).values(rules=_LEFT_OUT | rules))
    changes = sa.table(
        "changes", sa.column("id"), sa.column("old", sa.JSON), sa.column("new", sa.JSON)
    )
    of_rules = changes.select().where(sa.cast(changes.c.new, sa.Text).contains('"rules"'))
    for id_, old, new in connection.execute(of_rules).all():
        values = {"old": _with_whole_rules(old), "new": _with_whole_rules(new)}
        connection.execute(changes.update().filter_by(id=id_).values(values))


def _with_whole_rules(facts: dict[str, Any]) -> dict[str, Any]:
    return facts | {"rules": _LEFT_OUT | facts["rules"]} if "rules" in facts else facts
