"""Editing, inserting and deleting a round with a plain form, and taking changes back."""

from dataclasses import replace

from scorekeeper.codec.shapes import Json
from scorekeeper.gin.hands.counted_table import without_false_cards
from scorekeeper.gin.rounds import Round, at_tables
from scorekeeper.i18n import Message
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.change_log import Change, find_change
from scorekeeper.store.games.stored_game import StoredGame
from scorekeeper.wording.round_words import describe_round

from .changing import GameAddress, StaleError, locked_game, make_change, take_back
from .deciding import Edit, Outcome, Submission, Version, version_of

REMOVED = "removed"
"""The version of a round that is no longer there."""
_ROUND = ("round",)


def round_version(stored: StoredGame, round_key: str) -> str:
    return version_of(stored, _ROUND, round_key)


def edit_round(
    address: GameAddress, round_key: str, data: Json, position: int, sent: Submission
) -> Message:
    """`position` is where the round goes back if it has been removed meanwhile."""
    with locked_game(address) as (connection, stored):
        typed = _read(stored, data)
        edited, saved = without_false_cards(stored.setup.way, typed), None
        if found := stored.rounds.position_of(round_key):
            position, saved = found, stored.round_at(found)
            edited = replace(edited, seating=saved.seating, entered=saved.entered)
        new = {"round": stored.codec.write(edited)}
        seen = {"round": None} if sent.seen == REMOVED else Version(_ROUND, sent.seen)
        edit = Edit(sent.key, new, seen, round_key, position)
        if make_change(connection, stored, edit).outcome is Outcome.CONFLICT:
            raise StaleError(_changed_meanwhile(stored, saved))
    if _hands_in(edited) < _hands_in(typed):
        message = Message(
            "Round %(number)d is saved. Cards that no longer fit its counts were dropped."
        )
        return message.with_values(number=position)
    return Message("Round %(number)d is saved.", number=position)


def insert_round(
    address: GameAddress, next_key: str, data: Json, position: int, sent: Submission
) -> Message:
    """Insert before the round with `next_key`, or at `position` if that has been removed.

    The form also names the round that it showed before this place. If another round is there now,
    the author has not seen it, and it may be the round that they are inserting.
    """
    with locked_game(address) as (connection, stored):
        missed = without_false_cards(stored.setup.way, _read(stored, data))
        position = place_before(stored, next_key, position)
        before = stored.rounds.key_at(position - 1)
        round_key = sent.key if before in ("", sent.seen) else before
        new = {"round": stored.codec.write(missed)}
        edit = Edit(sent.key, new, {"round": None}, round_key, position)
        outcome = make_change(connection, stored, edit).outcome
    if outcome is Outcome.CONFLICT:
        message = Message(
            "The rounds have changed meanwhile. The one before this place is now: %(round)s. "
            "Save again to insert yours after it.",
            round=describe_round(stored.round_at(position - 1), stored.players),
        )
        raise StaleError(message)
    if outcome is Outcome.MADE_ALREADY:
        return Message("That round was already inserted, the same as yours. It counts once.")
    return Message("The round is inserted, and those after it are rescored.")


def place_before(stored: StoredGame, next_key: str, otherwise: int) -> int:
    """The position of a round that is inserted before the one with `next_key`."""
    return stored.rounds.position_of(next_key) or min(otherwise, stored.rounds.count + 1)


def delete_round(address: GameAddress, round_key: str, sent: Submission) -> Message:
    with locked_game(address) as (connection, stored):
        edit = Edit(sent.key, {"round": None}, Version(_ROUND, sent.seen), round_key)
        outcome = make_change(connection, stored, edit).outcome
    if outcome is Outcome.CONFLICT:
        message = Message(
            "Someone changed this round meanwhile, so it was not deleted. Here it is now."
        )
        raise StaleError(message)
    position = stored.rounds.position_of(round_key)
    if outcome is Outcome.MADE_ALREADY or position is None:
        return Message("That round was already deleted.")
    return Message(
        "Deleted round %(number)d: %(round)s. Undo brings it back.",
        number=position,
        round=describe_round(stored.round_at(position), stored.players),
    )


def undo_or_redo(address: GameAddress, change_id: int) -> Change:
    """The page names the change that it offered, so a stale one cannot take back another."""
    with locked_game(address) as (connection, stored):
        change = find_change(connection, stored, change_id)
        if not change.taken_back and change.id not in (stored.undo, stored.redo):
            message = Message("The game had changed, so nothing was taken back. Look again.")
            raise StoreError(message)
        take_back(connection, stored, change)
    return change


def take_back_change(address: GameAddress, change_id: int) -> None:
    """Take back any change from the game's list of changes."""
    with locked_game(address) as (connection, stored):
        take_back(connection, stored, find_change(connection, stored, change_id))


def _changed_meanwhile(stored: StoredGame, saved: Round | None) -> Message:
    if saved is None:
        return Message("Someone removed this round meanwhile. Save again to put yours back.")
    return Message(
        "Someone changed this round meanwhile, to: %(round)s. "
        "Save again to replace that with yours.",
        round=describe_round(saved, stored.players),
    )


def _read(stored: StoredGame, data: Json) -> Round:
    round_ = stored.codec.read(data)
    stored.setup.way.score(round_)
    return round_


def _hands_in(round_: Round) -> int:
    return sum(len(play.cards.hands) for play in at_tables(round_) if play.cards)
