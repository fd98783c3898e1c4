"""A group, its players and its saved rules."""

from sqlalchemy import (
    ForeignKey,
    Index,
    UniqueConstraint,
    text,
)
from sqlalchemy.orm import Mapped, mapped_column

from .declarations import NO_REUSED_IDS, Base, Big, Data, GroupId, Id


class GroupRow(Base):
    __tablename__ = "groups"
    __table_args__ = (Index("ix_groups_maker", "maker", "created_at"), NO_REUSED_IDS)

    id: Mapped[Id]
    secret: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[Big]
    deleted_at: Mapped[Big | None]
    maker: Mapped[str | None]
    """A keyed hash of the address that made the group, kept briefly for the rate limit."""
    form: Mapped[str | None]
    """A keyed hash of the form that made it, kept as briefly, in case that is sent again."""
    last_choice: Mapped[Data | None]
    """Written by release 1 only. The rules offered next are those of the last game started."""
    currency: Mapped[str | None]
    """An ISO 4217 code. Without one, amounts are shown as plain numbers."""
    name: Mapped[str | None]


class PlayerRow(Base):
    __tablename__ = "players"
    __table_args__ = (UniqueConstraint("group_id", "folded"), NO_REUSED_IDS)

    id: Mapped[Id]
    group_id: Mapped[GroupId]
    name: Mapped[str]
    folded: Mapped[str]
    hidden: Mapped[bool] = mapped_column(default=False)
    uid: Mapped[str] = mapped_column(server_default=text("''"))
    """What phones know the player by. After a restore, `id` may go to someone else."""


class FormerNameRow(Base):
    """The name and uid that a player had before a rename or a merge."""

    __tablename__ = "former_names"
    __table_args__ = NO_REUSED_IDS

    id: Mapped[Id]
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), index=True)
    folded: Mapped[str]
    uid: Mapped[str]


class SavedRulesRow(Base):
    __tablename__ = "saved_rules"
    __table_args__ = (UniqueConstraint("group_id", "folded"), NO_REUSED_IDS)

    id: Mapped[Id]
    group_id: Mapped[GroupId]
    name: Mapped[str]
    folded: Mapped[str]
    players: Mapped[int]
    rules: Mapped[Data]
