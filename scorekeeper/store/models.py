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
    false,
    text,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

Id = Annotated[int, mapped_column(Integer, primary_key=True)]
Big = Annotated[int, mapped_column(BigInteger)]
Data = Annotated[Any, mapped_column(JSON(none_as_null=True))]
GroupId = Annotated[int, mapped_column(ForeignKey("groups.id", ondelete="CASCADE"))]
GameId = Annotated[int, mapped_column(ForeignKey("games.id", ondelete="CASCADE"))]
PlayerId = Annotated[int, mapped_column(ForeignKey("players.id", ondelete="CASCADE"))]
NightId = Annotated[int, mapped_column(ForeignKey("nights.id", ondelete="CASCADE"))]
# Without this, SQLite hands a deleted row's id to the next one, and a stale page would hit it.
NO_REUSED_IDS = {"sqlite_autoincrement": True}
CLUSTERED = {"sqlite_with_rowid": False}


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
