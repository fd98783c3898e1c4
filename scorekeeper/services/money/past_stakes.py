"""Giving many games a stake at once, and taking that back.

Each game gets an ordinary change, and all share one key. The work is done in short transactions,
so play goes on meanwhile. If it is cut off, asking again with the same key finishes it.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.i18n import Message
from scorekeeper.services.games.changing import make_change, take_back
from scorekeeper.services.games.deciding import Edit
from scorekeeper.store.database.connection import Database
from scorekeeper.store.failures import NotFoundError
from scorekeeper.store.games import change_log
from scorekeeper.store.games.game_rows import game_if_any
from scorekeeper.store.games.listing import Filter
from scorekeeper.store.games.stored_game import StoredGame
from scorekeeper.store.money.staked_games import KEY_PREFIX, games_staked_by, games_to_stake

MAX_GAMES_AT_ONCE = 500
_GAMES_IN_A_TRANSACTION = 20


class Stakes(NamedTuple):
    stake: str | None
    game_stake: str | None


class Progress(NamedTuple):
    changed: int
    """The games in which the new stakes stand now."""
    remaining: int
    """The games that one call did not reach. Call again for them."""


def set_stakes(
    database: Database, group_id: int, chosen: Filter, stakes: Stakes, key: str, *, staked_too: bool
) -> Progress:
    """A game that has a stake keeps it, unless `staked_too`."""
    key = KEY_PREFIX + key

    def change(connection: Connection, stored: StoredGame) -> None:
        rules = replace(stored.setup.rules, stake=stakes.stake, game_stake=stakes.game_stake)
        make_change(connection, stored, Edit(key, {"rules": rules.settings()}, seen={}))

    with database.reading() as connection:
        uids = games_to_stake(connection, group_id, chosen, key, staked_too=staked_too)
    return _change_each(database, group_id, uids, key, change)


def take_back_stakes(database: Database, group_id: int, key: str) -> Progress:
    """`key` is a `StakeChange`'s. A game whose rules have changed since is left as it is."""
    if not key.startswith(KEY_PREFIX):
        raise NotFoundError(Message("There is no such change of stakes."))

    def change(connection: Connection, stored: StoredGame) -> None:
        made = change_log.change_by_key(connection, stored, key)
        if made and not made.taken_back and made.new["rules"] == stored.facts["rules"]:
            take_back(connection, stored, made)

    with database.reading() as connection:
        uids = games_staked_by(connection, group_id, key, unchanged_only=True)
    return _change_each(database, group_id, uids, key, change)


def _change_each(
    database: Database,
    group_id: int,
    uids: Sequence[str],
    key: str,
    change: Callable[[Connection, StoredGame], None],
) -> Progress:
    this_time = uids[:MAX_GAMES_AT_ONCE]
    for start in range(0, len(this_time), _GAMES_IN_A_TRANSACTION):
        with database.writing() as connection:
            for uid in this_time[start : start + _GAMES_IN_A_TRANSACTION]:
                stored = game_if_any(connection, group_id, uid, lock=True)
                if stored and stored.deleted_at is None:
                    change(connection, stored)
        # Other processes find SQLite's lock free only by trying, so leave them a gap.
        time.sleep(0.01)
    with database.reading() as connection:
        changed = len(games_staked_by(connection, group_id, key))
    return Progress(changed, len(uids) - len(this_time))
