"""Starting a game: from the form, as a rematch, or as the first of a new group."""

import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.codec.records import Record, SavedRules
from scorekeeper.gin.evenings import evening_of
from scorekeeper.gin.game import Game
from scorekeeper.i18n import Message
from scorekeeper.store import groups
from scorekeeper.store.database.connection import Database
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.game_rows import game_if_any, load_game
from scorekeeper.store.games.listing import game_in_play
from scorekeeper.store.games.new_games import NewGame, add_games, new_uid, rows_for
from scorekeeper.store.games.saved_game import SavedGame, sides_of, write_lineup
from scorekeeper.store.games.succession import (
    games_of_same_sitting,
    last_successor,
    lead_from,
    lead_players_to,
)
from scorekeeper.store.groups import Group
from scorekeeper.store.players import find_or_add

from .changing import GameAddress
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
    save_rules_as: str = ""
    follows: str = ""
    """The uid of the game that the form was opened from."""
    known_games: frozenset[str] = frozenset()
    """The games that the phone has seen."""


class TooManyGroupsError(StoreError):
    pass


class AlreadyPlayingError(StoreError):
    """Another phone has a game in play for the same players."""

    def __init__(self, twin: SavedGame) -> None:
        super().__init__(Message("Another phone has just started a game for these players."))
        self.twin = twin


def start_group(database: Database, asked: GroupRequest) -> Group:
    with database.writing() as connection:
        return _make_group(connection, asked)


def start_game(
    database: Database, group: Group | GroupRequest, asked: GameRequest
) -> tuple[Group, str]:
    """The group, and the uid of the game to go to."""
    with database.writing() as connection:
        if isinstance(group, GroupRequest):
            group = _make_group(connection, group)
        groups.lock_group(connection, group.id)
        uid = digest(group.id, asked.key)
        if game_if_any(connection, group.id, uid):
            return group, uid
        if twin := _twin_in_play(connection, group.id, asked):
            if twin.rounds.count or twin.setup.rules != asked.game.rules or asked.game.opening:
                raise AlreadyPlayingError(twin)
            uid = twin.uid
        else:
            add_game(connection, group.id, NewGame(Record(asked.game, None, asked.date), uid))
        bring_phones_to(connection, group.id, uid, asked.follows)
        if asked.save_rules_as:
            saved = SavedRules(asked.save_rules_as, len(asked.game.players), asked.game.rules)
            groups.save_rules(connection, group.id, saved)
    return group, uid


def start_rematch(address: GameAddress, now: datetime.datetime) -> str:
    """The next game's uid. However many phones ask, there is one rematch in play."""
    with address.database.writing() as connection:
        # Lock the group before the game, as a merge of players does, to avoid a deadlock.
        groups.lock_group(connection, address.group_id)
        saved = load_game(connection, address.group_id, address.uid, lock=True)
        if saved.sheet_end.standing.winner is None or saved.deleted_at is not None:
            raise StoreError(Message("This game is not over, so there is no rematch yet."))
        successor = last_successor(connection, saved)
        if successor and not load_game(connection, address.group_id, successor).is_over:
            return successor
        seats, dealer = saved.setup.way.rematch(saved.sheet_end.standing.seating.dealer)
        players = tuple(saved.players[seat] for seat in seats)
        game = Game(players, saved.setup.rules, first_dealer=dealer)
        new = NewGame(Record(game, None, evening_of(now)), new_uid())
        add_game(connection, address.group_id, new)
        bring_phones_to(connection, address.group_id, new.uid, saved.uid)
    return new.uid


def add_game(
    connection: Connection, group_id: int, new: NewGame, player_ids: dict[str, int] | None = None
) -> None:
    player_ids = player_ids or find_or_add(connection, group_id, new.record.game.players)
    add_games(connection, [rows_for(new, group_id, player_ids)])


def bring_phones_to(connection: Connection, group_id: int, uid: str, follows: str = "") -> None:
    """Lead phones on from an earlier game to this one, if it has all of that game's players."""
    started = load_game(connection, group_id, uid)
    lead_players_to(connection, started)
    before = game_if_any(connection, group_id, follows) if follows else None
    if before and not before.rematch:
        lead_from(connection, before, started)


def possible_duplicates(
    connection: Connection,
    group_id: int,
    game: Game,
    player_ids: dict[str, int],
    date: datetime.date,
    follows: str = "",
) -> list[str]:
    """Return the games that another phone may have started for the same players just then."""
    lineup = write_lineup(sides_of(game, tuple(player_ids[name] for name in game.players)))
    return games_of_same_sitting(connection, group_id, lineup, date, follows)


def _twin_in_play(connection: Connection, group_id: int, asked: GameRequest) -> SavedGame | None:
    """Return the players' latest game, if it is in play and the phone has not seen it."""
    ids = find_or_add(connection, group_id, asked.game.players)
    twins = possible_duplicates(connection, group_id, asked.game, ids, asked.date)
    if not twins or twins[-1] in asked.known_games:
        return None
    latest = load_game(connection, group_id, twins[-1])
    return None if latest.is_over or latest.import_id or latest.rematch else latest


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
        if own and (successor := last_successor(connection, own)):
            own = load_game(connection, group_id, successor)
        return None if own is None or own.is_over else own.uid
