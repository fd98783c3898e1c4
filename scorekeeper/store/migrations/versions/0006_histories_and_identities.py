"""Format 3: histories, players' identities, walkovers, and games' evenings."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("games", sa.Column("last_change", sa.Text(), nullable=False, server_default=""))
    op.add_column(
        "games",
        sa.Column("left_unfinished", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.execute(
        "UPDATE games SET last_change = coalesce((SELECT key FROM changes"
        " WHERE game_id = games.id AND kind != 'receipt' ORDER BY id DESC LIMIT 1), '')"
    )
    op.add_column(
        "games", sa.Column("date_is_set", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    # Only the form for the date and note writes a note.
    op.execute(
        "UPDATE games SET date_is_set = (import_id != 0"
        " OR id IN (SELECT game_id FROM night_tables)"
        " OR id IN (SELECT game_id FROM changes WHERE CAST(changes.new AS TEXT) LIKE '%\"note\"%'))"
    )
    op.add_column(
        "games", sa.Column("is_tally", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("games", sa.Column("moved_after_payment", sa.Integer(), nullable=True))
    op.add_column(
        "results", sa.Column("final_tally", sa.BigInteger(), nullable=False, server_default="0")
    )
    op.create_index("ix_games_tallies", "games", ["group_id", "is_tally"])
    op.add_column("payments", sa.Column("last_change_id", sa.Integer(), nullable=True))
    op.create_index("ix_rounds_key", "rounds", ["key"])
    # A player's uid must be the same each time that one backup is restored and upgraded.
    op.add_column("players", sa.Column("uid", sa.Text(), nullable=False, server_default=""))
    op.execute("UPDATE players SET uid = CAST(id AS TEXT)")
    op.create_table(
        "former_names",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("folded", sa.Text(), nullable=False),
        sa.Column("uid", sa.Text(), nullable=False),
        _belongs_to("former_names", "player_id", "players"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_former_names")),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_former_names_player_id", "former_names", ["player_id"])
    op.add_column(
        "nights", sa.Column("date_is_set", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.create_table(
        "night_walkovers",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("night_id", sa.Integer(), nullable=False),
        sa.Column("sitting", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        _belongs_to("night_walkovers", "night_id", "nights"),
        _belongs_to("night_walkovers", "player_id", "players"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_night_walkovers")),
    )
    op.create_index("ix_night_walkovers_night_id", "night_walkovers", ["night_id"])
    op.create_index("ix_night_walkovers_player_id", "night_walkovers", ["player_id"])
    op.create_table(
        "purged_games",
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("uid", sa.Text(), nullable=False),
        _belongs_to("purged_games", "group_id", "groups"),
        sa.PrimaryKeyConstraint("group_id", "uid", name=op.f("pk_purged_games")),
        sqlite_with_rowid=False,
    )


def _belongs_to(table: str, column: str, owner: str) -> sa.ForeignKeyConstraint:
    name = op.f(f"fk_{table}_{column}")
    return sa.ForeignKeyConstraint([column], [f"{owner}.id"], name=name, ondelete="CASCADE")
