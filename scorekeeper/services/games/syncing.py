"""Taking in the changes that waited on a phone: each once, and none over another's.

They are taken only if the game is still as the phone last saw it. Otherwise the phone gets the
game as it is now, lines up the two sheets, and sends what is still missing.
"""

from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.codec.batch_json import Batch, PhoneChange, Start, checked_values
from scorekeeper.codec.records import Record
from scorekeeper.errors import ScorekeeperError
from scorekeeper.gin.refusals import GinError
from scorekeeper.i18n import Message
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.change_log import Kind, change_by_key, keys_dealt_with
from scorekeeper.store.games.game_rows import game_if_any, is_uid_taken, load_game
from scorekeeper.store.games.new_games import NewGame
from scorekeeper.store.games.stored_game import StoredGame
from scorekeeper.store.groups import lock_group

from .changing import Edit, GameAddress, make_change
from .starting import add_game, follow_with, possible_twins


class Refusal(NamedTuple):
    key: str
    error: ScorekeeperError


class Synced(NamedTuple):
    accepted: list[str]
    """The keys that the server has, from this time or an earlier one."""
    refusal: Refusal | None = None
    twins: tuple[str, ...] = ()
    """Games that may be this very one, started on another phone. Nothing was stored."""


def sync_game(address: GameAddress, batch: Batch) -> Synced:
    with address.database.writing() as connection:
        if batch.start and (twins := _start_unless_twins(connection, address, batch.start)):
            return Synced([], twins=twins)
        stored = load_game(connection, address.group_id, address.uid, lock=True)
        done = keys_dealt_with(connection, stored, (change.key for change in batch.changes))
        accepted = [change.key for change in batch.changes if change.key in done]
        if not _is_as_the_phone_saw_it(stored, batch):
            return Synced(accepted)
        for change in batch.changes:
            if change.key in accepted:
                continue
            try:
                stored = _make(connection, stored, change)
            except (GinError, StoreError) as error:
                return Synced(accepted, Refusal(change.key, error))
            accepted.append(change.key)
    return Synced(accepted)


def _start_unless_twins(
    connection: Connection, address: GameAddress, start: Start
) -> tuple[str, ...]:
    lock_group(connection, address.group_id)
    if game_if_any(connection, address.group_id, address.uid):
        return ()
    if is_uid_taken(connection, address.uid):
        raise StoreError(
            Message("This game cannot be stored here. Download it, and import the file.")
        )
    twins = possible_twins(connection, address.group_id, start.game, start.date)
    if start.follows in twins:
        twins = twins[twins.index(start.follows) + 1 :]
    if unknown := tuple(uid for uid in twins if uid not in start.known_games):
        return unknown
    new = NewGame(Record(start.game, None, start.date), address.uid)
    add_game(connection, address.group_id, new)
    follow_with(connection, address.group_id, start.follows, address.uid)
    return ()


def _is_as_the_phone_saw_it(stored: StoredGame, batch: Batch) -> bool:
    if batch.revision is None:
        # An import of the phone's download makes the game with its rounds already in it.
        return stored.revision == 0 and stored.rounds.count == 0
    return stored.revision == batch.revision


def _make(connection: Connection, stored: StoredGame, change: PhoneChange) -> StoredGame:
    """A refusal is raised before anything is written, so the earlier changes can stay."""
    edit = Edit(
        change.key, checked_values(change.new, stored.game), change.round_key, change.position
    )
    # Past the changes that it was told of, a phone's Undo names the round that it removes.
    names_its_round = change.takes_back is not None and change.takes_back == change.round_key
    if names_its_round and edit.new == {"round": None}:
        return make_change(connection, stored, edit._replace(undoes_round=True))
    undone = change_by_key(connection, stored, change.takes_back) if change.takes_back else None
    if undone and (undone.taken_back or undone.kind == Kind.RECEIPT):
        undone = None
    return make_change(connection, stored, edit, undone)
