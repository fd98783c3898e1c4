"""Starting a game: by the plain form, or as the first of a new group."""

import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.codec.records import Record, SavedRules
from scorekeeper.gin.game import Game
from scorekeeper.i18n import Message
from scorekeeper.store import groups
from scorekeeper.store.database.connection import Database
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.game_rows import game_if_any, load_game
from scorekeeper.store.games.listing import game_in_play
from scorekeeper.store.games.new_games import NewGame, add_games, rows_for
from scorekeeper.store.games.saved_game import SavedGame
from scorekeeper.store.games.succession import note_play, possible_duplicates, successor_of
from scorekeeper.store.groups import Group
from scorekeeper.store.money import write_currency_if_none
from scorekeeper.store.players import find_or_add

from .deciding import digest


class GroupRequest(NamedTuple):
    """Who asks for a new group. Both keys are hashes."""

    maker: str
    form: str
    allowed_per_hour: int


class GameRequest(NamedTuple):
    game: Game
    date: datetime.date
    key: str
    """The key is the same if the form is sent twice."""
    last_seen: str
    """The uid of the game that the browser was in last."""


class Started(NamedTuple):
    group: Group
    uid: str
    is_joined: bool = False
    """Whether it is the game that another phone has in play for these players."""


class TooManyGroupsError(StoreError):
    pass


def start_group(database: Database, asked: GroupRequest) -> Group:
    with database.writing() as connection:
        return _make_group(connection, asked)


def start_game(database: Database, group: Group | GroupRequest, asked: GameRequest) -> Started:
    with database.writing() as connection:
        if isinstance(group, GroupRequest):
            group = _make_group(connection, group)
        groups.lock_group(connection, group.id)
        uid = digest(group.id, asked.key)
        if game_if_any(connection, group.id, uid):
            return Started(group, uid)
        if twin := _twin_in_play(connection, group.id, asked):
            return Started(group, twin.uid, is_joined=True)
        add_game(connection, group.id, NewGame(Record(asked.game, None, asked.date), uid))
        note_play(connection, load_game(connection, group.id, uid))
    return Started(group, uid)


def add_game(
    connection: Connection, group_id: int, new: NewGame, player_ids: dict[str, int] | None = None
) -> None:
    player_ids = player_ids or find_or_add(connection, group_id, new.record.game.players)
    add_games(connection, [rows_for(new, group_id, player_ids)])


def _twin_in_play(connection: Connection, group_id: int, asked: GameRequest) -> SavedGame | None:
    """Return the players' latest game, if it is in play and the phone has not seen it."""
    ids = find_or_add(connection, group_id, asked.game.players)
    twins = possible_duplicates(connection, group_id, asked.game, ids, asked.date)
    if not twins or twins[-1] == asked.last_seen:
        return None
    latest = load_game(connection, group_id, twins[-1])
    is_tonights = latest.facts["date"] >= asked.date.isoformat() and not latest.import_id
    return (
        latest if is_tonights and not (latest.is_over or successor_of(connection, latest)) else None
    )


def _make_group(connection: Connection, asked: GroupRequest) -> Group:
    """A form that is sent twice, as by a double tap, makes one group."""
    made = groups.made_in_last_hour(connection, asked.maker)
    if existing := groups.made_by_form(connection, asked.maker, asked.form):
        return existing
    if made >= asked.allowed_per_hour:
        message = Message("Too many new groups have come from this address. Try again in an hour.")
        raise TooManyGroupsError(message)
    return groups.make_group(connection, asked.maker, asked.form)


def game_to_return_to(database: Database, group_id: int, own_uid: str) -> str | None:
    """Return the latest game of a browser's players, or else of the group, if that is in play."""
    with database.reading() as connection:
        own = game_if_any(connection, group_id, own_uid)
        if own is None or own.deleted_at is not None:
            own = game_if_any(connection, group_id, game_in_play(connection, group_id) or "")
        if own and (successor := successor_of(connection, own)):
            own = load_game(connection, group_id, successor.uid)
        return None if own is None or own.is_over else own.uid


def keep_choices(
    database: Database, group_id: int, currency: str | None, saved: list[SavedRules]
) -> None:
    """Keep what was chosen beside a game's rules: named rules, and a currency if there is none."""
    with database.writing() as connection:
        for rules in saved:
            groups.save_rules(connection, group_id, rules)
        if currency:
            write_currency_if_none(connection, group_id, currency)
