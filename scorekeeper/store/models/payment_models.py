"""The payments that players have made to each other."""

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from .declarations import NO_REUSED_IDS, Base, GroupId, Id


class PaymentRow(Base):
    __tablename__ = "payments"
    __table_args__ = (UniqueConstraint("group_id", "key"), NO_REUSED_IDS)

    id: Mapped[Id]
    group_id: Mapped[GroupId]
    key: Mapped[str]
    """Its id in forms and files, so that it counts once however often it arrives."""
    import_id: Mapped[int]
    """0 for a payment that was recorded here."""
    payer_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), index=True)
    payee_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), index=True)
    amount: Mapped[str]
    """Decimal text, which is exact on every database."""
    date: Mapped[str]
    games_from: Mapped[str]
    games_to: Mapped[str]
    """With `games_from`, the days of play that it was for. Empty for no bound."""
    taken_back: Mapped[bool]
    """The row stays, so that a form that is sent again or an older file cannot bring it back."""
    last_change_id: Mapped[int | None]
    """The latest change to any game when it was recorded. Format 2 did not record that."""
