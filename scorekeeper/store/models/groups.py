"""A group, its players, its ledger and its imports."""

from sqlalchemy import ForeignKey, Index, UniqueConstraint, text
from sqlalchemy.orm import Mapped, mapped_column

from .base import NO_REUSED_IDS, Base, Big, Data, GroupId, Id, PlayerId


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
    stamp: Mapped[Big] = mapped_column(server_default=text("0"))
    known_as: Mapped[Data] = mapped_column(server_default=text("'[]'"))
    """With `stamp`, as in `StampedPlayer`."""


class FormerNameRow(Base):
    """The name and uid that a player had before a rename or a merge."""

    __tablename__ = "former_names"
    __table_args__ = NO_REUSED_IDS

    id: Mapped[Id]
    player_id: Mapped[PlayerId] = mapped_column(index=True)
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


class EarlierWinsRow(Base):
    """Games that a player won against another before the app. A record has a row each way."""

    __tablename__ = "earlier_wins"

    player_id: Mapped[PlayerId] = mapped_column(primary_key=True)
    opponent_id: Mapped[PlayerId] = mapped_column(primary_key=True)
    group_id: Mapped[GroupId] = mapped_column(index=True)
    import_id: Mapped[int]
    """0 for a record that was entered here."""
    wins: Mapped[Big]
    """0 in both rows marks a record that was cleared."""
    stamp: Mapped[Big] = mapped_column(server_default=text("0"))


class PaymentRow(Base):
    __tablename__ = "payments"
    __table_args__ = (UniqueConstraint("group_id", "key"), NO_REUSED_IDS)

    id: Mapped[Id]
    group_id: Mapped[GroupId]
    key: Mapped[str]
    """Its id in forms and files, so that it counts once however often it arrives."""
    import_id: Mapped[int]
    """0 for a payment that was recorded here."""
    payer_id: Mapped[PlayerId] = mapped_column(index=True)
    payee_id: Mapped[PlayerId] = mapped_column(index=True)
    amount: Mapped[str]
    """The amount as decimal text, which is exact on every database."""
    date: Mapped[str]
    games_from: Mapped[str]
    games_to: Mapped[str]
    """With `games_from`, the days of play that it was for. Empty for no bound."""
    taken_back: Mapped[bool]
    """The row stays, so that a form that is sent again or an older file cannot bring it back."""
    last_change_id: Mapped[int | None]
    """The latest change to any game when the payment was recorded. Format 2 did not record that."""


class ImportRow(Base):
    __tablename__ = "imports"
    __table_args__ = NO_REUSED_IDS

    id: Mapped[Id]
    group_id: Mapped[GroupId] = mapped_column(index=True)
    name: Mapped[str]
    state: Mapped[str]
    touched_at: Mapped[Big]
    total: Mapped[int] = mapped_column(default=0)
    written: Mapped[int] = mapped_column(default=0)
    known: Mapped[int] = mapped_column(server_default="0")
    updated: Mapped[int] = mapped_column(server_default="0")
    restored: Mapped[int] = mapped_column(server_default="0")
    deleted: Mapped[int] = mapped_column(server_default="0")


class UploadPieceRow(Base):
    """An upload that waits for its preview to be accepted, where any process can find it."""

    __tablename__ = "upload_pieces"

    import_id: Mapped[int] = mapped_column(
        ForeignKey("imports.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    data: Mapped[bytes]
