"""Moving a game into the bin, and out of it."""

from sqlalchemy import Connection

from scorekeeper.store.games.game_rows import save_game, save_unscorable_game
from scorekeeper.store.games.saved_game import SavedGame
from scorekeeper.store.games.stamping import moved
from scorekeeper.store.games.succession import tell_successor
from scorekeeper.store.money import note_money_moved

from .changing import GameAddress, locked_game


def delete_game(address: GameAddress) -> None:
    with locked_game(address) as (connection, saved):
        if not saved.fault and saved.worth:
            note_money_moved(connection, saved, saved.rounds.last_key)
        _move(connection, saved, into_bin=True)


def restore_game(address: GameAddress) -> None:
    with locked_game(address) as (connection, saved):
        _move(connection, saved, into_bin=False)


def _move(connection: Connection, saved: SavedGame, *, into_bin: bool) -> None:
    save = save_unscorable_game if saved.fault else save_game
    save(connection, moved(connection, saved, into_bin=into_bin))
    tell_successor(connection, saved)
