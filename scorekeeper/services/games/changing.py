"""Writing the changes that `deciding` allows, taking them back, and moving games to the bin."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.gin.evenings import evening_of_round
from scorekeeper.gin.rounds import Round, counts_of
from scorekeeper.i18n import Message
from scorekeeper.store.database.connection import Database
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games import change_log
from scorekeeper.store.games.change_log import Change, Kind
from scorekeeper.store.games.game_rows import (
    games_holding,
    load_game,
    save_game,
    save_unscorable_game,
    write_round,
)
from scorekeeper.store.games.new_games import new_uid
from scorekeeper.store.games.saved_game import SavedGame
from scorekeeper.store.games.stamping import mark_replaced, moved
from scorekeeper.store.games.succession import note_play, note_reopening, tell_successor
from scorekeeper.store.money import carry_payments, note_money_moved

from .deciding import Answer, Edit, Outcome, decide, old_values, position_of


class GameAddress(NamedTuple):
    database: Database
    group_id: int
    uid: str


class StaleError(StoreError):
    """Someone else changed what a form was about. Sending it again replaces their change."""


@contextmanager
def locked_game(address: GameAddress) -> Iterator[tuple[Connection, SavedGame]]:
    with address.database.writing() as connection:
        yield connection, load_game(connection, address.group_id, address.uid, lock=True)


def make_change(connection: Connection, saved: SavedGame, edit: Edit) -> Answer:
    """Put an edit to `decide` and write it, once for each key. The game must be locked.

    A refusal is raised before anything is written.
    """
    if change_log.change_by_key(connection, saved, edit.key):
        return Answer(Outcome.MADE_ALREADY, saved)
    edit = _dated(saved, edit)
    answer = decide(saved, edit)
    if answer.outcome is Outcome.MADE and _is_in_another_game(connection, saved, edit):
        answer = Answer(Outcome.MADE_ALREADY, saved)
    if answer.outcome is Outcome.CONFLICT:
        return answer
    if edit.takes_back:
        change_log.mark_taken_back(connection, saved, id=edit.takes_back.id)
    if edit.undoes_round:
        change_log.mark_taken_back(connection, saved, round_key=edit.round_key)
    if answer.outcome is Outcome.MADE_ALREADY:
        change_log.log_change(connection, saved, edit.key, Kind.RECEIPT, round_key=edit.round_key)
        return answer
    return answer._replace(saved=_write(connection, saved, answer.saved, edit))


def take_back(connection: Connection, saved: SavedGame, change: Change) -> None:
    """Put back the old values, unless something that the change touched has changed since."""
    if change.taken_back:
        raise StoreError(Message("That was already taken back."))
    old, seen = dict(change.old), dict(change.new)
    in_play, position = saved.rounds.count + 1, change.position
    if change.round_key:
        found = saved.rounds.position_of(change.round_key)
        position = found or _former_place(connection, saved, change)
        # Restore the upcard or waiting table that a round used up, unless play has moved on since.
        is_last = position == (saved.rounds.count if found else in_play)
        if "deal" in old and not (is_last and saved.facts["deal"] == seen["deal"]):
            del old["deal"], seen["deal"]
        # The date that a first round gave its game may have been set by hand since.
        if "date" in old and saved.facts["date"] != seen["date"]:
            del old["date"], seen["date"]
    elif position not in (None, in_play):
        message = Message("That was for round %(number)d. Edit the round instead.", number=position)
        raise StoreError(message)
    edit = Edit(new_uid(), old, seen, change.round_key, position, takes_back=change)
    answer = make_change(connection, saved, edit)
    if answer.outcome is not Outcome.CONFLICT:
        return
    if answer.part == "round":
        raise StoreError(Message("That round has changed since. Take back the later change first."))
    raise StoreError(Message("That has changed again since. Take back the later change first."))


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


def _is_in_another_game(connection: Connection, saved: SavedGame, edit: Edit) -> bool:
    """Whether another game already has this round, which can arrive from a phone and in its
    download. If the round was corrected in between, it counts as new, so that the correction is not
    lost.
    """
    key = edit.round_key
    if not key or saved.rounds.position_of(key):
        return False
    uid = games_holding(connection, saved.group_id, [key]).get(key)
    if uid is None:
        return False
    other = load_game(connection, saved.group_id, uid)
    if other.origin == saved.origin:
        # An import kept the download as a second version, and its phone now combines the two.
        return False
    theirs = other.round_at(other.rounds.position_of(key) or 1)
    return _counts(other, theirs) == _counts(saved, saved.codec.read(edit.new["round"]))


def _counts(saved: SavedGame, round_: Round) -> list[int]:
    """Return the round's counts sorted, because two games may seat the same players differently."""
    way = saved.setup.way
    counts = [count for seat in way.seats for count in counts_of(round_, seat)]
    return sorted(counts or way.score(round_).points)


