"""The tables. Times are seconds since 1970, and a date is ISO text, or empty if unknown."""

from typing import Annotated, Any, ClassVar

from sqlalchemy import (
    JSON,
    BigInteger,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Text,
    UniqueConstraint,
    text,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

Id = Annotated[int, mapped_column(Integer, primary_key=True)]
Big = Annotated[int, mapped_column(BigInteger)]
Data = Annotated[Any, mapped_column(JSON(none_as_null=True))]
GroupId = Annotated[int, mapped_column(ForeignKey("groups.id", ondelete="CASCADE"))]
GameId = Annotated[int, mapped_column(ForeignKey("games.id", ondelete="CASCADE"))]
# Without this, SQLite hands a deleted row's id to the next one, and a stale page would hit it.
_NO_REUSED_IDS = {"sqlite_autoincrement": True}
_CLUSTERED = {"sqlite_with_rowid": False}


class Base(DeclarativeBase):
    type_annotation_map: ClassVar = {str: Text}
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(column_0_label)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )


class GroupRow(Base):
    __tablename__ = "groups"
    __table_args__ = (Index("ix_groups_maker", "maker", "created_at"), _NO_REUSED_IDS)

    id: Mapped[Id]
    secret: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[Big]
    deleted_at: Mapped[Big | None]
    maker: Mapped[str | None]
    """A keyed hash of the address that made the group, kept briefly for the rate limit."""
    form: Mapped[str | None]
    """A keyed hash of the form that made it, kept as briefly, in case that is sent again."""
    last_choice: Mapped[Data | None]


class PlayerRow(Base):
    __tablename__ = "players"
    __table_args__ = (UniqueConstraint("group_id", "folded"), _NO_REUSED_IDS)

    id: Mapped[Id]
    group_id: Mapped[GroupId]
    name: Mapped[str]
    folded: Mapped[str]
    hidden: Mapped[bool] = mapped_column(default=False)


class SavedRulesRow(Base):
    __tablename__ = "saved_rules"
    __table_args__ = (UniqueConstraint("group_id", "folded"), _NO_REUSED_IDS)

    id: Mapped[Id]
    group_id: Mapped[GroupId]
    name: Mapped[str]
    folded: Mapped[str]
    players: Mapped[int]
    rules: Mapped[Data]


class ImportRow(Base):
    __tablename__ = "imports"
    __table_args__ = _NO_REUSED_IDS

    id: Mapped[Id]
    group_id: Mapped[GroupId] = mapped_column(index=True)
    name: Mapped[str]
    state: Mapped[str]
    touched_at: Mapped[Big]
    total: Mapped[int] = mapped_column(default=0)
    written: Mapped[int] = mapped_column(default=0)
    message: Mapped[str] = mapped_column(default="")


class UploadPieceRow(Base):
    """An upload that waits for its preview to be accepted, where any process can find it."""

    __tablename__ = "upload_pieces"

    import_id: Mapped[int] = mapped_column(
        ForeignKey("imports.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    data: Mapped[bytes]


class GameRow(Base):
    __tablename__ = "games"
    __table_args__ = (
        Index("ix_games_list", "group_id", "unfinished", "date", "id"),
        Index(
            "ix_games_wins",
            *("group_id", "lineup", "date", "id", "winners", "import_id"),
            sqlite_where=text("winners IS NOT NULL"),
            postgresql_where=text("winners IS NOT NULL"),
        ),
        _NO_REUSED_IDS,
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
    note: Mapped[str]
    abandoned: Mapped[bool]
    rules: Mapped[Data]
    opening: Mapped[Data]
    first_dealer: Mapped[int]
    deal: Mapped[Data]
    revision: Mapped[int]
    changed_at: Mapped[Big]
    deleted_at: Mapped[Big | None]
    undo: Mapped[int | None]
    redo: Mapped[int | None]
    rematch: Mapped[str | None]

    # The rest is a cache, which summaries.py derives.
    unfinished: Mapped[bool]
    folded_note: Mapped[str]
    way: Mapped[str]
    oklahoma: Mapped[bool]
    hollywood: Mapped[bool]
    lineup: Mapped[str]
    winners: Mapped[str | None]
    summary: Mapped[Data]
    checkpoint: Mapped[Data | None]


class SeatRow(Base):
    __tablename__ = "seats"
    __table_args__ = _CLUSTERED

    game_id: Mapped[GameId] = mapped_column(primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)


class RoundRow(Base):
    __tablename__ = "rounds"
    __table_args__ = (Index("ix_rounds_order", "game_id", "position"), _CLUSTERED)

    game_id: Mapped[GameId] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int]
    data: Mapped[Data]


class ChangeRow(Base):
    """One write to a game. With no `old` and `new`, it only records that its key was dealt with."""

    __tablename__ = "changes"
    __table_args__ = (
        UniqueConstraint("game_id", "key"),
        Index("ix_changes_order", "game_id", "id"),
        _NO_REUSED_IDS,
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


class ResultRow(Base):
    """A cache of one player's figures in one game, in the order that the statistics read it."""

    __tablename__ = "results"
    __table_args__ = _CLUSTERED

    group_id: Mapped[int] = mapped_column(primary_key=True)
    lineup: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(primary_key=True)
    scoring: Mapped[str] = mapped_column(primary_key=True)
    stake: Mapped[str] = mapped_column(primary_key=True)
    game_id: Mapped[GameId] = mapped_column(primary_key=True, index=True)
    import_id: Mapped[int]
    date: Mapped[str]
    finished: Mapped[int]
    won: Mapped[int]
    shutouts: Mapped[int]
    final: Mapped[Big]
    points: Mapped[Big]
    showdowns: Mapped[int]
    gins: Mapped[int]
    knocks: Mapped[int]
    knocks_held: Mapped[int]
    knock_total: Mapped[int]
    undercuts: Mapped[int]
    rounds_won: Mapped[int]
    points_in_rounds_won: Mapped[Big]
    best_round: Mapped[Big | None]
    comeback: Mapped[Big | None]
    length: Mapped[Big | None]
