"""Club nights, with their players, tables, byes and walkovers."""

from sqlalchemy import UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column

from .base import CLUSTERED, NO_REUSED_IDS, Base, Big, Data, GameId, GroupId, Id, NightId, PlayerId


class NightRow(Base):
    __tablename__ = "nights"
    __table_args__ = (UniqueConstraint("group_id", "file_id"), NO_REUSED_IDS)

    id: Mapped[Id]
    group_id: Mapped[GroupId]
    file_id: Mapped[str]
    """The night's id in files, which outlasts a move to another group or install."""
    date: Mapped[str]
    date_is_set: Mapped[bool] = mapped_column(server_default=false())
    """Whether the organiser or a file gave the date. If not, the first score does."""
    pairing: Mapped[str]
    rules: Mapped[Data]
    sitting: Mapped[int]
    """The number of the latest sitting, from 1."""
    closed_at: Mapped[Big | None]
    """0 for a night that was imported as closed."""
    last_key: Mapped[str]
    """The key of the form that last changed the seating, in case that is sent again."""


class NightPlayerRow(Base):
    __tablename__ = "night_players"
    __table_args__ = CLUSTERED

    night_id: Mapped[NightId] = mapped_column(primary_key=True)
    player_id: Mapped[PlayerId] = mapped_column(primary_key=True, index=True)
    position: Mapped[int]
    """The player's place in the order drawn at the start, with late arrivals last."""
    has_left: Mapped[bool]


class NightTableRow(Base):
    __tablename__ = "night_tables"

    game_id: Mapped[GameId] = mapped_column(primary_key=True)
    night_id: Mapped[NightId] = mapped_column(index=True)
    sitting: Mapped[int]
    number: Mapped[int]
    withdrawn: Mapped[bool]
    """Whether the table was reseated before it began. Its phones may still ask for it."""


class NightByeRow(Base):
    __tablename__ = "night_byes"
    __table_args__ = CLUSTERED

    night_id: Mapped[NightId] = mapped_column(primary_key=True)
    sitting: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[PlayerId] = mapped_column(index=True)
    withdrawn: Mapped[bool] = mapped_column(server_default=false())
    """Whether its player left before the sitting began. If they are back in time, it counts."""


class WalkoverRow(Base):
    """A win for a player whose opponent left. It outlasts their game, which goes to the bin."""

    __tablename__ = "night_walkovers"

    id: Mapped[Id]
    night_id: Mapped[NightId] = mapped_column(index=True)
    sitting: Mapped[int]
    player_id: Mapped[PlayerId] = mapped_column(index=True)
