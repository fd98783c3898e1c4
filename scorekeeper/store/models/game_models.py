"""A game, with its seats, rounds and changes."""

from sqlalchemy import (
    ForeignKey,
    Index,
    UniqueConstraint,
    false,
    text,
)
from sqlalchemy.orm import Mapped, mapped_column

from .declarations import CLUSTERED, NO_REUSED_IDS, Base, Big, Data, GameId, GroupId, Id


class GameRow(Base):
    __tablename__ = "games"
    __table_args__ = (
        Index("ix_games_list", "group_id", "unfinished", "date", "id"),
        Index("ix_games_tallies", "group_id", "is_tally"),
        Index(
            "ix_games_wins",
            *("group_id", "lineup", "date", "id", "winners", "import_id"),
            sqlite_where=text("winners IS NOT NULL"),
            postgresql_where=text("winners IS NOT NULL"),
        ),
        NO_REUSED_IDS,
    )

    id: Mapped[Id]
    uid: Mapped[str] = mapped_column(unique=True)
    group_id: Mapped[GroupId]
    import_id: Mapped[int] = mapped_column(index=True)
    """0 for a game that was played here."""
    file_id: Mapped[str]
    """The game's id in files, which outlasts a move to another group or install."""
    fingerprint: Mapped[str | None]
    date: Mapped[str]
    date_is_set: Mapped[bool] = mapped_column(server_default=false())
    """Whether a person, a file or a club night gave the date. If not, the first round does."""
    note: Mapped[str]
    abandoned: Mapped[bool]
    rules: Mapped[Data]
    opening: Mapped[Data]
    first_dealer: Mapped[int]
    deal: Mapped[Data]
    revision: Mapped[int]
    """How often it has been written. A restore reuses these numbers."""
    last_change: Mapped[str] = mapped_column(server_default=text("''"))
    """The key of its last change, which names its history. Empty before the first."""
    changed_at: Mapped[Big]
    """When it was started or last played. 0 for a game that was only imported."""
    deleted_at: Mapped[Big | None]
    undo: Mapped[int | None]
    redo: Mapped[int | None]
    rematch: Mapped[str | None]
    """The uid of the game that its players went on to."""
    left_unfinished: Mapped[bool] = mapped_column(server_default=false())
    """Whether they went on before it had ended."""
    moved_after_payment: Mapped[int | None]
    """The id of the group's last payment when a correction last changed what this game is worth."""

    # The rest is a cache, which summaries.py derives.
    unfinished: Mapped[bool]
    is_tally: Mapped[bool] = mapped_column(server_default=false())
    folded_note: Mapped[str]
    way: Mapped[str]
    variants: Mapped[str | None]
    """Names with spaces between. Null only until an upgrade has rebuilt the cache."""
    lineup: Mapped[str]
    winners: Mapped[str | None]
    summary: Mapped[Data]
    checkpoint: Mapped[Data | None]


class PurgedGameRow(Base):
    """A game that was deleted for good. Without this, a phone would take it for lost."""

    __tablename__ = "purged_games"
    __table_args__ = CLUSTERED

    group_id: Mapped[GroupId] = mapped_column(primary_key=True)
    uid: Mapped[str] = mapped_column(primary_key=True)


class SeatRow(Base):
    __tablename__ = "seats"
    __table_args__ = CLUSTERED

    game_id: Mapped[GameId] = mapped_column(primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)


class RoundRow(Base):
    __tablename__ = "rounds"
    __table_args__ = (Index("ix_rounds_order", "game_id", "position"), CLUSTERED)

    game_id: Mapped[GameId] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True, index=True)
    position: Mapped[int]
    data: Mapped[Data]


class ChangeRow(Base):
    """One write to a game. With no `old` and `new`, it only records that its key was dealt with."""

    __tablename__ = "changes"
    __table_args__ = (
        UniqueConstraint("game_id", "key"),
        Index("ix_changes_order", "game_id", "id"),
        NO_REUSED_IDS,
    )

    id: Mapped[Id]
    game_id: Mapped[GameId]
    key: Mapped[str]
    at: Mapped[Big]
    round_key: Mapped[str | None]
    position: Mapped[int | None]
    old: Mapped[Data | None]
    new: Mapped[Data | None]
    kind: Mapped[str]
    taken_back: Mapped[bool]
    after_key: Mapped[str | None]
    """The key of the round that this one followed, which is empty for the first."""
    revision: Mapped[int | None]
    """The game's revision that it made. Format 1 recorded neither this nor `after_key`."""
