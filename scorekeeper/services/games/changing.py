"""Every write to a game is a change, with old and new values, that can be taken back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.codec.shapes import Json
from scorekeeper.gin.rules import MAX_ROUNDS
from scorekeeper.i18n import Message
from scorekeeper.store.database.connection import Database
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games import change_log
from scorekeeper.store.games.change_log import Change, Kind
from scorekeeper.store.games.game_rows import (
    load_game,
    ready_to_change,
    save_game,
    with_round,
    with_rounds_from,
    write_round,
)
from scorekeeper.store.games.stored_game import SETUP, StoredGame
from scorekeeper.store.games.succession import last_successor, raise_revision


class GameAddress(NamedTuple):
    database: Database
    group_id: int
    uid: str


class Edit(NamedTuple):
    """New values for a game's facts, and under `round` for the round with `round_key`."""

    key: str
    new: Json
    round_key: str | None = None
    position: int | None = None
    """Where a round goes that the game does not have yet. By default it comes last."""
    undoes_round: bool = False
    """Removing the round takes back all the changes that made it."""


class StaleError(StoreError):
    """Someone else changed what a form was about. Sent again, the form replaces their change."""


@contextmanager
def locked_game(address: GameAddress) -> Iterator[tuple[Connection, StoredGame]]:
    with address.database.writing() as connection:
        yield connection, load_game(connection, address.group_id, address.uid, lock=True)


def make_change(
    connection: Connection, stored: StoredGame, edit: Edit, takes_back: Change | None = None
) -> StoredGame:
    """Apply an edit to a locked game, or raise GinError if the result is not a possible game."""
    if stored.deleted_at is not None:
        raise StoreError(Message("This game is in the bin. Restore it first."))
    stored, position = _with_rounds_needed(connection, stored, edit)
    facts = {name: value for name, value in edit.new.items() if name != "round"}
    old = {name: stored.facts[name] for name in facts}
    changed = replace(stored, facts=stored.facts | facts)
    if edit.round_key and position:
        exists = stored.rounds.position_of(edit.round_key)
        old["round"] = stored.rounds.at(position).data if exists else None
        rounds = stored.rounds.with_round(position, edit.round_key, edit.new["round"])
        changed = replace(changed, rounds=rounds)
    if changed.sheet.standing.entered > MAX_ROUNDS:
        raise StoreError(
            Message("A game holds up to %(max)s rounds. Start a new one.", max=MAX_ROUNDS)
        )
    if takes_back:
        change_log.mark_taken_back(connection, takes_back)
    if edit.undoes_round:
        change_log.mark_round_taken_back(connection, stored, edit.round_key)
    if old == edit.new:
        change_log.write_receipt(connection, stored, edit.key, edit.round_key)
        return stored
    after_key = None
    if edit.round_key and position:
        after_key = stored.rounds.key_at(position - 1)
        if old["round"] != edit.new["round"]:
            write_round(connection, stored, position, edit.round_key, edit.new["round"])
    kind = Kind.UNDO if edit.undoes_round else _kind_of(takes_back)
    change_id = change_log.log_change(
        connection,
        stored,
        edit.key,
        kind,
        round_key=edit.round_key,
        position=position,
        after_key=after_key,
        old=old,
        new=edit.new,
        revision=stored.revision + 1,
    )
    successor = last_successor(connection, stored)
    if successor and changed.is_over != stored.is_over:
        # The phones that have moved on are told that this game has reopened, or ended again.
        raise_revision(connection, successor)
    is_fresh = kind is Kind.FRESH
    undo, redo = (change_id, None) if is_fresh else _next_undo_and_redo(connection, changed)
    return save_game(connection, changed, played=bool(position), undo=undo, redo=redo)


def take_back(connection: Connection, stored: StoredGame, change: Change) -> StoredGame:
    """Put back the old values, unless something that the change touched has changed since."""
    if change.taken_back:
        raise StoreError(Message("That was already taken back."))
    old, expected = dict(change.old), dict(change.new)
    in_play, position = stored.rounds.count + 1, change.position
    if change.round_key:
        stored = with_round(connection, stored, change.round_key)
        found = stored.rounds.position_of(change.round_key)
        if expected.pop("round") != (stored.rounds.at(found).data if found else None):
            message = Message("That round has changed since. Take back the later change first.")
            raise StoreError(message)
        position = found or _former_place(connection, stored, change)
        # The upcard or waiting table that a round used up returns only if play has not moved on.
        is_last = position == (stored.rounds.count if found else in_play)
        if "deal" in old and not (is_last and stored.facts["deal"] == expected["deal"]):
            del old["deal"], expected["deal"]
        # The date that a first round gave its game may have been set by hand since.
        if "date" in old and stored.facts["date"] != expected["date"]:
            del old["date"], expected["date"]
    elif position not in (None, in_play):
        message = Message("That was for round %(number)d. Edit the round instead.", number=position)
        raise StoreError(message)
    if any(stored.facts[name] != value for name, value in expected.items()):
        raise StoreError(Message("That has changed again since. Take back the later change first."))
    edit = Edit(f"back:{change.id}", old, change.round_key, position)
    return make_change(connection, stored, edit, change)


def _with_rounds_needed(
    connection: Connection, stored: StoredGame, edit: Edit
) -> tuple[StoredGame, int | None]:
    """The game with the rounds that the edit rescores, and the position that it bears on."""
    count = stored.rounds.count
    if any(name in edit.new for name in SETUP):
        stored = with_rounds_from(connection, stored, 1)
    if not edit.round_key:
        return stored, count + 1 if "deal" in edit.new else None
    stored = with_round(connection, stored, edit.round_key)
    position = stored.rounds.position_of(edit.round_key) or min(
        edit.position or count + 1, count + 1
    )
    return ready_to_change(connection, stored, position), position


def _former_place(connection: Connection, stored: StoredGame, removal: Change) -> int | None:
    """Behind the round that it followed, or if that is gone too, behind the one before that."""
    change: Change | None = removal
    passed = set()
    while change and change.after_key is not None and change.after_key not in passed:
        if not change.after_key:
            return 1
        rounds = with_round(connection, stored, change.after_key).rounds
        if position := rounds.position_of(change.after_key):
            return position + 1
        passed.add(change.after_key)
        change = change_log.last_change_of_round(connection, stored, change.after_key)
    return removal.position


def _kind_of(takes_back: Change | None) -> Kind:
    if takes_back is None:
        return Kind.FRESH
    return Kind.REDO if takes_back.kind == Kind.UNDO else Kind.UNDO


def _next_undo_and_redo(
    connection: Connection, stored: StoredGame
) -> tuple[int | None, int | None]:
    undo = change_log.undoable(connection, stored, 1)
    redo = change_log.redoable(connection, stored, 1)
    return undo[0].id if undo else None, redo[0].id if redo else None
