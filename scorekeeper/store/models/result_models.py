"""What statistics are added up from."""

from sqlalchemy import ForeignKey, text
from sqlalchemy.orm import Mapped, mapped_column

from .declarations import CLUSTERED, Base, Big, GameId, GroupId


class ResultRow(Base):
    """A cache of one player's figures in one game, in the order that the statistics read it."""

    __tablename__ = "results"
    __table_args__ = CLUSTERED

    group_id: Mapped[int] = mapped_column(primary_key=True)
    lineup: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(primary_key=True)
    scoring: Mapped[str] = mapped_column(primary_key=True)
    game_id: Mapped[GameId] = mapped_column(primary_key=True, index=True)
    import_id: Mapped[int]
    date: Mapped[str]
    last_date: Mapped[str]
    """Later than `date` only for a running tally that went on over several days."""
    stake: Mapped[str]
    game_stake: Mapped[str]
    """Like `stake`, empty for none."""
    half_stakes_won: Mapped[Big]
    """The player gains half of `stake` so many times. Halves, because partners share."""
    half_game_stakes_won: Mapped[int]
    finished: Mapped[int]
    won: Mapped[int]
    shutouts: Mapped[int]
    points: Mapped[Big]
    final_tally: Mapped[Big] = mapped_column(server_default=text("0"))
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


class EarlierWinsRow(Base):
    """Games that a player won against another before the app. A record has a row each way."""

    __tablename__ = "earlier_wins"

    player_id: Mapped[int] = mapped_column(
        ForeignKey("players.id", ondelete="CASCADE"), primary_key=True
    )
    opponent_id: Mapped[int] = mapped_column(
        ForeignKey("players.id", ondelete="CASCADE"), primary_key=True
    )
    group_id: Mapped[GroupId] = mapped_column(index=True)
    import_id: Mapped[int]
    """0 for a record that was entered here."""
    wins: Mapped[Big]
