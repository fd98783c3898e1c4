"""Taking in the changes that waited on a phone: each once, and none over another's.

A phone saw the whole game, so its changes are made only if the game's revision is still the same.
Otherwise the phone gets the game as it is now, lines up the two sheets, and sends what is missing.
"""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.codec.batch_json import Batch, PhoneChange, Start, checked_values
from scorekeeper.codec.records import Record
from scorekeeper.codec.shapes import Json
from scorekeeper.errors import ScorekeeperError
from scorekeeper.gin.evenings import believed
from scorekeeper.gin.refusals import GinError
from scorekeeper.i18n import Message
from scorekeeper.services.nights.arranging import follow_first_score
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.change_log import Kind, change_by_key, keys_dealt_with
from scorekeeper.store.games.game_rows import game_if_any, load_game, was_deleted
from scorekeeper.store.games.new_games import NewGame
from scorekeeper.store.games.saved_game import SavedGame
from scorekeeper.store.games.succession import note_play, possible_duplicates
from scorekeeper.store.groups import lock_group
from scorekeeper.store.imports import taken_uids
from scorekeeper.store.players import find_or_add, find_player

from .changing import GameAddress, make_change
from .deciding import ONLY_ROUNDS, WHOLE_GAME, Edit, Outcome
from .starting import add_game


class Refusal(NamedTuple):
    key: str
    error: ScorekeeperError


class Duplicates(NamedTuple):
    """Stored games that may be the very game that a phone has started. Nothing was stored."""

    uids: list[str]
    player_uids: list[str]
    """The uid of each of the phone's players, by seat."""


class Synced(NamedTuple):
    accepted: list[str]
    """The keys that the server has, from this request or an earlier one."""
    refusal: Refusal | None = None
    duplicates: Duplicates | None = None


def sync_game(address: GameAddress, batch: Batch, *, by_guest: bool = False) -> Synced:
    start = batch.start
    if start and by_guest:
        raise StoreError(ONLY_ROUNDS)
    with address.database.writing() as connection:
        is_new, before = False, None
        if start and (is_new := _is_new_here(connection, address)):
            before = game_if_any(connection, address.group_id, start.follows)
            if duplicates := _start_unless_duplicate(connection, address, start, before):
                return Synced([], duplicates=duplicates)
        saved = load_game(connection, address.group_id, address.uid, lock=True)
        if is_new:
            note_play(connection, saved, batch.waited_ms, after=before)
        synced = _make_changes(connection, saved, batch, by_guest, is_new=is_new)
    if synced.accepted:
        follow_first_score(address, saved)
    return synced


def _is_new_here(connection: Connection, address: GameAddress) -> bool:
    _database, group_id, uid = address
    lock_group(connection, group_id)
    if game_if_any(connection, group_id, uid) or was_deleted(connection, group_id, uid):
        return False
    if taken_uids(connection, [uid]):
        message = Message("This game cannot be stored here. Download it, and import the file.")
        raise StoreError(message)
    return True


def _start_unless_duplicate(
    connection: Connection, address: GameAddress, start: Start, before: SavedGame | None
) -> Duplicates | None:
    group_id, game = address.group_id, start.game
    ids = find_or_add(connection, group_id, game.players, uids=start.player_uids)
    alike = possible_duplicates(connection, group_id, game, ids, start.date)
    known = set(start.known_games)
    # If the last game was reopened meanwhile, this one's rounds may belong in it.
    if before and before.is_over and before.rounds.count == start.ended_after:
        known.add(before.uid)
    if unknown := [uid for uid in alike if uid not in known]:
        players = [find_player(connection, group_id, ids[name]) for name in game.players]
        return Duplicates(unknown, [player.uid for player in players])
    add_game(connection, group_id, NewGame(Record(game, None, start.date), address.uid), ids)
    return None


def _make_changes(
    connection: Connection, saved: SavedGame, batch: Batch, by_guest: bool, *, is_new: bool
) -> Synced:
    """A refusal stops the batch, and the changes before it stay."""
    done = keys_dealt_with(connection, saved, (change.key for change in batch.changes))
    accepted = [change.key for change in batch.changes if change.key in done]
    seen: Json = {} if is_new else {WHOLE_GAME: (batch.revision, batch.last_change)}
    if batch.revision is None and not saved.rounds.count:
        # The start arrived earlier, and its reply was lost.
        seen = {WHOLE_GAME: (0, "")}
    for change in batch.changes:
        if change.key in accepted:
            continue
        try:
            edit = _edit_for(connection, saved, change, seen)
            edit = edit._replace(by_guest=by_guest, waited_ms=batch.waited_ms)
            outcome, saved, _part = make_change(connection, saved, edit)
        except (GinError, StoreError) as error:
            return Synced(accepted, Refusal(change.key, error))
        if outcome is Outcome.CONFLICT:
            return Synced(accepted)
        accepted.append(change.key)
        # The phone made each later change on top of this one.
        seen = {}
    return Synced(accepted)


def _with_believed_clock(saved: SavedGame, new: Json) -> Json:
    """If the phone's clock is wrong, replace a new round's time and drop the date that it gave."""
    round_ = saved.codec.read(new["round"]) if new.get("round") else None
    if not (round_ and round_.entered) or believed(round_.entered) == round_.entered:
        return new
    mended = saved.codec.write(replace(round_, entered=believed(round_.entered)))
    return {name: value for name, value in new.items() if name != "date"} | {"round": mended}


def _edit_for(connection: Connection, saved: SavedGame, change: PhoneChange, seen: Json) -> Edit:
    new = checked_values(change.new, saved.setup)
    if change.takes_back is None and not saved.rounds.position_of(change.round_key):
        new = _with_believed_clock(saved, new)
    edit = Edit(change.key, new, seen, change.round_key, change.position, stamp=change.stamp)
    if change.takes_back is None:
        return edit
    # If the phone knows of no change to undo, its Undo names the round that it removes.
    if change.takes_back == change.round_key and new == {"round": None}:
        return edit._replace(undoes_round=True)
    undone = change_by_key(connection, saved, change.takes_back)
    if undone is None or undone.taken_back or undone.kind == Kind.RECEIPT:
        return edit
    return edit._replace(takes_back=undone)