def _dated(saved: SavedGame, edit: Edit) -> Edit:
    """A game takes the evening of its first round, unless its date was set."""
    if saved.date_is_set and (edit.round_key or edit.by_guest):
        return edit._replace(new={name: new for name, new in edit.new.items() if name != "date"})
    if saved.rounds.count or edit.takes_back or not edit.new.get("round"):
        return edit
    evening = evening_of_round(saved.codec.read(edit.new["round"]))
    if evening in ("", edit.new.get("date", saved.facts["date"])):
        return edit
    return edit._replace(new=edit.new | {"date": evening})


def _write(connection: Connection, saved: SavedGame, changed: SavedGame, edit: Edit) -> SavedGame:
    old, position, after_key = old_values(saved, edit), position_of(saved, edit), None
    if edit.round_key and position:
        after_key = saved.rounds.key_at(position - 1)
        if old["round"] or edit.new["round"]:
            data, stamp = edit.new["round"], changed.last_stamp
            if old["round"]:
                mark_replaced(connection, saved, edit.round_key, removed_at=0 if data else stamp)
            write_round(connection, saved, position, edit.round_key, data, stamp)
    kind = _kind_of(edit)
    change_id = change_log.log_change(
        connection,
        saved,
        edit.key,
        kind,
        round_key=edit.round_key,
        position=position,
        after_key=after_key,
        old=old,
        new=edit.new,
        revision=saved.revision + 1,
    )
    tell_of_change(connection, saved, changed, edit.round_key)
    is_next_round = position and position > saved.rounds.count
    # A start that joins another phone's empty game gives it tonight's date.
    is_begun_anew = "date" in edit.new and not saved.rounds.count
    if (is_next_round or is_begun_anew) and not saved.is_over:
        note_play(connection, saved, edit.waited_ms)
    elif saved.is_over and not changed.is_over:
        note_reopening(connection, saved, edit.waited_ms)
    undo, redo = (
        (change_id, None) if kind is Kind.FRESH else next_undo_and_redo(connection, changed)
    )
    return save_game(connection, changed, undo=undo, redo=redo, last_change=edit.key)


def tell_of_change(
    connection: Connection, saved: SavedGame, changed: SavedGame, round_key: str | None
) -> None:
    """Tell the next game's phones, and the ledger if money or a date that was paid for moved."""
    if saved.is_over or changed.is_over:
        tell_successor(connection, saved)
    if not saved.worth:
        return
    is_tally = saved.setup.rules.is_running_tally
    if saved.worth != changed.worth:
        note_money_moved(connection, saved, (is_tally and round_key) or saved.rounds.last_key)
    if saved.facts["date"] != changed.facts["date"] and not is_tally:
        carry_payments(connection, saved.group_id, saved.facts["date"], changed.facts["date"])


def _former_place(connection: Connection, saved: SavedGame, removal: Change) -> int | None:
    """Return a restored round's place: after the nearest earlier round that the game still has."""
    change: Change | None = removal
    passed = set()
    while change and change.after_key is not None and change.after_key not in passed:
        if not change.after_key:
            return 1
        if position := saved.rounds.position_of(change.after_key):
            return position + 1
        passed.add(change.after_key)
        change = change_log.last_change_of_round(connection, saved, change.after_key)
    return removal.position


def _kind_of(edit: Edit) -> Kind:
    if edit.takes_back is None:
        return Kind.UNDO if edit.undoes_round else Kind.FRESH
    return Kind.REDO if edit.takes_back.kind == Kind.UNDO else Kind.UNDO


def next_undo_and_redo(connection: Connection, saved: SavedGame) -> tuple[int | None, int | None]:
    undo = change_log.undoable(connection, saved, 1)
    redo = change_log.redoable(connection, saved, 1)
    return undo[0].id if undo else None, redo[0].id if redo else None
