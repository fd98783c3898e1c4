"""Format 4: a running tally's results by evening, and byes that can be given back."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_KEY = ["group_id", "lineup", "player_id", "scoring", "game_id", "first_round"]
_RANKING = ["group_id", "player_id", "won", "finished", "points", "opening", "import_id"]


def upgrade() -> None:
    op.drop_index("ix_results_game_id", "results")
    # The rows are kept, because those of a game that cannot be scored are not made again.
    with op.batch_alter_table("results", table_kwargs={"sqlite_with_rowid": False}) as results:
        results.drop_column("last_date")
        for name, kind in ("first_round", sa.Integer), ("rounds", sa.Integer):
            results.add_column(sa.Column(name, kind, nullable=False, server_default="0"))
        results.add_column(sa.Column("opening", sa.BigInteger, nullable=False, server_default="0"))
        results.drop_constraint("pk_results", type_="primary")
        results.create_primary_key("pk_results", _KEY)
    op.create_index("ix_results_game", "results", ["game_id", "date"])
    op.create_index("ix_results_dates", "results", ["group_id", "date"])
    op.create_index("ix_results_ranking", "results", _RANKING)
    op.create_index("ix_games_dates", "games", ["group_id", "date", "id"])
    op.add_column(
        "night_byes", sa.Column("withdrawn", sa.Boolean, nullable=False, server_default=sa.false())
    )
