"""Editing, inserting and deleting a round with a plain form, and taking changes back."""

from dataclasses import replace

from scorekeeper.codec.shapes import Json
from scorekeeper.gin.hands.counted_table import without_false_cards
from scorekeeper.gin.rounds import Round, at_tables
from scorekeeper.i18n import Message
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.change_log import Change, find_change
from scorekeeper.store.games.saved_game import SavedGame
from scorekeeper.wording.round_words import describe_round

from .changing import GameAddress, StaleError, locked_game, make_change, take_back
from .deciding import Edit, Outcome, Submission, Version, version_of

REMOVED = "removed"
"""The version of a round that is no longer there."""
_ROUND = ("round",)


def round_version(saved: SavedGame, round_key: str) -> str:
    return version_of(saved, _ROUND, round_key)


def edit_round(
    address: GameAddress, round_key: str, data: Json, position: int, sent: Submission
) -> Message:
    """`position` is where the round goes back if it has been removed meanwhile."""
    with locked_game(address) as (connection, saved):
        typed = _read(saved, data)
        edited, before = without_false_cards(saved.setup.way, typed), None
        if found := saved.rounds.position_of(round_key):
            position, before = found, saved.round_at(found)
            edited = replace(edited, seating=before.seating, entered=before.entered)
        new = {"round": saved.codec.write(edited)}
        seen = {"round": None} if sent.seen == REMOVED else Version(_ROUND, sent.seen)
        edit = Edit(sent.key, new, seen, round_key, position)
        if make_change(connection, saved, edit).outcome is Outcome.CONFLICT:
            raise StaleError(_changed_meanwhile(saved, before))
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
    with locked_game(address) as (connection, saved):
        missed = without_false_cards(saved.setup.way, _read(saved, data))
        position = place_before(saved, next_key, position)
        before = saved.rounds.key_at(position - 1)
        round_key = sent.key if before in ("", sent.seen) else before
        new = {"round": saved.codec.write(missed)}
        edit = Edit(sent.key, new, {"round": None}, round_key, position)
        outcome = make_change(connection, saved, edit).outcome
    if outcome is Outcome.CONFLICT:
        message = Message(
            "The rounds have changed meanwhile. The one before this place is now: %(round)s. "
            "Save again to insert yours after it.",
            round=describe_round(saved.round_at(position - 1), saved.players),
        )
        raise StaleError(message)
    if outcome is Outcome.MADE_ALREADY:
        return Message("That round was already inserted, the same as yours. It counts once.")
    return Message("The round is inserted, and those after it are rescored.")


def place_before(saved: SavedGame, next_key: str, otherwise: int) -> int:
    """The position of a round that is inserted before the one with `next_key`."""
    return saved.rounds.position_of(next_key) or min(otherwise, saved.rounds.count + 1)


def delete_round(address: GameAddress, round_key: str, sent: Submission) -> Message:
    with locked_game(address) as (connection, saved):
        edit = Edit(sent.key, {"round": None}, Version(_ROUND, sent.seen), round_key)
        outcome = make_change(connection, saved, edit).outcome
    if outcome is Outcome.CONFLICT:
        message = Message(
            "Someone changed this round meanwhile, so it was not deleted. Here it is now."
        )
        raise StaleError(message)
    position = saved.rounds.position_of(round_key)
    if outcome is Outcome.MADE_ALREADY or position is None:
        return Message("That round was already deleted.")
    return Message(
        "Deleted round %(number)d: %(round)s. Undo brings it back.",
        number=position,
        round=describe_round(saved.round_at(position), saved.players),
    )


def undo_or_redo(address: GameAddress, change_id: int) -> Change:
    """The page names the change that it offered, so a stale one cannot take back another."""
    with locked_game(address) as (connection, saved):
        change = find_change(connection, saved, change_id)
        if not change.taken_back and change.id not in (saved.undo, saved.redo):
            message = Message("The game had changed, so nothing was taken back. Look again.")
            raise StoreError(message)
        take_back(connection, saved, change)
    return change


def take_back_change(address: GameAddress, change_id: int) -> None:
    """Take back any change from the game's list of changes."""
    with locked_game(address) as (connection, saved):
        take_back(connection, saved, find_change(connection, saved, change_id))


def _changed_meanwhile(saved: SavedGame, theirs: Round | None) -> Message:
    if theirs is None:
        return Message("Someone removed this round meanwhile. Save again to put yours back.")
    return Message(
        "Someone changed this round meanwhile, to: %(round)s. "
        "Save again to replace that with yours.",
        round=describe_round(theirs, saved.players),
    )


def _read(saved: SavedGame, data: Json) -> Round:
    round_ = saved.codec.read(data)
    saved.setup.way.score(round_)
    return round_


def _hands_in(round_: Round) -> int:
    return sum(len(play.cards.hands) for play in at_tables(round_) if play.cards)
