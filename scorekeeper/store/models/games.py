"""Games, with their rounds, changes and results."""

from sqlalchemy import ForeignKey, Index, UniqueConstraint, false, text
from sqlalchemy.orm import Mapped, mapped_column

from .base import CLUSTERED, NO_REUSED_IDS, Base, Big, Data, GameId, GroupId, Id


class GameRow(Base):
    __tablename__ = "games"
    __table_args__ = (
        Index("ix_games_list", "group_id", "unfinished", "date", "id"),
        Index("ix_games_dates", "group_id", "date", "id"),
        Index("ix_games_played", "group_id", "played_at"),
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
    origin: Mapped[str] = mapped_column(server_default=text("''"))
    detail_stamps: Mapped[Data] = mapped_column(server_default=text("'{}'"))
    """With `origin`, as in `Stamps`."""
    last_stamp: Mapped[Big] = mapped_column(server_default=text("0"))
    """The latest of all its stamps, so that a save need not read those of every round."""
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
    """How often the game has been written. A restore reuses these numbers."""
    last_change: Mapped[str] = mapped_column(server_default=text("''"))
    """The key of its last change, which names its history. Empty before the first."""
    played_at: Mapped[Big]
    """When it was started or last played in, in ms. 0 if it was only imported or seated."""
    deleted_at: Mapped[Big | None]
    undo: Mapped[int | None]
    redo: Mapped[int | None]
    is_reopened: Mapped[bool] = mapped_column(server_default=false())
    """Whether it had ended when its players went on to another game, and is open again."""
    moved_after_payment: Mapped[int | None]
    """The id of the group's last payment when a correction last changed what this game is worth."""

    # The columns below are a cache, which `summary_columns` in games/game_rows.py derives.
    unfinished: Mapped[bool]
    is_tally: Mapped[bool] = mapped_column(server_default=false())
    folded_note: Mapped[str]
    way: Mapped[str]
    variants: Mapped[str | None]
    """The variants' names, separated by spaces. Null until an upgrade has rebuilt the cache."""
    lineup: Mapped[str]
    winners: Mapped[str | None]
    summary: Mapped[Data]
    checkpoint: Mapped[Data | None]


class GameMarkersRow(Base):
    """The `removed`, `aliases` and `seen` of a game's `Stamps`, which play never needs to read."""

    __tablename__ = "game_markers"

    game_id: Mapped[GameId] = mapped_column(primary_key=True)
    data: Mapped[Data]


class PurgedGameRow(Base):
    """A game that was deleted for good. Without this, a phone would take it for lost."""

    __tablename__ = "purged_games"
    __table_args__ = CLUSTERED

    group_id: Mapped[GroupId] = mapped_column(primary_key=True)
    uid: Mapped[str] = mapped_column(primary_key=True)
    marker: Mapped[Data | None]
    """Its stamps as a file has them, by which copies learn that it was deleted."""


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
    stamp: Mapped[Big] = mapped_column(server_default=text("0"))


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
    """The revision that this change made. Format 1 recorded neither this nor `after_key`."""


class ResultRow(Base):
    """A cache of one player's figures in one game, or in one `Run` of a running tally."""

    __tablename__ = "results"
    __table_args__ = (
        Index("ix_results_game", "game_id", "date"),
        Index("ix_results_dates", "group_id", "date"),
        Index(
            "ix_results_ranking",
            *("group_id", "player_id", "won", "finished", "points", "opening", "import_id"),
        ),
        CLUSTERED,
    )

    group_id: Mapped[int] = mapped_column(primary_key=True)
    lineup: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(primary_key=True)
    scoring: Mapped[str] = mapped_column(primary_key=True)
    game_id: Mapped[GameId] = mapped_column(primary_key=True)
    first_round: Mapped[int] = mapped_column(primary_key=True, server_default=text("0"))
    """0 for a whole game."""
    rounds: Mapped[int] = mapped_column(server_default=text("0"))
    opening: Mapped[Big] = mapped_column(server_default=text("0"))
    """A running tally's total from paper, which belongs to no evening and so is not in `points`."""
    import_id: Mapped[int]
    date: Mapped[str]
    stake: Mapped[str]
    game_stake: Mapped[str]
    """This is empty if there is no such stake, as `stake` is."""
    half_stakes_won: Mapped[Big]
    """The player gains half of `stake` this many times. It is a half because partners share."""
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
